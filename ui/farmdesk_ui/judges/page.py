"""The judges page."""

from PySide6.QtWidgets import QPlainTextEdit

from farmdesk.service.judges.api import JudgeVersionView, JudgeView
from farmdesk_ui.audits.measure import measure_judge
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.judges.form import ask_for_judge
from farmdesk_ui.judges.kinds import kind_of, where_screenshots_go
from farmdesk_ui.theme import XS, M, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import confirm
from farmdesk_ui.widgets.layout import STRETCH, Card, column, holder, row, split
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.page import OrEmpty, Page
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Line, Text, count, heading, hint, when

_ORIGINS = {"model": "Default judge of this model", "built-in": "Built in"}


class JudgesPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._refresher = Refresher(desk, self, self._load, "judges", "models")
        self._judges: dict[str, JudgeView] = {}
        self.judges, self.versions = RowList("Judges"), RowList("Versions")
        self.judges.picked.connect(self._choose)
        self.versions.picked.connect(self._show_version)
        self.setFocusProxy(self.judges)
        self._name, self._about = Line(size_px=17, medium=True), Text(tone="muted", wrap=True)
        self._problem, self._hosts = Notice("alert", "warn"), Notice("cloud-upload-outline", "accent")
        self._edit = Button("Edit", "pencil-outline", desk.action(self._edit_judge), key="Ctrl+E")
        self._remove = Button(
            "", "trash-can-outline", desk.action(self._remove_judge), look="quiet", tip="Remove judge"
        )
        self._measure = Button(
            "Measure on simulators",
            "target",
            desk.action(self._measure_judge),
            tip="Find its error against state checks, with no labelling",
            key="Ctrl+M",
        )
        copy = Button("Duplicate", "content-copy", desk.action(self._copy), tip="Start a judge from this", key="Ctrl+D")
        top = row(self._name, STRETCH, self._measure, self._edit, copy, self._remove)
        header = Card(top, self._about, self._problem, gap=S, margin=M)
        self._version, self._changes, self._facts = heading(), hint(), Text(wrap=True)
        self.prompt = QPlainTextEdit(readOnly=True)
        self.prompt.setAccessibleName("Whole prompt")
        self._prompt_box = holder(column(Text("Prompt", size_px=12, medium=True), self.prompt, gap=XS))
        self._room = holder(column(STRETCH))
        details = column(self._prompt_box, self._room)
        title = column(self._version, self._changes, gap=XS)
        version = Card(title, self._facts, self._hosts, details, margin=M, grow=details)
        history = Card(heading("Versions"), self.versions, gap=S, margin=M)
        lower = split(desk, "judges/version panes", (history, 34), (version, 66))
        main = holder(column(header, lower, gap=M, grow=lower))
        panes = split(desk, "judges/panes", (Card(self.judges, margin=S), 19), (main, 81))
        self._body = OrEmpty(
            panes,
            "scale-balance",
            "No model to judge with",
            "On a real phone the reward is a model's opinion. Add a model: it is a judge at once, "
            "and you can measure its error here before you train on it.",
            Button("Add model", "plus", lambda: desk.page_wanted.emit("models"), look="primary"),
            Button("See the built-in judges", on=lambda: self._choose("key-text")),
        )
        self.arrange(
            "Judges", [Button("New judge", "plus", desk.action(self._add), look="primary", key="Ctrl+N")], self._body
        )

    @property
    def _judge(self) -> JudgeView:
        return self._judges[self._name.text()]

    @property
    def _shown(self) -> JudgeVersionView:
        return next(each for each in self._judge.versions if each.version == self._version.text())

    def _choose(self, name: str) -> None:
        self.desk.remember("judges/judge", name)
        self._refresher.request()

    async def _load(self) -> None:
        self._judges = judges = {judge.name: judge for judge in await self.desk.api.list_judges()}
        chosen = self.desk.recall("judges/judge")
        has_any = chosen in judges or any(judge.origin != "built-in" for judge in judges.values())
        self._body.show_content(has_any)
        self.subtitle.setText(count(len(judges), "judge") if has_any else "")
        judge = judges.get(chosen, next(iter(judges.values())))
        self.judges.show_rows([_judge_row(each) for each in judges.values()], judge.name)
        self._name.setText(judge.name)
        self._about.setText(kind_of(judge.versions[0].definition.kind).about)
        self._problem.say(judge.problem)
        for button in (self._edit, self._remove):
            button.setVisible(judge.origin == "saved")
        rows = [_version_row(each) for each in judge.versions]
        is_same = [row.key for row in rows] == [row.key for row in self.versions.rows]
        version = (is_same and self.versions.key) or rows[0].key
        self.versions.show_rows(rows, version)
        self._show_version(version)

    def _show_version(self, key: str) -> None:
        self._version.setText(key)
        version = self._shown
        self._changes.say(f"Changed: {'; '.join(version.changes)}" if version.changes else "")
        self._facts.setText("\n".join(_facts(version)))
        self._hosts.say(where_screenshots_go(version.hosts) if version.hosts else "")
        if version.prompt != self.prompt.toPlainText():
            self.prompt.setPlainText(version.prompt)
        self._prompt_box.setVisible(bool(version.prompt))
        self._room.setVisible(not version.prompt)

    async def _add(self) -> None:
        self._note_saved(await ask_for_judge(self.desk, self))

    async def _copy(self) -> None:
        self._note_saved(await ask_for_judge(self.desk, self, self._shown.definition))

    async def _edit_judge(self) -> None:
        self._note_saved(await ask_for_judge(self.desk, self, self._shown.definition, self._judge))

    def _note_saved(self, version: str | None) -> None:
        if version:
            self.desk.succeeded.emit(f"Saved {version}")
            self._choose(version.rpartition("@")[0])

    async def _remove_judge(self) -> None:
        name = self._judge.name
        if await confirm(
            self, f"Remove {name}?", "Its verdicts stay, and votes that it is in go on working.", "Remove"
        ):
            await self.desk.api.remove_judge(name)
            self._refresher.request()

    async def _measure_judge(self) -> None:
        judge, version = self._judge, self._shown
        await measure_judge(
            self.desk, self, version.version if judge.problem or version != judge.versions[0] else judge.name
        )


def _judge_row(judge: JudgeView) -> Row:
    latest = judge.versions[0]
    kind = kind_of(latest.definition.kind)
    mark = ("alert", "warn") if judge.problem else (kind.symbol, "accent" if judge.origin == "saved" else "muted")
    return Row(judge.name, judge.name, _ORIGINS.get(judge.origin, kind.caption), mark, f"@{len(judge.versions)}")


def _version_row(version: JudgeVersionView) -> Row:
    made = when(version.created) if version.created else "Not used yet"
    return Row(version.version, version.version, "; ".join(version.changes) or "The first version", aside=made)


def _facts(version: JudgeVersionView) -> list[str]:
    definition = version.definition
    facts = [f"Kind: {kind_of(definition.kind).caption}"]
    if definition.model:
        facts.append(f"Model: {definition.model} ({version.model_id})")
    if version.prompt:
        facts.append(
            f"Screenshots: the first, the last and up to {definition.frames} between, "
            f"each of at most {definition.max_pixels:,} pixels"
        )
    if definition.members:
        facts.append(f"Members: {', '.join(definition.members)}")
    if definition.ocr:
        facts.append("Key text: always read by OCR")
    facts += [f"Option {key}: {value}" for key, value in definition.options.items()]
    return facts if version.hosts else [*facts, where_screenshots_go([])]
