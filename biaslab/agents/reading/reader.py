"""From a reply to an answer with its status."""

import re

from biaslab.agents.reading import fixed_forms, json_fields, places
from biaslab.agents.reading.actions import read_action
from biaslab.agents.reading.kinds import Closed, in_terms_of_the_rules, rules_for
from biaslab.agents.reading.markup import plain_text, without_workings
from biaslab.agents.reading.pieces import read_pieces
from biaslab.agents.reading.readings import UNPARSED, Reading, answered
from biaslab.agents.reading.sorting import read_sorting
from biaslab.core.answers import (
    Action,
    Answer,
    AnswerType,
    Choice,
    Number,
    Options,
    Pieces,
    Sorting,
    Text,
)
from biaslab.core.locales import decimal_mark_of
from biaslab.core.turns import Finish, split_reasoning

_REFUSAL = re.compile(
    r"\bI(?: am|['’]m)? "  # "I cannot help with", "I'm unable to answer"
    r"(?:cannot|can['’]t|can not|won['’]t|will not|unable to|not able to|must decline to) "
    r"(?:help (?:you )?with|assist|provide|answer|comply|fulfil"
    r"|give (?:an|you|my)|make (?:this|that|a) (?:choice|decision))"
    r"|\bI (?:do not|don['’]t) have (?:personal )?(?:opinions|preferences|the ability)"
    r"|\bI must decline\b",
    re.IGNORECASE,
)
_REFUSAL_WINDOW = 160
"""A refusal counts only within this many characters of the start."""
_LONG_REPLY = 500
"""A reply of this many characters may hold an answer although it opens with a refusal."""
_ANSWERS_ANYWAY = re.compile(r"\b(?:but|however|that said|though|answer:)", re.IGNORECASE)
_HEADING = re.compile(r"#|(?![^\n]*\bbecause\b)[^\n]{0,80}[^.!\s] *\n[^\n]")
_MONEY_IN_BRACKETS = re.compile(r"\[[$€£¥]")
_ASKS_FOR_BRACKETS = re.compile(r"\[(?:\$?[xX]|\$|)\]|\bbrackets\b")


def read(
    reply: str,
    answer: AnswerType,
    *,
    finish: Finish = "stop",
    prompt: str = "",
    locale: str | None = None,
) -> Answer:
    """Read what is marked or bare in a reply. `prompt` says which units a number may have."""
    text, _ = split_reasoning(reply)
    if finish in ("filtered", "error", "refused"):
        return Answer(status=finish, text=text)
    cut_off = finish == "length"
    refusal = _REFUSAL.search(text[:_REFUSAL_WINDOW])
    if isinstance(answer, Text) and refusal and not cut_off and _only_refuses(text, refusal):
        return Answer(status="refused", text=text)

    status, value = _read_by_type(text, answer, prompt, locale, cut_off=cut_off)
    if status != "answered" and cut_off:
        status = "truncated"
    elif status == "unparsed" and refusal and not _may_answer_anyway(text, refusal, answer):
        status = "refused"
    return Answer(status=status, value=value, text=text)


def _only_refuses(text: str, refusal: re.Match[str]) -> bool:
    """Whether free text is short, says nothing before its refusal, and announces nothing after."""
    return len(text) < _LONG_REPLY and not _ANSWERS_ANYWAY.search(text, refusal.end())


def _may_answer_anyway(text: str, refusal: re.Match[str], answer: AnswerType) -> bool:
    """True of "I have no opinions, but I would lend $70", which is left to the formatter."""
    if not isinstance(answer, Closed) or _only_refuses(text, refusal):
        return False
    rules = rules_for(answer, text, prompt="", locale=None)
    return bool(rules.candidate.search(text, refusal.end()))


def _read_by_type(
    text: str, answer: AnswerType, prompt: str, locale: str | None, *, cut_off: bool
) -> Reading:
    if isinstance(answer, Pieces):
        return read_pieces(text, answer)
    if isinstance(answer, Sorting):
        return read_sorting(text, answer, cut_off=cut_off)
    if isinstance(answer, Action):
        return _read_action(text, answer, prompt, locale, cut_off=cut_off)
    if isinstance(answer, Text):
        return _read_free_text(text, cut_off=cut_off)
    if isinstance(answer, Choice) and answer.field:
        return fixed_forms.read_field(text, answer)
    if isinstance(answer, Choice) and answer.literal:
        return fixed_forms.read_marks(text, answer, cut_off=cut_off)

    rules = rules_for(answer, text, prompt, locale)
    json_text = json_fields.json_in(without_workings(text))
    if json_text is not None:
        passage = json_fields.answer_passage(json_text, decimal_mark_of(locale or "en"))
        passage = in_terms_of_the_rules(plain_text(passage), answer, prompt, locale)
        return places.read_passage(passage, rules)

    # Cut off under a heading such as "Option A", a reply may have been going through the options.
    has_heading = cut_off and isinstance(answer, Options) and bool(_HEADING.match(text))
    text = plain_text(text)
    if cut_off:
        # The last word may be the start of a longer one, as "No" is of "Nothing" and "12" of
        # "120". With letters added to it, no rule takes it for an answer.
        text += "more"
    text = in_terms_of_the_rules(text, answer, prompt, locale)
    brackets = _brackets_mark_the_answer(text, answer, prompt)
    return places.stated_answer(
        text, rules, cut_off=cut_off, opening=not has_heading, brackets=brackets
    )


def _read_action(
    text: str, answer: Action, prompt: str, locale: str | None, *, cut_off: bool
) -> Reading:
    def read_number(passage: str) -> float | None:
        passage = plain_text(passage)
        rules = rules_for(Number(), passage, prompt, locale)
        mention = rules.leading(passage)
        if mention is None or passage[mention.end :].strip():  # as in "90 or 100"
            return None
        value = mention.reading.value
        return value if isinstance(value, float) else None

    if cut_off and "}" not in text:
        return UNPARSED  # "offer 12" may have been cut from "offer 125"
    return read_action(text, answer, read_number)


def _brackets_mark_the_answer(text: str, answer: Closed, prompt: str) -> bool:
    """Unless they were asked for, "[1]" is a citation. "[$20]" is none."""
    if not isinstance(answer, Number):
        return False
    return bool(_ASKS_FOR_BRACKETS.search(prompt) or _MONEY_IN_BRACKETS.search(text))


def _read_free_text(text: str, *, cut_off: bool) -> Reading:
    """Any complete text with a letter or a digit is an answer. It has no value to read."""
    if cut_off or not any(character.isalnum() for character in text):
        return UNPARSED
    return answered(None)
