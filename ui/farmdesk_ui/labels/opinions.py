"""What judges and other people made of an item, as far as the service has let it be seen."""

from PySide6.QtWidgets import QWidget

from farmdesk.service.labelling.api import ItemVerdicts, LabelEntryView, LabelEpisode
from farmdesk.tasks.model import Task
from farmdesk_ui.labels.form import mark_words
from farmdesk_ui.labels.step_marks import tallies
from farmdesk_ui.theme import XS
from farmdesk_ui.widgets.dialogs import Dialog
from farmdesk_ui.widgets.task_text import TaskText
from farmdesk_ui.widgets.text import Text, when
from farmdesk_ui.widgets.verdict import Findings, VerdictView

STATES = {"pass": "passed", "fail": "failed", "unsure": "unscored", None: "not yet"}
_PICKED = "Picked as doubtful, so it counts in no estimate."


class Opinions(VerdictView):
    def show_opinions(self, episode: LabelEpisode | None) -> None:
        self.clear()
        if episode is None:
            return
        latest = {(None if each.settles else each.author): each for each in episode.history}
        labels = [_line(each) for each in latest.values() if each.answer.label]
        self.add_section("Labels", labels if episode.standing else [])
        if episode.verdicts:
            self._add_verdicts(episode.verdicts)
        elif episode.standing:
            self.add_note("The verdict stays hidden, as you have not labelled this yourself.")
        else:
            self.add_note("The verdict and other people's labels stay hidden until you have labelled this.")

    def _add_verdicts(self, verdicts: ItemVerdicts) -> None:
        if verdicts.detail:
            caption = Text(f"Verdict of {verdicts.judge}" if verdicts.judge else "Verdict", "muted", 12, medium=True)
            caption.setContentsMargins(0, XS, 0, 0)
            self._lines.addWidget(caption)
            self.add_verdict(verdicts.detail)
            self.add_course(verdicts.detail, (), verdicts.detail.checks)
        else:
            recorded = (verdicts.verdict or "none").capitalize()
            self.add_section("Verdict", [(STATES[verdicts.verdict], recorded, verdicts.judge)])
        later = [(each.outcome.value, judge, each.reason) for judge, each in verdicts.later.items()]
        self.add_section("Judged since", later)
        if verdicts.kind:
            self.add_note(f"Played as: {verdicts.kind}")
        if verdicts.chance != 1:
            self.add_note(f"Its chance of being sampled was {verdicts.chance:.3g}." if verdicts.chance else _PICKED)


async def show_task(parent: QWidget, task: Task) -> None:
    text = TaskText()
    text.show_task(task)
    await _show(Dialog(parent, f"{task.id} as it was played, version {task.version}", "Close", text, width=620))


async def show_history(parent: QWidget, episode: LabelEpisode) -> None:
    lines = Findings()
    lines.setFixedHeight(320)
    lines.add_section("Newest first", [_line(each, dated=True) for each in reversed(episode.history)])
    if episode.standing is None:
        lines.add_note("Other people's entries stay hidden until you have labelled this.")
    await _show(Dialog(parent, f"History of {episode.item}", "Close", lines, width=480))


async def _show(dialog: Dialog) -> None:
    dialog.cancel.hide()
    await dialog.ask()


def _line(entry: LabelEntryView, *, dated: bool = False) -> tuple[str, str, str]:
    answer = entry.answer
    who = f"Settled by {entry.author}" if entry.settles else entry.author
    facts = [when(entry.at, seconds=True)] * dated
    facts += ["not blind"] * bool(answer.label and not entry.blind and not entry.settles)
    facts += [f"first wrong step {answer.first_wrong_step}"] * bool(answer.first_wrong_step)
    facts += [f"rubric {at} {mark_words(mark)}" for at, mark in enumerate(answer.rubrics, 1) if mark.met is not None]
    facts += tallies(answer)
    detail = "\n".join(filter(None, (answer.note, " · ".join(facts))))
    return STATES[answer.label], f"{who}: {answer.label or 'no label'}", detail
