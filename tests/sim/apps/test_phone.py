from farmdesk.sim import Simulator
from tests.sim.driver import find, press, tap, texts, where, write


def calls(sim):
    return sim.state()["apps"]["phone"]["calls"]


def test_airplane_mode_refuses_a_call():
    sim = Simulator()
    sim.patch({"os.settings.airplane_mode": True})
    tap(sim, "Phone", "dial")
    assert (texts(sim, "toast"), calls(sim)) == (["Turn off airplane mode to call"], calls(Simulator()))


def test_another_app_opens_a_call_without_placing_it_and_gets_the_user_back():
    sim = Simulator()
    tap(sim, "Contacts", "person", "call")
    assert (where(sim), calls(sim)) == ("phone/call", calls(Simulator()))
    tap(sim, "dial")
    sim.step({"type": "wait", "seconds": 30})
    tap(sim, "end")
    assert (where(sim), calls(sim)[-1]["seconds"]) == ("contacts/person", 32)


def test_a_call_goes_on_behind_the_other_screens():
    sim = Simulator()
    tap(sim, "Phone", "dial", "speaker")
    press(sim, "back")
    tap(sim, "Return to call")
    assert (where(sim), find(sim, "speaker").checked) == ("phone/in_call", True)


def test_a_number_is_blocked_once_however_it_is_written():
    sim = Simulator()
    sim.patch({"apps.phone.blocked": []})
    tap(sim, "Phone", "menu", "blocked")
    for number in ("9295550100", "929 555 0100"):
        tap(sim, "add_number")
        write(sim, f"{number}\n")
    assert texts(sim, "number") == ["929-555-0100"]
