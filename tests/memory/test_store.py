import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from farmdesk.agents.memory import editing
from farmdesk.agents.memory.entries import Entry, Origin, Use, parse_shortcut
from farmdesk.agents.memory.recall import BUDGET_BYTES
from farmdesk.agents.memory.store import SHORTCUT_STREAK, TIP_STREAK, Memory
from farmdesk.errors import BadInput
from farmdesk.store.workspace_store import open_workspace
from tests.memory.helpers import states

WRITER = """
import sys
from farmdesk.agents.memory.editing import add
from farmdesk.agents.memory.entries import Entry, Origin, Use
from farmdesk.agents.memory.store import Memory
from farmdesk.store.workspace_store import open_workspace
from farmdesk.workspace import Workspace
memory = Memory(open_workspace(Workspace.locate()), "m")
print(flush=True), input()
for n in range(10):
    add(memory, Entry(tip=f"{sys.argv[1]} {n}"))
    memory.record([Use(entry=memory.read()[1][0], result="worked")], Origin(run=sys.argv[1], episode=n))
"""
LEARNT = Origin(kind="learnt", run="r", episode=1)


def shortcut(name="go_home", **fields):
    return Entry(shortcut=parse_shortcut({"name": name, "steps": [{"press": "home"}]}), **fields)


def fail(memory, entry, times, result="failed", first=0):
    for number in range(first, first + times):
        memory.record([Use(entry=entry, result=result, detail="no button")], Origin(run="r", episode=number))


def test_processes_and_threads_lose_none_of_each_others_entries_or_counts(memory):
    shared = editing.add(memory, Entry(tip="shared"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    children = [subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes) for name in "ab"]

    def write(number):
        editing.add(memory, Entry(tip=f"thread {number}"))
        memory.record([Use(entry=shared, result="worked")], Origin(run="thread", episode=number))

    for child in children:
        child.stdout.readline()
    with ThreadPoolExecutor(6) as pool:
        waits = [pool.submit(child.communicate, b"\n", 60) for child in children]
        list(pool.map(write, range(20)))
    assert [wait.exception() for wait in waits] == [None, None]
    version, entries = memory.read()
    assert (version, len({entry.tip for entry in entries}), memory.records()[shared.id].worked) == (41, 41, 40)


def test_every_version_reads_as_it_did_and_a_roll_back_can_be_undone(memory):
    first = editing.add(memory, Entry(tip="one"))
    editing.add(memory, Entry(tip="two"))
    frozen = memory.at(2)
    editing.edit(memory, first.id, Entry(tip="uno"), first.version)
    editing.mark(memory, 2, "disable")
    editing.add(memory, Entry(tip="three"))
    latest = states(memory)
    assert states(frozen) == {"one": "active", "two": "active"}
    assert (editing.roll_back(memory, 2), states(memory)) == (6, states(frozen))
    assert (editing.roll_back(memory, 5), states(memory)) == (7, latest)
    editing.roll_back(memory, 1, first.id)
    assert states(memory) == {"one": "active", "two": "disabled", "three": "active"}
    with pytest.raises(BadInput, match="frozen at version 2"):
        editing.add(frozen, Entry(tip="four"))
    with pytest.raises(BadInput, match="no version 9; use one from 0 to 8"):
        memory.at(9)


def test_an_edit_of_what_another_has_rewritten_is_refused_but_a_pin_is_no_obstacle(memory):
    seen = editing.add(memory, Entry(tip="one"))
    editing.mark(memory, seen.id, "pin")
    assert editing.edit(memory, seen.id, Entry(tip="mine"), seen.version).pinned
    with pytest.raises(BadInput, match="changed meanwhile"):
        editing.edit(memory, seen.id, Entry(tip="theirs"), seen.version)


def test_a_memory_that_is_deleted_and_begun_again_shows_and_stores_nothing_old(memory, workspace):
    other = Memory(open_workspace(workspace), "m")
    editing.add(memory, Entry(tip="an-old-secret"))
    assert states(other)
    memory.delete()
    editing.add(memory, Entry(tip="new"))
    assert states(other) == {"new": "active"}
    assert b"an-old-secret" not in workspace.database.read_bytes()


@pytest.mark.parametrize(
    ("entry", "result", "patience"),
    [
        (shortcut(), "failed", SHORTCUT_STREAK),
        (shortcut(origin=LEARNT, tried=True), "misused", 2 * SHORTCUT_STREAK),
        (shortcut(origin=LEARNT), "failed", 1),
        (Entry(tip="t", origin=LEARNT), "failed", TIP_STREAK),
    ],
)
def test_an_entry_is_retired_once_it_has_failed_often_enough(memory, entry, result, patience):
    entry = editing.add(memory, entry)
    for _ in range(2):
        fail(memory, entry, patience - 1, result)
    assert states(memory) == {entry.title: "active"}
    fail(memory, entry, 1, result, first=100)
    assert states(memory) == {entry.title: "retired"}
    assert memory.recall("t go home").tips + memory.recall("t go home").shortcuts == ()
    editing.mark(memory, entry.id, "enable")
    assert memory.records() == {}


@pytest.mark.parametrize(
    ("entry", "result"),
    [(shortcut(pinned=True), "failed"), (shortcut(), "declined"), (Entry(tip="Never pay"), "failed")],
)
def test_what_an_operator_stands_behind_or_never_ran_is_not_retired(memory, entry, result):
    fail(memory, editing.add(memory, entry), 12, result)
    assert states(memory) == {entry.title: "active"}


def test_a_failure_of_its_old_wording_does_not_count_against_an_entry(memory):
    old = editing.add(memory, Entry(tip="old", origin=LEARNT))
    editing.edit(memory, old.id, Entry(tip="new"), None)
    fail(memory, old, 1)
    assert memory.records() == {}


@pytest.mark.parametrize(
    ("filler", "needle", "instruction"),
    [
        (
            "In app {} the menu is at the top of the screen",
            "Alarms are under the bell tab",
            "Set an alarm for the morning",
        ),
        ("在应用{}里，菜单位于屏幕的顶部，请先点击它", "闹钟在铃铛标签页下面", "请设置一个早上七点的闹钟"),
    ],
)
def test_5000_entries_stay_within_the_budget_with_the_pinned_first_and_the_relevant_kept(
    memory, filler, needle, instruction
):
    steps = [{"press": "home"}]
    with memory.change() as draft:
        for n in range(2499):
            draft.put(Entry(tip=filler.format(n)), "")
            draft.put(
                Entry(shortcut=parse_shortcut({"name": f"s{n}", "description": filler.format(n), "steps": steps})), ""
            )
        draft.put(Entry(tip=needle), "")
        draft.put(Entry(tip="Never pay", pinned=True), "")
    recalled = memory.recall(instruction)
    assert len(memory.read()[1]) == 5000
    assert BUDGET_BYTES - 200 < len(f"{recalled.tips_text}\n{recalled.shortcuts_text}".encode()) <= BUDGET_BYTES
    assert [entry.tip for entry in recalled.tips[:2]] == ["Never pay", needle]
    assert recalled.shortcuts


def test_even_pinned_entries_keep_to_the_budget_and_those_left_out_are_counted(memory):
    with memory.change() as draft:
        for n in range(10):
            draft.put(Entry(tip=str(n) * 1400, pinned=True), "")
    recalled = memory.recall("anything")
    assert (len(recalled.tips), recalled.pinned_left_out) == (4, 6)
