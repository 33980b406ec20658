import pytest

from farmdesk.errors import BadInput
from farmdesk.store.task_sets import TaskSets, resolve_tasks
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.model import Task


@pytest.fixture
def sets(workspace):
    return TaskSets(open_workspace(workspace))


def task(id, instruction="Do it"):
    return Task(id=id, instruction=instruction)


def test_tasks_come_back_unchanged_and_in_order(workspace, sets):
    sets.import_all("copy", built_in_tasks("starter"))
    assert resolve_tasks(workspace, "copy") == resolve_tasks(workspace, "starter")


def test_a_replaced_or_renamed_task_keeps_its_place(sets):
    sets.import_all("mine", [task("a"), task("b")])
    sets.import_all("mine", [task("c"), task("b", "Again")])
    sets.save("mine", task("z", "Renamed"), replaces="a")
    assert sets.tasks("mine") == [task("z", "Renamed"), task("b", "Again"), task("c")]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda sets: sets.save("mine", task("a", "Other"), None), "already has a task 'a'"),
        (lambda sets: sets.save("mine", task("a", "Other"), "b"), "already has a task 'a'"),
        (lambda sets: sets.import_all("mine", [task("c"), task("c")]), "more than once"),
        (lambda sets: sets.save("starter", task("c"), None), "built in"),
        (lambda sets: sets.save(" ", task("c"), None), "cannot name a set"),
        (lambda sets: sets.delete("mine", ["c"]), "has no task 'c'"),
    ],
)
def test_a_refused_edit_changes_nothing(sets, edit, message):
    sets.import_all("mine", [task("a"), task("b")])
    with pytest.raises(BadInput, match=message):
        edit(sets)
    assert (sets.own_sizes(), sets.tasks("mine")) == ({"mine": 2}, [task("a"), task("b")])
