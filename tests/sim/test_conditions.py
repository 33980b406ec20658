import pytest

from farmdesk.conditions import EVERYTHING, MESS, TIDY
from farmdesk.errors import BadInput
from farmdesk.sim import Simulator
from farmdesk.sim.inspection.proofread import misprints
from farmdesk.sim.paths import with_value
from farmdesk.sim.session import with_session
from farmdesk.sim.state import lasting_changes
from tests.sim.driver import press, swipe, tap, texts, where, write


def interruption(sim):
    return (sim.snapshot()["os"]["session"]["interruption"] or {}).get("kind")


def first_with(mess, kind):
    """A phone that met it on opening the wallet."""
    for seed in range(200):
        sim = Simulator(seed, mess=[mess])
        sim.step({"type": "open_app", "app": "wallet"})
        if interruption(sim) == kind:
            return sim
    raise AssertionError(f"No phone met {kind}")


def test_conditions_are_written_as_they_are_read():
    assert TIDY.changed("everything") == EVERYTHING == TIDY.changed(str(EVERYTHING))
    assert TIDY.changed(" language = zh , mess=all").mess == MESS
    assert EVERYTHING.changed("mess=none,font=large").model_dump() == EVERYTHING.model_dump() | {
        "mess": (),
        "font": "large",
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("zh", "write KEY=VALUE"),
        ("language=fr", "use en, zh, mixed"),
        ("mess=ads", "adverts"),
        ("screen=1x1", "720x1280"),
    ],
)
def test_a_wrong_condition_names_the_right_ones(words, cause):
    with pytest.raises(BadInput, match=cause):
        TIDY.changed(words)


def test_mixed_conditions_follow_the_seed_and_take_every_value():
    phones = [Simulator(seed, **EVERYTHING.model_dump()) for seed in range(60)]
    settings = [sim.snapshot()["os"]["settings"] for sim in phones]
    assert {each["language"] for each in settings} == {"en", "zh"}
    assert {each["font_scale"] for each in settings} == {0.85, 1, 1.15, 1.3}
    assert len({sim.size for sim in phones}) == 6
    assert phones[7].screenshot().size == phones[7].size == Simulator(7, **EVERYTHING.model_dump()).size


def test_a_chinese_phone_has_chinese_apps_and_data_and_opens_them_by_either_name():
    sim = Simulator(language="zh")
    sim.step({"type": "open_app", "app": "答题卡"})
    assert texts(sim, "title") == ["答题卡"]
    sim.step({"type": "open_app", "app": "Contacts"})
    assert not any(name.isascii() for name in texts(sim, "person"))


def test_a_larger_font_changes_the_pixels_and_not_the_data():
    small, large = Simulator(font="small"), Simulator(font="largest")
    assert small.state()["apps"] == large.state()["apps"]
    assert small.screenshot().tobytes() != large.screenshot().tobytes()


def test_a_tidy_phone_is_never_interrupted():
    for seed in range(40):
        sim = Simulator(seed)
        sim.step({"type": "open_app", "app": "wallet"})
        assert interruption(sim) is None


def test_a_permission_is_asked_once_and_its_answer_is_no_side_effect():
    sim = first_with("permissions", "permission")
    before = sim.snapshot()
    tap(sim, "Don't allow")
    press(sim, "home")
    sim.step({"type": "open_app", "app": "wallet"})
    assert interruption(sim) is None
    assert lasting_changes(before, sim.snapshot()) == []


def test_an_advert_hides_the_app_until_it_is_skipped_or_has_run_out():
    sim = first_with("adverts", "splash")
    waiting, clicking = sim.fork(), sim.fork()
    tap(sim, "Skip")
    waiting.step({"type": "wait", "seconds": 6})
    tap(clicking, "advert")
    assert [interruption(each) for each in (sim, waiting, clicking)] == [None, None, "landing"]


def test_a_slow_screen_comes_by_itself_and_a_failed_one_when_tried_again():
    slow, failed = first_with("delays", "loading"), first_with("failures", "unreachable")
    slow.step({"type": "wait", "seconds": 5})
    failed.step({"type": "wait", "seconds": 60})
    assert (interruption(slow), interruption(failed)) == (None, "unreachable")
    tap(failed, "Try again")
    assert interruption(failed) is None


def test_a_notification_arrives_over_the_app_and_stays_in_the_shade():
    sim = Simulator(mess=["notifications"])
    sim.patch({"os.notifications": [], "os.settings.do_not_disturb": False})
    for _ in range(200):
        if not texts(sim, "os_heads_up"):
            press(sim, "noop")
    [title] = texts(sim, "os_heads_up")
    swipe(sim, 300, 90, 900, 90)
    assert texts(sim, "os_heads_up") == []
    swipe(sim, 500, 5, 500, 600)
    assert title in texts(sim, "notification")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", ["permission", "refused", "unreachable", "loading", "splash", "advert", "landing"])
def test_the_mess_has_no_misprint(kind, language):
    sim = Simulator(language=language, font="largest")
    sim.step({"type": "open_app", "app": "answers"})
    shown = {"kind": kind, "until": 0, "advert": 3, "permission": "location"}
    assert misprints(with_session(sim.snapshot(), interruption=shown), 576) == []


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("overlay", [None, "shade", "recents"])
def test_the_systems_own_screens_have_no_misprint(overlay, language):
    state = Simulator(2, language=language, font="largest").snapshot()
    assert misprints(with_session(state, overlay=overlay), 576) == []


def test_what_is_copied_can_be_pasted_into_any_field():
    sim = Simulator.of(with_value(Simulator().snapshot(), ("os", "clipboard"), "Ida"))
    tap(sim, "Contacts", "Create contact", "Paste")
    write(sim, "!")
    tap(sim, "last_name", kind="long_press")
    assert (where(sim), texts(sim, "first_name"), texts(sim, "last_name")) == ("contacts/create", ["Ida!"], ["Ida"])
