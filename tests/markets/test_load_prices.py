from datetime import date
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command

from markets.models import Bar, CorporateAction, Instrument

pytestmark = pytest.mark.django_db

HEADER = "date,open,high,low,close,adj_close,volume\n"
FILES = {
    "instruments.csv": "symbol,market,exchange,name,name_zh,kind,currency,sector,split_adjusted\n"
    "TSM,us,NYSE,A receipt,存託憑證,stock,USD,Technology,true\n"
    "2330,tw,TWSE,Its home share,原股,stock,TWD,Semiconductors,false\n"
    "00200B,tw,TPEX,Lantern Bond ETF,燈籠債,etf,TWD,ETF,false\n"
    "NA,us,NASDAQ,Lantern Labs,,stock,USD,,true\n",
    "actions.csv": "symbol,date,kind,value\n2330,2026-08-20,dividend,1.5\n",
    "TSM.csv": HEADER + "2026-08-20,10,12,9,11,11,500\n2026-08-19,10,12,9,10,10,400\n",
    "2330.csv": HEADER + "2026-08-20,50,51,49,50.1,50.1,900\n",
    "00200B.csv": HEADER + "2026-08-20,30,30,30,30,30,0\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
    return tmp_path


def test_a_folder_loads_with_kinds_and_home_shares(folder, capsys):
    call_command("load_prices", folder)

    assert "4 instruments, 4 bars and 1 corporate actions" in capsys.readouterr().out
    assert set(
        Instrument.objects.values_list("symbol", "kind", "history", "home_share__symbol")
    ) == {
        ("TSM", "adr", "ready", "2330"),
        ("2330", "stock", "ready", None),
        ("00200B", "bond_fund", "ready", None),
        ("NA", "stock", "unwanted", None),
    }
    assert set(Bar.objects.filter(close__gt=10).values_list("close", "adjusted_through")) == {
        (11, date(2026, 8, 20)),
        (Decimal("50.1"), None),
        (30, None),
    }


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_loads_as_a_spreadsheet_saves_it(folder, newline):
    lines = [
        "",
        "Volume, Close,Date,Low,High,Open,Adj Close",
        '900.0,"50.1", 2026-08-20,49,51,50,1,',
        "  ",
        "800,49.5,2026-08-19,49,51,50,1",
        ",,,,,,",
    ]
    (folder / "2330.csv").write_bytes(newline.join(lines).encode("utf-8-sig"))

    call_command("load_prices", folder)

    bars = Bar.objects.filter(instrument__symbol="2330").order_by("date")
    assert [(bar.date.day, bar.open, str(bar.close), bar.volume) for bar in bars] == [
        (19, 50, "49.5000", 800),
        (20, 50, "50.1000", 900),
    ]


def test_a_list_without_chinese_names_wipes_none_and_names_the_exchange_in_any_case(folder):
    call_command("load_prices", folder)
    (folder / "instruments.csv").write_text(
        "symbol,market,exchange,name,kind,split_adjusted\n00200B,tw,TPEx,Lantern,etf,FALSE"
    )
    call_command("load_prices", folder)

    fund = Instrument.objects.get(symbol="00200B")
    assert (fund.exchange, fund.name, fund.name_zh) == ("TPEX", "Lantern", "燈籠債")


def test_loading_again_corrects_rows_and_doubles_none(folder):
    call_command("load_prices", folder)
    (folder / "2330.csv").write_text(HEADER + "2026-08-20,50,51,49,50.5,50.5,900\n")
    call_command("load_prices", folder)

    assert Bar.objects.get(instrument__symbol="2330").close == Decimal("50.5")
    assert (Bar.objects.count(), CorporateAction.objects.count()) == (4, 1)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("2330.csv", HEADER + "2026-08-20,50,51,49,NaN,50,9", "2330.csv, line 2: close"),
        ("2330.csv", HEADER + "\n20/8/2026,50,51,49,50,50,9", "2330.csv, line 3: date"),
        ("2330.csv", HEADER + "2026-08-20,0,0,0,0,0,9", "2330.csv, line 2: open"),
        ("2330.csv", HEADER + "2026-08-20,50,51,49,60,60,9", "line 2: open and close must lie"),
        ("2330.csv", HEADER + "2026-08-20,50,51", "2330.csv, line 2: low"),
        ("2330.csv", HEADER + "2026-08-20,50,51,49,50,50,1,000", "line 2: more cells"),
        ("2330.csv", FILES["2330.csv"] + "2026-08-20,5,5,5,5,5,5", "line 3: repeats"),
        ("2330.csv", "date,close\n", "line 1: no column named open, high, low, volume"),
        ("2330.csv", HEADER.replace("adj_", ""), "line 1: more than one column named close"),
        ("2330.csv", HEADER.replace(",", ";"), "line 1: no column named date"),
        (
            "instruments.csv",
            FILES["instruments.csv"] + "50,tw,TWSE,X,,etf,,,false",
            "6: 50 has lost",
        ),
        ("instruments.csv", FILES["instruments.csv"] + "6208,tw,TWSE,X,,etf,,,no", "6208 has lost"),
        ("2330.csv", "", "2330.csv, line 1: no column"),
        ("actions.csv", "symbol,date,kind,value\nTSM,2026-08-20,merger,4", "line 2: kind"),
        ("instruments.csv", FILES["instruments.csv"] + "../X,us,NYSE,X,,stock,,,true", "6: symbol"),
    ],
)
def test_a_bad_file_is_named_with_its_line_and_nothing_is_stored(folder, name, text, message):
    (folder / name).write_text(text, encoding="utf-8")

    with pytest.raises(CommandError, match=message):
        call_command("load_prices", folder)
    assert not Instrument.objects.exists()


def test_what_belongs_to_no_listed_instrument_is_skipped_by_name(folder, capsys):
    (folder / "9999.csv").write_text(FILES["2330.csv"])
    (folder / "actions.csv").write_text(FILES["actions.csv"] + "50,2026-08-20,split,4")

    call_command("load_prices", folder)

    assert "instruments.csv: 9999.csv, the actions of 50." in capsys.readouterr().err
    assert (Bar.objects.count(), CorporateAction.objects.count()) == (4, 1)


def test_a_missing_folder_or_a_binary_file_is_named(folder):
    with pytest.raises(CommandError, match=r"elsewhere.instruments\.csv: No such file"):
        call_command("load_prices", folder / "elsewhere")
    (folder / "TSM.csv").write_bytes(b"\xff\xfe\x00")
    with pytest.raises(CommandError, match=r"TSM\.csv: not UTF-8"):
        call_command("load_prices", folder)
