"""What code says about a card's footing, in the active language."""

from django.utils.translation import gettext as _

from markets.terms import Basis

SPLIT = 2


def basis_label(basis: str, *, answered: int = 0, roster_size: int = 0) -> str:
    counts = {"answered": answered, "seats": roster_size}
    if basis == Basis.FULL:
        return _("%(seats)s of %(seats)s seats answered") % counts
    if basis == Basis.PARTIAL:
        return _("Partial: %(answered)s of %(seats)s seats answered") % counts
    return str(Basis(basis).label)


def caution(dissent: int | None) -> str:
    """Return the warning that a split council puts on a card, or nothing."""
    if dissent != SPLIT:
        return ""
    return _("The seats are split between buying and selling. Treat this call with caution.")
