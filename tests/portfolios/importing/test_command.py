import json

import pytest
from django.core.management import CommandError, call_command

from portfolios.models import Holding, Import, Subscriber
from tests.factories import make_instrument
from tests.portfolios.importing.listings import store_listings

LOTS = "Symbol,Purchase Price,Quantity\nNVDA,96,10\nNVDA,204,30\nTSLA,,\n$$CASH,,100\n"


@pytest.fixture
def run(db, tmp_path, capsys):
    store_listings()

    def run(text, *flags, email="Reader@example.com"):
        (tmp_path / "holdings.csv").write_text(text, encoding="utf-8")
        call_command("import_holdings", email, tmp_path / "holdings.csv", *flags)
        return capsys.readouterr()

    return run


def held():
    return {h.instrument.symbol: (h.quantity, h.cost) for h in Holding.objects.all()}


def test_standard_output_is_the_files_holdings_as_json(run):
    assert json.loads(run(LOTS, "--json").out) == {
        "holdings": [
            {"symbol": "NVDA", "quantity": "40", "cost": "177"},
            {"symbol": "TSLA", "quantity": None, "cost": None},
        ],
        "skipped": [{"line": 5, "reason": "Cash or a money-market fund ($$CASH)"}],
    }


def test_a_new_subscriber_is_confirmed_and_takes_both_editions(run):
    run(LOTS, "--language", "en")
    for market in ("tw", "us"):
        assert Subscriber.objects.receiving(market).get().language == "en"
    assert held() == {"NVDA": (40, 177), "TSLA": (None, None)}


def test_importing_again_changes_nothing(run):
    run(LOTS)
    before = list(Holding.objects.values()), list(Import.objects.values())
    assert "0 added, 0 changed, 2 unchanged" in run(LOTS).err
    assert (list(Holding.objects.values()), list(Import.objects.values())) == before


def test_an_import_removes_nothing_and_a_blank_wipes_nothing(run):
    run("AAPL 10 @ 150\nMSFT 5 @ 400\nNVDA 1 @ 90")
    run("AAPL\nMSFT 8")
    assert held() == {"AAPL": (10, 150), "MSFT": (8, 400), "NVDA": (1, 90)}


def test_a_dry_run_makes_no_subscriber(run):
    assert "NVDA" in run(LOTS, "--dry-run").out
    assert not Subscriber.objects.exists()


@pytest.mark.parametrize(
    ("text", "email", "message"),
    [
        (LOTS, "nobody", "not an e-mail address"),
        ("Symbol,Qty\nZZZZ,1", "reader@example.com", "no holding that can be imported"),
        ("", "reader@example.com", "No holdings were found"),
        ("\n".join(f"99{n:02} 1" for n in range(81)), "reader@example.com", "up to 80 .* 81"),
    ],
    ids=["address", "unknown code", "empty", "too many"],
)
def test_bad_input_names_its_cause_and_changes_nothing(run, text, email, message):
    for n in range(81):
        make_instrument(f"99{n:02}")
    with pytest.raises(CommandError, match=message):
        run(text, email=email)
    assert not Subscriber.objects.exists()


def test_a_missing_file_is_named(db, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.csv"):
        call_command("import_holdings", "reader@example.com", tmp_path / "absent.csv")
