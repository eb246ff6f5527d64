"""Checks on each finished mail. Their details name no holding, as they are not the admin's."""

import re
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from audits.registry import Scope, check
from audits.values import ReportDraft, Severity

_ACTIVE = "script,iframe,frame,object,embed,form,input,button,base,link,video,audio"
_HANDLER = re.compile(r"""on(?<=[\s"'/]on)[a-z]+\s*=""")
_SAFE_LINKS = ("https://", "http://", "mailto:", "#")
_REMOTE_STYLE = re.compile(r"@import|url\(\s*['\"]?(?!data:|#)|expression\(")


class Mail:
    """A report, parsed once for all of its checks."""

    def __init__(self, draft: ReportDraft) -> None:
        self.draft = draft

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.encoded)

    @cached_property
    def encoded(self) -> bytes:
        return self.draft.html.encode()

    @cached_property
    def lowered(self) -> str:
        """The ASCII of the HTML in lower case, which is several times quicker to search."""
        return self.encoded.lower().decode("latin-1")

    @cached_property
    def carded(self) -> set[str]:
        return set(self.values_of("data-symbol"))

    @cached_property
    def links(self) -> list[str]:
        return self.values_of("href")

    def values_of(self, attribute: str) -> list[str]:
        return [node.attrs[attribute] or "" for node in self.tree.css(f"[{attribute}]")]

    @cached_property
    def stylesheet(self) -> str:
        return " ".join(node.text() for node in self.tree.tags("style"))


@check(
    Scope.REPORT,
    harm="A holding is missing from its owner's report.",
    fails={"symbols": ["9901", "9902"]},
    passes={"symbols": ["9901"]},
)
def holdings_covered(mail: Mail) -> str | None:
    missing = mail.draft.symbols - mail.carded
    return f"Holdings without a card: {len(missing)}." if missing else None


@check(
    Scope.REPORT,
    harm="A reader sees what somebody else holds.",
    fails={"body": '<p data-symbol="9902">9902</p>'},
    passes={"body": "<p>Markets were calm.</p>"},
)
def foreign_card(mail: Mail) -> str | None:
    extra = mail.carded - mail.draft.symbols
    return f"Cards that are not this reader's: {len(extra)}." if extra else None


@check(
    Scope.REPORT,
    severity=Severity.LOW,
    harm="Part of the mail loses its styling.",
    fails={"body": '<b class="rise">+1%</b>'},
    passes={"body": '<b class="up">+1%</b>'},
)
def undefined_class(mail: Mail) -> str | None:
    used = set(" ".join(mail.values_of("class")).split())
    undefined = used.difference(re.findall(r"\.([\w-]+)", mail.stylesheet))
    return f"No style defines: {', '.join(sorted(undefined))}." if undefined else None


@check(
    Scope.REPORT,
    harm="The mail is cut off, or an open element swallows its end.",
    fails={"body": "<table><tr><td>105"},
    passes={"body": "<table><tr><td>105</td></tr></table>"},
)
def broken_html(mail: Mail) -> str | None:
    html = mail.lowered.strip()
    if not (html.startswith(("<!doctype html", "<html")) and html.endswith("</html>")):
        return "The HTML is not a whole document."
    for opening, closing in (("<table", "</table>"), ("<div", "</div>"), ("<!--", "-->")):
        if html.count(opening) != html.count(closing):
            return f"{opening} and {closing} do not pair up."
    return None


@check(
    Scope.REPORT,
    harm="The mail runs code, or tells a server that it was opened.",
    fails={"body": '<p onclick="go()">105</p>'},
    passes={"body": '<a href="https://example.com/">Evidence</a>'},
)
def active_html(mail: Mail) -> str | None:
    if node := mail.tree.css_first(f"{_ACTIVE},meta[http-equiv=refresh i]"):
        return f"The HTML has an active element: {node.tag}."
    if not all(link.startswith(_SAFE_LINKS) for link in mail.links):
        return "A link is neither a web nor a mail address."
    if not all(source.startswith(("data:image/", "cid:")) for source in mail.values_of("src")):
        return "The HTML loads a remote file."
    # The searches over the source are quick, and the tree then tells markup from mere text.
    if _HANDLER.search(mail.lowered) and any(map(_has_handler, mail.tree.css("*"))):
        return "The HTML has an event handler."
    if any(mark in mail.lowered for mark in ("url(", "@import", "expression(")):
        styles = " ".join([mail.stylesheet, *mail.values_of("style")]).lower()
        return "A style loads a remote file." if _REMOTE_STYLE.search(styles) else None
    return None


def _has_handler(node: LexborNode) -> bool:
    return any(name.startswith("on") for name in node.attributes)


@check(
    Scope.REPORT,
    harm="A reader without HTML gets no report, or part of one.",
    fails={"text": "Open this mail in a browser."},
    passes={"text": "9901 closed at NT$105. https://example.com/leave"},
)
def text_part(mail: Mail) -> str | None:
    text = mail.draft.text
    if not text.strip():
        return "The text part is empty."
    missing = sum(symbol not in text for symbol in mail.draft.symbols)
    return f"Holdings missing from the text part: {missing}." if missing else None


@check(
    Scope.REPORT,
    harm="General information passes for licensed advice.",
    fails={"disclaimer": ""},
    passes={"disclaimer": "This is not investment advice."},
)
def disclaimer(mail: Mail) -> str | None:
    node = mail.tree.css_first("[data-role=disclaimer]")
    return None if node and node.text(strip=True) else "The disclaimer is missing."


@check(
    Scope.REPORT,
    harm="A reader cannot leave, or unsubscribes somebody else.",
    fails={"unsubscribe_url": "https://example.com/another"},
    passes={"unsubscribe_url": "https://example.com/leave"},
)
def unsubscribe_link(mail: Mail) -> str | None:
    url = mail.draft.unsubscribe_url
    in_both_parts = url in mail.links and url in mail.draft.text
    return None if in_both_parts else "This reader's unsubscribe link is not in both parts."


@check(
    Scope.REPORT,
    harm="Gmail clips the mail, and its disclaimer with it.",
    fails={"max_bytes": 100},
    passes={"max_bytes": 90_000},
)
def mail_size(mail: Mail) -> str | None:
    size, limit = len(mail.encoded), mail.draft.max_bytes
    return f"The HTML has {size:,} bytes; the limit is {limit:,}." if size > limit else None


@check(
    Scope.REPORT,
    harm="The subject is empty, or smuggles in a header.",
    fails={"subject": "Report\nBcc: reader@example.com"},
    passes={"subject": "Lantern Works rose 0.96%"},
)
def subject_line(mail: Mail) -> str | None:
    subject = mail.draft.subject
    is_one_line = subject.strip() and subject.splitlines() == [subject]
    return None if is_one_line else "The subject is not one line of text."
