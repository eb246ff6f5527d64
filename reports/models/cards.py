from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from markets.models import Sheet
from markets.terms import Action, Basis, Language


class Card(models.Model):
    """What every reader of one language is told about one instrument in one edition.

    Its texts have passed the audit and hold only the repair layer's inline markup. Confidence is
    on `sheet.call` and the vote on `sheet.verdict`; both are shown only where `action` is set.
    """

    class Author(models.TextChoices):
        WRITER = "writer", _("Written by a model")
        SEAT = "seat", _("One seat's thesis")
        VOTE = "vote", _("The vote, worded by code")
        RULES = "rules", _("Built by code")

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="cards", db_index=False)
    language = models.CharField(max_length=8, choices=Language)
    basis = models.CharField(max_length=10, choices=Basis)
    action = models.CharField(max_length=4, choices=Action, blank=True)
    author = models.CharField(max_length=8, choices=Author)
    model = models.CharField(max_length=128, blank=True)
    # Empty where the author is code: the templates word those cards.
    reason = models.TextField(blank=True)
    risk = models.TextField(blank=True)
    # The best argument of each side, at dissent 2.
    case_to_buy = models.TextField(blank=True)
    case_to_sell = models.TextField(blank=True)
    # True where a model's text was written, and the audit stopped it.
    withheld = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("card")
        verbose_name_plural = _("cards")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "language"], name="one_card_a_language"),
            models.CheckConstraint(
                condition=Q(basis__in=["full", "partial", "single"], action__in=Action.values)
                | Q(basis__in=["rules_only", "no_data"], action="", author="rules", reason=""),
                name="only_a_model_backed_card_has_a_call",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.sheet} ({self.language})"


class Transcript(models.Model):
    """The seats' and the judge's texts as readers may see them: repaired and audited.

    A text that the audit stopped is absent.
    """

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="transcript")
    language = models.CharField(max_length=8, choices=Language)
    # {seat: {"thesis": text, "key_risk": text}}
    seats = models.JSONField(default=dict)
    # {"agreement": text, "disagreement": text, "wait_reason": text}
    judge = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.sheet)
