from farmdesk.sim import Simulator
from farmdesk.sim.apps.maps import routing
from farmdesk.sim.apps.maps.seeding import weekday
from farmdesk.sim.patching import patched
from farmdesk.sim.state import lasting_changes, new_state
from tests.sim.driver import tap, texts, where, write

START = new_state(3)
PLACE = START["apps"]["maps"]["places"][0]


def phone(patch=None):
    sim = Simulator.of(patched(START, patch or {}))
    sim.step({"type": "open_app", "app": "maps"})
    return sim


def at_place(patch=None):
    sim = phone(patch)
    tap(sim, "search")
    write(sim, PLACE["name"])
    tap(sim, "place")
    return sim


def test_avoiding_highways_keeps_off_the_parkway():
    ends = (335, 60), (410, 420)
    assert routing.PARKWAY in [x for x, _ in routing.path(*ends)]
    assert routing.PARKWAY not in [x for x, _ in routing.path(*ends, avoids_highways=True)]


def test_a_route_is_as_long_as_its_place_is_far_and_trying_it_changes_nothing():
    sim = at_place()
    tap(sim, "directions")
    summary = next(item for item in sim.elements() if item.id == "summary")
    assert summary.detail.startswith(routing.distance(PLACE["metres"], "kilometres"))
    tap(sim, "start", "exit")
    assert not lasting_changes(START, sim.snapshot())


def test_no_table_is_reserved_on_a_closing_day():
    sim = at_place({"apps.maps.places.p0.closed_on": weekday(START["os"]["time"])})
    tap(sim, "book", "20:30", "reserve")
    assert where(sim) == "maps/book"
    assert texts(sim, "toast") == [f"{PLACE['name']} is closed that day"]


def test_a_second_review_of_a_place_replaces_the_first():
    sim = at_place({"apps.maps.reviews": [{"place": PLACE["name"], "stars": 2}]})
    tap(sim, "Reviews", "review", "4", "post")
    assert [each["stars"] for each in sim.snapshot()["apps"]["maps"]["reviews"]] == [4]


def test_two_lists_cannot_share_a_name():
    sim = phone()
    tap(sim, "saved", "new_list")
    write(sim, "favorites")
    tap(sim, "enter")
    assert texts(sim, "toast") == ["You already have a list of that name"]


def test_a_message_that_holds_an_address_finds_it():
    sim = phone()
    tap(sim, "search")
    write(sim, f"See you at {PLACE['address']} at six")
    assert texts(sim, "place") == [PLACE["name"]]
