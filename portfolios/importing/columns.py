"""What a column means, from its header's words. Brokers rename and reorder columns freely."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache

from portfolios.importing.numbers import is_number


class Role(IntEnum):
    SYMBOL = auto()
    NAME = auto()
    SHARES = auto()
    LOTS = auto()
    ODD_SHARES = auto()
    # Bought on margin, in a column beside those paid for in full.
    MARGIN_SHARES = auto()
    UNIT_COST = auto()
    TOTAL_COST = auto()
    BARE_COST = auto()
    PRICE = auto()
    CURRENCY = auto()
    ACCOUNT = auto()
    DATE = auto()
    # Says what sort of row this is: asset class, market, margin or short, unit.
    KIND = auto()
    # Says whether the row is a purchase or a sale.
    SIDE = auto()
    # Filled only for a derivative.
    CONTRACT = auto()
    # Found only in a history of trades.
    SETTLEMENT = auto()


QUANTITIES = (Role.SHARES, Role.LOTS, Role.ODD_SHARES)
# In the order in which they are trusted.
COSTS = (Role.UNIT_COST, Role.TOTAL_COST, Role.BARE_COST)

_OF_STOCK = "(?:股票|證券|商品|標的|個股|產品|基金|美股|台股|股)?"
_HELD = "(?:持有|持股|持倉|庫存|目前|現有|今日|即時|集保|現股|剩餘|結餘|餘額|合計|總)*"
_SHARES = "(?:quantity|qty|shares?|units)"
_AVERAGE = "(?:average|avg|ave|mean)"
_EACH = "(?:per)?(?:share|sh|unit)"

# Matched against the whole header, in lower case without spaces or signs. Where two columns have
# one role, the earlier pattern wins.
_WORDS = {
    Role.SYMBOL: [
        "(?:stock|security|ticker|trading|instrument)?(?:symbol|ticker|sym)s?(?:cusip|isin|code)?",
        f"{_OF_STOCK}(?:代號|代碼)|股號|(?:股票|證券)(?:編號|號碼)",
        "(?:stock|security|product|instrument)(?:code|id|no)",
        "code",
    ],
    Role.NAME: [
        "(?:stock|security|investment|company|fund|product|instrument|asset|holding)"
        f"(?:name|description)|{_OF_STOCK}(?:中文)?(?:名稱|簡稱)|股名|公司名稱",
        f"{_OF_STOCK}(?:代[號碼][及與]?{_OF_STOCK}名稱|名稱{_OF_STOCK}代[號碼])|(?:name|description)(?:symbol|ticker)"
        "|(?:symbol|ticker)(?:name|description)",
        "name|(?:financial)?instrument|security|stocks?|company|investment|商品|股票|標的|個股|證券",
        "description|holding|asset|product|fund|公司",
    ],
    Role.SHARES: [
        f"(?:total|current|net){_SHARES}|(?:合計|總){_HELD}(?:股數|數量|庫存)",
        f"(?:numberof|noof|num|of|share|position|holding|open)?{_SHARES}(?:held|owned|count)?"
        f"|{_HELD}(?:股數|數量|股份|單位數)股?|{_HELD}(?:庫存|餘額|持股)股",
        f"(?:目前|今日|即時|現有){_HELD}(?:庫存|餘額|持股)量?",
        f"{_HELD}(?:庫存|持股|持倉)量?|集保餘額|(?:買進|買入|成交)(?:股數|數量)|positions?|pos|holdings|stück|anzahl",
    ],
    Role.LOTS: [
        f"{_HELD}(?:張數?|(?:股數|數量|庫存量?|餘額|持股)(?:單位)?(?:張|[千仟]股))|(?:買進|買入)張數",
        f"(?:board)?lots|{_SHARES}(?:in)?(?:board)?lots",
    ],
    Role.ODD_SHARES: ["零股(?:股數|數量|數|庫存)?|oddlots?(?:shares)?"],
    Role.MARGIN_SHARES: ["融資(?:庫存(?:股數)?|股數|數量|張數)"],
    Role.UNIT_COST: [
        f"{_AVERAGE}(?:unit|share|purchase|buy|entry)?(?:cost(?:basis|price)?|price(?:paid)?|px|basis)(?:{_EACH})?"
        f"|(?:成本|成交|買進|買入|持有|持股|持倉|庫存)?均價|(?:持有|持倉|庫存)?平均(?:買進|買入|成交|持有|單位)?(?:成本價?|價格?|單價|買價)",
        f"(?:unit|share|pershare)cost(?:basis)?|(?:cost(?:basis)?|basis)(?:price|{_EACH}|{_AVERAGE})"
        "|(?:每股|單位|單股|攤薄)成本價?|成本(?:價格?|單價|每股)",
        f"(?:(?:purchase|buy|buying|bought|entry|acquisition)price|pricepaid|boughtat)(?:{_EACH})?"
        "|(?:買進|買入|購入|購買|進場|取得)(?:價[格位]?|單價)|買價|kaufkurs|einstandskurs",
        "成交單?價格?",
    ],
    Role.TOTAL_COST: [
        "total(?:cost(?:basis)?|paid|invested)|cost(?:basis)?(?:total|money|value|amount)"
        "|總(?:投資|投入|持有|付出)?成本|成本(?:金額|總額|合計)|(?:付出|投資|投入|庫存|持有|原始)成本(?:金額)?",
        "(?:adjusted|adj|original)?costbasis|book(?:cost|value)|(?:amount)?invested(?:amount)?"
        "|(?:投資|投入|買進|買入)(?:金額|本金)|本金",
    ],
    Role.BARE_COST: ["cost|basis|(?:買進|買入|持股|持倉|取得)?成本"],
    Role.PRICE: [
        "(?:last|current|market|share|close|closing)?price|last|現價|市價|收盤價|最新價|股價"
    ],
    Role.CURRENCY: ["(?:trading|local)?currency(?:primary)?|ccy|(?:交易|計價)?幣[別種]"],
    Role.ACCOUNT: ["account(?:number|no|id|name)?|broker|portfolio|帳[號戶]|券商"],
    Role.DATE: ["(?:trade|transaction|run|activity)?date(?:time)?|(?:成交|交易)?日期?"],
    Role.KIND: [
        "(?:asset|security|sec|instrument|product|position|holding)?(?:types?|class|category)"
        "|longshort|market|(?:listing)?exchange|unit|datadiscriminator|levelofdetail"
        "|(?:交易|庫存|商品|資產)?(?:類[別型]|種類)|交易別|(?:交易)?市場別?|交易所|單位"
    ],
    Role.SIDE: ["(?:transaction|trade|trans|order)(?:type|code)?|action|side|buysell|買賣別?"],
    Role.CONTRACT: ["strike(?:price)?|putcall|callput|履約價|行權價"],
    Role.SETTLEMENT: [
        "settle(?:ment)?date|(?:sales?|total)?proceeds|datesold|(?:sale|closed)date|交割日期?|賣出日期?"
    ],
}
_PATTERNS = [
    (role, rank, re.compile(words))
    for role, ranked in _WORDS.items()
    for rank, words in enumerate(ranked)
]
_TRADITIONAL = str.maketrans(
    "号码证标个产称简数库仓总计张单价买卖进场额币别种账帐户类资摊权现馀余臺",
    "號碼證標個產稱簡數庫倉總計張單價買賣進場額幣別種帳帳戶類資攤權現餘餘台",
)
_CURRENCY_WORDS = re.compile(
    r"\b(?:in )?(?:usd|twd|ntd|eur)\b|\b(?:us|nt)\$|美元|美金|新?台幣|原幣"
)
_BRACKETED = re.compile(r"[(\[].*[)\]]")
# A header so qualified holds something other than its plain meaning.
_RESCALED = re.compile(r"%|[千仟萬]元|000")
LONGEST_HEADER = 60


@lru_cache(maxsize=4096)
def meaning(header: str) -> tuple[Role, int] | None:
    """Return a header's role and its rank among the headers of that role."""
    if len(header) > LONGEST_HEADER or header[:1].isdigit() or _RESCALED.search(header):
        return None
    text = _CURRENCY_WORDS.sub("", header.lower().replace("_", " ").translate(_TRADITIONAL))
    # As written, without its bracket, and the Chinese half of a header in both languages.
    for form in dict.fromkeys([text, _BRACKETED.sub("", text), re.sub("[a-z]", "", text)]):
        key = re.sub(r"\W", "", form)
        for role, rank, pattern in _PATTERNS:
            if key and pattern.fullmatch(key):
                return role, rank
    return None


@dataclass(frozen=True)
class Header:
    cells: Sequence[str]
    # Each role's columns, the best first.
    columns: dict[Role, list[int]]

    def has(self, *roles: Role) -> bool:
        return any(role in self.columns for role in roles)

    def cell(self, role: Role, cells: Sequence[str]) -> str:
        found = self.columns.get(role)
        return cells[found[0]] if found and found[0] < len(cells) else ""

    def all_cells(self, role: Role, cells: Sequence[str]) -> list[str]:
        return [cells[i] if i < len(cells) else "" for i in self.columns.get(role, ())]

    @property
    def has_quantity(self) -> bool:
        return self.has(*QUANTITIES)

    @property
    def is_of_trades(self) -> bool:
        """Dated purchases and sales are lots of a portfolio only where they state a cost."""
        dated_orders = self.has(Role.SIDE) and self.has(Role.DATE)
        return self.has(Role.SETTLEMENT) or (dated_orders and not self.has(*COSTS))


# Rules out most data rows at the cost of one search.
_HINT = re.compile(
    r"sym|ticker|code|name|descr|instrument|securit|stock|company|invest|holding|asset|product|fund"
    r"|position|持股|代[號号碼码]|[編號]|名|簡|商品|股票|標的|個股|證券|公司",
    re.IGNORECASE,
)


_HOLDINGS = re.compile("holdings|positions?|持股", re.IGNORECASE)


def read_header(cells: Sequence[str]) -> Header | None:
    """Return the header that these cells are, if they are one."""
    if not _HINT.search("".join(cells).replace(" ", "")):
        return None
    known = [(found, i) for i, cell in enumerate(cells) if (found := meaning(cell))]
    columns: dict[Role, list[int]] = {}
    for (role, _), index in sorted(known, key=lambda each: each[0][1]):
        columns.setdefault(role, []).append(index)
    # "Holdings" or 持股 is the quantity, unless another column is and none names the stock.
    shares = columns.get(Role.SHARES, [])
    if not columns.keys() & {Role.SYMBOL, Role.NAME} and shares:
        first, has_other = min(shares), len(shares) > 1 or Role.LOTS in columns
        if has_other and _HOLDINGS.fullmatch(cells[first]):
            columns[Role.NAME] = [shares.pop(shares.index(first))]
            if not shares:
                del columns[Role.SHARES]
    header = Header(cells, columns)
    if not header.has(Role.SYMBOL, Role.NAME) or sum(map(is_number, cells)) >= len(columns):
        return None
    return header if header.has(Role.SYMBOL) or len(columns) > 1 else None
