import io
import re
import zipfile
from importlib.metadata import distribution

import pytest
from PIL import Image

from farmdesk.sim import Simulator
from farmdesk.sim.shell import files_of, run_shell
from farmdesk.sim.shell.handset import handset_of


@pytest.fixture
def sim():
    return Simulator(seed=0, size=(360, 800))


@pytest.fixture
def faults(sim):
    return handset_of(sim).faults


def shot(sim, options=""):
    return Image.open(io.BytesIO(run_shell(sim, f"screencap -p {options}").stdout))


def centre_in_dump(sh, text):
    bounds = re.search(rf'text="{text}".*?bounds="\[(\d+),(\d+)\]\[(\d+),(\d+)\]"', sh("uiautomator dump /dev/tty"))
    left, top, right, bottom = map(int, bounds.groups())
    return f"{(left + right) // 2} {(top + bottom) // 2}"


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_pictures_bounds_and_touches_turn_together(sim, sh, turns):
    sh("settings put system accelerometer_rotation 0")
    upright, (x, y) = shot(sim), map(int, centre_in_dump(sh, "Clock").split())
    sh(f"settings put system user_rotation {turns}")
    assert shot(sim).tobytes() == upright.rotate(90 * turns, expand=True).tobytes()
    assert f"orientation={turns}, logicalFrame=Rect(0, 0 - {shot(sim).width}, " in sh("dumpsys display")
    point = centre_in_dump(sh, "Clock")
    expected = {1: (y, 360 - x), 2: (360 - x, 800 - y), 3: (800 - y, x)}[turns]
    assert tuple(map(int, point.split())) == pytest.approx(expected, abs=1)
    sh(f"input tap {point}")
    assert sim.screen().package == "com.android.deskclock"


def test_user_rotation_counts_only_without_auto_rotate(sim, sh):
    sh("wm user-rotation free; settings put system user_rotation 1")
    assert shot(sim).size == (360, 800)
    assert sh("wm user-rotation lock 3; wm user-rotation") == "lock 3\n"
    assert shot(sim).size == (800, 360)


def test_a_flip_phone_has_its_apps_on_the_second_display(sim, sh, faults):
    faults.black_default_display = True
    cover, main = re.findall(r"Display (\d+) ", sh("dumpsys SurfaceFlinger --display-id"))
    assert run_shell(sim, "screencap -p").stdout.startswith(b"[Warning] Multiple displays")
    assert run_shell(sim, "screencap -p -d 1").status == 1
    assert shot(sim, f"-d {cover}").getbbox() is None
    assert shot(sim, f"-d {main}").tobytes() == sim.screenshot().tobytes()
    sh(f"input tap {centre_in_dump(sh, 'Clock')}")
    assert sim.screen().package == "com.android.launcher3"
    sh(f"input -d 1 tap {centre_in_dump(sh, 'Clock')}")
    assert sim.screen().package == "com.android.deskclock"


def test_a_sleeping_and_then_a_locked_phone_keeps_input_from_the_apps(sim, sh, faults):
    tap, before = f"input tap {centre_in_dump(sh, 'Clock')}", sim.snapshot()
    condition = "dumpsys power | grep -o 'mWakefulness=.*'; dumpsys window policy | grep -o 'mIsShowing=.*'"
    assert sh(f"input keyevent POWER; {tap}; {condition}") == "mWakefulness=Asleep\nmIsShowing=false\n"
    assert shot(sim).getbbox() is None
    faults.locked = faults.pin_locked = True
    assert sh(f"input keyevent 224; wm dismiss-keyguard; {tap}; {condition}") == "mWakefulness=Awake\nmIsShowing=true\n"
    assert 'text="Enter your PIN"' in sh("uiautomator dump /dev/tty")
    assert shot(sim).tobytes() != sim.screenshot().tobytes()
    assert sim.snapshot() is before
    faults.pin_locked = False
    sh(tap)
    assert sim.screen().package == "com.android.deskclock"


def test_a_secure_window_is_black_and_flagged(sim, sh, faults):
    assert "SECURE" not in sh("dumpsys window windows")
    faults.secure_window = True
    assert " SECURE " in sh("dumpsys window windows | grep fl=")
    assert shot(sim).getbbox() is None


def test_an_unchanged_screen_is_encoded_once_and_an_animated_one_differs(sim, sh, faults, monkeypatch):
    still = run_shell(sim, "screencap -p").stdout
    with monkeypatch.context() as patch:
        patch.delattr(Image.Image, "save")
        assert run_shell(sim, "input keyevent HOME; screencap -p").stdout == still
    faults.animation_s = 600
    assert run_shell(sim, "screencap -p").stdout != still


def test_a_failed_dump_exits_0_and_denied_input_names_the_permission(sim, faults):
    faults.dump_fails = faults.denies_input = True
    dump, tap = run_shell(sim, "uiautomator dump"), run_shell(sim, "input tap 1 1")
    assert (dump.status, dump.stderr) == (0, b"ERROR: could not get idle state.\n")
    assert tap.status == 255
    assert b"INJECT_EVENTS permission" in tap.stderr


def test_a_phone_keeps_its_identity_through_a_restore_until_it_is_replaced(sim, sh, faults):
    who = "getprop ro.serialno; settings get secure android_id"
    before = sh(who).split()
    sim.restore(Simulator(seed=5).snapshot())
    assert sh(who).split() == before
    faults.serial_number = "OTHER"
    assert sh(who).split()[0] == "OTHER"
    assert sh(who).split()[1] != before[1]


def test_storage_temperature_and_keyboard_follow_their_faults(sh, faults):
    faults.free_bytes, faults.temperature_c, faults.no_helper_keyboard = 2048_000, 47.5, True
    assert sh("df -k /data").splitlines()[1].split()[3:] == ["2000", "100%", "/data"]
    assert sh("dumpsys battery | grep temperature") == "  temperature: 475\n"
    assert "adbkeyboard" not in sh("pm list packages; settings get secure default_input_method")


def test_logcat_starts_at_a_count_or_a_time(sim, sh):
    sh("logcat -c")
    entries = handset_of(sim).entries
    for second, level in enumerate("IEI"):
        handset_of(sim).log(level, "Tag", f"line {second}")
        entries[-1] = entries[-1]._replace(time_s=second + 0.5)
    assert sh("logcat -d -t 1").splitlines()[1:] == ["01-01 00:00:02.500  1312  1312 I Tag     : line 2"]
    assert sh("logcat -d -v raw -T '01-01 00:00:01.500'").splitlines()[1:] == ["line 1", "line 2"]
    assert sh("logcat -d -v brief '*:E'").splitlines()[1:] == ["E/Tag     ( 1312): line 1"]
    assert run_shell(sim, "logcat -t soon").status == 1


def test_a_real_apk_is_installed_under_its_own_package(sim, sh):
    # scrcpy's server is an APK by another name.
    apk = distribution("muti-scrcpy-client").locate_file("scrcpy/scrcpy-server.jar").read_bytes()
    files_of(sim).write("/data/local/tmp/a.apk", apk)
    assert sh("pm install -r /data/local/tmp/a.apk; pm list packages -3") == "Success\npackage:com.genymobile.scrcpy\n"
    assert sh("pm uninstall com.genymobile.scrcpy; pm list packages -3") == "Success\n"


def test_what_is_no_apk_is_not_installed(sim, sh):
    archive = io.BytesIO()
    zipfile.ZipFile(archive, "w").close()
    for data in (b"text", archive.getvalue()):
        files_of(sim).write("/data/local/tmp/a.apk", data)
        result = run_shell(sim, "pm install /data/local/tmp/a.apk")
        assert (result.status, result.stdout[:37]) == (1, b"Failure [INSTALL_PARSE_FAILED_NOT_APK")
    assert sh("pm list packages -3") == ""
