from benchmarks.shortcuts import starter
from farmdesk.agents.baselines import Reference
from farmdesk.agents.memory.teaching import Teaching
from farmdesk.episodes.agent import Scored
from farmdesk.episodes.play import play
from farmdesk.phones.simulated import SimPhone
from farmdesk.tasks.instances import instantiate

TIPS = "0. Close adverts first.\n1. The button \u201c搜索\u201d is no field.\n2. Version 2. of Notes saves by itself.\n"
SHORTCUTS = {
    "Find": {
        "name": "Find",
        "arguments": ["x", "y", "words"],
        "description": "Searches for the words.",
        "precondition": "An empty search box shows.",
        "atomic_action_sequence": [
            {"name": "Tap", "arguments_map": {"x": "x", "y": "y"}},
            {"name": "Type", "arguments_map": {"text": "words"}},
            {"name": "Enter", "arguments_map": {}},
        ],
    },
    "Tour": {
        "name": "Tour",
        "arguments": [],
        "description": "Uses every other operation.",
        "precondition": "The home screen shows.",
        "atomic_action_sequence": [
            {"name": "Open_App", "arguments_map": {"app_name": "Settings"}},
            {"name": "Swipe", "arguments_map": {"x1": 540, "y1": 1800, "x2": 540, "y2": 600}},
            *({"name": name, "arguments_map": {}} for name in ("Wait", "Back", "Switch_App", "Home")),
        ],
    },
}


async def teaching_of(memory, task, *, agent=None, simulated=True, number=1):
    instance = instantiate(starter(task) if isinstance(task, str) else task, 0, "train")
    played = await play(SimPhone("sim"), instance, agent or Reference())
    return Teaching(memory, Scored("run", number, played, instance, simulated))


def states(memory):
    return {entry.title: entry.state for entry in memory.read()[1]}
