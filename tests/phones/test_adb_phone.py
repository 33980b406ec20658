"""Seeing and acting through adb, where it goes beyond the contract and the field reports."""

import asyncio

import pytest

from farmdesk.actions import Action
from farmdesk.errors import ActionRefused, BadInput, PhoneFault
from farmdesk.phones.adb import AdbPhone, connect, disconnect
from farmdesk.phones.adb.apps import match_app, same_app
from farmdesk.phones.adb.display import Display, parse_displays
from farmdesk.phones.scrcpy import ServerFile
from farmdesk.sim.adbd import services
from farmdesk.sim.shell import Result
from farmdesk.sim.shell.interpreter import COMMANDS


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


@pytest.mark.parametrize("document", [b"<hierarchy></hierarchy>", b"<hierarchy><node</hierarchy>"])
async def test_an_empty_or_broken_dump_is_a_fault(phone, replace, document):
    replace("cat", lambda _: Result(document))
    with pytest.raises(PhoneFault, match="damaged element list"):
        await phone.observe()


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


@pytest.mark.parametrize(("turns", "point"), [(0, "180 1279"), (1, "320 719"), (2, "180 1279"), (3, "320 719")])
async def test_taps_follow_a_rotation_since_the_last_call(phone, inputs, turns, point):
    await phone.act(Action("tap", 250, 1000))
    await phone.shell("wm size 720x1280; settings put system accelerometer_rotation 0")
    await phone.shell(f"settings put system user_rotation {turns}")
    await phone.act(Action("tap", 250, 1000))
    assert inputs == ["tap 270 2399", f"tap {point}"]


async def test_a_screenshot_after_an_action_waits_for_the_screen_to_settle(phone, served_device, faults, monkeypatch):
    monkeypatch.setattr("farmdesk.phones.adb.phone.SETTLE_S", 15)
    faults.animation_s = 0.8
    await phone.act(Action("open_app", app="clock"))
    screen = await phone.observe(elements=False, pixels=True)
    assert screen.picture.image().tobytes() == served_device.simulator.screenshot().tobytes()


async def test_a_screen_that_never_settles_is_taken_as_it_is(phone, faults, monkeypatch):
    monkeypatch.setattr("farmdesk.phones.adb.phone.SETTLE_S", 0.3)
    faults.animation_s = 600
    await phone.act(Action("open_app", app="clock"))
    assert (await phone.observe(elements=False, pixels=True)).picture.image().size == (1080, 2400)


async def test_with_no_action_before_it_a_picture_costs_one_screenshot_and_no_dump(phone, replace):
    ran = []
    for name in "screencap", "uiautomator":
        replace(name, lambda result, name=name: ran.append(name) or result)
    await phone.observe(elements=False, pixels=True)
    assert ran == ["screencap"]


async def test_an_input_whose_link_drops_is_a_fault_and_is_not_repeated(phone, served_device, replace):
    landed = []
    replace("input", lambda result: landed.append(served_device.drop()) or result)
    with pytest.raises(PhoneFault, match="link dropped"):
        await phone.act(Action("back"))
    await phone.recover()
    assert len(landed) == 1


async def test_an_app_opens_by_a_label_that_only_scrcpy_can_read(phone, server, monkeypatch):
    monkeypatch.setattr("farmdesk.phones.adb.apps._ALIASES", {})
    with pytest.raises(ActionRefused):
        await phone.act(Action("open_app", app="Clock"))
    await AdbPhone(phone.id, scrcpy=server).act(Action("open_app", app="Clock"))
    assert (await phone.observe()).package == "com.android.deskclock"


async def test_a_server_that_cannot_run_still_lets_apps_open_and_is_no_fault_of_the_agent(phone, tmp_path):
    phone = AdbPhone(phone.id, scrcpy=ServerFile(tmp_path / "gone", "4.1"))
    await phone.act(Action("open_app", app="Clock"))
    assert (await phone.observe()).package == "com.android.deskclock"
    for action in Action("type", text="é"), Action("open_app", app="微信"):
        with pytest.raises(PhoneFault, match="cannot be read"):
            await phone.act(action)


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
    "com.facebook.orca",
    "com.facebook.katana",
    "com.google.android.apps.docs",
    "com.google.android.apps.docs.editors.docs",
    "com.microsoft.teams",
    "com.microsoft.emmx",
    "com.microsoft.office.word",
]


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("Clock", "com.google.android.deskclock"),
        ("Google Maps", "com.google.android.apps.maps"),
        ("YouTube", "com.google.android.youtube"),
        ("Play Store", "com.android.vending"),
        ("Spotify", "com.spotify.music"),
        ("facebook", "com.facebook.katana"),
        ("Messenger", "com.facebook.orca"),
        ("Docs", "com.google.android.apps.docs.editors.docs"),
        ("Google Drive", "com.google.android.apps.docs"),
        ("YouTube Music", "com.google.android.apps.youtube.music"),
        ("Microsoft Teams", "com.microsoft.teams"),
        ("Microsoft", None),
        ("Google", None),
        ("set", None),
    ],
)
def test_everyday_names_find_their_package(name, package):
    assert match_app(name, dict.fromkeys(PACKAGES, "")) == package


@pytest.mark.parametrize(
    ("name", "package"),
    [("微信", "com.tencent.mm"), ("yt music", PACKAGES[2]), ("Music", "a.player"), ("Spotify", "com.spotify.music")],
)
def test_a_label_counts_before_a_part_of_a_package(name, package):
    labels = {"com.tencent.mm": "微信", PACKAGES[2]: "YT Music", "a.player": "Music"}
    assert match_app(name, dict.fromkeys(PACKAGES, "") | labels) == package


def test_displays_are_read_as_old_and_new_androids_print_them():
    frames = "logicalFrame=Rect(0, 0 - 1920, 1080), physicalFrame=Rect(0, 0 - 2560, 1440)"
    android_9 = (
        f"mDefaultViewport=DisplayViewport{{valid=true, displayId=0, uniqueId='null', orientation=1, {frames}}}\n"
        "mExternalTouchViewport=DisplayViewport{valid=false, displayId=0, logicalFrame=Rect(0, 0 - 0, 0)}"
    )
    assert parse_displays(android_9) == [Display(1920, 1080, quarter_turns=1)]
    mirrored = (
        f"mViewports=[DisplayViewport{{type=VIRTUAL, valid=true, isActive=true, displayId=7, {frames}}}, "
        f"DisplayViewport{{type=INTERNAL, valid=true, isActive=false, displayId=0, uniqueId='local:46', {frames}}}]"
    )
    assert parse_displays(mirrored) == [Display(1920, 1080, on=False)]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Play Store", "play_store", True),
        ("Clock", "com.android.deskclock", True),
        ("Facebook", "com.facebook.orca", False),
        ("YouTube", "com.google.android.apps.youtube.music", False),
        ("com.android.settings", "com.android.contacts", False),
        ("Clock", "Contacts", False),
    ],
)
def test_two_names_are_known_for_one_app_in_either_order(one, other, same):
    assert same_app(one, other) is same_app(other, one) is same


async def test_a_dump_that_fails_while_an_app_starts_is_tried_again(phone, faults):
    faults.failed_dumps = 2
    assert (await phone.observe()).package == "com.android.launcher3"
