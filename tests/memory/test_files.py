import json
from copy import deepcopy

import pytest

from farmdesk.agents.memory.entries import Entry
from farmdesk.agents.memory.files import read_files, write_files
from tests.memory.helpers import SHORTCUTS, TIPS


def tips_in(text):
    return [entry.tip for entry in read_files({"tips.txt": text.encode()})[0]]


def spoilt(change):
    data = deepcopy(SHORTCUTS)
    change(data["Tour"], data["Tour"]["atomic_action_sequence"])
    return json.dumps(data).encode()


@pytest.fixture
def files(tmp_path):
    (tmp_path / "tips.txt").write_text(TIPS, "utf-8")
    (tmp_path / "shortcuts.json").write_text(json.dumps(SHORTCUTS))
    return tmp_path / "tips.txt", tmp_path / "shortcuts.json"


def test_both_files_go_in_and_come_out_the_same(farmdesk, files, tmp_path):
    assert farmdesk("memory", "show", "m", "--json") == {"name": "m", "version": 0, "tips": [], "shortcuts": []}
    assert farmdesk("memory", "import", *files, "--name", "m", "--json")["imported"] == 5
    again = farmdesk("memory", "import", *files, "--name", "m", "--json")
    assert (again["imported"], again["known"], again["version"]) == (0, 5, 1)
    shown = farmdesk("memory", "show", "m", "--json")
    assert shown["tips"] == [line[3:] for line in TIPS.splitlines()]
    assert [each["name"] for each in shown["shortcuts"]] == ["Find", "Tour"]
    farmdesk("memory", "export", "m", tmp_path / "out")
    assert json.loads((tmp_path / "out" / "shortcuts.json").read_bytes()) == SHORTCUTS
    farmdesk("memory", "import", *(tmp_path / "out").iterdir(), "--name", "twin")
    assert farmdesk("memory", "show", "twin", "--json") == shown | {"name": "twin"}


def test_what_mobile_agent_e_cannot_hold_survives_in_the_third_file():
    guarded = {"name": "guarded", "requires": {"shows": ["Save"]}, "steps": [{"press": "back"}]}
    named = {"name": "named", "arguments": ["who"], "requires": {}, "steps": [{"tap": "{{who}}", "scrolls": True}]}
    entries = [Entry(shortcut=each) for each in (guarded, named)]
    files = write_files(entries)
    assert [*json.loads(files["shortcuts.json"])] == ["guarded"]
    for order in (files, dict(reversed(files.items()))):
        assert [entry.shortcut for entry in read_files(order)[0]] == [entry.shortcut for entry in entries]


@pytest.mark.parametrize(
    ("text", "tips"),
    [
        ("0. Wait 2. Then tap. 1. Use v2.5 only. 2. Go back", ["Wait 2. Then tap.", "Use v2.5 only.", "Go back"]),
        ("1. one 2. two 3. three", ["one", "two", "three"]),
        ("1. Open tab 2. Then wait", ["Open tab 2. Then wait"]),
        (
            "\ufeffMy tips\r\n1) First,\r\nwrapped\r\n   1. inner\r\n\r\n2) Next\r\n",
            ["First, wrapped 1. inner", "Next"],
        ),
        ("1、先关闭广告\n2.再搜索", ["先关闭广告", "再搜索"]),
        ("- one\n- two", ["one", "two"]),
    ],
)
def test_tips_are_read_as_people_and_mobile_agent_e_write_them(text, tips):
    assert tips_in(text) == tips


def test_a_lone_tip_with_a_list_in_it_comes_back_whole():
    tip = "Do this. 2. Then that. 3. Then stop."
    assert tips_in(write_files([Entry(tip=tip)])["tips.txt"].decode()) == [tip]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bad.json", json.dumps(SHORTCUTS).encode()[:-9], "is not JSON"),
        ("bad.json", b"", "is not JSON"),
        ("bad.json", b"[]", "does not hold shortcuts"),
        ("bad.json", b'{"a": {}, "a": {}}', "'a' is given twice"),
        ("bad.json", b'{"a": 3}', "not an object"),
        ("bad.json", spoilt(lambda each, _: each.pop("precondition")), "'Tour' is wrong (precondition: Field required"),
        ("bad.json", spoilt(lambda each, _: each.update(name="Other")), "is not its key"),
        ("bad.json", spoilt(lambda each, _: each.update(description="x")), "Tour differs from that in shortcuts.json"),
        ("bad.json", spoilt(lambda _, steps: steps.clear()), "atomic_action_sequence is empty"),
        ("bad.json", spoilt(lambda _, steps: steps[2].update(name="Fly")), "step 3: there is no operation 'Fly'"),
        (
            "bad.json",
            spoilt(lambda _, steps: steps[1]["arguments_map"].pop("y2")),
            "step 2: Swipe takes x1, y1, x2, y2",
        ),
        ("bad.json", spoilt(lambda _, steps: steps[1]["arguments_map"].update(x1="left")), "x1 is 'left'"),
        ("bad.txt", b"1. fine\n2. caf\xe9", "line 2: this is not UTF-8"),
        ("bad.txt", b"1. fine\n2.\n", "line 2: the tip is wrong (it is empty)"),
        ("bad.txt", b"1. fine\n2. " + b"x" * 2000, "line 2: the tip is wrong (it has 2000 characters"),
        ("bad.txt", b"Tips: 1. one\n2. two", "line 1: a tip's number must begin its line"),
        ("bad.txt", b"Dear diary", "no line is numbered"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_refuses_the_whole_import_with_its_cause(farmdesk, files, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    error = farmdesk("memory", "import", *files, tmp_path / name, "--name", "m", status=2)
    assert cause in error
    assert name in error
    assert farmdesk("memory", "list", "--json") == []


def test_entries_are_written_marked_and_rolled_back_by_command(farmdesk):
    for tip in ("Alarms are under the bell", "Never pay"):
        farmdesk("memory", "write", "m", tip)
    farmdesk("memory", "mark", "m", 2, "pin")
    assert farmdesk("memory", "show", "m", "--for", "an alarm", "--json")["tips"][0] == "Never pay"
    farmdesk("memory", "mark", "m", 1, "disable")
    assert [row["state"] for row in farmdesk("memory", "entries", "m", "--json")] == ["active", "disabled"]
    assert "no entry 7" in farmdesk("memory", "mark", "m", 7, "pin", status=2)
    farmdesk("memory", "roll-back", "m", 1)
    assert farmdesk("memory", "show", "m", "--json")["tips"] == ["Alarms are under the bell"]
    assert farmdesk("memory", "show", "m", "--at", 4, "--json")["tips"] == ["Never pay"]
    assert farmdesk("memory", "versions", "m", "--json")[0]["summary"] == "Rolled back to version 1"
    farmdesk("memory", "delete", "m")
    assert "There is no memory 'm'" in farmdesk("memory", "export", "m", "out", status=2)
