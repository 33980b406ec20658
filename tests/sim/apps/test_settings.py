from farmdesk.sim import Simulator
from farmdesk.sim.shell import run_shell
from tests.sim.driver import press, tap, texts, where, write


def opened(query):
    sim = Simulator()
    tap(sim, "Settings", "search")
    write(sim, query)
    tap(sim, "result")
    return sim


def test_a_new_language_shows_at_once_and_leaves_the_data():
    sim = opened("language")
    tap(sim, "简体中文")
    press(sim, "home")
    tap(sim, "通讯录")
    assert all(name.isascii() for name in texts(sim, "person"))


def test_a_font_size_takes_effect():
    sim = opened("font")
    tap(sim, "Largest")
    assert sim.state()["os"]["settings"]["font_scale"] == 1.3


def test_forgetting_the_current_network_disconnects_and_returns_to_the_list():
    sim = Simulator()
    tap(sim, "Settings", "network", "Internet", "Connected", "forget", "enter")
    assert (where(sim), sim.state()["apps"]["settings"]["connected"]) == ("settings/internet", "")


def test_a_short_hotspot_password_is_refused():
    sim = opened("hotspot settings")
    tap(sim, "hotspot_password", "clear")
    write(sim, "short\n")
    assert texts(sim, "toast") == ["A password needs at least 8 characters"]


def test_the_shell_reads_and_sets_the_timeout_of_a_chinese_phone():
    sim = Simulator(language="zh")
    run_shell(sim, "settings put system screen_off_timeout 120000")
    assert sim.state()["os"]["settings"]["screen_timeout"] == "2分钟"
    assert run_shell(sim, "settings get system screen_off_timeout").stdout == b"120000\n"


def test_the_shell_reports_the_locale_that_a_phone_came_with_and_the_one_chosen():
    sim = Simulator(language="zh")
    sim.patch({"os.settings.language": "en"})
    assert run_shell(sim, "getprop ro.product.locale; getprop persist.sys.locale").stdout == b"zh-CN\nen-US\n"
