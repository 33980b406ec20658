"""Lines as the rows that they would add to a set."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from farmdesk.actions import Action
from farmdesk.errors import BadInput
from farmdesk.service.interchange.episode_lines import stored_episode
from farmdesk.service.interchange.lines import DESCRIBED, Line, Placed
from farmdesk.store.label_sets import item_of
from farmdesk.store.label_tables import LabelledItem


class Arrival(NamedTuple):
    place: str
    line: Line
    row: LabelledItem
    episode: dict[str, Any] | None = None
    """As a set stores it."""


def check_lines(source: str, lines: Sequence[Placed]) -> None:
    """What can be refused before any image is read."""
    if not lines:
        raise BadInput(f"{source} holds no item to import; add one, or choose something else")
    places: dict[str, str] = {}
    for place, line in lines:
        if line.truth == "state":
            raise BadInput(
                f"{place}: its label is the result of state checks, which are kept apart from people's labels; "
                "measure the judge on simulators in this workspace instead"
            )
        if line.item and (first := places.setdefault(line.item, place)) is not place:
            raise BadInput(f"{place}: the item {line.item!r} is also in {first}; give each its own name")


def arrivals(lines: Sequence[Placed], frame_of: dict[str, str]) -> Iterator[Arrival]:
    alike: Counter[str] = Counter()
    for place, line in lines:
        stated: dict[str, Any] = line.model_dump(include=line.model_fields_set & DESCRIBED)
        if not line.frames:
            stated |= {
                "item": line.item,
                "task": line.task or line.instruction or line.item,
                "instruction": line.instruction,
            }
            yield Arrival(place, line, LabelledItem(label_set="", position=0, **stated))
            continue
        episode, origin = stored_episode(line, frame_of), line.origin
        _check_marks(place, line, len(episode.criteria.rubrics))
        copy = episode.model_dump(mode="json", exclude_defaults=True)
        if not (item := line.item):
            # By content, so that it is known again in another file. Two plays that went the same way both count.
            item = f"episode-{course_of(copy)[:10]}"
            alike[item] += 1
            item += f"-{alike[item]}" * (alike[item] > 1)
        row = item_of(item, episode, run_id=origin.run_id, number=origin.number or None, **stated)
        yield Arrival(place, line, row, copy)


def _check_marks(place: str, line: Line, rubrics: int) -> None:
    for label in line.labels:
        if len(label.rubrics) > rubrics:
            raise BadInput(f"{place}: a label marks more rubrics than the {rubrics} under criteria; list them there")
        for step in (
            len(label.action_marks),
            len(label.reflection_marks),
            label.first_wrong_step,
            *(mark.step for mark in label.rubrics),
        ):
            if step and step > len(line.frames):
                raise BadInput(f"{place}: there is no step {step}; count its {len(line.frames)} frames from 1")


def course_of(episode: dict[str, Any]) -> str:
    """The same for two copies of an episode, whatever was said of them."""
    seen = [(each["frame"], each["action"] and str(Action(**each["action"]))) for each in episode["detail"]["screens"]]
    return hashlib.sha256(ascii((episode["summary"]["instruction"], seen)).encode()).hexdigest()
