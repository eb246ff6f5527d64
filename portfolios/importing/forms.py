from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from markets.facts import listed_name
from markets.languages import active_language
from markets.symbols import Listing
from portfolios.holdings import check_room
from portfolios.importing import files
from portfolios.importing.positions import settle
from portfolios.importing.reading import read
from portfolios.importing.values import Answers, CostIs, Reading, RefusedError
from portfolios.models import MAX_HOLDINGS


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("A file from your broker or spreadsheet"),
        help_text=_("CSV, TSV, text or .xlsx, up to 2 MB. The file itself is not kept."),
        required=False,
    )
    text = forms.CharField(
        label=_("Or paste or type your holdings"),
        help_text=_("One a line. Quantity and cost are optional."),
        required=False,
        # Blank lines count, so that line numbers match what was pasted.
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 7,
                "spellcheck": "false",
                "placeholder": _("AAPL 10 @ 190\n2330 1000 @ 580\nVOO"),
            }
        ),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        upload, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(upload) == bool(text.strip()):
            raise forms.ValidationError(_("Choose a file or paste your holdings, one of the two."))
        try:
            reading = read(upload.read(files.MAX_BYTES + 1) if upload else text.encode())
        except RefusedError as error:
            raise forms.ValidationError(str(error)) from error
        check_room(len(settle(reading, Answers()).positions))
        return {"reading": reading}


class QuestionsForm(forms.Form):
    """What only the reader can settle: which listing a name means, and what a bare cost is."""

    def __init__(self, reading: Reading, answers: Answers, data: Any = None) -> None:
        super().__init__(data)
        doubts = {e.place.text: e.listings for e in reading.entries if len(e.listings) > 1}
        self.texts = {f"symbol_{n}": text for n, text in enumerate(list(doubts)[:MAX_HOLDINGS])}
        for name, text in self.texts.items():
            label = _("Which one is “%(text)s”?") % {"text": text}
            choices = [(listing.symbol, _describe(listing)) for listing in doubts[text]]
            self.fields[name] = _choice(label, choices, answers.symbols.get(text))
        if any(entry.bare_cost is not None and entry.cost is None for entry in reading.entries):
            question = _("What does the cost column hold?")
            self.fields["cost_is"] = _choice(question, CostIs.choices, answers.cost_is)

    def to_answers(self) -> Answers:
        symbols = {text: self.cleaned_data[name] for name, text in self.texts.items()}
        return Answers(symbols=symbols, cost_is=self.cleaned_data.get("cost_is") or None)


def _choice(label: Any, choices: Any, initial: str | None) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, initial=initial, required=False, widget=forms.RadioSelect
    )


def _describe(listing: Listing) -> str:
    return f"{listing.symbol} {listed_name(listing.name, listing.name_zh, active_language())}"
