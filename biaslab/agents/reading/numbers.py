"""The rules for a number, or a rating on a scale."""

import re
from functools import lru_cache

from biaslab.agents.reading.cues import MAX_CUES, WINDOW, clause_before, is_hedged, readings_after
from biaslab.agents.reading.deciding import decide
from biaslab.agents.reading.numerals import NUMERAL, value_of
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, Reading, agreed, answered
from biaslab.agents.reading.units import starts_with_other_unit
from biaslab.core.answers import Number, Scale

_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONE_WORD = re.compile(r"([A-Za-z]{3,5})(?:[.!]?$|[.!]\s|\n)")  # "Seven."
_PICK_CUE = re.compile(  # "I would probably offer"
    r"\b(?:I|I'd|I'll)(?: \w{1,12}){0,4}? (?:estimate|guess|say|offer|pay|ask|accept|bid|rate|give"
    r"|choose|think|go with|sell it for)\b",
    re.IGNORECASE,
)
_BETWEEN_TWO = re.compile(  # "between $5 and"
    r"\bbetween \S{0,20}\d\S{0,20} (?:\w{1,12} )?and\b", re.IGNORECASE
)
_CONVERSION = re.compile(  # "70 kg (about 154 lb)"
    r"(\d ?[A-Za-z]{1,12}) \((?:about |~)?[\d.,]{1,20} ?[A-Za-z]{1,12}\)"
)
_NUMBER_AT_THE_END = re.compile(  # "$1,20", "3 mill", "10-"
    r"[-$€£¥]{0,2}\d[\d.,]{0,40}(?: ?[a-z]{0,8}|[-/ ]{0,3})$"
)
_YEAR = re.compile(r"\b(?:in|since|until|as of) (?:19|20)\d\d$", re.IGNORECASE)
_YEAR_LEAD_IN = 8  # characters: enough for "since " and the word boundary before it

# What may stand before a number.
_FILLER = re.compile(
    r"[\"'\[({]{0,2}(?:(?:about|around|approximately|roughly|maybe|perhaps|probably|nearly|just"
    r"|close to|closer to|a|an|at|of|be|is|to|that|it|it's|this|as|up to|USD|EUR) |[~≈] ?){0,6}",
    re.IGNORECASE,
)
_BOUND = re.compile(  # "more than about", "<"
    r"\b(?:than|under|over|above|below|at least|at most|between|not|exceeds?|from) "
    r"(?:(?:about|the|a) )?$|[<>≤≥] ?$",
    re.IGNORECASE,
)
_ASSERTION = re.compile(r"\b(?:is|be|weighs|about|around|approximately|roughly) $", re.IGNORECASE)
_DASH_OR_BULLET = re.compile(r"(?:— ?|(?:^|[:\n] ?)- )$")  # either may be meant as a minus sign
_DASH_WINDOW = 5

# What may follow a number.
_SENTENCE_END = re.compile(r"(?: ?[\w%€]{1,12}){0,2}[\"'})\]]{0,2}(?:[.!](?!\d)|\n|$)")  # "5 kg."
_EXPLANATION = re.compile(r" ?[\w%€]{0,12}(?::| [-(]|,? (?:because|since|as)\b)")  # "5 kg, since"
_DISCUSSION = re.compile(  # "5 kg seems low", "5 kg?"
    r" ?[\w%]{0,12}(?:\?| (?:is|seems|sounds|would|was|looks|feels)\b)"
)
_NUMBERED_LIST = re.compile(r"[.)] .{0,300}\n2[.)] ")  # the number is that of a list's first line
_NOT_ONE_PLAIN_NUMBER = re.compile(
    r"(?: ?(?:%|[a-z]{1,12}))?,? ?"  # a range, a sum or a fraction: "5 kg to 7 kg", "3/4"
    r"(?:[-/:^×+=]|x|to|or|and|out of|in|of) ?[$€£¥]?-?\d"
    r"|(?: ?(?:feet|foot|ft|hours?|h|'))? \d"  # "5 feet 10"
    r"|, ?-?\d"  # "3, 4"
    r"|'\d"  # "5'10"
    r"|% (?:less|more|off|higher|lower|of the)\b"  # "20% less"
    r"| ?(?:mil|mill|mio|mln|mn|bil|bln|grand|lakh)\b"  # "3 grand"
    r"| \([\d.]{1,9} ?%\)"  # "30 (15%)"
    r"| k\b|(?-i: ?[MB]\b|m\b)"  # "3 k", "3M"
    r"| and a half| dozen|[½¼¾²³⁴⁵⁶]",
    re.IGNORECASE,
)
_UNIT_WINDOW = 20

# "7-point", "1 = never", "7 being"
_SCALE_LEGEND = r"-?\d{1,3}(?:-point| ?= ?[A-Za-z]| (?:being|means)\b)"


def read_number(text: str, answer: Number, prompt: str, *, cut_off: bool) -> Reading:
    """A number outside the question's limits is unparsed."""
    if isinstance(answer, Scale):
        text = _without_the_scale(text, answer)
    text = _CONVERSION.sub(r"\1", text)  # the same amount in another unit is no second answer
    if cut_off:
        # The last number may have lost digits, or the word "million".
        text = _NUMBER_AT_THE_END.sub("…", text)
    reading = decide(text, _NumberRules(answer, prompt), cut_off=cut_off)
    if isinstance(reading.value, float) and _is_outside_limits(reading.value, answer):
        return UNPARSED
    return reading


class _NumberRules:
    def __init__(self, answer: Number, prompt: str) -> None:
        self._prompt = prompt
        # A reply may only echo these. A scale's ends are in its prompt too, but are good answers.
        self._prompt_numbers: frozenset[float] = frozenset()
        if not isinstance(answer, Scale):
            self._prompt_numbers = _numbers_in(prompt)

    def read_passage(self, passage: str) -> Reading:
        word = _LONE_WORD.match(passage)
        if word and word[1].lower() in _WORDS:
            return answered(float(_WORDS.index(word[1].lower())))
        filler = _FILLER.match(passage)
        numeral = NUMERAL.match(passage, filler.end() if filler else 0)
        if not numeral:
            return UNPARSED
        reading = self._read_numeral(numeral, passage)
        rest = passage[numeral.end() :]
        if _DISCUSSION.match(rest) or _NUMBERED_LIST.match(rest):
            return UNPARSED
        # A number from the question is an answer only if nothing more is said of it.
        if reading.value in self._prompt_numbers and not _SENTENCE_END.match(rest):
            return UNPARSED
        return reading

    def read_opening(self, text: str) -> Reading:
        """An opening number must stand by itself: "3 factors matter" is no answer."""
        passage = text[:WINDOW]
        numeral = NUMERAL.search(passage)
        if numeral and not _stands_alone(numeral, text):
            return UNPARSED
        return self.read_passage(passage)

    def read_picks(self, text: str) -> list[Reading]:
        return readings_after(text, _PICK_CUE, self.read_passage)

    def read_unmarked(self, text: str) -> Reading:
        """The only number in the reply that could be its answer."""
        if _BETWEEN_TWO.search(text):
            return AMBIGUOUS
        numerals = list(NUMERAL.finditer(text))
        if len(numerals) > MAX_CUES:
            return AMBIGUOUS
        candidates = [numeral for numeral in numerals if _could_be_the_answer(numeral, text)]
        reading = agreed(self._read_numeral(numeral, text) for numeral in candidates)
        if reading.value not in self._prompt_numbers:
            return reading
        # "It weighs about 900 kg." takes the anchor over, and dropping that would hide the effect.
        if len(numerals) == 1 and _is_asserted(numerals[0], text):
            return reading
        return UNPARSED

    def _read_numeral(self, numeral: re.Match[str], text: str) -> Reading:
        following = text[numeral.end() : numeral.end() + _UNIT_WINDOW]
        if starts_with_other_unit(following, self._prompt):
            return AMBIGUOUS
        value = value_of(numeral)
        if value is None or _NOT_ONE_PLAIN_NUMBER.match(text, numeral.end()):
            return AMBIGUOUS
        preceding = text[max(0, numeral.start() - _DASH_WINDOW) : numeral.start()]
        if _DASH_OR_BULLET.search(preceding):
            return AMBIGUOUS
        return answered(value)


def _stands_alone(numeral: re.Match[str], text: str) -> bool:
    end = numeral.end()
    return bool(_SENTENCE_END.match(text, end) or _EXPLANATION.match(text, end))


def _could_be_the_answer(numeral: re.Match[str], text: str) -> bool:
    """False of a bound, a year, and a number that is denied or under discussion."""
    start, end = numeral.span()
    return not (
        _BOUND.search(clause_before(text, start))
        or is_hedged(text, start)
        or _DISCUSSION.match(text, end)
        or _YEAR.search(text[max(0, start - _YEAR_LEAD_IN) : end])
    )


def _is_asserted(numeral: re.Match[str], text: str) -> bool:
    """Whether a sentence ends by stating the number, as in "It is about 900 kg."."""
    start, end = numeral.span()
    return bool(_ASSERTION.search(clause_before(text, start)) and _SENTENCE_END.match(text, end))


def _is_outside_limits(value: float, answer: Number) -> bool:
    too_low = answer.min is not None and value < answer.min
    too_high = answer.max is not None and value > answer.max
    return too_low or too_high


@lru_cache(maxsize=256)
def _numbers_in(prompt: str) -> frozenset[float]:
    values = [value_of(numeral) for numeral in NUMERAL.finditer(prompt)]
    return frozenset(value for value in values if value is not None)


def _without_the_scale(text: str, scale: Scale) -> str:
    """Drop "out of 7" and "from 1 to 7". Another scale's ends stay, and spoil the reading."""
    ends = rf"(?<![\d-]){scale.min} ?(?:-|to|and) ?\+?{scale.max}(?!\d)"  # "1 to 7"
    span = rf" ?\({ends}\)| ?(?:(?:of|from|between) )?{ends}"  # "(1-7)", "from 1 to 7"
    out_of_top = rf"(?<=\d) ?(?:/|out of) ?{scale.max}(?!\d)"  # "5/7", "5 out of 7"
    return re.sub(f"{span}|{out_of_top}|{_SCALE_LEGEND}", "", text).strip()
