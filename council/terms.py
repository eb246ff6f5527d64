"""The words for who asks a model, what comes of a request, and why an answer is missing."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Role(models.TextChoices):
    SEAT = "seat", pgettext_lazy("role", "Seat")
    JUDGE = "judge", pgettext_lazy("role", "Judge")
    WRITER = "writer", pgettext_lazy("role", "Writer")
    PROBE = "probe", pgettext_lazy("role", "Probe")
    GRADER = "grader", pgettext_lazy("role", "Grader")


class Absence(models.TextChoices):
    NO_KEY = "no_key", _("No key")
    REJECTED_KEY = "auth", _("Key rejected")
    BILLING = "billing", _("Out of credit")
    MODEL_GONE = "model_gone", _("Model retired")
    QUOTA = "quota", _("Out of quota")
    UNAVAILABLE = "unavailable", _("Vendor unavailable")
    OUT_OF_TIME = "out_of_time", _("Out of time")
    BAD_ANSWER = "bad_answer", _("Unusable answer")
    TOO_LARGE = "too_large", _("Too long for the model")
    ERROR = "error", _("Internal error")


class Outcome(models.TextChoices):
    PENDING = "pending", _("No reply yet")
    OK = "ok", _("Answered")
    UNUSABLE = "unusable", _("Unusable answer")
    BLOCKED = "blocked", _("Refused by the model")
    UNREACHABLE = "unreachable", _("No connection")
    TIMEOUT = "timeout", _("Out of time")
    OVERLOADED = "overloaded", _("Vendor unavailable")
    AUTH = "auth", _("Key rejected")
    BILLING = "billing", _("Out of credit")
    MODEL_GONE = "model_gone", _("Model retired")
    TOO_LARGE = "too_large", _("Too long for the model")
    DAY_LIMIT = "day_limit", _("Daily limit reached")
    MINUTE_LIMIT = "minute_limit", _("Rate limit reached")
    BAD_REQUEST = "bad_request", _("Request refused")
