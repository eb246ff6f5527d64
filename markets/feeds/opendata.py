"""Company filings from both exchanges' OpenAPI, which differ only in address and key names."""

import datetime as dt
from typing import Annotated

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter

from markets.calendars import ZONES
from markets.feeds import cells, services
from markets.feeds.client import FeedClient
from markets.feeds.replies import Sales, Security, Story
from markets.terms import Market


class _Filing(BaseModel):
    symbol: Annotated[
        cells.Plain, Field(validation_alias=AliasChoices("公司代號", "SecuritiesCompanyCode"))
    ]


class _Company(_Filing):
    name_zh: Annotated[
        cells.Plain, Field(validation_alias=AliasChoices("公司簡稱", "CompanyAbbreviation"))
    ]
    name: Annotated[cells.Plain, Field(validation_alias=AliasChoices("英文簡稱", "Symbol"))] = ""


class _Announcement(_Filing):
    date: Annotated[cells.RocDate, Field(alias="發言日期")]
    time: Annotated[str, Field(alias="發言時間")]
    subject: Annotated[str, Field(validation_alias=AliasChoices("主旨 ", "主旨"))]

    def story(self) -> Story:
        time = dt.time.fromisoformat(self.time.strip().zfill(6))
        # Lines are wrapped in the middle of a sentence, where Chinese has no space.
        title = cells.plain("".join(line.strip() for line in self.subject.splitlines()))
        return Story(title, "", dt.datetime.combine(self.date, time, ZONES[Market.TW]))


class _Revenue(_Filing):
    published_on: Annotated[cells.RocDate, Field(alias="出表日期")]
    month: Annotated[str, Field(alias="資料年月")]
    thousands: Annotated[cells.Number, Field(alias="營業收入-當月營收")]
    growth: Annotated[cells.Number, Field(alias="營業收入-去年同月增減(%)")]


def companies(client: FeedClient, exchange: str) -> list[Security]:
    """Return the listed companies, which is the only list with their English names."""
    return client.get(*_report(exchange, "03"), lambda body: parse_companies(body, exchange))


def announcements(client: FeedClient, exchange: str) -> list[tuple[str, Story]]:
    """Return one day's material announcements, each with its company's code."""
    return client.get(*_report(exchange, "04"), parse_announcements)


def revenues(client: FeedClient, exchange: str) -> list[Sales]:
    return client.get(*_report(exchange, "05"), parse_revenues)


def _report(exchange: str, number: str) -> tuple[services.Service, str]:
    if exchange == "TWSE":
        return services.TWSE_OPENAPI, f"/v1/opendata/t187ap{number}_L"
    return services.TPEX, f"/openapi/v1/mopsfin_t187ap{number}_O"


def parse_companies(body: bytes, exchange: str) -> list[Security]:
    rows = TypeAdapter(list[_Company]).validate_json(body)
    return [Security(row.symbol, exchange, row.name, row.name_zh) for row in rows]


def parse_announcements(body: bytes) -> list[tuple[str, Story]]:
    rows = TypeAdapter(list[_Announcement]).validate_json(body)
    # A notice of a new name or par value is repeated, newly dated, every day of its period.
    return [(row.symbol, row.story()) for row in rows if "公告期間" not in row.story().title]


def parse_revenues(body: bytes) -> list[Sales]:
    return [
        Sales(
            symbol=row.symbol,
            month=cells.roc_date(f"{row.month}01"),
            thousands_twd=int(row.thousands),
            year_on_year_pct=None if row.growth is None else round(row.growth, 2),
            published_on=row.published_on,
        )
        for row in TypeAdapter(list[_Revenue]).validate_json(body)
        if row.thousands is not None
    ]
