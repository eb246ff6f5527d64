"""New York's close sets the morning's regime, and in winter it can come after work has begun."""

from django.conf import settings
from django.db import transaction

from council.models import Call
from markets import clock
from markets.facts import MarketContext
from markets.flags import raise_flag
from markets.models import Edition
from markets.regime import market_context
from markets.terms import Action, Basis, Kind, Regime
from reports.models import Card


def is_awaited(edition: Edition) -> bool:
    """Say whether the analysis should wait, for at most half of its time, for the regime."""
    if edition.offline or clock.now() >= edition.send_at - settings.EDITION_LEAD / 2:
        return False
    context = market_context(edition.market, edition.known_at)
    return bool(context.moves) and context.regime is None and not edition.sheets.exists()


@transaction.atomic
def withdraw_ungated_buys(edition: Edition, latest: MarketContext) -> None:
    """No fresh buy leaves in a falling market, even if the fall was learnt after the analysis."""
    if latest.regime != Regime.FALLING:
        return
    buys = Card.objects.filter(sheet__edition=edition, action=Action.BUY)
    buys = buys.exclude(sheet__instrument__kind=Kind.BOND_FUND)
    Call.objects.filter(sheet__in=buys.values("sheet")).delete()
    texts = dict.fromkeys(["action", "model", "reason", "risk", "case_to_buy", "case_to_sell"], "")
    if count := buys.update(basis=Basis.RULES_ONLY, author=Card.Author.RULES, **texts):
        message = f"{count} buy cards were withdrawn: the market's fall came in after the analysis."
        raise_flag("late_regime", message, edition=edition)
