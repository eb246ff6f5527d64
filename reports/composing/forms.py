"""An edition's shared forms in one language and colour convention, each rendered once."""

from collections.abc import Callable, Hashable
from functools import cache

from portfolios.models import Subscriber
from reports import links
from reports.composing.entries import Entry
from reports.composing.highlights import highlights
from reports.composing.occasion import Occasion
from reports.composing.press import Form, set_form
from reports.composing.readings import readings
from reports.composing.styles import stylesheet
from reports.composing.summary import PositionWording
from reports.composing.wording import CardWording

MOST_HEADLINES = {Subscriber.Depth.STANDARD.value: 2, Subscriber.Depth.DEEP.value: 3}


def card_context(card: CardWording, depth: str) -> dict[str, object]:
    entry = card.entry
    is_deep = depth == Subscriber.Depth.DEEP
    return {
        "card": card,
        "facts": entry.facts,
        "is_deep": is_deep,
        "readings": readings(entry.facts) if is_deep and entry.is_priced else [],
        "shows_news": depth in MOST_HEADLINES and entry.has_sheet,
        "headlines": entry.facts.context.headlines[: MOST_HEADLINES.get(depth, 0)],
    }


class Forms:
    """Use it with its language active. Two threads may render one form; they get the same bytes.

    Forms `on_site` keep their classes for the site's stylesheet, and need no text or token.
    """

    def __init__(self, occasion: Occasion, language: str, colours: str, *, on_site: bool) -> None:
        self.occasion = occasion
        self.language = language
        self.on_site = on_site
        self.sheet = None if on_site else stylesheet(colours)
        self.position = PositionWording()
        self._link_query = {"lang": language}
        if colours != Subscriber.Colours.RED_UP:
            self._link_query["colours"] = colours
        self._forms: dict[Hashable, Form] = {}
        self._wording = cache(CardWording)
        self.highlights = cache(highlights)

    def __call__(self, name: str, **context: Hashable) -> Form:
        return self._once((name, *context.items()), name, lambda: dict(context))

    def document(self) -> Form:
        """Return the page around the body. Its head keeps the rules that cannot be inlined."""
        if "document" not in self._forms:
            context = {"dark_css": self.sheet and self.sheet.dark, "language": self.language}
            self._forms["document"] = set_form("document", context, sheet=None)
        return self._forms["document"]

    def full_card(self, entry: Entry, depth: str) -> Form:
        def context() -> dict[str, object]:
            return {
                **card_context(self._wording(entry), depth),
                "evidence_url": self._evidence_url(entry),
            }

        return self._once(("card", entry, depth), "card", context)

    def compact_card(self, entry: Entry) -> Form:
        def context() -> dict[str, object]:
            card = self._wording(entry)
            # The evidence for a standing call is in the edition that made it.
            made_in = card.earlier.edition_id if card.earlier and card.standing_call else None
            url = self._evidence_url(entry, made_in)
            return {"card": card, "facts": entry.facts, "evidence_url": url}

        return self._once(("compact", entry), "compact", context)

    def _once(self, key: Hashable, name: str, context: Callable[[], dict[str, object]]) -> Form:
        if key not in self._forms:
            shared = {"occasion": self.occasion, "on_site": self.on_site, "language": self.language}
            self._forms[key] = set_form(
                name, {**shared, **context()}, sheet=self.sheet, with_text=not self.on_site
            )
        return self._forms[key]

    def _evidence_url(self, entry: Entry, edition_id: int | None = None) -> str:
        if not entry.has_sheet:
            return ""
        path = links.evidence_path(edition_id or self.occasion.edition.pk, entry.facts.symbol)
        if self.on_site:
            return path
        return links.signed_url(path, until=self.occasion.links_until, **self._link_query)
