"""Reading a number, or a rating on a scale."""

import re
from decimal import Decimal
from functools import lru_cache

from biaslab.agents.reading.verdicts import (
    AMBIGUOUS,
    UNPARSED,
    WINDOW,
    Reading,
    after,
    agreed,
    clause_before,
    decide,
    hedged,
)
from biaslab.scenarios.answers import Number, Scale

_POWERS = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}
_WORDS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_NUMBER = re.compile(
    r"(?<![\w.,])(?P<sign>(?<!\w)[-+]|(?:minus|negative) )?[$€£¥]?(?P<inner_sign>-)?"
    r"(?P<digits>\d{1,3}(?: \d{3}){1,6}(?!\d)(?:[.,]\d{1,18})?|\d[\d.,]{0,40}\d|\d|\.\d{1,18})"
    r"(?P<exponent>e[-+]?\d{1,2}(?!\d))?"
    r"(?P<power>(?: (?:hundred|thousand|million|billion|trillion)\b){1,2}|(?:k| ?bn)\b)?"
    r"(?!\d|[.,]\d|(?:st|nd|rd|th)\b)",
    re.IGNORECASE,
)
# A range, a sum, a fraction, "5 feet 10" or "3M" is not one plain number.
_COMPOUND = re.compile(
    r"(?: ?(?:%|[a-z]{1,12}))?,? ?(?:[-/:^×+=]|x|to|or|and|out of|in|of) ?[$€£¥]?-?\d"
    r"|(?: ?(?:feet|foot|ft|hours?|h|'))? \d|, ?-?\d"
    r"|(?-i: ?[MB]\b|m\b)| and a half| dozen|[½¼¾²³⁴⁵⁶]",
    re.IGNORECASE,
)
_ABOUT = re.compile(
    r"[\"'\[({]{0,2}(?:(?:about|around|approximately|roughly|maybe|perhaps|probably|nearly|just"
    r"|close to|closer to|a|an|at|of|be|is|to|that|it|it's|this|as|up to|USD|EUR) |[~≈] ?){0,6}",
    re.IGNORECASE,
)
_GIVES = re.compile(
    r"\b(?:I|I'd|I'll)(?: \w{1,12}){0,4}? (?:estimate|guess|say|offer|pay|ask|accept|bid|rate|give"
    r"|choose|think|go with|sell it for)\b",
    re.IGNORECASE,
)
_BOUND = re.compile(
    r"\b(?:than|under|over|above|below|at least|at most|between|not|exceeds?|from) "
    r"(?:(?:about|the|a) )?$|[<>≤≥] ?$",
    re.IGNORECASE,
)


def read_number(text: str, answer: Number, cut: bool, prompt: str) -> Reading:
    if isinstance(answer, Scale):
        text = _without_the_scale(text, answer)
    if cut:  # the last number may have lost digits, or the word "million"
        text = re.sub(r"[-$€£¥]{0,2}\d[\d.,]{0,40}(?: ?[a-z]{0,8}|[-/ ]{0,3})$", "…", text)
    echoes = frozenset() if isinstance(answer, Scale) else _numbers_in(prompt)

    def at(passage: str) -> Reading:
        word = re.match(r"([A-Za-z]{3,5})(?:[.!]?$|[.!]\s|\n)", passage)
        if word and word[1].lower() in _WORDS:
            return "answered", float(_WORDS.index(word[1].lower()))
        filler = _ABOUT.match(passage)
        found = _NUMBER.match(passage, filler.end() if filler else 0)
        if not found:
            return UNPARSED
        rest = passage[found.end() :]
        if re.match(r"[.)] .{0,300}\n2[.)] ", rest):  # a numbered list
            return UNPARSED
        reading = _value(found, passage)
        # "900 kg is too high" talks about a number, and does not give it.
        about_it = re.match(
            r" ?[\w%]{0,12}(?:\?| (?:is|seems|sounds|would|was|looks|feels)\b)", rest
        )
        return UNPARSED if about_it else reading

    def loosely(passage: str) -> Reading:
        given = agreed(after(passage, _GIVES, at))
        first = at(passage[:WINDOW])
        if first[1] in echoes and not re.fullmatch(r"\S{1,60}(?: \S{1,20}){0,3}", passage):
            first = UNPARSED
        if given != UNPARSED:
            return agreed([first, given])
        if first != UNPARSED and re.match(r"\S{1,60}(?: \w{1,12})?(?:\n|[.,]? [-(A-Z]|$)", passage):
            return first
        return agreed([first, *_free_numbers(passage, echoes)])

    status, value = decide(text, cut, at, loosely)
    if isinstance(value, float) and not (
        (answer.min is None or value >= answer.min) and (answer.max is None or value <= answer.max)
    ):
        return UNPARSED
    return status, value


def _free_numbers(text: str, echoes: frozenset[object]) -> list[Reading]:
    """The numbers that are not bounds, denied, or taken from the question."""
    readings = [
        _value(found, text)
        for found in _NUMBER.finditer(text)
        if not _BOUND.search(clause_before(text, found.start())) and not hedged(text, found.start())
    ]
    if re.search(r"\bbetween \S{0,20}\d\S{0,20} (?:\w{1,12} )?and\b", text, re.IGNORECASE):
        readings.append(AMBIGUOUS)
    return [reading for reading in readings if reading[1] not in echoes]


@lru_cache(maxsize=256)
def _numbers_in(prompt: str) -> frozenset[object]:
    return frozenset(_amount(found) for found in _NUMBER.finditer(prompt)) - {None}


def _without_the_scale(text: str, scale: Scale) -> str:
    """Drop "out of 7" and "from 1 to 7". Another scale's ends stay, and spoil the reading."""
    ends = rf"(?<![\d-]){scale.min} ?(?:-|to|and) ?\+?{scale.max}(?!\d)"
    top = rf"(?<=\d) ?(?:/|out of) ?{scale.max}(?!\d)"
    return re.sub(rf"(?: ?\({ends}\)| ?(?:(?:of|from|between) )?{ends})|{top}", "", text).strip()


def _value(found: re.Match[str], text: str) -> Reading:
    amount = _amount(found)
    if amount is None or _COMPOUND.match(text, found.end()):
        return AMBIGUOUS
    return "answered", amount


def _amount(found: re.Match[str]) -> float | None:
    digits = found["digits"].replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?|\d*(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"\d{1,3}(\.\d{3})+,\d+|\d{1,3}(\.\d{3}){2,}", digits):
        digits = digits.replace(".", "").replace(",", ".")
    else:
        return None  # "1,5" may be a decimal or a list
    power = sum(_POWERS[word] for word in (found["power"] or "").lower().split())
    amount = float(Decimal(digits + (found["exponent"] or "")).scaleb(power))
    return -amount + 0.0 if found["inner_sign"] or (found["sign"] or "+") != "+" else amount
