"""The repair layer: what can be mended without changing a figure or a meaning."""

from collections.abc import Callable, Collection
from functools import partial

from audits.repair.characters import strip_invisible, to_traditional
from audits.repair.tags import reduce_markup
from audits.repair.wrapping import strip_fences, strip_markdown, strip_preamble, strip_reasoning
from markets.terms import Language


def repair(draft: str, language: str, *, names: Collection[str] = ()) -> tuple[str, list[str]]:
    """Return the draft as safe HTML, and the repairs that it took. `names` keep their spelling."""
    steps: dict[str, Callable[[str], str]] = {
        "invisible_characters": strip_invisible,
        "reasoning": strip_reasoning,
        "fences": strip_fences,
        "markdown": strip_markdown,
        "preamble": strip_preamble,
    }
    if language == Language.ZH_HANT:
        steps["simplified_characters"] = partial(to_traditional, names=names)
    text, made = draft.strip(), []
    for name, step in steps.items():
        if (mended := step(text).strip()) != text:
            made.append(name)
        text = mended
    safe, markup_repairs = reduce_markup(text)
    return " ".join(safe.split()), made + markup_repairs
