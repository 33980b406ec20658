"""The only way from an episode into a memory. It keeps secrets out, and tries shortcuts before it admits them."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from farmdesk.agents.memory.entries import Entry, Origin, Shortcut, Use, new_tip, parse_shortcut
from farmdesk.agents.memory.mining import FEWEST_STEPS, Candidate, Script, numbered
from farmdesk.agents.memory.store import Draft, Memory
from farmdesk.agents.memory.trial import Trial
from farmdesk.episodes.agent import Scored
from farmdesk.errors import BadInput
from farmdesk.records import Outcome
from farmdesk.tasks.masking import MASK
from farmdesk.tasks.placeholders import as_text

_HAS_SECRET = "it holds a secret or a password"


class Teaching:
    """What one scored episode teaches. Each call adds to `remarks`, and none raises over what a model wrote.

    Told the same things twice, as after a crash, it changes nothing more. A frozen memory raises `BadInput`.
    """

    def __init__(self, memory: Memory, scored: Scored) -> None:
        played = scored.trajectory
        if played.verdict.outcome is Outcome.UNSCORED:
            raise BadInput(f"Episode {scored.number} of {scored.run} is unscored, so it teaches nothing")
        self.remarks: list[str] = []
        """For a `Lesson`."""
        self.admitted: list[Entry] = []
        self._memory, self._scored = memory, scored
        self._has_passed = played.verdict.outcome is Outcome.PASSED
        self._origin = Origin(
            kind="learnt", run=scored.run, episode=scored.number, task_id=played.task_id, seed=played.seed
        )

    @property
    def has_password(self) -> bool:
        return self._script.has_password

    @property
    def has_unsought_password(self) -> bool:
        """Then no words that a model writes about the episode are kept."""
        return self._script.has_unsought_password

    async def record(self, plays: Iterable[Use], tips: Iterable[Entry] = ()) -> None:
        """Once: each play's `use`, and the tips that the prompts held. Entries that keep failing are retired."""
        detail = f"{self._origin.task_id} failed"
        uses = [use.model_copy(update={"detail": self._script.mask.text(use.detail)}) for use in plays]
        uses += [Use(entry=tip, result="worked" if self._has_passed else "failed", detail=detail) for tip in tips]
        for entry in await asyncio.to_thread(self._memory.record, uses, self._origin):
            self.remarks.append(f"{entry.title}: {entry.why}")

    async def add_tip(self, text: str, replaces: Entry | None = None) -> None:
        """It is added beside `replaces` if that is an operator's, or has changed since it was recalled."""
        try:
            tip = new_tip(text, self._origin)
        except BadInput as error:
            self.remarks.append(f"A tip was refused: {str(error).rpartition(';')[0]}")
            return
        if self._has_secret(text):
            self.remarks.append(f"A tip was refused, as {_HAS_SECRET}")
            return

        def add(draft: Draft) -> str:
            if any(each.tip.casefold() == tip.tip.casefold() for each in draft.kept):
                return f"Already known: {tip.tip}"
            if replaces and replaces.tip and _may_change(draft, replaces):
                return f"Revised tip {draft.put(tip, 'Revised', id=replaces.id).id}: {tip.tip}"
            return f"New tip {draft.put(tip, 'Learnt').id}: {tip.tip}"

        await self._change(add)

    async def retire(self, entry: Entry, why: str = "") -> None:
        """Only one that an episode taught, and that is not pinned."""
        reason = "" if self._has_secret(why) else "".join(filter(str.isprintable, why))[:300]

        def retire(draft: Draft) -> str:
            if not _may_change(draft, entry):
                return f"Kept, as it is an operator's or has changed: {entry.title}"
            draft.put(entry, f"Retired by the agent{f' ({reason})' if reason else ''}", state="retired")
            return f"Retired: {entry.title}"

        await self._change(retire)

    async def mine(self) -> None:
        """With no model, and only from an episode that passed. A stretch that fails its trial is tried shorter."""
        for span in self._script.spans() if self._has_passed else ():
            objection = ""
            known = await self._known()
            for stop in range(span.stop, span.start + FEWEST_STEPS - 1, -1):
                try:
                    candidate = self._script.candidate(range(span.start, stop))
                except ValueError:
                    continue
                if candidate.shortcut.essence in known:
                    break
                if not (why := await self._objection(candidate)):
                    await self._keep(candidate.shortcut, self._origin.model_copy(update={"kind": "mined"}))
                    break
                objection = objection or f"{candidate.shortcut.signature} was rejected, as {why}"
            else:
                self.remarks += [objection] if objection else []

    async def propose(self, shortcut: Shortcut | Mapping[str, Any], arguments: Mapping[str, Any]) -> None:
        """One that a model wrote, with the arguments that would have served in this episode."""
        try:
            checked = parse_shortcut(shortcut)
        except BadInput as error:
            self.remarks.append(self._script.mask.text(f"A shortcut was refused: {str(error).rpartition(';')[0]}"))
            return
        await self._consider(Candidate(checked, {name: as_text(value) for name, value in arguments.items()}))

    async def propose_steps(self, first: int, last: int, name: str, description: str = "") -> None:
        """One that a model only names: the episode's steps `first` to `last`, counting from 1."""
        made = self._script.made
        places = [place for place, each in enumerate(made) if first <= each.place + 1 <= last]
        if len(places) < FEWEST_STEPS or not all(made[place].is_reusable for place in places):
            why = f"a shortcut needs {FEWEST_STEPS} steps or more, each on a named element and none a password"
            self.remarks.append(f"Steps {first} to {last} were refused, as {why}")
            return
        try:
            candidate = self._script.candidate(range(places[0], places[-1] + 1))
            steps = candidate.shortcut.description.rpartition(" Steps: ")[2]
            words = {"name": name} | ({"description": f"{description} Steps: {steps}"} if description else {})
            shortcut = parse_shortcut(candidate.shortcut.to_json() | words)
        except (BadInput, ValueError):
            self.remarks.append(f"Steps {first} to {last} were refused, as they are too many, or are badly named")
            return
        await self._consider(Candidate(shortcut, candidate.arguments, candidate.span))

    @cached_property
    def _script(self) -> Script:
        return Script(self._scored.trajectory, self._scored.instance)

    @cached_property
    def _trial(self) -> Trial:
        return Trial(self._script, self._scored.instance)

    async def _known(self) -> set[str]:
        _, entries = await asyncio.to_thread(self._memory.read)
        return {entry.shortcut.essence for entry in entries if entry.shortcut}

    async def _consider(self, candidate: Candidate) -> None:
        shortcut = candidate.shortcut
        if any(map(self._has_secret, _texts(shortcut.to_json()))) or self._keys_a_password(shortcut):
            self.remarks.append(f"A shortcut was refused, as {_HAS_SECRET}")
        elif shortcut.essence in await self._known():
            self.remarks.append(f"Already known: {shortcut.signature}")
        elif not self._scored.simulated and not self._has_passed:
            self.remarks.append(f"{shortcut.signature} was refused, as its episode failed and there is no fork to try")
        else:
            await self._keep(shortcut, self._origin, await self._objection(candidate))

    async def _objection(self, candidate: Candidate) -> str:
        return self._script.mask.text(await self._trial.objection(candidate)) if self._scored.simulated else ""

    async def _keep(self, shortcut: Shortcut, origin: Origin, objection: str = "") -> None:
        """One that takes the name of a retired or rejected shortcut is its revision."""
        is_tried = self._scored.simulated

        def keep(draft: Draft) -> str:
            if any(each.shortcut and each.shortcut.essence == shortcut.essence for each in draft.kept):
                return f"Already known: {shortcut.signature}"
            replaceable = ("rejected",) if objection else ("retired", "rejected")
            for name in numbered(shortcut.name[:90]):
                old = draft.named(name)
                if old is None or (old.state in replaceable and not old.pinned):
                    break
            entry = Entry(id=old.id if old else 0, shortcut=shortcut.model_copy(update={"name": name}), origin=origin)
            if objection:
                draft.put(entry, f"Rejected, as {objection}", state="rejected")
                return f"{entry.title} was rejected, as {objection}"
            why = f"{'Revised' if old else 'Admitted'} {'after a trial on a fork' if is_tried else 'untried'}"
            self.admitted.append(draft.put(entry, why, tried=is_tried))
            return f"{why}: {entry.title}"

        await self._change(keep)

    async def _change(self, change: Callable[[Draft], str]) -> None:
        def write() -> str:
            with self._memory.change() as draft:
                return change(draft)

        self.remarks.append(await asyncio.to_thread(write))

    def _has_secret(self, text: str) -> bool:
        return self.has_unsought_password or MASK in text or self._script.mask.text(text) != text

    def _keys_a_password(self, shortcut: Shortcut) -> bool:
        """A short or keyed-in password cannot be sought, so after one, no fixed text, digit or point is trusted."""
        fixed = (
            (step.type and "{{" not in step.type)
            or step.action
            or step.tap_at
            or (step.tap and str(step.tap.text).isdecimal())
            for step in shortcut.steps
        )
        return self._script.has_password and any(fixed)


def _may_change(draft: Draft, entry: Entry) -> bool:
    now = draft.entries.get(entry.id)
    is_taught = entry.origin.kind in ("learnt", "mined")
    return bool(now and now.version == entry.version and is_taught and not now.pinned and now.state == "active")


def _texts(data: Any) -> Sequence[str]:
    if isinstance(data, dict | list):
        return [text for item in (data.values() if isinstance(data, dict) else data) for text in _texts(item)]
    return [data] if isinstance(data, str) else []
