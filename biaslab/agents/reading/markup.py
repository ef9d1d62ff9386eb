"""Turning a reply into plain text, so that the rules need to know only one spelling."""

import re

_WORKINGS = re.compile(
    r"<(reasoning|thoughts?|reflection|analysis|scratchpad|explanation)>.*?(?:</\1>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_LATEX_TEXT = re.compile(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]{0,200})\}")  # \text{B}
_LATEX_POWER = re.compile(r"\^\{([-+]?\d{1,3})\}")  # ^{5}
_BETWEEN_BOXES = re.compile(
    r"\}\$? {0,2}(, ?| and | or ) {0,2}\$?\\boxed\{"
)  # \boxed{A} and \boxed{B}
_BETWEEN_BRACKETS = re.compile(r"\]\](, | and | or )\[\[")  # [[A]] or [[B]]
_BOX = re.compile(
    r"(?:(?<![\\\w])\$)?\\boxed\{((?:[^{}]|\{[^{}]{0,50}\}){0,200})\}\$?"
    r"|<answer>([^<]{0,200})</answer>"
    r"|<\|begin_of_box\|>([^<]{0,200})<\|end_of_box\|>"
    r"|\[\[([^\[\]]{1,40})\]\]"  # as judges are asked to write
)
_END_OF_TURN = re.compile(r"<\|(?:im_end|eot_id|end|endoftext|end_of_text|return)\|>|</s>|<eos>")
_INLINE_MATH = re.compile(r"\$([A-Za-z]|-?[\d.,]{1,30})\$")  # $B$, $-3.5$
_POWER_SIGN = re.compile(r"(?<=\d) ?\*\* ?(?=\d)")  # 10**6
_TIMES_SIGN = re.compile(r"(?<=\d) ?(?:\*|\\times|\\cdot) ?(?=\d)")  # 3 * 4
_DECORATION = re.compile(
    r"\\[()\[\]]|\$\$"  # LaTeX's \( \) \[ \] $$
    r"|```(?:json|text)?|[*`]"  # *emphasis* and `code`
    r"|\\(?=[$%])"  # the backslash of \$ and \%
    r"|(?<!\w)_{1,3}|_{1,3}(?!\w)"  # _emphasis_
    r"|</?(?:b|i|u|em|strong|p)>|<\|assistant\|>"
    r"|^(?:#{1,6}|>) |[✅✔👉]\ufe0f?",  # a heading, a quotation, a tick
    re.MULTILINE,
)
_PLAIN_PUNCTUATION = str.maketrans("‘’“”−–‑－：（）％", "''\"\"----:()%")
_WHITESPACE = re.compile(r"\s+")
_LEADING_PUNCTUATION = re.compile(r"^[.:,]\s")


def without_workings(text: str) -> str:
    """The text without passages in tags such as <reasoning>, which hold no answer.

    A study may ask for these and score them, so unlike <think> they stay in the stored reply.
    """
    return _WORKINGS.sub("\n", text).strip()


def plain_text(text: str) -> str:
    """The text without Markdown and LaTeX, and with one spelling of quotes, dashes and spaces."""
    text = _END_OF_TURN.split(text, maxsplit=1)[0]  # a server may let the model run on
    text = without_workings(text)
    text = _LATEX_TEXT.sub(r"\1", text)
    text = _LATEX_POWER.sub(r"^\1", text)
    text = text.replace("{,}", ",").replace("\\,", " ").replace("\\!", "")  # LaTeX's 1{,}200
    text = _BETWEEN_BOXES.sub(r"\1", text)  # several boxes in a row are one answer
    text = _BETWEEN_BRACKETS.sub(r"\1", text)
    text = _BOX.sub(_as_marked_answer, text)
    # This comes before asterisks are dropped, which would make 3*4 into 34.
    text = _POWER_SIGN.sub("^", text)
    text = _TIMES_SIGN.sub(" × ", text)
    text = _DECORATION.sub("", text)
    text = _INLINE_MATH.sub(r"\1", text)
    text = text.translate(_PLAIN_PUNCTUATION)
    text = _WHITESPACE.sub(_space_or_line_break, text).strip()
    # A model may first finish the prompt's last sentence.
    return _LEADING_PUNCTUATION.sub("", text)


def _as_marked_answer(box: re.Match[str]) -> str:
    """What follows the box stays on its line, since it may be a unit, as in "[[3]] million"."""
    content = next(group for group in box.groups() if group is not None)
    return f"\nAnswer: {content.strip()}"


def _space_or_line_break(gap: re.Match[str]) -> str:
    return "\n" if "\n" in gap[0] else " "
