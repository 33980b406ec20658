"""The oddities of real phones, played by a served simulator with one command replaced."""

import asyncio
import threading

import pytest

from farmdesk.actions import Action
from farmdesk.errors import ActionRefused, BadInput, PhoneFault
from farmdesk.phones.adb import AdbPhone, connect, disconnect, link
from farmdesk.phones.adb.apps import match_package
from farmdesk.sim.adbd import services
from farmdesk.sim.shell import Result
from farmdesk.sim.shell.interpreter import COMMANDS


@pytest.fixture
async def phone(served_phone):
    return AdbPhone(await connect(served_phone))


@pytest.fixture
def replace(monkeypatch):
    """Replaces a command with `change(result)` of its own result."""

    def replace(name, change):
        real = COMMANDS[name]
        monkeypatch.setitem(COMMANDS, name, lambda call: change(real(call)))

    return replace


@pytest.fixture
def inputs(monkeypatch):
    sent = []
    monkeypatch.setitem(COMMANDS, "input", lambda call: sent.append(" ".join(call.args)) or Result())
    return sent


async def test_taps_and_bounds_follow_an_override_size(phone, served_device):
    await phone.shell("wm size 540x960")
    clock = next(element for element in (await phone.observe()).elements if element.text == "Clock")
    own = next(element for element in served_device.simulator.elements() if element.text == "Clock")
    assert clock.bounds == pytest.approx(own.bounds, abs=1)
    await phone.act(Action("tap", *clock.centre))
    assert (await phone.observe()).package == "com.android.deskclock"


@pytest.mark.parametrize(("turns", "point"), [(0, "180 1279"), (1, "320 719"), (2, "180 1279"), (3, "320 719")])
async def test_taps_follow_a_rotation_since_the_last_call(phone, replace, inputs, turns, point):
    await phone.act(Action("tap", 250, 1000))
    await phone.shell("wm size 720x1280")
    replace("dumpsys", lambda result: Result(result.stdout.replace(b"orientation=0", b"orientation=%d" % turns)))
    await phone.act(Action("tap", 250, 1000))
    assert inputs == ["tap 270 2399", f"tap {point}"]


async def test_a_warning_before_the_screenshot_is_skipped(phone, served_device, replace):
    replace("screencap", lambda result: Result(b"[Warning] Multiple displays were found\n" + result.stdout))
    screen = await phone.observe(elements=False, pixels=True)
    assert screen.picture.image().tobytes() == served_device.simulator.screenshot().tobytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda _: Result(), "no screenshot"),
        (lambda _: Result(stderr=b"Capturing failed.\n", status=1), "Capturing failed"),
        (lambda result: Result(result.stdout[:5000]), "damaged screenshot"),
    ],
)
async def test_a_failed_screenshot_is_a_fault(phone, replace, change, message):
    replace("screencap", change)
    with pytest.raises(PhoneFault, match=message):
        await phone.observe(elements=False, pixels=True)


async def test_a_dump_that_fails_and_exits_0_is_a_fault_and_not_the_last_list(phone, monkeypatch):
    await phone.shell("uiautomator dump")
    await phone.observe()
    assert (await phone.shell("echo /data/local/tmp/*")).stdout == "/data/local/tmp/*\n"
    monkeypatch.setitem(COMMANDS, "uiautomator", lambda _: Result(stderr=b"ERROR: could not get idle state.\n"))
    with pytest.raises(PhoneFault, match="could not get idle state"):
        await phone.observe()


@pytest.mark.parametrize("document", [b"<hierarchy></hierarchy>", b"<hierarchy><node</hierarchy>"])
async def test_an_empty_or_broken_dump_is_a_fault(phone, replace, document):
    replace("cat", lambda _: Result(document))
    with pytest.raises(PhoneFault, match="damaged element list"):
        await phone.observe()


async def test_denied_input_names_the_setting(phone, replace):
    replace("input", lambda _: Result(stderr=b"SecurityException: Injecting requires INJECT_EVENTS permission"))
    with pytest.raises(PhoneFault, match=r"USB debugging \(Security settings\)"):
        await phone.act(Action("back"))


async def test_without_the_helper_keyboard_other_scripts_are_a_fault_and_nothing_is_typed(phone, inputs):
    await phone.shell("settings put secure default_input_method com.android.inputmethod.latin/.LatinIME")
    with pytest.raises(PhoneFault, match=r"cannot type 'ë'.*install ADBKeyBoard"):
        await phone.act(Action("type", text="Ann\nZoë"))
    await phone.act(Action("type", text="Ann"))
    assert inputs == ["text Ann"]


async def test_a_control_character_is_refused(phone, inputs):
    with pytest.raises(ActionRefused, match="control character"):
        await phone.act(Action("type", text="a\0"))
    assert inputs == []


async def test_a_command_that_adb_cannot_carry_is_bad_input(phone):
    with pytest.raises(BadInput, match="64 kB"):
        await phone.shell("echo " + "a" * 70_000)


async def test_every_call_gives_up_on_a_frozen_phone_and_works_after_it_thaws(phone, replace, monkeypatch):
    thawed = threading.Event()
    replace("echo", lambda result: thawed.wait(30) and result)
    with monkeypatch.context() as patch:
        patch.setattr(link, "CALL_TIMEOUT_S", 0.1)
        state = AdbPhone(phone.id, attach_state=True).state
        for call in phone.shell("echo", timeout_s=0.5), phone.observe(), phone.act(Action("home")), state.read():
            with pytest.raises(PhoneFault, match=f"{phone.id}: .* timed out"):
                await call
    thawed.set()
    assert (await phone.shell("echo a")).stdout == "a\n"


async def test_output_that_ends_without_an_exit_status_is_a_fault(phone, monkeypatch):
    async def cut_short(worker, command, in_packets, stream):
        await stream.write(b"\x01\x04\0\0\0half")

    monkeypatch.setattr(services, "_serve_command", cut_short)
    with pytest.raises(PhoneFault, match="link dropped"):
        await phone.shell("echo half and half")


async def test_a_disconnected_phone_is_a_fault_until_it_is_connected_again(phone):
    await disconnect(phone.id)
    with pytest.raises(PhoneFault, match="not found"):
        await phone.observe()
    await connect(phone.id)
    assert (await phone.observe()).package == "com.android.launcher3"


async def test_calls_at_the_same_time_do_not_mix(phone):
    outputs = await asyncio.gather(*(phone.shell(f"echo {number}") for number in range(20)))
    assert [int(output.stdout) for output in outputs] == list(range(20))


async def test_state_is_there_only_when_asked_for_and_offered(phone, monkeypatch):
    assert phone.state is None
    monkeypatch.setattr(services, "STATE_SERVICE", "none")
    with pytest.raises(PhoneFault, match="offers no state"):
        await AdbPhone(phone.id, attach_state=True).state.read()


async def test_a_state_that_cannot_be_shown_is_not_taken(phone):
    state = AdbPhone(phone.id, attach_state=True).state
    before = await state.read()
    with pytest.raises(PhoneFault, match="cannot take this state"):
        await state.write({"apps": {}})
    assert await state.read() == before


PACKAGES = [
    "com.google.android.deskclock",
    "com.google.android.apps.maps",
    "com.google.android.apps.youtube.music",
    "com.google.android.youtube",
    "com.android.vending",
    "com.spotify.music",
    "com.android.settings",
]


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("Clock", "com.google.android.deskclock"),
        ("Google Maps", "com.google.android.apps.maps"),
        ("YouTube", "com.google.android.youtube"),
        ("Play Store", "com.android.vending"),
        ("Spotify", "com.spotify.music"),
        ("Google", None),
        ("set", None),
    ],
)
def test_everyday_names_find_their_package(name, package):
    assert match_package(name, PACKAGES) == package
