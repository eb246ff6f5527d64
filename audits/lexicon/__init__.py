"""The words that the audit knows, in both languages, as patterns over normalised text."""

import re


def either(*phrases: str) -> str:
    """Join patterns, given as `a|b|c`, so that an English one matches whole words only."""
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{'|'.join(phrases)})(?:(?![a-z])|(?<![a-z]))"


def words(*phrases: str) -> re.Pattern[str]:
    return re.compile(either(*phrases))


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())
