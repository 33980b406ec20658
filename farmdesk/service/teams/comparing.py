"""Starting three evaluations that differ only in their agent: a model, its team, and that team evolving."""

import asyncio
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from farmdesk.agents.memory.store import Memory, memory_names
from farmdesk.agents.registry import load_agent
from farmdesk.agents.team.definition import Team
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.runs import launch
from farmdesk.runs.folder import RunFolder
from farmdesk.service.teams.api import Comparison, ComparisonOrder
from farmdesk.store.database import Database
from farmdesk.workspace import Workspace


async def start_comparison(workspace: Workspace, database: Database, team: Team, order: ComparisonOrder) -> Comparison:
    runs = await asyncio.to_thread(_named, workspace, database, order.name)
    alike = order.model_dump(include={"tasks", "phones", "judge", "repeats", "seed"})
    alone, together = f"model:{order.model or team.cast['operator']}", f"team:{team.name}"
    # Each agent is copied now, as it may be edited while its run waits.
    with TemporaryDirectory(prefix=".comparison-", dir=workspace.root) as copies:
        of_model, of_team = Path(copies, "model"), Path(copies, "team")
        for agent, folder in ((alone, of_model), (together, of_team)):
            folder.mkdir()
            await asyncio.to_thread(load_agent, agent, workspace, folder)
        copy = Memory(database, runs.name)
        version = await asyncio.to_thread(_copy, Memory(database, team.memory_name), copy)
        frozen, evolving = {"memory": f"{team.memory_name}@{version}"}, {"memory": runs.name, "evolve": True}
        queued = [
            launch.Queued(runs.model, "evaluation", alike | {"agent": alone}, of_model),
            launch.Queued(runs.team, "evaluation", alike | {"agent": together} | frozen, of_team),
            launch.Queued(runs.evolving, "evaluation", alike | {"agent": together} | evolving, of_team),
        ]
        try:
            await launch.start_in_turn(workspace, queued, "", runs.name)
        except FarmDeskError:
            if not RunFolder(workspace, runs.evolving).path.exists():
                await asyncio.to_thread(copy.delete)
            raise
    return runs


def _copy(original: Memory, copy: Memory) -> int:
    """Returns the version that was copied."""
    version, entries = original.read()
    copy.create()
    with copy.change() as draft:
        draft.summary = f"Copied from {original.name}@{version}"
        for entry in entries:
            draft.put(entry, entry.why)
    return version


def _named(workspace: Workspace, database: Database, wanted: str) -> Comparison:
    runs, memories = {folder.name for folder in RunFolder.all(workspace)}, memory_names(database)
    for name in [wanted] if wanted else (f"comparison-{number}" for number in count(1)):
        named = Comparison(name=name, model=f"{name}-model", team=f"{name}-team", evolving=f"{name}-evolving")
        if name not in memories and runs.isdisjoint(named.runs):
            return named
    raise BadInput(f"There is already a memory {wanted!r}, or a run named after it; choose another name")
