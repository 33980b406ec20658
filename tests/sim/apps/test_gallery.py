from farmdesk.sim import Simulator
from tests.sim.driver import tap, texts, where


def photos(sim):
    return sim.state()["apps"]["gallery"]["photos"]


def test_a_tool_needs_a_selection():
    sim = Simulator()
    tap(sim, "Gallery", "select", "delete")
    assert (where(sim), texts(sim, "toast")) == ("gallery/photos", ["Select some pictures first"])


def test_deleting_forever_takes_only_what_is_selected():
    sim = Simulator()
    tap(sim, "Gallery", "albums", "bin")
    first, before = texts(sim, "photo")[0], photos(sim)
    tap(sim, first, "erase", "enter")
    assert photos(sim) == [photo for photo in before if photo["title"] != first]


def test_deleting_an_album_keeps_its_pictures():
    sim = Simulator()
    count = len(photos(sim))
    tap(sim, "Gallery", "albums", "Holidays", "delete_album", "enter")
    assert (where(sim), len(photos(sim))) == ("gallery/albums", count)
    assert all("Holidays" not in photo["albums"] for photo in photos(sim))


def test_the_viewer_turns_to_the_next_picture_and_leaves_for_the_grid():
    sim = Simulator()
    tap(sim, "Gallery")
    second = texts(sim, "photo")[1]
    tap(sim, "photo", "older")
    assert texts(sim, "title") == [second]
    tap(sim, "up")
    assert where(sim) == "gallery/photos"
