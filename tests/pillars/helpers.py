import json

from farmdesk.tasks.files import built_in_tasks

STARTER = {task.id: task for task in built_in_tasks("starter")}


def proposal(source="dark-theme-on", instruction="Make everything on the screen darker", **changes):
    """A reply with a sound task, unless `changes` spoil it."""
    parts = STARTER[source].to_json()
    task = {key: parts[key] for key in ("apps", "setup", "checks", "solution", "teardown")}
    return "Here it is:\n" + json.dumps(task | {"instruction": instruction} | changes)
