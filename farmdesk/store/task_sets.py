"""Task sets: the built-in ones, which are read-only, and the user's. A user's set exists while it has a task."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sqlmodel import Session, col, func, select

from farmdesk.errors import BadInput
from farmdesk.store.database import Database
from farmdesk.store.tables import SavedTask
from farmdesk.store.workspace_store import check_set_name, count_change, open_workspace
from farmdesk.tasks.files import built_in_sets, built_in_tasks, read_tasks
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace


class TaskSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def own_sizes(self) -> dict[str, int]:
        with self._database.read() as session:
            sizes = select(SavedTask.task_set, func.count()).group_by(SavedTask.task_set).order_by(SavedTask.task_set)
            return dict(session.exec(sizes).all())

    def names(self) -> list[str]:
        return [*built_in_sets(), *self.own_sizes()]

    def tasks(self, name: str) -> list[Task]:
        if name in built_in_sets():
            return list(built_in_tasks(name))
        with self._database.read() as session:
            saved = select(SavedTask.content).where(SavedTask.task_set == name).order_by(col(SavedTask.position))
            contents = session.exec(saved).all()
        if not contents:
            raise BadInput(f"There is no task set {name!r}; use one of {', '.join(self.names())}")
        return [Task.model_validate(content) for content in contents]

    def save(self, name: str, task: Task, replaces: str | None) -> None:
        _check_editable(name)
        with self._database.write() as session:
            taken = session.get(SavedTask, (name, task.id))
            if taken and task.id != replaces:
                raise BadInput(f"Set {name!r} already has a task {task.id!r}; give this one another id")
            old = session.get(SavedTask, (name, replaces)) if replaces else None
            if old:
                old.id = task.id
                session.flush()
            _put(session, name, [task])

    def import_all(self, name: str, tasks: Sequence[Task]) -> None:
        _check_editable(name)
        if doubled := [task_id for task_id, count in Counter(task.id for task in tasks).items() if count > 1]:
            raise BadInput(f"Task id {doubled[0]!r} is used more than once; give each task its own")
        with self._database.write() as session:
            _put(session, name, tasks)

    def delete(self, name: str, task_id: str) -> None:
        _check_editable(name)
        with self._database.write() as session:
            saved = session.get(SavedTask, (name, task_id))
            if saved is None:
                raise BadInput(f"Set {name!r} has no task {task_id!r}; `farmdesk tasks list` shows its tasks")
            session.delete(saved)
            count_change(session, "tasks")


def resolve_tasks(workspace: Workspace, set_or_file: str) -> list[Task]:
    """The tasks of the set of that name, else of the file at that path."""
    sets = TaskSets(open_workspace(workspace))
    if set_or_file in sets.names():
        return sets.tasks(set_or_file)
    path = Path(set_or_file).expanduser()
    if not path.is_file():
        names = ", ".join(sets.names())
        raise BadInput(f"There is no task set or file {set_or_file!r}; give a YAML file, or one of {names}")
    return read_tasks(path)


def _check_editable(name: str) -> None:
    check_set_name(name)
    if name in built_in_sets():
        raise BadInput(f"Set {name!r} is built in and cannot be changed; use a set of your own")


def _put(session: Session, name: str, tasks: Sequence[Task]) -> None:
    """A task that is already in the set keeps its place."""
    last = session.exec(select(func.max(SavedTask.position)).where(SavedTask.task_set == name)).one() or 0
    for position, task in enumerate(tasks, last + 1):
        if saved := session.get(SavedTask, (name, task.id)):
            saved.content = task.to_json()
        else:
            session.add(SavedTask(task_set=name, id=task.id, position=position, content=task.to_json()))
    count_change(session, "tasks")
