"""Reading a number, or a rating on a scale."""

import re
from decimal import Decimal
from functools import lru_cache

from biaslab.agents.reading.units import other_unit
from biaslab.agents.reading.verdicts import (
    AMBIGUOUS,
    MAX_CUES,
    UNPARSED,
    WINDOW,
    Reading,
    after,
    agreed,
    clause_before,
    decide,
    hedged,
)
from biaslab.core.answers import Number, Scale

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
    r"|'\d|% (?:less|more|off|higher|lower|of the)\b| ?(?:mil|mill|mio|mln|mn|bil|bln|grand|lakh)\b"
    r"| \([\d.]{1,9} ?%\)| k\b|(?-i: ?[MB]\b|m\b)| and a half| dozen|[½¼¾²³⁴⁵⁶]",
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
_DISCUSSED = re.compile(r" ?[\w%]{0,12}(?:\?| (?:is|seems|sounds|would|was|looks|feels)\b)")
_ENDS = re.compile(r"(?: ?[\w%€]{1,12}){0,2}[\"'})\]]{0,2}(?:[.!](?!\d)|\n|$)")
_EXPLAINED = re.compile(r" ?[\w%€]{0,12}(?::| [-(]|,? (?:because|since|as)\b)")
_CONVERSION = re.compile(r"(\d ?[A-Za-z]{1,12}) \((?:about |~)?[\d.,]{1,20} ?[A-Za-z]{1,12}\)")
_ASSERTED = re.compile(r"\b(?:is|be|weighs|about|around|approximately|roughly) $", re.IGNORECASE)
_DATE = re.compile(r"\b(?:in|since|until|as of) (?:19|20)\d\d$", re.IGNORECASE)


class OneNumber:
    def __init__(self, answer: Number, prompt: str) -> None:
        self._answer = answer
        self._prompt = prompt
        self._echoes = frozenset() if isinstance(answer, Scale) else _numbers_in(prompt)

    def read(self, text: str, cut: bool) -> Reading:
        answer = self._answer
        if isinstance(answer, Scale):
            text = _without_the_scale(text, answer)
        text = _CONVERSION.sub(r"\1", text)
        if cut:  # the last number may have lost digits, or the word "million"
            text = re.sub(r"[-$€£¥]{0,2}\d[\d.,]{0,40}(?: ?[a-z]{0,8}|[-/ ]{0,3})$", "…", text)
        status, value = decide(text, cut, self)
        if not isinstance(value, float):
            return status, value
        too_low = answer.min is not None and value < answer.min
        return (
            UNPARSED
            if too_low or (answer.max is not None and value > answer.max)
            else (status, value)
        )

    def at(self, passage: str) -> Reading:
        word = re.match(r"([A-Za-z]{3,5})(?:[.!]?$|[.!]\s|\n)", passage)
        if word and word[1].lower() in _WORDS:
            return "answered", float(_WORDS.index(word[1].lower()))
        filler = _ABOUT.match(passage)
        found = _NUMBER.match(passage, filler.end() if filler else 0)
        if not found:
            return UNPARSED
        reading, rest = self._value(found, passage), passage[found.end() :]
        if _DISCUSSED.match(rest) or re.match(r"[.)] .{0,300}\n2[.)] ", rest):  # or a numbered list
            return UNPARSED
        # A number from the question is an answer only if nothing more is said of it.
        return UNPARSED if reading[1] in self._echoes and not _ENDS.match(rest) else reading

    def lead(self, text: str) -> Reading:
        """An opening number must stand by itself: "3 factors matter" is no answer."""
        found = _NUMBER.search(text[:WINDOW])
        alone = not found or _ENDS.match(text, found.end()) or _EXPLAINED.match(text, found.end())
        return self.at(text[:WINDOW]) if alone else UNPARSED

    def picks(self, text: str) -> list[Reading]:
        return after(text, _GIVES, self.at)

    def otherwise(self, text: str) -> Reading:
        """The only number that is not a bound, denied, or under discussion."""
        if re.search(r"\bbetween \S{0,20}\d\S{0,20} (?:\w{1,12} )?and\b", text, re.IGNORECASE):
            return AMBIGUOUS
        numbers = list(_NUMBER.finditer(text))
        if len(numbers) > MAX_CUES:
            return AMBIGUOUS
        reading = agreed(
            self._value(found, text)
            for found in numbers
            if not _BOUND.search(clause_before(text, found.start()))
            and not hedged(text, found.start())
            and not _DISCUSSED.match(text, found.end())
            and not _DATE.search(text[max(0, found.start() - 8) : found.end()])
        )
        # "It weighs about 900 kg." takes the anchor over, and dropping that would hide the effect.
        asserted = len(numbers) == 1 and _ASSERTED.search(clause_before(text, numbers[0].start()))
        taken_over = asserted and _ENDS.match(text, numbers[0].end())
        return UNPARSED if reading[1] in self._echoes and not taken_over else reading

    def _value(self, found: re.Match[str], text: str) -> Reading:
        foreign = other_unit(text[found.end() : found.end() + 20], self._prompt)
        return AMBIGUOUS if foreign else _value(found, text)


@lru_cache(maxsize=256)
def _numbers_in(prompt: str) -> frozenset[object]:
    return frozenset(_amount(found) for found in _NUMBER.finditer(prompt)) - {None}


def _without_the_scale(text: str, scale: Scale) -> str:
    """Drop "out of 7" and "from 1 to 7". Another scale's ends stay, and spoil the reading."""
    ends = rf"(?<![\d-]){scale.min} ?(?:-|to|and) ?\+?{scale.max}(?!\d)"
    top = rf"(?<=\d) ?(?:/|out of) ?{scale.max}(?!\d)"
    legend = r"-?\d{1,3}(?:-point| ?= ?[A-Za-z]| (?:being|means)\b)"
    span = rf" ?\({ends}\)| ?(?:(?:of|from|between) )?{ends}"
    return re.sub(f"{span}|{top}|{legend}", "", text).strip()


def _value(found: re.Match[str], text: str) -> Reading:
    amount = _amount(found)
    dash = re.search(r"(?:— ?|(?:^|[:\n] ?)- )$", text[max(0, found.start() - 5) : found.start()])
    if amount is None or dash or _COMPOUND.match(text, found.end()):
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
