"""Saving what somebody else may have changed too, and reading who changed what."""

from collections.abc import Awaitable, Callable, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from farmdesk.errors import BadInput
from farmdesk.service.edits.api import Version
from farmdesk.subjects import Subject, content_of, is_version
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import THEME, XS, L
from farmdesk_ui.widgets.controls import Button, Choice
from farmdesk_ui.widgets.dialogs import Dialog, field
from farmdesk_ui.widgets.layout import STRETCH, column, evenly, holder, row, scrolled
from farmdesk_ui.widgets.merging import UNSET, Difference, Side, differences, merged
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Printout, Text, hint, shortened, when
from farmdesk_ui.widgets.validation import validated

Value = TypeVar("Value", bound=BaseModel)
Result = TypeVar("Result")

_WIDTH, _MOST_PX, _MOST_LINES, _LINE_CHARACTERS = 760, 400, 8, 44
_SIDES: dict[str, Side] = {"theirs": "theirs", "mine": "mine", "both": "both"}


class NotSaved(BadInput):
    """The user chose not to, for now."""


async def save_edit(
    desk: Desk,
    parent: QWidget,
    subject: Subject,
    base: Value | None,
    mine: Value,
    put: Callable[[Value, Value | None, Subject], Awaitable[Result]],
) -> Result:
    """Saves `mine`, an edit of `base`. If that has changed meanwhile, the user chooses what to keep of each.

    `put` is given what to save, the version that it may replace or None for a new one, and where that is now.
    """
    while True:
        try:
            return await put(mine, base, subject)
        except BadInput:
            if base is None:
                raise
            history = await desk.api.edit_history(subject)
            since = versions_since(base, history.versions)
            if not since and history.subject == subject:
                raise
        subject, now = history.subject, history.versions[0]
        theirs = None if now.content is None else validated(type(mine), now.content, {})
        if theirs is None:
            await _agree_to_restore(parent, subject, now)
        else:
            mine = await _choose(parent, subject, since, base, theirs, mine)
        base = theirs


def versions_since(base: BaseModel, versions: Sequence[Version]) -> list[Version]:
    return list(takewhile(lambda each: not is_version(each.content, base), versions))


def authors_of(versions: Sequence[Version]) -> str:
    return " and ".join(dict.fromkeys(each.author for each in versions if each.author)) or "somebody else"


def made(version: Version) -> str:
    return (when(version.at) if version.at else "At first") + f", by {version.author}" * bool(version.author)


def offer_history(desk: Desk, dialog: Dialog, subject: Subject) -> None:
    show = desk.action(lambda: _show_history(desk, dialog, subject))
    dialog.add_aside(Button("History", "history", show, look="link", tip="Earlier versions, and who made them"))


async def _show_history(desk: Desk, parent: QWidget, subject: Subject) -> None:
    def show(key: str) -> None:
        now, *before = (_as_text(each.content or UNSET) for each in versions[int(key) :][:2])
        _print(text, "Removed" if versions[int(key)].content is None else now, before[0] if before else now)

    versions = (await desk.api.edit_history(subject)).versions
    rows, text = RowList("Versions"), _printout("Version")
    rows.setFixedSize(260, _MOST_PX)
    text.setFixedHeight(_MOST_PX)
    rows.picked.connect(show)
    rows.show_rows([Row(str(at), f"Version {len(versions) - at}", made(each)) for at, each in enumerate(versions)], "0")
    show("0")
    note = hint("What each version changed is marked. To have an earlier value again, copy it into the form.")
    dialog = Dialog(parent, f"History of {subject}", "Close", row(rows, text), note, width=_WIDTH)
    dialog.cancel.hide()
    await dialog.ask()


async def _agree_to_restore(parent: QWidget, subject: Subject, now: Version) -> None:
    who = authors_of([now])
    words = Text(f"It was removed by {who} while you edited it. Saving brings it back, with your changes.", wrap=True)
    if not await Dialog(parent, f"Bring back {subject}?", "Save", words).ask():
        raise NotSaved(f"Not saved, as it was removed by {who}. Your edit is still here.")


async def _choose(
    parent: QWidget, subject: Subject, since: Sequence[Version], base: Value, theirs: Value, mine: Value
) -> Value:
    found = list(differences(content_of(base), content_of(theirs), content_of(mine)))
    own = [each for each in found if each.changed_by == "mine"]
    who, result = authors_of(since), mine
    cases = [_Case(each, who) for each in found if each not in own]
    if not cases:
        return mine

    async def join() -> None:
        nonlocal result
        result = validated(type(mine), merged(content_of(mine), [(each.difference, each.side()) for each in cases]), {})

    cases.sort(key=lambda each: bool(each.keep.key))
    listed = column(*cases, STRETCH, gap=L)
    area = scrolled(listed)
    area.setFixedHeight(min(_MOST_PX, listed.sizeHint().height() + XS))
    stay = f"Your other changes stay: {shortened(', '.join(map(_caption, own)), 200)}. " * bool(own)
    note = hint(f"{stay}Whatever you choose, their version stays in the history.")
    dialog = Dialog(parent, f"While you edited, {who} changed {subject}", "Save", area, note, width=_WIDTH)
    dialog.cancel.setText("Back to my edit")
    if not await dialog.ask(join):
        raise NotSaved(f"Not saved, as {who} changed it meanwhile. Your edit is still here; save again to compare.")
    return result


class _Case(QWidget):
    """One field as each has it. Where both changed it, nothing is chosen for the user."""

    def __init__(self, difference: Difference, who: str) -> None:
        super().__init__()
        self.difference, clashes = difference, difference.changed_by == "both"
        options = {"theirs": "Keep theirs", "mine": "Keep mine"}
        if clashes:
            options = ({"both": "Keep both"} if difference.can_join else {"": "Choose…"}) | options
        self.keep = Choice(options, _caption(difference))
        self.keep.setFixedWidth(140)
        texts = _as_text(difference.theirs), _as_text(difference.mine)
        lines = max(sum(len(line) // _LINE_CHARACTERS + 1 for line in text.splitlines() or [""]) for text in texts)
        sides = []
        for caption, text, other in ((f"Theirs ({shortened(who, 40)})", *texts), ("Mine", *reversed(texts))):
            box = _printout(caption)
            box.setFixedHeight(min(lines, _MOST_LINES) * box.fontMetrics().lineSpacing() + 2 * L)
            _print(box, text, other)
            sides.append(field(caption, box))
        status = Text(
            "You both changed this" if clashes else "Only they changed this", "warn" if clashes else "muted", 12
        )
        head = holder(row(Text(shortened(_caption(difference), 50), medium=True), status, STRETCH, self.keep))
        self.setLayout(column(head, evenly(*sides), gap=0))

    def side(self) -> Side:
        if self.keep.key not in _SIDES:
            raise BadInput(f"{_caption(self.difference)}: choose which to keep")
        return _SIDES[self.keep.key]


def _caption(difference: Difference) -> str:
    first, *rest = difference.path
    return " · ".join([first.replace("_", " ").capitalize(), *rest])


def _as_text(value: Any) -> str:
    if value is UNSET:
        return "(the default)"
    if isinstance(value, str):
        return value
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=2**30).removesuffix("...\n").rstrip()


def _printout(name: str) -> Printout:
    box = Printout(name)
    face = box.font()
    face.setPixelSize(13)
    box.setFont(face)
    return box


def _print(box: Printout, text: str, other: str) -> None:
    """Marks the lines that the other text lacks, and starts at the first of them."""
    box.setPlainText(text)
    wash, marks = QTextCharFormat(), list[QTextEdit.ExtraSelection]()
    wash.setBackground(THEME.colour("warn_wash"))
    for change, _, _, start, end in SequenceMatcher(None, other.split("\n"), text.split("\n")).get_opcodes():
        for line in range(start, end) if change != "equal" else ():
            cursor = QTextCursor(box.document().findBlockByNumber(line))
            if not marks:
                box.setTextCursor(cursor)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = cursor, wash
    box.setExtraSelections(marks)
