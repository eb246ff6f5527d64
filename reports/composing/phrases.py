"""Joining words in the active language, and models' texts for both parts of a mail."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from audits.markup import plain_text
from markets.languages import active_language
from markets.terms import Language


class Prose(NamedTuple):
    label: str
    html: SafeString
    text: str


def prose(label: str, audited: str) -> Prose:
    """Take a model's text, which the audit has reduced to safe markup."""
    return Prose(label, mark_safe(audited), plain_text(audited))


def judge_texts(audited: Mapping[str, str]) -> list[Prose]:
    parts = {
        "agreement": _("Where the seats agree"),
        "disagreement": _("Where they differ"),
        "wait_reason": _("Why the judge chose to wait"),
    }
    return [prose(label, audited[key]) for key, label in parts.items() if audited.get(key)]


def listing(items: list[str]) -> str:
    return _(", ").join(items)


def sentences(*parts: str) -> str:
    return ("" if active_language() == Language.ZH_HANT else " ").join(filter(None, parts))
