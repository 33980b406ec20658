import pytest

from farmdesk.agents.baselines import Idle, Reference
from farmdesk.episodes.agent import Helper
from farmdesk.episodes.play import episode_for, play, play_through
from farmdesk.errors import PhoneFault
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from tests.lasting_phone import BY_AGENT, CLOCK, MESSY, RECOVERY, TO_SWITCH, WIFI_IS, LastingPhone, Sloppy, results


async def played_with_phases(phone, task, agent):
    phases = []

    async def keep(trajectory, _):
        phases.append(trajectory)

    helper = Helper(agent, keep)
    episode = episode_for(phone, instantiate(Task(**task), 0), helper)
    return await play_through(episode, helper), phases, episode.left


async def test_a_real_phone_starts_at_home_with_the_tasks_apps_stopped():
    phone = LastingPhone("real")
    await play(phone, instantiate(Task(**MESSY | {"teardown": [], "solution": TO_SWITCH[:2]}), 0), Reference())
    played = await play(phone, instantiate(Task(**MESSY), 0), Reference())
    assert (played.steps[0].screen.package, played.verdict.outcome) == ("com.android.launcher3", "passed")


async def test_a_goal_that_holds_after_setup_is_unscored_and_torn_down():
    phone = LastingPhone("real")
    played, _, _ = await played_with_phases(phone, MESSY | {"setup": [{"shell": "svc wifi disable"}]}, Idle())
    assert (played.verdict.cause, played.steps, await phone.is_clean()) == (Cause.ALREADY_DONE, (), True)


async def test_a_phone_that_restarted_between_two_calls_leaves_the_episode_unscored():
    class Restarted(LastingPhone):
        async def confirm_unbroken(self):
            raise PhoneFault("it restarted")

    assert (await played_with_phases(Restarted("real"), MESSY, Idle()))[0].verdict.cause is Cause.PHONE


@pytest.mark.parametrize(
    ("agent", "phase", "verdict"), [(Reference(), "passed", None), (Idle(), "failed", Cause.SETUP)]
)
async def test_an_agents_setup_is_judged_as_an_episode_of_its_own(agent, phase, verdict):
    setup = {"agent": "Turn Wi-Fi off", "checks": [{"shell": WIFI_IS, "equals": "0"}], "solution": TO_SWITCH}
    task = CLOCK | {"setup": [setup], "solution": [{"open_app": "clock"}]}
    played, phases, _ = await played_with_phases(SimPhone("sim"), task, agent)
    assert (played.verdict.cause, results(phases, "setup"), phases[0].instruction) == (
        verdict,
        [phase],
        "Turn Wi-Fi off",
    )


@pytest.mark.parametrize(
    ("task", "tries", "verdicts", "left"),
    [
        (BY_AGENT | RECOVERY, [False, True], ["failed", "passed"], "clean"),
        (BY_AGENT | RECOVERY, [False] * 3, ["failed"] * 3, "clean"),
        (BY_AGENT | {"recovery": [{"shell": "echo in vain"}]}, [False] * 3, ["failed"] * 3, "dirty"),
        (BY_AGENT, [False] * 10, ["failed"] * 10, "dirty"),
    ],
)
async def test_a_failed_teardown_is_scored_retried_and_then_replaced_by_recovery(task, tries, verdicts, left):
    phone = LastingPhone("real")
    played, phases, was_left = await played_with_phases(phone, task, Sloppy(iter(tries).__next__))
    assert (played.verdict.outcome, results(phases, "teardown"), was_left) == ("passed", verdicts, left)
    assert await phone.is_clean() == (left == "clean")


async def test_an_agent_is_not_taken_at_its_word_against_a_check_beside_the_judges():
    step = {"agent": "Turn Wi-Fi on", "checks": [*BY_AGENT["clean"], {"judge": "Wi-Fi is on"}]}
    phone = LastingPhone("real")
    await played_with_phases(
        phone, MESSY | RECOVERY | {"setup": [], "teardown": [step | {"solution": TO_SWITCH}]}, Sloppy(bool)
    )
    assert await phone.is_clean()


async def test_an_agent_is_not_scored_on_a_teardown_with_nothing_to_do():
    played, phases, left = await played_with_phases(LastingPhone("real"), BY_AGENT, Idle())
    assert (played.verdict.outcome, phases, left) == ("failed", [], "clean")


@pytest.mark.parametrize(("wifi", "left"), [("1", "clean"), ("0", "dirty")])
async def test_clean_checks_have_the_last_word_over_the_steps(wifi, left):
    task = MESSY | {"teardown": [{"shell": "rm /sdcard/absent"}], "clean": [{"shell": WIFI_IS, "equals": wifi}]}
    assert (await played_with_phases(LastingPhone("real"), task, Idle()))[2] == left


async def test_a_switch_that_is_turned_can_be_turned_again():
    phone = LastingPhone("real")
    step = {"actions": [*TO_SWITCH[:3], {"tap": "Use Wi-Fi", "turn": "on"}]}
    for agent in (Reference(), Idle()):
        await played_with_phases(phone, MESSY | {"setup": [], "teardown": [step]}, agent)
        assert await phone.is_clean()


@pytest.mark.parametrize(
    ("check", "outcome"),
    [
        ({"key_text": ["use WI-FI", "Internet"]}, "passed"),
        ({"key_text": ["Connected devices", "Network&internet"]}, "passed"),
        ({"key_text": ["Connected devices", "Use Wi-Fi"]}, "failed"),
        ({"no_element": "Clock"}, "passed"),
        ({"no_element": "Use Wi-Fi"}, "failed"),
    ],
)
async def test_key_text_wants_one_screen_of_the_episode_and_an_element_the_last(check, outcome):
    played, _, _ = await played_with_phases(SimPhone("sim"), MESSY | {"checks": [check]}, Reference())
    assert played.verdict.outcome == outcome
