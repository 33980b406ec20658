from farmdesk.sim import Simulator
from tests.sim.driver import tap, texts, where, write


def files(sim):
    return sim.state()["apps"]["files"]["files"]


def with_a_new_file():
    sim = Simulator()
    sim.patch({"apps.files.files.+": {"name": "Plan.txt", "time": sim.state()["os"]["time"]}})
    tap(sim, "Files", "Plan.txt")
    return sim


def test_a_copy_beside_its_original_is_numbered():
    sim = with_a_new_file()
    tap(sim, "copy", "place", "copy", "place")
    assert [file["name"] for file in files(sim)[-3:]] == ["Plan.txt", "Plan (1).txt", "Plan (2).txt"]


def test_a_file_is_not_moved_to_where_it_is():
    sim = with_a_new_file()
    tap(sim, "move", "place")
    assert (where(sim), texts(sim, "toast")) == ("files/move", ["The file is already in this folder"])


def test_a_name_cannot_hold_a_slash():
    sim = with_a_new_file()
    tap(sim, "rename")
    write(sim, "/x\n")
    assert (where(sim), files(sim)[-1]["name"]) == ("files/rename", "Plan.txt")


def test_a_folder_with_files_is_not_deleted():
    sim = Simulator()
    tap(sim, "Files", "browse")
    tap(sim, "Download", kind="long_press")
    tap(sim, "enter")
    assert sim.state()["apps"]["files"] == Simulator().state()["apps"]["files"]
