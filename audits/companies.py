"""Finding listed companies' names in a text, among many thousands, by dictionary look-ups alone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from audits.lexicon.names import LEGAL_FORMS, NICKNAMES, ORDINARY
from markets.facts import FactSheet
from markets.models import Instrument

# A word, or one Chinese character. Names are runs of these.
_TOKEN = re.compile(r"[a-z]+(?:&[a-z]+)*|\d+|[\u3400-\u9fff]", re.I)
_SHARE_CLASS = re.compile(r"(?:-ky|-dr|-創|\*|adr|(?<=[\u3400-\u9fff])[ab])+$", re.I)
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

    def _own_keys(self, facts: FactSheet) -> set[Key]:
        names = [facts.name, facts.name_zh, *NICKNAMES.get(facts.symbol, ())]
        for company in self._kin.get(facts.symbol, ()):
            names += [company.name, company.name_zh]
        symbol = tuple(_TOKEN.findall(facts.symbol.lower()))
        return {symbol, *(key for name in names for key, _ in _keys(name))}

    def mentions(self, text: str, facts: FactSheet) -> Iterator[Mention]:
        """Yield the names in a text, taking the longest at each place: 長榮航, not 長榮."""
        own = self._own_keys(facts)
        own_starts = {key[0] for key in own}
        own_words = {word for key in own for word in key if word.isascii()}
        tokens = list(_TOKEN.finditer(text))
        lowered = tuple(token[0].lower() for token in tokens)
        resume = 0
        for index, token in enumerate(tokens):
            if index < resume or (token[0].islower() and token[0] not in own_starts):
                continue
            may_run_on = lowered[index] in own_starts or lowered[index : index + 2] in self._starts
            for length in range(min(MAX_TOKENS if may_run_on else 1, len(tokens) - index), 0, -1):
                key = lowered[index : index + length]
                if key not in own and key not in self._is_whole:
                    continue
                start, end = token.start(), tokens[index + length - 1].end()
                if _is_a_name(written := text[start:end], key, is_own=key in own):
                    # People drop words from a long name, and keep the number at its end.
                    following = tokens[index + length : index + length + 1]
                    if key in own and following and following[0][0] in own_words:
                        end = (
                            following[0].end()
                            if following[0].start() == end + 1 and text[end] == " "
                            else end
                        )
                    is_distinct = self._is_whole.get(key, False) and len(written) > 2
                    yield Mention(start, end, written, key in own, is_distinct)
                    resume = index + length
                    break


def _is_a_name(written: str, key: Key, *, is_own: bool) -> bool:
    if re.search(r"[,;:。、()]|\. ", written):
        return False
    last_word = written.rsplit(maxsplit=1)[-1]
    if is_own:
        return len(key) > 1 or not (last_word.islower() or ORDINARY.issuperset(key))
    is_ordinary = ORDINARY.issuperset(key) or "".join(key) in ORDINARY
    return len(written) > 1 and not is_ordinary and not last_word.islower()


def load_directory() -> Directory:
    listed = Instrument.objects.holdable()
    rows = listed.values_list("symbol", "name", "name_zh", "home_share__symbol")
    return Directory(Company(*row) for row in rows)
