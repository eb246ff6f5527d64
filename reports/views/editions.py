"""The editions' archive: each one's market section and the fixed list of instruments."""

import datetime as dt

from django.conf import settings
from django.contrib.syndication.views import Feed
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from markets.models import Edition
from markets.terms import Language
from portfolios.access import public_or_signed_in
from portfolios.models import Subscriber
from reports import archive, links
from reports.composing.forms import card_context
from reports.composing.loading import Entries
from reports.composing.occasion import Masthead, Occasion
from reports.composing.wording import CardWording

PAGE_SIZE = 20


@require_safe
@public_or_signed_in
def editions(request: HttpRequest) -> HttpResponse:
    paginator = Paginator(archive.editions_for(request.user), PAGE_SIZE)
    page = paginator.get_page(request.GET.get("page"))
    context = {"page": page, "mastheads": [Masthead(each) for each in page]}
    return render(request, "reports/editions.html", context)


@require_safe
@public_or_signed_in
def edition(request: HttpRequest, market: str, date: dt.date) -> HttpResponse:
    found = get_object_or_404(archive.editions_for(request.user), market=market, date=date)
    cards = [
        {
            **card_context(CardWording(entry), Subscriber.Depth.STANDARD),
            "evidence_url": links.evidence_path(found.pk, entry.facts.symbol),
        }
        for entry in Entries(found).featured()
    ]
    context = {"occasion": Occasion.of(found), "cards": cards}
    return render(request, "reports/edition.html", context)


class EditionsFeed(Feed):  # type: ignore[type-arg]
    feed_type = Atom1Feed
    title = "MarketDaily"
    author_name = "MarketDaily"
    subtitle = _("The markets before each open, with index funds and leaders.")

    def link(self) -> str:
        return links.absolute("reports:editions")

    def feed_url(self) -> str:
        return f"{links.absolute('reports:feed')}?lang={translation.get_language()}"

    def items(self) -> QuerySet[Edition]:
        return archive.live_editions()[:PAGE_SIZE]

    def item_title(self, item: Edition) -> str:
        return Masthead(item).heading

    def item_description(self, item: Edition) -> str:
        return render_to_string("reports/index_moves.html", {"masthead": Masthead(item)}).strip()

    def item_link(self, item: Edition) -> str:
        return links.absolute("reports:edition", item.market, item.date)

    def item_updateddate(self, item: Edition) -> dt.datetime:
        return item.send_at


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    if not settings.PUBLIC_SITE:
        raise Http404
    # A feed reader keeps no cookie, so the address carries the language.
    if (language := request.GET.get("lang")) in Language.values:
        translation.activate(language)
    return EditionsFeed()(request)
