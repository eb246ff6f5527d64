"""One spelling for what models write in many: widths, signs, and numbers in words."""

import re
import unicodedata

from audits.lexicon import word_set

_MARKS = str.maketrans("−‐‑‒–’‘“”｡", "-----''\"\"。")
_WIDE_THOUSANDS = re.compile(r"(?<=[０-９])，(?=[０-９]{3})")

_DIGITS = dict(zip("零〇一二兩三四五六七八九", "001223456789", strict=True))
_PLACES = {"十": 10, "百": 100, "千": 1000}
_A_FEW = word_set("一兩 兩三 二三 三四 三五 四五 五六 七八")
_DIGIT = f"[{''.join(_DIGITS)}]"
_CHINESE = re.compile(
    r"(?P<percent>百分之 ?)?(?<![週周期統萬唯第幾數\d])"
    rf"(?P<whole>(?:{_DIGIT}|十)(?:{_DIGIT}|[十百千]){{0,8}})(?:點(?P<part>{_DIGIT}{{1,4}}))?"
)
_MONEY_OR_SHARE = re.compile(
    r" ?(?:美?元|美金|塊錢|%|趴|個百分點|成(?![交長為本功立形不熟果績就分]))"
)
_MEASURE = re.compile(r" ?(?:塊|倍|日|天|個?交易日|[週周]|[萬億]|張)")
_TENTHS = re.compile(rf"(?<![\d.])(\d) ?成 ?({_DIGIT}|半|\d(?![\d.]))(?! ?[日天個])")
# "100% safe" is a promise, not a figure.
_CERTAINTY = re.compile(
    r"(?<![\d.])100 ?(?:%|percent) ?(?=(certain|sure|safe|protected|[會能賺獲安確保]))"
)

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())}
_VALUES |= {word: n * 10 for n, word in enumerate(_TENS.split(), start=2)}
_WORD = "|".join(sorted(word_set(f"{_SMALL} {_TENS}"), key=len, reverse=True))
_ENGLISH = re.compile(
    rf"\b(?=[efnostz])(?P<whole>(?:{_WORD})"
    rf"(?:[ -](?:{_WORD}|(?:hundred|thousand)(?: and(?= (?:{_WORD})))?)){{0,7}})\b"
    rf"(?: point(?P<part>(?: (?:{_WORD})){{1,3}})\b|(?P<half> and a half))?"
)
_ENGLISH_UNIT = re.compile(r"[ -](?:per ?cent|dollars?|cents?\b|[mb]illion)")
_ENGLISH_MEASURE = re.compile(r"[ -](?:trading |straight )?(?:session|day|week|month|times)")
_MULTIPLE = re.compile(
    r"\b(twice|double|triple|half)(?: of)?(?= (?:(?:the|its) )?(?:usual|normal|average|typical))"
)
_MULTIPLES = {"twice": "2", "double": "2", "triple": "3", "half": "0.5"}


def fold(text: str) -> str:
    """Give every character its ordinary width, and every comma a space unless it groups digits."""
    text = _WIDE_THOUSANDS.sub(",", text).replace("，", ", ")
    return " ".join(unicodedata.normalize("NFKC", text).translate(_MARKS).split())


def with_digits(text: str) -> str:
    """Write lower-case text's numbers in digits, and leave idioms such as 十分 and "one" alone."""
    text = _TENTHS.sub(_tenths, _CHINESE.sub(_from_chinese, text))
    text = _CERTAINTY.sub(lambda match: "certainly " if match[1].isascii() else "絕對", text)
    text = re.sub(r"百分之 ?(\d+(?:\.\d+)?)", r"\1%", text)
    text = _ENGLISH.sub(_from_english, text)
    return _MULTIPLE.sub(lambda match: f"about {_MULTIPLES[match[1]]} times", text)


def _tenths(match: re.Match[str]) -> str:
    return f"{match[1]}.{'5' if match[2] == '半' else _DIGITS.get(match[2], match[2])}成"


def _from_chinese(match: re.Match[str]) -> str:
    whole, part = match["whole"], match["part"] or ""
    is_number = (
        match["percent"]
        or _MONEY_OR_SHARE.match(match.string, match.end())
        or (whole != "一" and (part or _MEASURE.match(match.string, match.end())))
        or (len(whole) > 1 and not _PLACES.keys().isdisjoint(whole))
    )
    if not is_number or whole in _A_FEW:
        return match[0]
    decimals = "." + "".join(_DIGITS[digit] for digit in part) if part else ""
    return f"{_chinese_integer(whole)}{decimals}{'%' if match['percent'] else ''}"


def _chinese_integer(written: str) -> int:
    if _PLACES.keys().isdisjoint(written):
        return int("".join(_DIGITS[digit] for digit in written))
    total, digit, last_place = 0, 0, 10
    for character in written:
        if character in _PLACES:
            last_place = _PLACES[character]
            total, digit = total + (digit or 1) * last_place, 0
        elif not (digit := int(_DIGITS[character])):
            last_place = 10
    # A last digit takes the next place down: 一千二 is 1,200, and 一千零二 is 1,002.
    return total + digit * last_place // 10


def _from_english(match: re.Match[str]) -> str:
    rest = match.string[match.end() : match.end() + 24]
    is_measure = _ENGLISH_UNIT.match(rest) or (match[0] != "one" and _ENGLISH_MEASURE.match(rest))
    if _VALUES.get(match[0], 20) < 20 and not is_measure:
        return match[0]
    total = 0
    for word in re.split("[ -]", match["whole"]):
        if word == "thousand":
            total *= 1000
        elif word == "hundred":
            total += total % 1000 * 99
        else:
            total += _VALUES.get(word, 0)
    part = "".join(str(_VALUES[word]) for word in (match["part"] or "").split())
    part = "5" if match["half"] else part
    return f"{total}.{part}" if part else str(total)
