import pytest

from farmdesk.actions import Action
from farmdesk.episodes.episode import Episode
from farmdesk.errors import BadInput
from farmdesk.phones.simulated import SimPhone
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.masking import MASK
from farmdesk.tasks.model import Task
from farmdesk.tasks.playback import Playback
from tests.runs.helpers import evaluate, task_file

SECRET = "zq'Xv\"9$(kw)"
LOGIN = {
    "id": "login",
    "instruction": "Search the contacts for {{key}}",
    "parameters": {"key": {"secret": "shop"}},
    "setup": [{"shell": "settings put global key {{key}}"}],
    "checks": [
        {"shell": "settings get global key", "equals": "{{key}}"},
        {"element": "{{key}}"},
        {"key_text": "{{key}}"},
    ],
    "solution": [{"open_app": "contacts"}, {"tap": "Search contacts"}, {"type": "{{key}}"}],
    "teardown": [{"shell": "rm {{key}}"}],
}


@pytest.fixture(autouse=True)
def secret(monkeypatch):
    monkeypatch.setenv("FARMDESK_SECRET_SHOP", SECRET)


async def test_a_secret_reaches_the_phone_and_no_file_of_the_workspace(service, served_phone, workspace, tmp_path):
    await service.add_phone(served_phone)
    for name, phone in (("on-sim", "sim-1"), ("on-adb", served_phone)):
        run = await evaluate(service, task_file(tmp_path, LOGIN), name, agent="reference", phones=phone)
        assert run.success_rate == 1
        await service.queue_for_labels("set", name)
        assert (await service.get_episode(name, 1)).row.instruction == f"Search the contacts for {MASK}"
    assert MASK in (await service.list_phones())[0].dirt[0]
    for file in workspace.root.rglob("*"):
        assert not file.is_file() or not any(part in file.read_bytes() for part in (b"9$(kw)", b"zq'Xv")), file


async def test_a_secret_that_one_task_leaves_is_masked_in_the_next(service, served_phone, tmp_path):
    await service.add_phone(served_phone)
    leaves = LOGIN | {"teardown": []}
    finds = {"id": "finds", "instruction": "Look", "checks": [{"shell": "settings get global key", "equals": "other"}]}
    await evaluate(service, task_file(tmp_path, leaves, finds), phones=served_phone)
    found = [(await service.get_episode("eval", number)).verdict.checks[0].found for number in (1, 2)]
    assert found == [f'"{MASK}"'] * 2


async def test_a_secret_that_is_typed_in_pieces_is_masked_in_actions_elements_and_pictures(monkeypatch):
    async def played(secret):
        monkeypatch.setenv("FARMDESK_SECRET_SHOP", secret)
        instance = instantiate(Task(**LOGIN), 0)
        async with Episode(SimPhone("sim"), instance, pixels=True) as episode:
            playback = Playback(instance.task.solution[:2], {})
            while action := playback.next_action(episode.screen.elements):
                await episode.step(action)
            for piece in (secret[:5], secret[5:]):
                await episode.step(Action("type", text=piece))
            return await episode.finish()

    one, other = await played(SECRET), await played("wwwww00000")
    assert [step.action.text for step in one.steps[-2:]] == [MASK] * 2
    for ours, theirs in ((one.steps[-1].screen, other.steps[-1].screen), (one.last_screen, other.last_screen)):
        assert ours.elements == theirs.elements
        assert ours.picture.image(360).tobytes() == theirs.picture.image(360).tobytes()


def test_a_task_reaches_no_variable_without_the_prefix(monkeypatch):
    monkeypatch.setattr("keyring.get_password", lambda *_: None)
    with pytest.raises(BadInput, match="variable FARMDESK_SECRET_PATH"):
        instantiate(Task(**LOGIN | {"parameters": {"key": {"secret": "PATH"}}}), 0)
