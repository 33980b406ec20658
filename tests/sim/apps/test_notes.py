from farmdesk.sim import Simulator
from tests.sim.driver import find, tap, texts, where, write


def notes(sim):
    return sim.state()["apps"]["notes"]["notes"]


def test_a_blank_note_is_refused_with_a_reason():
    sim = Simulator()
    tap(sim, "Notes", "New note", "save")
    assert (where(sim), texts(sim, "toast")) == ("notes/create", ["Write a title or some text first"])


def test_a_new_checklist_has_each_line_once():
    sim = Simulator()
    tap(sim, "Notes", "New checklist")
    write(sim, "Camp\nRope\n\n Map \nRope")
    tap(sim, "save")
    assert (notes(sim)[-1]["title"], notes(sim)[-1]["todo"]) == ("Camp", ["Rope", "Map"])


def test_deleting_a_folder_keeps_its_notes():
    sim = Simulator()
    tap(sim, "Notes", "folders")
    name, before = find(sim, "delete").text, notes(sim)
    tap(sim, "delete", "enter")
    assert [note["folder"] for note in notes(sim)] == [
        "" if note["folder"] == name else note["folder"] for note in before
    ]


def test_two_folders_cannot_share_a_name():
    sim = Simulator()
    tap(sim, "Notes", "folders", "new")
    write(sim, "work\n")
    assert texts(sim, "toast") == ["There is already a folder with that name"]


def test_shared_text_becomes_a_note():
    sim = Simulator()
    tap(sim, "Weather", "share", "Notes", "save")
    assert "chance of rain" in notes(sim)[-1]["text"]
