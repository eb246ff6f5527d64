from django import template
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from council.models import Verdict
from markets.facts import IndexMove, listed_name
from markets.feeds.services import source_name
from markets.languages import active_language
from reports import links
from reports.labels import basis_label

register = template.Library()

LINE_LENGTH = 160
URL_LENGTH = 1000

site_url = register.simple_tag(links.absolute, name="site_url")
register.filter(source_name)


@register.filter
def lead_in(label: str) -> str:
    return label + _(": ")


@register.filter
def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


@register.filter
def one_line(text: str, length: int = LINE_LENGTH) -> str:
    """Keep someone else's text from posing as more than a line of ours."""
    line = " ".join(text.split())
    return Truncator(line).chars(length) if len(line) > length else line


@register.filter
def is_web_address(url: str) -> bool:
    return url.startswith(("https://", "http://")) and url.isprintable() and len(url) <= URL_LENGTH


@register.filter
def index_name(index: IndexMove) -> str:
    return listed_name(index.name, index.name_zh, active_language())


@register.filter
def verdict_label(verdict: Verdict) -> str:
    return basis_label(verdict.basis, answered=verdict.answered, roster_size=verdict.roster_size)
