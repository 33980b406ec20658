"""What an author may see of an item."""

from datetime import UTC

from pydantic import TypeAdapter

from farmdesk.records import Judgement
from farmdesk.service.labelling.api import Answer, ItemVerdicts, LabelEntryView, LabelEpisode, Reveal
from farmdesk.service.views import StepView
from farmdesk.store.label_entries import Dossier
from farmdesk.store.label_sets import resolve
from farmdesk.store.label_tables import LabelEntry
from farmdesk.tasks.model import Task

_JUDGEMENT = TypeAdapter(Judgement)


def is_blind(dossier: Dossier, author: str) -> bool:
    return dossier.truth == "people" and author not in resolve(dossier.entries)[0]


def seen_by(dossier: Dossier, author: str, reveal: Reveal = "nothing") -> LabelEpisode:
    row, episode = dossier.row, dossier.episode
    if not is_blind(dossier, author):
        reveal = "all"
    history = [_entry_view(entry) for entry in dossier.entries if reveal != "nothing" or entry.author == author]
    view = LabelEpisode(
        item=row.item,
        task=row.task,
        instruction=row.instruction,
        history=history,
        standing=None if reveal == "nothing" else resolve(dossier.entries)[1],
        verdicts=_verdicts(dossier) if reveal == "all" else None,
    )
    if episode is None:
        return view
    steps = [
        StepView(frame=seen.frame, action=seen.action, note=seen.note, deliberation=seen.deliberation)
        for seen in episode.detail.screens
    ]
    played = {"phase": episode.summary.phase, "ending": episode.summary.ending, "criteria": episode.criteria}
    return view.model_copy(update=played | {"steps": tuple(steps)})


def answer_of(entry: LabelEntry) -> Answer:
    return Answer.model_validate(entry, from_attributes=True)


def _entry_view(entry: LabelEntry) -> LabelEntryView:
    return LabelEntryView(
        author=entry.author,
        at=entry.at.replace(tzinfo=entry.at.tzinfo or UTC),
        answer=answer_of(entry),
        blind=entry.blind,
        settles=entry.settles,
    )


def _verdicts(dossier: Dossier) -> ItemVerdicts:
    row, episode = dossier.row, dossier.episode
    return ItemVerdicts(
        verdict=row.verdict,
        judge=row.judge,
        detail=episode.detail.verdict if episode else None,
        task=Task.model_validate(episode.task) if episode and episode.task else None,
        later={each.judge: _JUDGEMENT.validate_python(each.judgement) for each in dossier.verdicts},
        chance=row.chance,
        kind=row.kind,
    )
