"""The words that the audit knows, in both languages, as patterns over normalised text.

Patterns that run on a sentence see quantities as tags, such as ⟨MA20⟩, and each figure as #.
"""

import re

NEVER = "(?!)"


def either(en: str = NEVER, zh: str = NEVER) -> str:
    """Return a pattern for whole English words, or Chinese ones.

    The look-aheads let the search pass over text in the other script at little cost.
    """
    return rf"(?:(?<![a-z])(?=[!-~⟨])(?:{en})(?:(?![a-z])|(?<![a-z]))|(?=[^a-z ])(?:{zh}))"


def words(en: str = NEVER, zh: str = NEVER) -> re.Pattern[str]:
    return re.compile(either(en, zh))


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())
