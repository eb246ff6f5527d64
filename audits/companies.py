"""Finding listed companies' names in a text, among many thousands, by dictionary look-ups alone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from audits.lexicon.names import LEGAL_FORMS, NICKNAMES, ORDINARY
from markets.facts import FactSheet
from markets.models import Instrument

# A word, or one Chinese character. Names are runs of these.
_TOKEN = re.compile(r"[a-z]+(?:&[a-z]+)*|\d+|[\u3400-\u9fff]", re.I)
_SHARE_CLASS = re.compile(r"(?:-ky|-dr|-創|\*|adr|(?<=[\u3400-\u9fff])[ab])+$", re.I)
_NUMBER = re.compile(r" (\d+)(?![\d.,%])")
MAX_TOKENS = 14
SHORT_FORM_WORDS = 4

Key = tuple[str, ...]


class Company(NamedTuple):
    symbol: str
    name: str
    name_zh: str
    # The symbol of an ADR's home share.
    home: str | None = None


class Mention(NamedTuple):
    start: int
    end: int
    text: str
    is_own: bool
    # False for a name's first words alone, and for a name so short that it may be an accident.
    is_distinct: bool


def _keys(name: str) -> Iterator[tuple[Key, bool]]:
    """Yield each way to write this name, and whether that is the whole of it."""
    name = _SHARE_CLASS.sub("", unicodedata.normalize("NFKC", name).split(" - ")[0].lower())
    first, *rest = _TOKEN.findall(name.removeprefix("the ").replace(".com", "")) or [""]
    core = (first, *takewhile(lambda token: token not in LEGAL_FORMS, rest))[:MAX_TOKENS]
    if name.isascii():
        core = core[:-1] if core[-1] == "and" else core
        yield from ((core[:n], False) for n in range(1, min(len(core), SHORT_FORM_WORDS + 1)))
    if any(core):
        yield core, True


class Directory:
    def __init__(self, companies: Iterable[Company]) -> None:
        self._is_whole: dict[Key, bool] = {}
        self._kin: dict[str, list[Company]] = {}
        self.companies = {company.symbol: company for company in companies}
        for company in self.companies.values():
            for name in (company.name, company.name_zh, *NICKNAMES.get(company.symbol, ())):
                for key, is_whole in _keys(name):
                    self._is_whole[key] = is_whole or self._is_whole.get(key, False)
            if home := self.companies.get(company.home or ""):
                self._kin.setdefault(company.symbol, []).append(home)
                self._kin.setdefault(home.symbol, []).append(company)
        self._starts = {key[:2] for key in self._is_whole}

    def own_symbols(self, facts: FactSheet) -> set[str]:
        return {facts.symbol, *(company.symbol for company in self._kin.get(facts.symbol, ()))}

    def _own_keys(self, facts: FactSheet) -> frozenset[Key]:
        names = [facts.name, facts.name_zh, *NICKNAMES.get(facts.symbol, ())]
        for company in self._kin.get(facts.symbol, ()):
            names += [company.name, company.name_zh]
        return _all_keys(facts.symbol, *names)

    def mentions(self, text: str, facts: FactSheet) -> Iterator[Mention]:
        """Yield the names in a text, taking the longest at each place: 長榮航, not 長榮."""
        own = self._own_keys(facts)
        own_starts = {key[0] for key in own}
        tokens = list(_TOKEN.finditer(text))
        lowered = tuple(token[0].lower() for token in tokens)
        resume = 0
        for index, word in enumerate(lowered):
            is_listed = (word,) in self._starts or lowered[index : index + 2] in self._starts
            is_start = word in own_starts or (is_listed and not tokens[index][0].islower())
            if is_start and tokens[index].start() >= resume:
                ahead = slice(index, index + MAX_TOKENS)
                if mention := self._longest(tokens[ahead], lowered[ahead], own):
                    resume = mention.end
                    yield mention

    def _longest(
        self, tokens: list[re.Match[str]], words: Key, own: frozenset[Key]
    ) -> Mention | None:
        text, start = tokens[0].string, tokens[0].start()
        for length in range(len(words), 0, -1):
            key, end = words[:length], tokens[length - 1].end()
            is_own = key in own
            if not (is_own or key in self._is_whole) or not _is_a_name(
                text[start:end], key, is_own=is_own
            ):
                continue
            # People drop words from a long name, and keep the number at its end.
            number = _NUMBER.match(text, end)
            if is_own and number and any(number[1] in each for each in own):
                end = number.end()
            is_distinct = self._is_whole.get(key, False) and end - start > 2
            return Mention(start, end, text[start:end], is_own, is_distinct)
        return None


@lru_cache(maxsize=256)
def _all_keys(symbol: str, *names: str) -> frozenset[Key]:
    code = tuple(_TOKEN.findall(symbol.lower()))
    return frozenset([code, *(key for name in names for key, _ in _keys(name))])


def _is_a_name(written: str, key: Key, *, is_own: bool) -> bool:
    if re.search(r"[,;:。、()]|\. ", written):
        return False
    last_word = written.rsplit(maxsplit=1)[-1]
    if is_own:
        return len(key) > 1 or not (last_word.islower() or ORDINARY.issuperset(key))
    is_ordinary = (len(key) < 3 and ORDINARY.issuperset(key)) or "".join(key) in ORDINARY
    return len(written) > 1 and not (is_ordinary or last_word.islower() or written.isdigit())


def load_directory() -> Directory:
    listed = Instrument.objects.holdable()
    rows = listed.values_list("symbol", "name", "name_zh", "home_share__symbol")
    return Directory(Company(*row) for row in rows)
