from farmdesk.sim import Simulator
from tests.sim.driver import find, press, tap, texts, where, write


def test_a_blocked_number_takes_no_text_and_phone_lists_it():
    sim = Simulator()
    sim.patch({"apps.phone.blocked": []})
    tap(sim, "Messages", "thread", "message")
    write(sim, "Hello")
    tap(sim, "options", "block", "enter")
    press(sim, "enter")
    assert (texts(sim, "blocked"), "Hello" in texts(sim, "sent")) == (["This number is blocked"], False)
    assert len(sim.state()["apps"]["phone"]["blocked"]) == 1


def test_shared_text_waits_as_a_draft_and_back_returns_to_its_app():
    sim = Simulator()
    tap(sim, "Calculator", "saved", "kept", "share", "Messages", "person")
    assert find(sim, "message").text == sim.state()["apps"]["calculator"]["saved"][0]["result"]
    assert sim.state()["apps"]["messages"] == Simulator().state()["apps"]["messages"]
    press(sim, "back")
    assert where(sim) == "calculator/saved"


def test_search_finds_a_business_text_whose_code_can_be_copied():
    sim = Simulator()
    tap(sim, "Messages", "search")
    write(sim, "LOCKER")
    tap(sim, "sender", "copy_code")
    assert texts(sim, "received")[0].endswith(f"code is {sim.state()['os']['clipboard']}.")
