"""What people have marked of a run's episodes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import col, select

from farmdesk.service.metrics.figures import Goals, Marked
from farmdesk.store.database import Database
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.label_marks import action_steps, reflection_steps
from farmdesk.store.label_sets import LabelSets
from farmdesk.store.label_tables import LabelEntry, LabelledItem, LabelSet

Voices = dict[str, tuple[float | None, list[LabelEntry]]]
"""By item, its chance and the latest entry of each author and of whoever settled it."""


@dataclass
class Labelled:
    goals: list[Goals] = field(default_factory=list)
    actions: list[Marked] = field(default_factory=list)
    reflections: list[Marked] = field(default_factory=list)
    episodes: Counter[str] = field(default_factory=Counter)
    """Those that count, by what was marked."""
    partly: Counter[str] = field(default_factory=Counter)
    doubtful: int = 0
    undated: int = 0


def marked_sets(database: Database, run_id: str) -> dict[str, Voices]:
    """The items of a run that somebody has marked, by set."""
    same_item = (col(LabelEntry.label_set) == LabelledItem.label_set) & (col(LabelEntry.item) == LabelledItem.item)
    of_people = col(LabelledItem.label_set).in_(select(LabelSet.name).filter_by(truth="people"))
    given = select(LabelledItem.chance, LabelEntry).join(LabelEntry, same_item)
    with database.read() as session:
        rows = session.exec(given.where(LabelledItem.run_id == run_id, of_people).order_by(col(LabelEntry.id))).all()
    latest = {(each.label_set, each.item, None if each.settles else each.author): (odds, each) for odds, each in rows}
    sets: defaultdict[str, Voices] = defaultdict(dict)
    for chance, entry in latest.values():
        if _rubric_marks(entry).strip("_") or entry.action_marks.strip("_") or entry.reflection_marks.strip("_"):
            sets[entry.label_set].setdefault(entry.item, (chance, []))[1].append(entry)
    return dict(sets)


def read_labelled(sets: LabelSets, name: str, voices: Voices) -> Labelled:
    found = Labelled()
    for item, (chance, entries) in voices.items():
        episode = sets.episode(name, item)[1]
        if episode.summary.phase == "task" and chance:
            _add(found, episode, entries, 1 / chance)
        found.doubtful += not chance
    return found


def _add(found: Labelled, episode: StoredEpisode, entries: Sequence[LabelEntry], weight: float) -> None:
    def whole(what: str, marks: Sequence[str], places: Sequence[int]) -> list[int]:
        """Who marked all of them. People mark what stands out first, so a part would not stand for the whole."""
        done = [at for at, each in enumerate(marks) if places and all(each[p : p + 1] in ("R", "W") for p in places)]
        found.episodes[what] += bool(done)
        found.partly[what] += not done and any(each.strip("_") for each in marks)
        return [at for at in done if entries[at].settles] or done

    steps, rubrics = episode.summary.steps, range(len(episode.criteria.rubrics))
    for at in (authors := whole("rubrics", [_rubric_marks(each) for each in entries], rubrics)):
        marks = entries[at].rubrics
        # Screen n is what n - 1 steps have led to.
        met_after = [((each["step"] or steps + 1) - 1 if each["met"] else None) for each in marks]
        found.goals.append(Goals(met_after, steps, weight / len(authors)))
        found.undated += any(each["met"] and not each["step"] for each in marks)
    for what, into, given, places in (
        ("actions", found.actions, [each.action_marks for each in entries], action_steps(episode)),
        ("reflections", found.reflections, [each.reflection_marks for each in entries], reflection_steps(episode)),
    ):
        for at in (authors := whole(what, given, places)):
            into.append(Marked(sum(given[at][place] == "R" for place in places), len(places), weight / len(authors)))


def _rubric_marks(entry: LabelEntry) -> str:
    return "".join({True: "R", False: "W", None: "_"}[mark["met"]] for mark in entry.rubrics)
