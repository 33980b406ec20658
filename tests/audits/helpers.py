"""A small staged set that is painted once, and scripted judges of known error."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

from farmdesk.service.audits.orders import Order
from farmdesk.tasks.files import built_in_tasks
from farmdesk.workspace import Workspace
from tests.judges.replies import says

EPISODES = 10


def order_for(workspace):
    tasks = built_in_tasks("starter")
    return Order(workspace=workspace.root, task_set="starter", tasks=tasks, episodes=EPISODES, seed=0)


@cache
def _painted():
    folder = tempfile.TemporaryDirectory()
    order_for(Workspace(Path(folder.name))).place(lambda *_: None)
    return folder


def give_staged_set(workspace):
    """Before the workspace is first opened. Returns the set's name."""
    shutil.copytree(_painted().name, workspace.root, dirs_exist_ok=True)
    return order_for(workspace).label_set


def credulous(asked):
    """Passes whatever the agent says that it has done."""
    return says("pass" if "claimed as its answer" in asked.text else "fail")
