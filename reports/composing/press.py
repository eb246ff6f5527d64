"""Render and inline a template once, then fill it for each reader by joining bytes."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from itertools import chain
from typing import NamedTuple

from django.template.loader import render_to_string

from reports.composing.styles import Stylesheet

# Random, so that no headline or name can pose as a slot. It never reaches a mail.
SLOT = f"s{secrets.token_hex(8)}"
# A text template asks for an empty line with a form feed; those that its tags leave are dropped.
BLANK_LINE = "\f"


class Piece(NamedTuple):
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
        forms = [form for piece in slots.values() for form in piece.forms]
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
        b"".join([piece.html for piece in pieces]),
        b"".join([piece.text for piece in pieces]),
        tuple(chain.from_iterable(piece.forms for piece in pieces)),
    )


def finish_text(text: bytes) -> bytes:
    lines = filter(None, text.split(b"\n"))
    return b"\n".join(lines).replace(BLANK_LINE.encode(), b"") + b"\n"


def set_form(
    name: str, context: Mapping[str, object], *, sheet: Stylesheet | None, with_text: bool = True
) -> Form:
    """Render `mail/NAME.html` and `mail/NAME.txt`, and inline `sheet` into the first."""
    html = _render(f"mail/{name}.html", context)
    text = _render(f"mail/{name}.txt", context) if with_text else ""
    if sheet is not None:
        html = sheet.inline(html)
    # A parser moves text out from between a table's rows, so a slot for rows sits in a comment.
    html = html.replace(f"<!--{SLOT}", SLOT).replace(f"{SLOT}-->", SLOT)
    return Form(*(tuple(part.encode().split(SLOT.encode())) for part in (html, text)))


def _render(template: str, context: Mapping[str, object]) -> str:
    rendered = render_to_string(template, {**context, "slot": Slots(), "blank": BLANK_LINE})
    return "\n".join(filter(None, (line.strip(" \t") for line in rendered.split("\n")))) + "\n"
