"""The plain phrasings, which bind a figure to a quantity beyond doubt."""

import re

from audits.lexicon.movement import EN_ABOVE, EN_BELOW

# How the words between a price's name and its figure end.
IS_ITS_VALUE = re.compile(
    r"(?:^|[(:=,]|\b(?:is|are|was|at|of|to|near|around|reads?|through|hit|reached|sits|stands|lies)"
    r"|[為在是約於到至報達的有設僅值置]|支撐"
    r"|壓力) ?(?:(?:about|roughly|just|only|now|still|currently) )*$"
)
# All that stands between a line and a distance from it.
CLOSE_BY = re.compile(r"(?: ?\(?#\)?)?(?:[^a-z#⟨]{0,8}|(?: (?!and )[a-z]+){0,4} ?[(:]? ?)")
_PERIOD = "⟨(?P<period>DAY|WEEK|SPAN)⟩"
_WORD = (
    r"(?!(?:and|with|after|despite|including|while|as|but|before|following|from|than) )[a-z⟨]\S*"
)
# A period that directly follows a figure belongs to that one.
PERIOD_BEFORE = re.compile(
    rf"(?<!# )(?<!# in )(?<!# over )(?<!# in the )(?<!# over the ){_PERIOD}"
    rf"(?:(?:[^a-z#⟨、]|⟨NAME⟩){{0,12}}|(?: {_WORD}){{1,6}} \(?)$"
)
PERIOD_AFTER = re.compile(rf"(?: {_WORD}){{0,3}}? {_PERIOD}")
PERIOD_OPENS = re.compile(rf"(?:[^#⟨]|⟨NAME⟩)*(?!⟨SPAN⟩){_PERIOD}(?:[^,#⟨]|⟨NAME⟩)*,")
# "Above its MA20 at #" has the line as an object, so the figure may be the subject's.
GOVERNS = re.compile(rf"\b(?:{EN_ABOVE}|{EN_BELOW}|between|of|from|near|off) (?:its |the )?$")
AT = re.compile(",? at ")
