"""Reducing a model's HTML to the vocabulary of `audits.markup`."""

import difflib
import html
import re

import nh3

from audits.markup import CLASSES

ACTIVE_ELEMENTS = (
    "a|applet|audio|base|body|button|embed|form|frame|frameset|iframe|img|input|link|math|meta|"
    "object|script|select|source|style|svg|template|textarea|video"
)
_BLOCKS = "blockquote|br|div|h[1-6]|hr|li|ol|p|pre|table|tbody|td|th|tr|ul"
_INLINE = "b|big|center|code|em|font|html|i|ins|mark|small|span|strong|sub|sup|u"
_NAMES = f"{ACTIVE_ELEMENTS}|{_BLOCKS}|{_INLINE}"
# Any other "<" is text, as in "close<MA20<MA50", which a parser would swallow as a tag.
_NOT_A_TAG = re.compile(rf"<(?!/?(?:{_NAMES})(?:[\s/][^<>]{{0,1000}})?>|!--)", re.I)
_BLOCK = re.compile(rf"</?(?:{_BLOCKS})(?:[\s/][^<>]*)?>", re.I)
_STRONG = re.compile(r"<(/?)strong\b", re.I)
_SYNONYMS = {
    **dict.fromkeys(("rise", "gain", "positive", "pos", "bull", "bullish"), "up"),
    **dict.fromkeys(("fall", "loss", "negative", "neg", "bear", "bearish"), "down"),
    **dict.fromkeys(("level", "price", "highlight", "important"), "key"),
}


def nearest_class(written: str) -> str | None:
    """Return the class that `text-up`, `Down` or `keyLevel` was meant to be."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", written[:100])
    meant = {_meant(word.lower()) for word in words} - {None}
    if len(meant) > 1:
        meant.discard("key")
    return meant.pop() if len(meant) == 1 else None


def _meant(word: str) -> str | None:
    near = difflib.get_close_matches(word, CLASSES, n=1, cutoff=0.75)
    return _SYNONYMS.get(word) or next(iter(near), None)


def reduce_markup(text: str) -> tuple[str, list[str]]:
    """Return safe HTML, and the names of the repairs that it took."""
    if "<" not in text and "&" not in text:
        return html.escape(text, quote=False), []
    made: set[str] = set()

    def mend_class(element: str, attribute: str, value: str) -> str | None:
        meant = nearest_class(value)
        if meant != value:
            made.add("class_mapped" if meant else "class_dropped")
        return meant

    text = _NOT_A_TAG.sub("&lt;", text)
    safe = nh3.clean(
        _STRONG.sub(r"<\1b", _BLOCK.sub(" ", text)),
        tags={"b", "span"},
        attributes={"span": {"class"}, "*": set()},
        clean_content_tags={"script", "style", "iframe", "object", "svg", "template"},
        attribute_filter=mend_class,
    )
    if _shape(safe) != _shape(text):
        made.add("markup")
    return safe, sorted(made)


def _shape(markup: str) -> list[str]:
    return re.findall(r"<[^<>]*>", re.sub(r""" class=(["'])[^"'<>]*\1""", "", markup))
