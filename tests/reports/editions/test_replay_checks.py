import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from audits.models import Finding
from reports.editions.running import run_edition
from reports.models import Card
from tests.audits.forcing import force_check
from tests.factories import FRIDAY


def replay(*arguments):
    printed = StringIO()
    call_command("replay_checks", *arguments, f"--to={FRIDAY}", stdout=printed)
    return printed.getvalue()


def test_a_replay_shows_what_a_check_in_shadow_would_reject_and_changes_nothing(
    market, vendors, settings
):
    run_edition("tw", FRIDAY, offline=True)
    stored = Finding.objects.count()
    clean = json.loads(replay("--json"))
    assert (clean["editions"], clean["rejected"]) == (1, 0)
    assert clean["read"] > Card.objects.count() > 0

    card = Card.objects.filter(language="en", author="writer").first()
    card.reason += " Further gains are guaranteed."
    card.save()
    settings.AUDIT_SHADOW_CHECKS = ["promised_return"]
    finding, total = replay().splitlines()
    assert f"{card.sheet.facts.symbol} card in en  promised_return (high)" in finding
    assert total.startswith("1 of ")

    with force_check("disclaimer"):
        found = json.loads(replay("disclaimer", "--json"))["findings"]
    assert [each["check"] for each in found] == ["disclaimer"] * 3
    assert Finding.objects.count() == stored


@pytest.mark.parametrize(
    ("argument", "cause"), [("placeholdr", "No check is named"), ("--from=2027-01-01", "is after")]
)
def test_bad_arguments_are_refused(argument, cause):
    with pytest.raises(CommandError, match=cause):
        replay(argument)
