"""A figure as it is written: its value, precision, unit and sign."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Unit(Enum):
    PRICE = auto()
    PERCENT = auto()
    RATIO = auto()
    AMOUNT = auto()
    BARE = auto()


class Hedge(Enum):
    NONE = auto()
    ABOUT = auto()
    MORE = auto()
    LESS = auto()


FIGURE = re.compile(
    r"⟨\w+⟩|(?<![a-z])[a-z]{1,3}(?<!ntd|twd|usd)\d+[a-z]*"
    r"|(?P<sign>(?<![\d%元a-z])[-+]|[▲▼負])?(?P<currency>(?:(?<![a-z])(?:nt|us) ?)?\$ ?"
    r"|(?:(?<![a-z])(?:ntd|twd|usd)|新?台幣) ?)?(?P<late_sign>(?<=\$)[-+])?"
    r"(?P<number>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?)(?:[ -]?"
    r"(?:(?P<percent>%|per ?cent(?:age points?)?|pct|個百分點|趴)|(?P<tenths>成(?![交長為本功]))"
    r"|(?P<scale>(?:[千百]?萬|億|兆|張|股(?![價票])|shares\b|lots\b|thousand|[mb]illion|trillion"
    r"|[kmb]n?\b)(?: ?張| lots)?)|(?P<cents>cents?\b|美分|¢)|(?P<odd>[多餘])?(?P<money>美元"
    r"|美金|元|塊|(?:us |nt |taiwan )?dollars?|usd|twd|ntd)|(?P<ratio>倍|x\b|×|times)"
    r"|(?P<count>[條次席批檔個名根筆項號]|位(?![在於居])|[年月季](?!線)|分[鐘批]|小時|s\b|st\b|nd\b"
    r"|rd\b|th\b|⟨ATR⟩|atrs|(?:[-~至到]|to |or |of (?:the )?)\d{0,2} ?(?:⟨(?:SPAN|WEEK)⟩|seats)"
    r"|(?:seat|analyst|model|vote|minute|hour|step|tranche|part|thing|reason|level|signal|fact"
    r"|number|figure|straight|consecutive|more|such|separate|line|factor|reading|are|all)s?\b)))?"
)
_SCALES = {
    **dict.fromkeys(("thousand", "k", "張", "lots"), 1e3),
    **dict.fromkeys(("million", "m", "mn", "百萬"), 1e6),
    **dict.fromkeys(("billion", "b", "bn"), 1e9),
    **dict.fromkeys(("trillion", "兆"), 1e12),
    **{"萬": 1e4, "千萬": 1e7, "億": 1e8},
}
_HEDGE_BEFORE = re.compile(
    r"(?:(?P<LESS>nearly|almost|less than|just under|just shy of|within|\bunder|將近|接近|近|不到"
    r"|不足|未滿)|(?P<MORE>more than|\bover|at least|upwards of|逾|超過)|(?P<ABOUT>about|around"
    r"|roughly|approximately|approx\.|some|near|close to|circa|~|約[為在莫]?|大概)) ?$"
)
_HEDGE_AFTER = re.compile(
    r" ?(?:(?P<ABOUT>左右|附近|上下|一帶|or so|area|zone|region)|(?P<MORE>多(?![頭方空])|餘|出頭"
    r"|以上)|(?P<LESS>以內))"
)
# The sheet's ratios have two places, so a figure may differ from one by this much and be right.
_SHEET_ROUNDING = 0.0051


class Figure(NamedTuple):
    written: str
    value: float
    # The size of its last digit.
    step: float
    unit: Unit
    sign: int
    hedge: Hedge
    currency: str

    def fits(self, fact: float, *, is_size: bool = False) -> bool:
        """Say whether this is a fair way to write `fact`, whatever its sign."""
        excess = abs(fact) - self.value
        rounding = self.step / 2 + _SHEET_ROUNDING
        if self.step > 1 and self.unit == Unit.PERCENT:
            rounding = min(rounding, self.value * 0.2)
        if abs(excess) <= rounding or self.hedge == Hedge.NONE:
            return abs(excess) <= rounding
        leeway = self._leeway(is_price=self.unit in (Unit.PRICE, Unit.BARE) and not is_size)
        low = 0 if self.hedge == Hedge.MORE else -leeway
        high = 0 if self.hedge == Hedge.LESS and self.unit != Unit.PRICE else leeway
        return low <= excess <= high

    def is_about(self, size: float) -> bool:
        """Say whether this is `size` cut to whole units, as in "an ATR above 15"."""
        is_cut = self.step == 1 and abs(abs(size) - self.value) < min(1, self.value * 0.1)
        return is_cut or self.fits(size, is_size=True)

    def _leeway(self, *, is_price: bool) -> float:
        """Return how far "about" stretches: further for a round figure, and little for a price."""
        steps = (n for n in (100, 10, 5, 1, 0.5, 0.1) if round(self.value / n, 6).is_integer())
        round_to = next(steps, self.step)
        share = 0.01 if is_price else 0.2
        return max(min(self.step, self.value * 0.5), min(round_to, self.value * share))


def read_figure(match: re.Match[str]) -> Figure | None:
    """Return the figure in a match of FIGURE, or None for a tag, a code, a count or a year."""
    number = match["number"]
    is_small = number and re.fullmatch(r"\d\d?|20\d\d|[0-3]\.5", number)
    if not number or (match["count"] and is_small and not match["currency"]):
        return None
    text, start = match.string, match.start()
    if re.fullmatch(r"20[1-3]\d", match[0]) and text.endswith(("in ", "since "), 0, start):
        return None
    scale = 10.0 if match["tenths"] else 0.01 if match["cents"] else 1.0
    for word in re.findall(r"[千百]?萬|\w(?<![a-z])|[a-z]+", match["scale"] or ""):
        scale *= _SCALES.get(word, 1)
    hedge = _HEDGE_BEFORE.search(text, max(0, start - 16), start)
    hedge = hedge or _HEDGE_AFTER.match(text, match.start("odd") if match["odd"] else match.end())
    sign = match["sign"] or match["late_sign"]
    return Figure(
        written=match[0].strip(),
        value=float(number.replace(",", "")) * scale,
        step=10.0 ** -len(number.partition(".")[2]) * scale,
        unit=_unit(match),
        sign=0 if not sign else 1 if sign in "+▲" else -1,
        hedge=Hedge[str(hedge.lastgroup)] if hedge else Hedge.NONE,
        currency=_currency(f"{match['currency']} {match['money']}"),
    )


def _unit(match: re.Match[str]) -> Unit:
    if match["percent"] or match["tenths"]:
        return Unit.PERCENT
    if match["scale"]:
        return Unit.AMOUNT
    if match["currency"] or match["money"] or match["cents"]:
        return Unit.PRICE
    return Unit.RATIO if match["ratio"] else Unit.BARE


def _currency(marks: str) -> str:
    """Return the currency that the marks name. A bare $ or 元 is written for either."""
    if re.search("nt|twd|台幣|taiwan", marks):
        return "TWD"
    return "USD" if re.search("us|美", marks) else ""
