from farmdesk.sim import Simulator
from tests.sim.driver import find, press, swipe, tap, texts, where, write


def test_back_closes_the_keyboard_then_the_dialog_then_each_screen():
    sim = Simulator()
    tap(sim, "Clock", "alarm", "Label")
    trail = []
    for _ in range(5):
        trail.append((where(sim), sim.keyboard_shown))
        press(sim, "back")
    screens = ["clock/label", "clock/label", "clock/alarm", "clock/alarms", "launcher"]
    assert trail == list(zip(screens, [True, False, False, False, False], strict=True))


def test_an_app_reopens_where_it_was_left_unless_it_was_swiped_from_recents():
    sim = Simulator()
    tap(sim, "Settings", "Display")
    press(sim, "home")
    tap(sim, "Clock")
    press(sim, "recent")
    assert texts(sim, "recent_app") == ["Clock", "Settings"]
    tap(sim, "Settings")
    assert where(sim) == "settings/display"
    press(sim, "recent")
    x, y = find(sim, "Settings").centre
    swipe(sim, x, y, x, 0)
    assert texts(sim, "recent_app") == ["Clock"]
    sim.step({"type": "open_app", "app": "Settings"})
    assert where(sim) == "settings/main"


def test_the_navigation_bar_takes_taps():
    sim = Simulator()
    tap(sim, "Settings", "Display")
    trail = []
    for x in (220, 780, 500):
        sim.step({"type": "tap", "x": x, "y": 980})
        trail.append(where(sim))
    assert trail == ["settings/main", "recents", "launcher"]


def test_a_dialog_hides_and_shields_the_screen_beneath():
    sim = Simulator()
    tap(sim, "Contacts", "person")
    x, y = find(sim, "Favorite").centre
    people = sim.state()["apps"]["contacts"]
    tap(sim, "Delete")
    assert [item.text for item in sim.elements() if item.clickable] == ["Cancel", "Delete"]
    sim.step({"type": "tap", "x": x, "y": y})
    assert (where(sim), sim.state()["apps"]["contacts"]) == ("contacts/person", people)


def test_scrolling_reaches_every_row_and_stops_at_the_ends():
    sim = Simulator()
    tap(sim, "Contacts")
    top, seen = sim.elements(), set()
    for _ in range(5):
        seen |= set(texts(sim, "person"))
        swipe(sim, 500, 700, 500, 300)
    assert seen == {person["name"] for person in sim.state()["apps"]["contacts"]["people"]}
    for _ in range(3):
        swipe(sim, 500, 300, 500, 700, "drag")
    assert sim.elements() == top


def test_the_keys_of_the_keyboard_type_and_erase():
    sim = Simulator()
    tap(sim, "Contacts", "Create contact")
    shift, q, w, erase = (70, 850), (55, 720), (155, 720), (920, 850)
    for x, y in (shift, q, w, w, erase):
        sim.step({"type": "tap", "x": x, "y": y})
    sim.step({"type": "double_tap", "x": 55, "y": 720})
    assert find(sim, "first_name").text == "Qwqq"


def test_typed_text_arrives_exactly_and_enter_moves_to_the_next_field():
    sim = Simulator()
    write(sim, "goes nowhere")
    tap(sim, "Contacts", "Create contact")
    write(sim, "Zoë $(x) 名x\b\nO'Neil")
    assert (find(sim, "first_name").text, find(sim, "last_name").text) == ("Zoë $(x) 名", "O'Neil")


def test_the_shade_toggles_a_setting_and_opens_a_notification():
    sim = Simulator(2)
    notes = sim.state()["os"]["notifications"]
    tap(sim, "Clock")
    swipe(sim, 500, 10, 500, 600)
    tap(sim, "Wi-Fi")
    assert sim.state()["os"]["settings"]["wifi"] is False
    tap(sim, notes[0]["title"])
    assert (where(sim), texts(sim, "title")) == ("messages/chat", [notes[0]["title"]])
    assert sim.state()["os"]["notifications"] == notes[1:]


def test_dragging_a_slider_sets_its_value():
    sim = Simulator()
    tap(sim, "Settings", "Display")
    left, top, right, bottom = find(sim, "brightness").bounds
    swipe(sim, right - 5, (top + bottom) / 2, left + (right - left) / 4, bottom, "drag")
    assert sim.state()["os"]["settings"]["brightness"] == 25
