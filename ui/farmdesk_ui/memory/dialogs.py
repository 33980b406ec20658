"""Making, filling, exporting and rolling back a memory."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from farmdesk.agents.memory.files import read_bounded
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.names import file_name
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.controls import Choice
from farmdesk_ui.widgets.dialogs import Dialog, field, name_box, pick_files, picked
from farmdesk_ui.widgets.job import JobBar
from farmdesk_ui.widgets.layout import column, holder
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Printout, count, hint, when

_UNUSED = "No team uses it yet; name it as a team's memory, under Models."


async def create_memory(desk: Desk, parent: QWidget) -> str | None:
    """Like the others here, it returns the memory's name unless the user cancelled."""
    name = QLineEdit()
    return await _named(Dialog(parent, "New memory", "Create", field("Name", name)), name, desk.api.create_memory)


async def import_memory(desk: Desk, parent: QWidget, memory: str) -> str | None:
    paths = await pick_files(parent, "Import tips and shortcuts", "Tips and shortcuts (*.txt *.json);;All files (*)")
    if not paths:
        return None
    name, into = await _memory_field(desk, memory)

    async def bring_in(memory: str) -> None:
        files = {str(path): await asyncio.to_thread(read_bounded, path) for path in paths}
        done = await desk.api.import_memory(memory, files)
        desk.succeeded.emit(". ".join([str(done), *done.remarks[:3]]))

    advice = hint(f"From {', '.join(path.name for path in paths)}. A shortcut replaces one of the same name.")
    dialog = Dialog(parent, "Import tips and shortcuts", "Import", into, advice)
    return await _named(dialog, name, bring_in)


async def mine_run(desk: Desk, parent: QWidget, run: str | None = None, memory: str = "") -> str | None:
    if not (known := {each.run: each for each in await desk.api.list_runs() if each.episodes or each.run == run}):
        raise BadInput("There is no run to mine; start an evaluation on the Runs page")
    played_with = (known[run].settings.get("memory") or "").partition("@")[0] if run in known else ""
    name, into = await _memory_field(desk, memory or played_with)
    runs, progress = Choice(sorted(known, key=lambda name: known[name].kind != "evaluation")), JobBar(desk)
    runs.choose(run)
    progress.cancel.hide()
    remarks = Printout("What became of each shortcut")
    remarks.setFixedHeight(180)
    remarks.hide()

    async def mine(memory: str) -> None:
        remarks.hide()
        mined = await progress.follow(lambda job: desk.api.mine_run(runs.key, memory, job))
        done = f"{count(len(mined.admitted), 'new shortcut')} from {count(mined.episodes, 'episode')}"
        done += f"; {mined.passed_over:,} had no elements, or their tasks have changed" * bool(mined.passed_over)
        if not mined.admitted:
            remarks.setPlainText("\n".join(mined.remarks))
            remarks.setVisible(bool(mined.remarks))
            raise FarmDeskError(f"{done}. What they hold is known already, or is not fit to reuse.")
        desk.succeeded.emit(done)

    advice = hint("No model is asked. A shortcut from a simulator is admitted only once it has worked on forks.")
    body = field("Run", runs), into, advice, remarks, progress
    dialog = Dialog(parent, "Mine a run for shortcuts", "Mine", *body, width=460)
    return await _named(dialog, name, mine, progress.cancel.click)


async def export_memory(desk: Desk, parent: QWidget, memory: str) -> None:
    dialog = QFileDialog(parent, "Export to a new folder")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(file_name(memory))
    for folder in await picked(dialog):
        files = await desk.api.export_memory(memory)
        try:
            await asyncio.to_thread(folder.mkdir)
            for name, content in files.items():
                await asyncio.to_thread((folder / file_name(name)).write_bytes, content)
        except OSError as error:
            raise FarmDeskError(f"Cannot write {folder}: {error.strerror}; choose another name or place") from None
        desk.succeeded.emit(f"Exported {', '.join(files)} to {folder}")


async def roll_back_memory(desk: Desk, parent: QWidget, memory: str) -> None:
    rows = [
        Row(
            str(each.version),
            f"Version {each.version}" + f", by {each.author}" * bool(each.author),
            each.summary,
            aside=when(each.made),
        )
        for each in await desk.api.memory_versions(memory)
    ]
    await _roll_back(desk, parent, f"Versions of {memory}", rows, memory, None)


async def roll_back_entry(desk: Desk, parent: QWidget, memory: str, entry_id: int) -> None:
    rows = [
        Row(str(each.version), each.why, each.line.partition(" ")[2], aside=f"version {each.version}")
        for each in await desk.api.entry_history(memory, entry_id)
        if each.state != "deleted"
    ]
    await _roll_back(desk, parent, "History of this entry", rows, memory, entry_id)


async def _roll_back(desk: Desk, parent: QWidget, title: str, rows: list[Row], memory: str, entry: int | None) -> None:
    versions = RowList("Versions")
    versions.setFixedHeight(52 * min(len(rows), 7) + 4)
    versions.show_rows(rows, None)

    async def roll_back() -> None:
        if versions.key is None:
            raise BadInput("No version is chosen; click the one to go back to")
        now = await desk.api.roll_back_memory(memory, int(versions.key), entry)
        desk.succeeded.emit(f"Rolled back to version {versions.key}; {memory} is now at version {now}")

    advice = hint("Rolling back makes a new version, so it can be undone.")
    await Dialog(parent, title, "Roll back", versions, advice, width=600).ask(roll_back)


async def _memory_field(desk: Desk, wanted: str) -> tuple[QLineEdit, QWidget]:
    """A box, and its field. It prefers a memory that a team reads, as any other helps no agent."""
    teams = [view.team for view in await desk.api.list_teams()]
    known = [
        *dict.fromkeys([team.memory_name for team in teams] + [each.name for each in await desk.api.list_memories()])
    ]
    name, advice = name_box(wanted if wanted in known else next(iter(known), "my-memory"), known), hint()

    def explain() -> None:
        memory = name.text().strip()
        readers = ", ".join(team.name for team in teams if team.memory_name == memory)
        advice.setText(
            f"Teams that use it: {readers}" if readers else "A new memory. " * (memory not in known) + _UNUSED
        )

    name.textChanged.connect(explain)
    explain()
    return name, holder(column(field("Memory", name), advice, gap=XS))


async def _named(
    dialog: Dialog, name: QLineEdit, work: Callable[[str], Awaitable[None]], stop: Callable[[], None] | None = None
) -> str | None:
    chosen = ""

    async def submit() -> None:
        nonlocal chosen
        await work(chosen := name.text().strip())

    return chosen if await dialog.ask(submit, stop=stop) else None
