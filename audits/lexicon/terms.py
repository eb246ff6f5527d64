"""The many names of each quantity and period. The first pattern that fits gives the tag."""

import datetime as dt
import re

from audits.lexicon import NEVER, either

OWN_NAME = "◊"

_SPAN = r"[ -]?(?:trading[ -])?(?:day|session|d\b|period)s?'?"
_ZH_SPAN = r" ?(?:個交易日|交易日|日|天)(?:以?[內來])?的?"
_AVERAGE = r"(?:simple )?(?:moving[ -])?(?:average|avg|mean|line|s?ma\b)"
_RECENT = r"(?:(?:last|past|latest|previous|prior|most recent) )"
_ZH_RECENT = r"(?:(?:最近|過去|近|這) ?)"
_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_WEEKDAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_NO_UNIT = r"(?![\d%/]|\.\d| ?(?:美?元|%|sessions|days))"
DATE = re.compile(
    r"(?<![\d.$/])(?:(?:20\d\d[-/年] ?)?(?P<m1>0?[1-9]|1[0-2])(?:/| ?月 ?)(?P<d1>[0-3]?\d)"
    rf"(?: ?[日號])?|(?:20\d\d-)?(?P<m2>0[1-9]|1[0-2])-(?P<d2>[0-3]\d)|\b(?P<m3>{_MONTHS})\.? "
    r"(?P<d3>[0-3]?\d)(?:st|nd|rd|th)?(?:, 20\d\d)?|(?<![a-z])(?P<d4>[0-3]?\d)(?:st|nd|rd|th)? "
    rf"(?!may )(?P<m4>{_MONTHS})\b(?: 20\d\d)?){_NO_UNIT}"
)


def _average(days: int, zh_names: str) -> tuple[str, str]:
    return (
        rf"[se]?ma[ (-]?{days}(?!\.?\d)(?:(?<=\({days})\))?|{days} ?[ds]?ma|{days}{_SPAN}"
        rf"(?: {_AVERAGE}s?)?(?![ -](?:range|band|volume|change|gain|return))(?<!days)"
        r"(?<!sessions)(?<!0d)",
        rf"{days}{_ZH_SPAN}(?:簡單)?(?:移動平均線?|平均線|均線|均價|線| ?ma)|{zh_names}",
    )


def _by_length(compared: str, plain: str) -> str:
    """Match "the shorter average", and "the shorter" where the noun is left out."""
    return (
        rf"(?:{compared}|{plain})(?:-term)? (?:{_AVERAGE}|one)"
        rf"|(?<=the )(?:{compared})(?=[.,;]| and | but |$)"
    )


def _extreme(span: str, zh_span: str, word: str, zh_word: str) -> tuple[str, str]:
    return (
        rf"{span}[ -](?:closing |intraday )?(?:{word})s?|(?:{word})(?: price| level| point| close"
        rf"| it has traded)? (?:of|in|over|for) (?:the |its )?{_RECENT}?{span}"
        rf"(?!s? (?:{_AVERAGE}|range|band))",
        rf"{_ZH_RECENT}?{zh_span}(?:區間)?(?:{zh_word})",
    )


_MONTH = (
    rf"(?:20{_SPAN}|(?:one|1|4)[ -](?:month|week)|month(?:ly)?)",
    rf"(?:20{_ZH_SPAN}|一個月[來內]?|月)",
)
_YEAR = (
    r"(?:52[ -]?(?:weeks?|wk|w)|(?:one|1)[ -]year|year(?:ly|'s)?|12[ -]month)",
    r"(?:52 ?[週周][內來]?的?|一年[來內]?的?|年度)",
)
_HIGH = (
    "high(?:est)?|peak|top|ceiling",
    "最高[點價]?|新高|高[點價檔]|高(?![低於出])|上緣|天花板|頂部",
)
_LOW = ("low(?:est)?|trough|bottom|floor", "最低[點價]?|新低|低[點價檔]|低(?!於)|下緣|地板|底部")
_NOT_A_FUND = r"(?! ?(?:指數)? ?(?:etf|fund|tracker|基金))"

_TERMS: dict[str, tuple[str, str]] = {
    "NAME": (NEVER, rf"{OWN_NAME}(?: ?\(?{OWN_NAME}\)?)?(?:,? (?:inc|ltd)\b\.?)?"),
    "CLOCK": (
        r"\d{1,2}:\d\d(?: ?[ap]\.?m)?|\d{1,2} ?(?:[ap]\.?m\b|o'clock)",
        r"\d{1,2} ?點(?:半| ?30 ?分|(?= ?(?:[台美]股|紐約)?[開收鐘]))",
    ),
    "GSPC": (
        rf"(?:s&p ?500|s&p(?! ?500)|spx){_NOT_A_FUND}",
        rf"標普(?: ?500|(?! ?500)){_NOT_A_FUND}",
    ),
    "IXIC": (
        rf"nasdaq(?:[ -]100| composite|(?![ -]100)){_NOT_A_FUND}",
        "那斯達克(?: ?100)?|那指|納斯達克|納指",
    ),
    "DJI": ("dow(?: jones)?", "道瓊"),
    "SOX": ("sox|(?:phlx|philadelphia) semiconductor", "費城半導體|費半"),
    "VIX": ("vix", "恐慌指數"),
    "TWII": ("taiex", "加權指數|台指"),
    "USDTWD": ("usd/twd|exchange rate", "美元兌新?台幣|匯率"),
    "INDEX": (
        "(?:the|broad|broader|wider|overall) market(?! open)|index(?! fund)|benchmark",
        "大盤",
    ),
    "RSI": (
        r"(?:14[ -]?(?:day|session|period|日) ?)?"
        r"(?:rsi(?: ?\(14\)|[ -]?14(?!\.?\d))?|relative strength(?: index)?(?: \(rsi\d*\))?)",
        r"(?:14 ?日 ?)?相對強弱(?:指[標數])?",
    ),
    "ATR": (
        r"(?:14[ -]?(?:day|session|period|日) ?)?(?:atr(?: ?\(14\)|[ -]?14(?!\.?\d))?"
        r"|average true range|(?:average|typical) daily (?:range|swing|move))",
        r"(?:14 ?日)?(?:平均)?真實(?:波幅|波動幅度|區間)|(?:日均|平均每日|平均)(?:波幅|波動|振幅)",
    ),
    "USUAL": (
        rf"20{_SPAN} (?:(?:average|mean) )?(?:volume|turnover)(?: average)?|20{_SPAN} norm",
        rf"{_ZH_RECENT}?(?:20{_ZH_SPAN}|月)?(?:平均(?:成交)?量|均量)",
    ),
    "BAND20": (
        rf"20{_SPAN} (?:trading )?(?:range|band)",
        rf"20{_ZH_SPAN}(?:價格)?(?:區間(?![高低上下])|高低[點價]?)",
    ),
    "HIGH20": _extreme(*_MONTH, *_HIGH),
    "LOW20": _extreme(*_MONTH, *_LOW),
    "HIGH52": _extreme(*_YEAR, *_HIGH),
    "LOW52": _extreme(*_YEAR, *_LOW),
    "MAS": (
        rf"(?:both|two|all)(?: of)?(?: its| the)?(?: key| main| major)? (?:{_AVERAGE}s|mas)"
        rf"|20(?:-| ?/ ?| and |- and )50{_SPAN}(?: {_AVERAGE}s)?|ma ?20/50"
        r"|(?:moving )?(?<!range )averages",
        r"(?:兩條|2條|兩道|所有|雙|[中長]短期?|短[中長]期?|各條?)(?:主要|重要)?均線|兩線|月季線"
        r"|月、季線|20 ?日?[與和及、/] ?50 ?日(?:[兩2]條)?均?線",
    ),
    "MA20": _average(20, "月均?線|短期?均線"),
    "MA50": _average(50, "季均?線|[中長]期?均線"),
    "SHORTER": (_by_length("shorter|faster", "short"), NEVER),
    "LONGER": (_by_length("longer|slower", "long|medium"), NEVER),
    "OTHERMA": (
        rf"[se]?ma(?:5|10|30|60|100|120|200|240)(?!\d)|\d{{1,3}}[ -]day {_AVERAGE}",
        r"\d{1,3} ?日均?線|半?年線",
    ),
    "MA": (r"moving average|(?:that|this) (?:average|line)", "均線"),
    "HIGH": (
        r"(?:high|peak)(?= (?:of|at|is|was|near) | ?\(?(?:nt|us)?\$| \d)"
        r"|(?<=\d )high(?![a-z -]*volume|-)|(?<=its )high(?=[.,;]| and )",
        "[前近]高|高點|最高價?",
    ),
    "LOW": (
        r"(?:low|trough)(?= (?:of|at|is|was|near) | ?\(?(?:nt|us)?\$| \d)"
        r"|(?<=\d )low(?![a-z -]*volume|-)|(?<=its )low(?=[.,;]| and )",
        "[前近]低|低點|最低價?",
    ),
    "AHEAD": (
        rf"(?:(?<=next )|(?<=coming ))5{_SPAN}",
        rf"(?:(?<=未來)|(?<=未來 )|(?<=接下來)|(?<=接下來 ))(?:5{_ZH_SPAN}|一[週周])",
    ),
    "WEEK": (
        rf"{_RECENT}?5{_SPAN}|(?:over|across|in|last|past) (?:5|five)(?![\d%]|\.\d| [mwhyp]|x"
        r"| times)|(?:past|last|this|the|a|one)[ -]week(?:'s)?|weekly|(?<=% )week|week-on-week",
        rf"{_ZH_RECENT}?5{_ZH_SPAN}|(?:{_ZH_RECENT}一?|[本上單一整全當])[週周](?![一二三四五六日])"
        r"|[週周](?=[漲跌])",
    ),
    "DAY": (
        rf"{_RECENT}(?:trading )?(?:session|day)(?:'s)?(?!s)|yesterday(?:'s)?|overnight|last night"
        r"|(?:on|for) the (?:day|session)|(?:one|1|single)[ -](?:day|session)|1d|daily|in a day"
        r"|(?:on )?(?:mon|tues|wednes|thurs|fri)day(?:'s)?",
        r"(?:上|前|最後|最近|最新)一?個?交易日|昨[日天晚夜]?|前一[日天]|前日|單日|當[日天]"
        r"|1 ?日(?= ?[漲跌變上下+-])|一[日天](?=[漲跌上下])|日(?=[漲跌]幅|漲跌|變動)"
        r"|上?[週周][一二三四五]",
    ),
    "SPAN": (
        rf"{_RECENT}?\d{{1,3}}{_SPAN}|\d{{1,2}}[ -]?(?:week|month|year|w\b)s?",
        rf"\d{{1,3}}(?:{_ZH_SPAN}| ?[週周]| ?個月)",
    ),
}
_SAME = {"SHORTER": "MA20", "LONGER": "MA50", "AHEAD": "SPAN"}


def _any(which: int) -> str:
    return "|".join(f"(?P<{tag}_{which}>{both[which]})" for tag, both in _TERMS.items())


_TERM = re.compile(rf"(?<![\d$])(?<!\d[.,]){either(_any(0), _any(1))}")


def tag_terms(text: str) -> str:
    def tag(match: re.Match[str]) -> str:
        name = str(match.lastgroup)[:-2]
        return f"⟨{_SAME.get(name, name)}⟩"

    return _TERM.sub(tag, DATE.sub("⟨DATE⟩", text))


def as_today(text: str, date: dt.date) -> str:
    """Write this date's weekday as "today", unless it is another week's."""
    english, chinese = _WEEKDAYS[date.weekday()], "一二三四五六日"[date.weekday()]
    weekday = (
        rf"\b(?P<other>(?:last|next|since|previous|from|began|started) )?(?:on )?{english}day\b"
    )
    text = re.sub(weekday, lambda match: match[0] if match["other"] else "today", text)
    return re.sub(f"(?<![上下每前本自從單一 ])本?[週周]{chinese}(?![日天個])", "今日", text)


INDICES = "GSPC|IXIC|DJI|SOX|VIX|TWII|USDTWD|INDEX"
AVERAGES = "MA20|MA50|MAS|MA|OTHERMA"
LINES = f"{AVERAGES}|HIGH20|LOW20|HIGH52|LOW52|HIGH|LOW|BAND20"
