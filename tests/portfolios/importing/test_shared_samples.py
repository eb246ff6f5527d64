import csv
import json
from decimal import Decimal

from django.core.management import call_command

from markets.models import Instrument


def as_decimals(holdings):
    return {
        each["symbol"]: tuple(each[key] and Decimal(each[key]) for key in ("quantity", "cost"))
        for each in holdings
    }


def test_every_sample_file_imports_as_expected(db, shared_data, capsys):
    with (shared_data / "prices" / "instruments.csv").open(encoding="utf-8") as listed:
        Instrument.objects.bulk_create(
            Instrument(**{key: row[key] for key in ("symbol", "market", "name", "name_zh")})
            for row in csv.DictReader(listed)
        )
    folder = shared_data / "holdings"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    found = {}
    for name in expected:
        call_command("import_holdings", "reader@example.com", folder / name, json=True)
        result = json.loads(capsys.readouterr().out)
        found[name] = as_decimals(result["holdings"]), len(result["skipped"])
    assert found == {
        name: (as_decimals(each["holdings"]), each["skipped"]) for name, each in expected.items()
    }
