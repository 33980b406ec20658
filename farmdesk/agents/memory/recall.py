"""Choosing the entries that a task's prompts have room for."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest

from farmdesk.agents.memory.entries import Entry

BUDGET_BYTES = 6000
"""Of UTF-8, for tips and shortcuts together. It needs no tokenizer, and weighs Chinese about as tokenizers do."""

_WORD = re.compile(r"([\u3040-\u30ff\u3400-\u9fff]+)|[^\W_\u3040-\u30ff\u3400-\u9fff]+")


@dataclass(frozen=True, slots=True)
class Recalled:
    """Pinned entries come first, and then the most relevant."""

    version: int = 0
    tips: tuple[Entry, ...] = ()
    shortcuts: tuple[Entry, ...] = ()
    pinned_left_out: int = 0

    @property
    def tips_text(self) -> str:
        """A line each: `[id] text`."""
        return "\n".join(entry.line for entry in self.tips)

    @property
    def shortcuts_text(self) -> str:
        """A line each: `- name(arguments): description Needs: precondition`."""
        return "\n".join(entry.line for entry in self.shortcuts)

    def shortcut(self, name: str) -> Entry | None:
        wanted = name.strip().casefold()
        return next(
            (each for each in self.shortcuts if each.shortcut and each.shortcut.name.casefold() == wanted), None
        )


@lru_cache(maxsize=20_000)
def words_of(text: str) -> frozenset[str]:
    """Chinese has no spaces, so each pair of characters stands for a word."""
    words: set[str] = set()
    for match in _WORD.finditer(text.casefold()):
        word = match[0]
        words.update(map("".join, pairwise(word)) if match[1] and len(word) > 1 else [word.removesuffix("s") or word])
    return frozenset(words)


def recall(entries: Iterable[Entry], version: int, query: str, budget_bytes: int = BUDGET_BYTES) -> Recalled:
    """It reads no record of use, so one version always gives one task the same entries."""
    active = {entry.id: entry for entry in entries if entry.state == "active"}
    lines = {key: entry.line for key, entry in active.items()}
    wanted = words_of(query)
    shared = {key: words_of(line) & wanted for key, line in lines.items()}
    spread = Counter(word for words in shared.values() for word in words)

    def relevance(key: int) -> float:
        rarity = math.fsum(math.log(1 + len(active) / spread[word]) for word in shared[key])
        return rarity / math.pow(10 + len(words_of(lines[key])), 0.25)

    ranked = [active[key] for key in sorted(active, key=lambda key: (-relevance(key), key))]
    order = [entry for entry in ranked if entry.pinned]
    for is_related in (True, False):
        rest = [entry for entry in ranked if not entry.pinned and bool(shared[entry.id]) == is_related]
        # In turns, so that neither kind crowds the other out.
        turns = zip_longest([each for each in rest if each.shortcut], [each for each in rest if each.tip])
        order += [entry for pair in turns for entry in pair if entry]
    chosen = []
    for entry in order:
        if (size := len(lines[entry.id].encode()) + 1) <= budget_bytes:
            chosen.append(entry)
            budget_bytes -= size
    return Recalled(
        version,
        tuple(entry for entry in chosen if entry.tip),
        tuple(entry for entry in chosen if entry.shortcut),
        sum(entry.pinned for entry in order) - sum(entry.pinned for entry in chosen),
    )
