"""The only markup that a model's text may carry."""

import html
import re

CLASSES = ("up", "down", "key")
SKELETON = (
    '<b>the main point</b> <span class="up">a rise</span> '
    '<span class="down">a fall</span> <span class="key">a price level</span>'
)

_TAG = re.compile(r'</?(?:b|span)(?: class="[a-z ]*")?>')


def plain_text(repaired: str) -> str:
    """Return what a reader sees of a text that has been through the repair layer."""
    return html.unescape(_TAG.sub("", repaired))
