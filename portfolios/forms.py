import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from markets.models import Instrument
from markets.symbols import fold
from markets.terms import Market
from portfolios.importing.numbers import SHARES_IN_A_LOT, currency_in, read_number
from portfolios.importing.values import RowError
from portfolios.models import Subscriber
from portfolios.splits import SMALLEST

# Far beyond any real holding, with room left in the columns for later splits.
LARGEST = Decimal(10) ** 9
_UNITS = re.compile(r"(?:(?P<lots>.+?) ?(?:[張张]|lots?))? ?(?P<shares>.*)", re.IGNORECASE)
_IN_SHARES = re.compile(r"股|sh", re.IGNORECASE)


class AmountField(forms.CharField):
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=40, **options)

    def prepare_value(self, value: Any) -> Any:
        return f"{value.normalize():f}" if isinstance(value, Decimal) else value


class HoldingForm(forms.Form):
    # Before the quantity, which is read in this unit.
    unit = forms.ChoiceField(
        label=_("Counted in"),
        choices=[("shares", pgettext_lazy("unit", "Shares")), ("lots", _("Lots of 1,000 shares"))],
        initial="shares",
        required=False,
        widget=forms.RadioSelect,
    )
    quantity = AmountField(
        label=_("Quantity (optional)"), help_text=_("Leave it empty to only watch the price.")
    )
    cost = AmountField(help_text=_("What you paid for one share, on average."))

    def __init__(self, *args: Any, instrument: Instrument, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instrument = instrument
        label = _("Cost per share in %(currency)s (optional)")
        self.fields["cost"].label = label % {"currency": instrument.currency}
        if instrument.market != Market.TW:
            del self.fields["unit"]

    def clean_quantity(self) -> Decimal | None:
        """Read 1,500, 0.25, 2張 or 1張500股. A unit that is typed wins over the chosen one."""
        text = fold(self.cleaned_data["quantity"])
        if not text:
            return None
        typed = _UNITS.fullmatch(text)
        lots, shares = typed.group("lots", "shares") if typed else (None, text)
        if not lots and self.cleaned_data.get("unit") == "lots" and not _IN_SHARES.search(text):
            lots, shares = text, ""
        if lots and self.instrument.market != Market.TW:
            raise forms.ValidationError(_("US holdings are counted in shares, not lots."))
        quantity = _read(lots or "0") * SHARES_IN_A_LOT + _read(shares or "0")
        if quantity < SMALLEST:
            raise forms.ValidationError(_("Enter more than zero, or leave it empty."))
        return _bounded(quantity)

    def clean_cost(self) -> Decimal | None:
        text, currency = fold(self.cleaned_data["cost"]), self.instrument.currency
        if currency_in(text) not in (None, currency):
            raise forms.ValidationError(
                _("Enter the cost in %(currency)s.") % {"currency": currency}
            )
        return _bounded(_read(text)) if text else None


def _read(text: str) -> Decimal:
    refusal = forms.ValidationError(_("Enter a number, such as 1,000 or 12.5."))
    try:
        amount = read_number(text)
    except RowError as error:
        raise refusal from error
    if amount is None:
        raise refusal
    if amount < 0:
        raise forms.ValidationError(_("This cannot be negative."))
    return amount


def _bounded(amount: Decimal) -> Decimal:
    if amount > LARGEST:
        raise forms.ValidationError(_("That is too large. Please check the digits."))
    return amount


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Subscriber
        fields = ["takes_tw", "takes_us", "paused", "depth", "language", "colours"]
        widgets = dict.fromkeys(["depth", "language", "colours"], forms.RadioSelect)
        labels = {
            "takes_tw": _("Taiwan morning edition"),
            "takes_us": _("US evening edition"),
            "paused": _("Pause my reports"),
            "depth": _("How much detail"),
            "language": _("Language of the site and the mail"),
            "colours": _("Colours"),
        }
        help_texts = {
            "takes_tw": _("07:00 Taipei time, Monday to Saturday."),
            "takes_us": _("20:00 Taipei time, on days when New York trades."),
            "paused": _("No report is mailed until you untick this. Your holdings stay."),
            "depth": _(
                "Simple gives the summary and the cards. Standard adds the market and "
                "headlines. Deep adds more figures and your portfolio's risk."
            ),
        }
