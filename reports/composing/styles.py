"""The mail's CSS: inlined for every client, with dark mode in the head for those that read it."""

import re
from functools import cache
from pathlib import Path

import css_inline
from django.template.loader import render_to_string

from portfolios.models import Subscriber

RULES = Path(__file__).resolve().parent.parent / "static" / "reports" / "mail.css"
MEDIA_BLOCK = re.compile(r"^@media .*?^}", re.MULTILINE | re.DOTALL)
# The inliner writes `class` first, and escapes each `<` of the text.
CLASSES = re.compile(r'(<\w+) class="([^"]*)"')
INLINER = css_inline.CSSInliner(minify_css=True)


class Stylesheet:
    def __init__(self, css: str) -> None:
        self.light = MEDIA_BLOCK.sub("", css)
        self.dark = "\n".join(MEDIA_BLOCK.findall(css))
        self._dark_classes = set(re.findall(r"\.([a-z][\w-]*)", self.dark))

    def inline(self, html: str) -> str:
        """Drop each class that dark mode has no use for, as every byte counts toward clipping."""
        inlined = INLINER.inline_fragment(html.strip(), self.light)
        return CLASSES.sub(self._needed_classes, inlined) + "\n"

    def _needed_classes(self, tag: re.Match[str]) -> str:
        needed = " ".join(name for name in tag[2].split() if name in self._dark_classes)
        return f'{tag[1]} class="{needed}"' if needed else tag[1]


@cache
def stylesheet(colours: str) -> Stylesheet:
    context = {"red_is_up": colours == Subscriber.Colours.RED_UP}
    return Stylesheet(RULES.read_text() + render_to_string("mail/colours.css", context))
