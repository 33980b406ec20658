"""Text as hashed words, and where in the instruction a piece of text occurs."""

import re
from functools import lru_cache
from zlib import crc32

import numpy as np

VOCABULARY = 8192
MOST_TOKENS = 62
"""A set of an instruction's tokens is the bits of one int64."""

_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|[^\w\s]")


@lru_cache(16384)
def word_id(word: str) -> int:
    """0 is padding."""
    return 1 + crc32(word.encode(errors="replace")) % (VOCABULARY - 1)


@lru_cache(16384)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text.casefold()))


@lru_cache(16384)
def shape_of(text: str) -> str:
    """Such as `Aa` for a name, `0` for a number or `a.a@a.a` for an address: what a word tells when it is new."""
    classes = ("0" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in text[:40])
    return re.sub(r"(.)\1+", r"\1", "".join(classes))


class Instruction:
    def __init__(self, text: str) -> None:
        self.text = text
        tokens = list(_TOKEN.finditer(text))[:MOST_TOKENS]
        self._spans = [token.span() for token in tokens] or [(0, 0)]
        self.words = tuple(text[start:end].casefold() for start, end in self._spans)
        self._vocabulary = frozenset(self.words)
        self.ids = np.array([self._token_ids(start, end) for start, end in self._spans])
        """By token: its word, three hashes of how it looks, and its word again if that is a name and not a plain word.

        Numbers and quoted words are there to be copied, so only their looks are given.
        """

    def span(self, first: int, last: int) -> str:
        return self.text[self._spans[first][0] : self._spans[last][1]]

    def occurrence(self, text: str) -> int:
        """The tokens at which the whole of a text first occurs, as bits; 0 if it does not."""
        words = words_of(text)
        if words and words[0] in self._vocabulary:
            for start in range(len(self.words) - len(words) + 1):
                if self.words[start : start + len(words)] == words:
                    return ((1 << len(words)) - 1) << start
        return 0

    def overlap(self, text: str) -> float:
        """The share of a text's words that the instruction has."""
        words = words_of(text)
        return sum(word in self._vocabulary for word in words) / len(words) if words else 0.0

    def _token_ids(self, start: int, end: int) -> list[int]:
        text, word = self.text, self.text[start:end]
        joins = f"joins {bool(text[start - 1 : start].strip())} {bool(text[end : end + 1].strip())}"
        quoted = text.count('"', 0, start) % 2 == 1 and word != '"'
        opens_sentence = text[:start].rstrip()[-1:] in ".!?"
        copied = quoted or any(character.isdigit() for character in word)
        name = not copied and word[:1].isupper() and not opens_sentence
        identity = 0 if copied else word_id(word.casefold())
        looks = f"shape {shape_of(word)}", joins, f"quoted {quoted}"
        return [0 if name else identity, *map(word_id, looks), identity if name else 0]
