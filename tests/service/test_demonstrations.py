import pytest

from farmdesk.actions import SCROLLS, Action
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.service.studio import trial as trials
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Move
from farmdesk.tasks.playback import Playback
from farmdesk.tasks.proposal import adopted
from tests.lasting_phone import CLOCK, MESSY, TO_SWITCH
from tests.runs.helpers import until

BLANK = Task(id="new", instruction="Do it")
ON_HOME = [{"tap": "Settings"}, *TO_SWITCH[1:]]


@pytest.fixture(autouse=True)
def no_pace(monkeypatch):
    monkeypatch.setattr(trials, "PACE_S", 0.001)


async def stage(service, trial, wanted):
    async def look():
        view = await service.get_trial(trial.id)
        return view.stage in (wanted, "done") and view

    return await until(look)


async def demonstrate(service, task, phone, phase, moves, values=None):
    """Touches the phone as a hand does, and adopts all that is advised."""
    trial = await service.start_demonstration(task, phone, phase, 0)
    await stage(service, trial, "acting")
    playback = Playback([Move.model_validate(move) for move in moves], values or {})
    while action := playback.next_action(await service.elements(phone)):
        await service.act(phone, action)
    done = await service.finish_trial(trial.id)
    assert done.problems == []
    return adopted(task, phase, done.recording.moves, [each for each in done.recording.proposals if each.advised])


async def dry_run(service, task, phone, agent="reference"):
    return await stage(service, await service.start_trial(task, phone, agent, 1), "done")


@pytest.mark.parametrize("starter", built_in_tasks("starter"), ids=lambda task: task.id)
async def test_a_demonstration_of_any_starter_task_makes_a_sound_task(service, starter):
    task = Task(id=starter.id, instruction=starter.instruction, parameters=starter.parameters, setup=starter.setup)
    made = await demonstrate(service, task, "sim-1", "task", starter.solution, instantiate(task, 0).values)
    assert made.checks and made.apps
    assert not any(move.action for move in made.solution)
    assert await service.check_task(made) == []


async def test_a_recording_names_elements_and_drops_slips_and_scrolling(service):
    moves = [{"tap": "Contacts"}, {"action": SCROLLS["down"].to_json()}, {"tap": "Search contacts"}]
    made = await demonstrate(service, BLANK, "sim-1", "task", [*moves, *({"type": key} for key in "Max\by")])
    assert [move.to_json() for move in made.solution] == [
        {"open_app": "contacts"},
        {"tap": {"text": "Search contacts"}},
        {"type": "May"},
    ]


async def test_a_task_that_names_one_simulators_data_is_pinned_to_it_and_a_setting_is_not(service):
    name = instantiate(BLANK, 0).start["apps"]["contacts"]["people"][0]["name"]
    starred = await demonstrate(
        service, BLANK, "sim-1", "task", [{"tap": "Contacts"}, {"tap": name}, {"tap": {"detail": "Favorite"}}]
    )
    switched = await demonstrate(service, BLANK, "sim-1", "task", ON_HOME)
    assert (starred.start_seed is not None, switched.start_seed) == (True, None)
    assert await service.check_task(starred) == await service.check_task(switched) == []


async def test_a_task_is_recorded_whole_on_a_phone_without_state(service, served_phone):
    await service.add_phone(served_phone)
    task = await demonstrate(service, BLANK, served_phone, "task", ON_HOME)
    task = await demonstrate(service, task, served_phone, "teardown", ON_HOME)
    assert [(check.shell, check.equals) for check in task.checks + task.clean] == [
        ("settings get global wifi_on", value) for value in "01"
    ]
    for agent, outcome in (("reference", "passed"), ("idle", "failed"), ("reference", "passed")):
        done = await dry_run(service, task, served_phone, agent)
        assert (done.verdict.outcome, done.problems) == (outcome, [])
    assert await service.check_task(task) == []


async def test_a_teardown_that_removes_something_is_given_checks_that_it_is_gone(service):
    add = [{"open_app": "contacts"}, {"tap": {"detail": "Create contact"}}, {"type": "Aaa Test"}, {"tap": "Save"}]
    task = await demonstrate(service, BLANK, "sim-1", "task", add)
    delete = [{"open_app": "contacts"}, {"tap": "Aaa Test"}, {"tap": {"detail": "Delete"}}, {"tap": "Delete"}]
    task = await demonstrate(service, task, "sim-1", "teardown", delete)
    assert task.clean[-1].no_element.text == "Aaa Test"
    assert await service.check_task(task) == []


async def test_a_typed_secret_is_recorded_as_its_placeholder(service, monkeypatch):
    monkeypatch.setenv("FARMDESK_SECRET_PIN", "hunter-22")
    task = Task(id="new", instruction="Use {{pin}}", parameters={"pin": {"secret": "pin"}})
    moves = [
        {"tap": "Contacts"},
        {"tap": {"detail": "Create contact"}},
        *({"type": key} for key in "xhunter-22"),
        {"tap": "Save"},
    ]
    made = await demonstrate(service, task, "sim-1", "task", moves)
    assert "hunter" not in str(made.to_json())
    assert made.solution[2].type == "x{{pin}}"


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"setup": [{"shell": "svc wifi disable"}]}, "It passes with no action"),
        ({"solution": TO_SWITCH[:2]}, "Its solution fails: 0 of 1 checks passed"),
        ({"teardown": MESSY["teardown"][:1]}, "Its teardown does not restore the start"),
    ],
)
async def test_a_dry_run_through_adb_finds_what_is_wrong(service, served_phone, change, problem):
    await service.add_phone(served_phone)
    [found] = (await dry_run(service, Task(**MESSY | change), served_phone)).problems
    assert found.startswith(problem)


async def test_a_dry_run_shows_its_checks_as_they_stand(service):
    trial = await service.start_trial(Task(**CLOCK), "sim-1", None, 0)
    assert [check.passed for check in (await stage(service, trial, "acting")).checks] == [False]
    await service.act("sim-1", Action("open_app", app="clock"))
    assert [check.passed for check in (await service.get_trial(trial.id)).checks] == [True]


async def test_a_dirty_phone_is_refused_a_trial_until_it_is_marked_clean(service, served_phone):
    await service.add_phone(served_phone)
    broken = Task(**MESSY | {"teardown": [{"shell": "nope"}]})
    assert (await dry_run(service, broken, served_phone)).problems[0].startswith("Its teardown fails at shell: nope")
    with pytest.raises(BadInput, match="The teardown of messy failed"):
        await service.start_trial(broken, served_phone, "reference", 0)
    with pytest.raises(FarmDeskError, match="still dirty"):
        await service.clean_phone(served_phone)
    await service.mark_clean(served_phone)
    assert (await service.list_phones())[0].dirt == ()
