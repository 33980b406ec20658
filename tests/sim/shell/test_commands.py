import io
import struct

import pytest
from PIL import Image

from farmdesk.sim.shell import run_shell


def find(sim, text):
    return next(element for element in sim.elements() if text in (element.text, element.detail))


def pixels(element, size=(1080, 2400)):
    return " ".join(str(round(share * side / 1000)) for share, side in zip(element.centre, size, strict=True))


def open_search(sim, sh):
    sh("monkey -p com.android.contacts -c android.intent.category.LAUNCHER 1")
    sh(f"input tap {pixels(next(element for element in sim.elements() if 'search' in element.id))}")


def typed(sim):
    return next(element.text for element in sim.elements() if element.focused)


def test_svc_changes_what_settings_reads_and_the_shade_shows(sim, sh):
    assert sh("settings get global wifi_on") == "1\n"
    sh("svc wifi disable; input swipe 540 10 540 1200")
    assert sh("settings get global wifi_on; dumpsys wifi") == "0\nWi-Fi is disabled\n"
    assert next(element for element in sim.elements() if element.id == "wifi").checked is False


@pytest.mark.parametrize(
    ("key", "text", "name", "value"),
    [
        ("global airplane_mode_on", "1", "airplane_mode", True),
        ("global zen_mode", "2", "do_not_disturb", True),
        ("global device_name", "Lab", "device_name", "Lab"),
        ("secure ui_night_mode", "2", "dark_theme", True),
        ("secure ui_night_mode", "1", "dark_theme", False),
        ("system screen_brightness", "200", "brightness", 78),
        ("system screen_off_timeout", "120000", "screen_timeout", "2 minutes"),
        ("system screen_off_timeout", "2147483647", "screen_timeout", "30 minutes"),
    ],
)
def test_a_setting_reaches_the_state_and_reads_back_as_it_was_put(sim, sh, key, text, name, value):
    assert sh(f"settings put {key} {text}; settings get {key}") == f"{text}\n"
    assert sim.state()["os"]["settings"][name] == value


def test_a_setting_follows_a_later_change_on_the_screen(sim, sh):
    sh("settings put system screen_brightness 200")
    sim.patch({"os.settings.brightness": 100})
    assert sh("settings get system screen_brightness") == "255\n"


def test_an_unknown_setting_is_part_of_the_state(sim, sh):
    assert sh("settings get global a.b") == "null\n"
    sh("settings put global a.b 'x y'")
    assert run_shell(sim.fork(), "settings list global | grep a.b=").stdout == b"a.b=x y\n"
    assert sh("settings delete global a.b; settings get global a.b") == "Deleted 1 rows\nnull\n"


def test_a_setting_that_is_not_a_number_changes_nothing(sim):
    before = sim.snapshot()
    assert run_shell(sim, "settings put global wifi_on off").status == 255
    assert sim.snapshot() is before


def test_touches_and_screenshots_follow_an_override_size(sim, sh):
    assert sh("wm size 540x960; wm size") == "Physical size: 1080x2400\nOverride size: 540x960\n"
    sh(f"input tap {pixels(find(sim, 'Clock'), (540, 960))}")
    assert sim.screen().package == "com.android.deskclock"
    assert Image.open(io.BytesIO(run_shell(sim, "screencap -p").stdout)).size == (540, 960)
    assert sh("wm size reset; wm size") == "Physical size: 1080x2400\n"


def test_raw_screencap_is_a_header_and_rgba_pixels(sim):
    raw = run_shell(sim, "screencap").stdout
    assert struct.unpack_from("<4I", raw) == (1080, 2400, 1, 1)
    assert raw[16:] == sim.screenshot().convert("RGBA").tobytes()


def test_input_text_has_androids_quirks(sim, sh):
    open_search(sim, sh)
    sh("input text a%sb$c ignored; input keyevent KEYCODE_Z 8 KEYCODE_2 67 KEYCODE_WAKEUP")
    assert run_shell(sim, "input text é").status == 255
    assert typed(sim) == "a bz1"


def test_the_keyboard_takes_adbkeyboard_broadcasts(sim, sh):
    open_search(sim, sh)
    sh("input text old; am broadcast -a ADB_CLEAR_TEXT; am broadcast -a ADB_INPUT_TEXT --es msg 'é '")
    sh("am broadcast -a ADB_INPUT_B64 --es msg 5L2g5aW9")
    assert typed(sim) == "é 你好"
    assert sh("dumpsys input_method | grep -o 'mInputShown=.*'") == "mInputShown=true\n"


def test_am_starts_and_stops_apps(sh):
    focus = "dumpsys window | grep -o 'mCurrentFocus.* [a-z0-9.]*/'"
    sh("am start -n com.android.settings/.Settings")
    assert sh(focus) == "mCurrentFocus=Window{1 u0 com.android.settings/\n"
    sh("am force-stop com.android.settings")
    assert sh(focus) == "mCurrentFocus=Window{1 u0 com.android.launcher3/\n"


@pytest.mark.parametrize(
    ("command", "status"),
    [("am start -n a.b/.C", 1), ("monkey -p a.b 1", 252), ("pm clear a.b", 1), ("pm path a.b", 1)],
)
def test_a_missing_package_fails(sim, command, status):
    assert run_shell(sim, command).status == status


def test_pm_clear_gives_an_app_its_first_data_back(sim, sh):
    alarms = sim.state()["apps"]["clock"]["alarms"]
    sim.patch({"apps.clock.alarms": []})
    assert sh("pm list packages clock; pm clear com.android.deskclock") == "package:com.android.deskclock\nSuccess\n"
    assert sim.state()["apps"]["clock"]["alarms"] == alarms


def test_a_dump_goes_to_a_file_or_the_terminal(sh):
    assert sh("uiautomator dump") == "UI hierchary dumped to: /sdcard/window_dump.xml\n"
    document = sh("cat /sdcard/window_dump.xml")
    assert 'text="Clock" resource-id="com.android.launcher3:id/app_icon"' in document
    assert sh("uiautomator dump /dev/tty") == f"{document}UI hierchary dumped to: /dev/tty\n"


def test_getprop_gives_one_value_or_all(sh):
    assert sh("getprop sys.boot_completed; getprop none; getprop none 7") == "1\n\n7\n"
    assert "[ro.build.version.sdk]: [34]\n" in sh("getprop")
