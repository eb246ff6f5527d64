"""Repairs of single characters."""

import re
from collections.abc import Collection
from functools import cache

from opencc import OpenCC

# Controls, zero-width and direction marks, and halves of surrogate pairs.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    r"\ud800-\udfff]"
)
# Characters of both scripts, in the words where only their Simplified sense is possible.
_SHARED = re.compile(
    r"(?<=[之以然最隨盤日前其稍落往])后(?![里羿冠])|(?<![股皇太天影歌王])后(?=[續市再])"
    r"|(?<=[由對關高低位屬處等至終介優過])于|几(?=[個天乎次日週])"
)
_TRADITIONAL = {"后": "後", "于": "於", "几": "幾"}


def strip_invisible(text: str) -> str:
    return _INVISIBLE.sub("", text)


@cache
def _converter() -> OpenCC:
    return OpenCC("s2tw")


@cache
def is_rare(character: str) -> bool:
    """Say whether this is a Chinese character outside Big5's 5,401 in common use."""
    code = int.from_bytes(character.encode("cp950", errors="ignore"))
    return "\u3400" <= character <= "\u9fff" and not (0xA440 <= code <= 0xC67E or code >= 0xF9D6)


@cache
def is_simplified(character: str) -> bool:
    """Say whether only Simplified text has this character: 台 and 群 convert, yet are correct."""
    return is_rare(character) and _converter().convert(character) != character


def to_traditional(text: str, *, names: Collection[str] = ()) -> str:
    if suspects := set(filter(is_simplified, set(text))).difference(*names):
        # The whole text is converted for context (发 is 發 or 髮), and kept only where needed.
        pairs = zip(text, _converter().convert(text), strict=True)
        text = "".join(new if old in suspects else old for old, new in pairs)
    return _SHARED.sub(lambda match: _TRADITIONAL[match[0]], text)
