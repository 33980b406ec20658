"""The language under which an item is reported."""

import re
import unicodedata
from collections import Counter

_SCRIPTS = {
    "LATIN": "en",
    "CJK": "zh",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "HANGUL": "ko",
    "CYRILLIC": "ru",
    "ARABIC": "ar",
    "HEBREW": "he",
    "DEVANAGARI": "hi",
    "THAI": "th",
    "GREEK": "el",
}


def language_of(instruction: str, locale: str | None = None) -> str:
    """The locale's language, or else the commonest language of the instruction's main script. Empty if unknown."""
    if locale:
        return re.split("[-_]", locale)[0].lower()
    # A Latin word counts once, or an app's name would outweigh the Chinese around it.
    letters = filter(str.isalpha, re.sub("[A-Za-z]+", "a", instruction))
    found = Counter(_SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0], "") for letter in letters)
    if found["ja"]:
        found["ja"] += found.pop("zh", 0)
    return max(found, key=lambda language: (found[language], language != "en"), default="")
