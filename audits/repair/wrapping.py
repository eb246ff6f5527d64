"""What models put around an answer: reasoning, fences, markdown and a word of introduction."""

import re

_THOUGHT = r"(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad|思考)"
_OPENS = re.compile(rf"[<\[◁]{_THOUGHT}[>\]▷]", re.I)
_CLOSES = re.compile(rf"[<\[◁]/{_THOUGHT}[>\]▷]", re.I)
_FENCE = re.compile(r"(?:```|~~~)(?:[a-z]{1,12}(?=[ \t]*\n)|text|markdown|html|json)?", re.I)
_LINE_MARK = re.compile(r"^[ \t]{0,8}(?:#{1,6} |> |[*•] |- (?![\d$])|[-*_=]{3,}$)", re.M)
_STRONG = re.compile(r"\*\*([^*\n]{1,300})\*\*|(?<!\w)__([^_\n]{1,300})__(?!\w)")
_EMPHASIS = re.compile(
    r"(?<![\d*])\*([^*\s][^*\n]{0,200})(?<! )\*|`([^`\n]{1,200})`|(?<!\w)_([^_\n]{1,200})_(?!\w)"
)
_LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\(([^()\s]{1,500})\)")
# Neither form can hold a figure, so none is lost with it.
_PREAMBLE = re.compile(
    r"^(?:(?:ok(?:ay)?|sure|certainly|of course|alright)[,.!] ?)?"
    r"(?:here(?:['’]s| is| are)|below is) [a-z'’ ]{0,30}"
    r"(?:reason|draft|answer|response|text|version|analysis)[a-z ]{0,30}:"
    r"|^(?:(?:好的|當然|沒問題)[，,！!。])?(?:以下|下面)(?:是|為)[^\d\n：:，。]{0,24}[：:]"
    r"|^(?:reason|risk|thesis|answer|final answer|理由|回答|答案) ?[:：]",
    re.I,
)


def strip_reasoning(text: str) -> str:
    """Drop thoughts, also where the reply lost their opening tag or ended before the closing."""
    *before_a_close, rest = _CLOSES.split(text)
    kept = [parts[0] for piece in before_a_close if len(parts := _OPENS.split(piece)) > 1]
    return "".join([*kept, _OPENS.split(rest)[0]])


def strip_fences(text: str) -> str:
    return _FENCE.sub("", text)


def strip_markdown(text: str) -> str:
    """Keep the words. A link keeps its address in the open, where the checks will see it."""
    text = _LINK.sub(r"\1 (\2)", _LINE_MARK.sub("", text))
    text = _STRONG.sub(r"<b>\1\2</b>", text)
    return _EMPHASIS.sub(r"\1\2\3", text).replace("**", "")


def strip_preamble(text: str) -> str:
    return _PREAMBLE.sub("", text)
