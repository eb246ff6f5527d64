"""Render and inline a template once, then fill it for each reader by joining bytes."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

import css_inline
from django.template.loader import render_to_string

from portfolios.models import Subscriber

STYLESHEET = Path(__file__).resolve().parent.parent / "static" / "reports" / "mail.css"
# Random, so that no headline or name can pose as a slot. It never reaches a mail.
SLOT = f"s{secrets.token_hex(8)}"
# A text template asks for an empty line with a form feed; those that its tags leave are dropped.
BLANK_LINE = "\f"
LINE_BREAKS = re.compile(r"[ \t]*\n[ \t\n]*")
INLINER = css_inline.CSSInliner(minify_css=True)


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a mail, as both of its parts have it in UTF-8, and the forms that made it."""

    html: bytes = b""
    text: bytes = b""
    forms: tuple["Form", ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """A rendered template. Its parts are in turn fixed bytes and the name of a slot."""

    html: tuple[bytes, ...]
    text: tuple[bytes, ...]

    def fill(self, **slots: Piece) -> Piece:
        html, text = list(self.html), list(self.text)
        html[1::2] = [slots[name.decode()].html for name in html[1::2]]
        text[1::2] = [slots[name.decode()].text for name in text[1::2]]
        forms = (form for piece in slots.values() for form in piece.forms)
        return Piece(b"".join(html), b"".join(text), (self, *forms))

    @property
    def fixed_bytes(self) -> bytes:
        return b"".join(self.html[::2]) + finish_text(b"".join(self.text[::2]))


class Slots:
    """Gives a template `{{ slot.name }}`."""

    def __getitem__(self, name: str) -> str:
        return f"{SLOT}{name}{SLOT}"


def words(text: str) -> Piece:
    return Piece(escape(text).encode(), text.encode())


def join(pieces: Iterable[Piece]) -> Piece:
    pieces = list(pieces)
    return Piece(
        b"".join(piece.html for piece in pieces),
        b"".join(piece.text for piece in pieces),
        tuple(form for piece in pieces for form in piece.forms),
    )


def finish_text(text: bytes) -> bytes:
    lines = filter(None, text.split(b"\n"))
    return b"\n".join(lines).replace(BLANK_LINE.encode(), b"") + b"\n"


@cache
def stylesheet(colours: str) -> str:
    red_is_up = colours == Subscriber.Colours.RED_UP
    rules = STYLESHEET.read_text() + render_to_string("mail/colours.css", {"red_is_up": red_is_up})
    return LINE_BREAKS.sub("\n", rules)


def set_form(name: str, context: dict[str, object], *, css: str | None) -> Form:
    """Render `mail/NAME.html` and `mail/NAME.txt`, and inline `css` into the first."""
    context = {**context, "slot": Slots(), "blank": BLANK_LINE}
    html, text = (
        LINE_BREAKS.sub("\n", render_to_string(f"mail/{name}.{kind}", context))
        for kind in ("html", "txt")
    )
    if css is not None:
        html = INLINER.inline_fragment(html.strip(), css) + "\n"
    return Form(*(tuple(part.encode().split(SLOT.encode())) for part in (html, text)))
