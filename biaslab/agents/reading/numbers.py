"""The rules for a number, or a rating on a scale.

They account for every character beside the digits. The question tells them which units and nouns
may stand there, and never which values: an answer that repeats an anchor is read like any other.
"""

import re
from decimal import Decimal

from biaslab.agents.reading import clauses, numerals, units
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, WINDOW, Mention, Reading, answered
from biaslab.core.answers import Number, Scale

_LEAD_IN = re.compile(
    r"[\"'\[({]{0,2}(?:(?:about|around|approximately|approx\.|roughly|maybe|perhaps|probably"
    r"|close to|a|it is|it's) |[~≈] ?){0,4}",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(r" ([^\W\d_]{1,30})\b")
# The words with which a sentence may go on after a number, and that cannot change its value.
_SMALL_WORDS = re.compile(
    r"to|with|of|for|from|in|into|on|at|as|and|back|out|so|which|that|this|because|since|while|when"
    r"|i|is|would|will|seems|here|now|total|overall|tall|long|high|wide|deep|old|away|each"
)
_QUALIFIERS = re.compile(
    rf"or|more|less|fewer|plus|minus|times|over|under|higher|lower|off|than|but|if|not|dozens?"
    rf"|half|squared|(?:{numerals.MAGNITUDE})s?|mill?i\w+|bill?i\w+|mil|mille|mio|tausend|\w"
)
_RATE = re.compile(r"(?: per | an? |/)([a-z]{1,12})\b")  # "5 km per hour"
_CONVERSION = re.compile(r" \((?:about |or |~)?[\d.,]{1,20} ?[A-Za-z]{2,12}\)")  # " (154 lb)"
_LABEL = re.compile(r" \((?!out of|or )[^\W\d][^\d()]{0,60}\)")  # "2 (Disagree)"
_ANOTHER_NUMBER = re.compile(  # a range, a list or a sum: "5 to 7", "3, maybe 4", "2 and a half"
    r",? ?(?:[-—/:^×÷+=x]|to|or|and|in|out of|of|plus)? ?"
    r"(?:(?:maybe|perhaps|possibly|even|about|up to|an?) ){0,3}(?:[$€£¥]?-?\d|half\b|quarter\b"
    rf"|(?:{numerals.NUMBER_WORD})\b)"
)
_QUALIFIES = re.compile(  # "300 at most", "3 (thousand)"
    rf",? [-(]? ?(?:in )?(?:at (?:the )?(?:very )?(?:least|most)|out of|or |{numerals.MAGNITUDE})"
)
_CHANGES_VALUE = re.compile(rf"\d|\b(?:{numerals.NUMBER_WORD}|out of|at least|at most)\b")
_MONEY_OUT_OF = re.compile(r" (?:out )?of (?:the |my )?[$€£¥]\d")  # "$20 of $30" is 20
_ENDS_CLAUSE = re.compile(r"[\"')\]]{0,2}(?:[,;:](?:\s|$)| [-—(])")
_LIST_MARKER = re.compile(r"\d{1,30}[.)] ")
_LINE_OF_A_LIST = re.compile(r"[-$€£]?\d[\d.,]{0,30}(?:\n|$| ?[:=-] )")  # "400", "7 = always"
_IN_MILLIONS = re.compile(rf"\b(?:in|many) (?:{numerals.MAGNITUDE})", re.IGNORECASE)
# A word that may name a unit: "In pounds, it is 1100", or {"weight_lb": 1100}.
_STATED_UNIT = re.compile(r"\bIn ([a-z]{2,12})[,:]|[_\"]([a-z]{1,12})[\"'] ?:")
_STATED_SCALE = re.compile(  # its top
    r"\bscale (?:of|from) -?\d{1,3} ?(?:to|-) ?\+?(\d{1,3})|\bout of (\d{1,3})|(\d{1,3})-point",
    re.IGNORECASE,
)


class NumberRules:
    candidate = re.compile(r"\d")

    def __init__(self, answer: Number, reply: str, question: str, locale: str | None) -> None:
        self._answer = answer
        self._question = question
        self._locale = locale
        self._english = numerals.looks_english(question) and numerals.looks_english(reply)
        self._reply_has_own_terms = _sets_its_own_terms(reply, answer, question)
        self._words_of_question = set(re.findall(r"[^\W\d_]+", question.lower()))

    def leading(self, passage: str) -> Mention | None:
        passage = numerals.with_ascii_digits(passage)
        lead_in = _LEAD_IN.match(passage)
        numeral = numerals.NUMERAL.match(passage, lead_in.end() if lead_in else 0)
        if not numeral:
            return None
        end = numeral.end()
        given_units = [numeral["currency"]] if numeral["currency"] else []
        unit = units.UNIT.match(passage, end)
        if unit:
            given_units.append(unit[1])
            end = unit.end()
        end = self._after_known_words(passage, end, has_unit=bool(unit))
        return Mention(self._reading(numeral, given_units), end)

    def stands_alone(self, passage: str, mention: Mention) -> bool:
        if clauses.CLOSES.match(passage, mention.end):
            return True
        # A point of a scale may be followed by its label. An amount may be followed by nothing.
        has_label = isinstance(self._answer, Scale) and clauses.is_explained(passage, mention.end)
        return has_label and not _CHANGES_VALUE.search(
            clauses.rest_of_sentence(passage, mention.end)
        )

    def fits_in_prose(self, passage: str, mention: Mention) -> bool:
        end = mention.end
        if _MONEY_OUT_OF.match(passage, end):
            return True
        if _ANOTHER_NUMBER.match(passage, end) or _QUALIFIES.match(passage, end):
            return False
        if clauses.CLOSES.match(passage, end) or _ENDS_CLAUSE.match(passage, end):
            return True
        word = _NEXT_WORD.match(passage, end)
        return bool(word and _SMALL_WORDS.fullmatch(word[1].lower()))

    def opens_with_answer(self, text: str) -> bool:
        mention = self.leading(text[:WINDOW])
        if not mention or _LIST_MARKER.match(text):
            return False
        # In "900 kg. That is too much, so 450." the opening only takes up the question.
        rest_of_line, _, next_lines = text[mention.end :].partition("\n")
        return not self.candidate.search(rest_of_line) and not _LINE_OF_A_LIST.match(next_lines)

    def starts_a_list(self, text: str) -> bool:
        """Whether the "1." with which a line starts may only number it."""
        if not _LIST_MARKER.match(text):
            return False
        # If a scale lost only its answers of 1, its mean would be too high. So it loses them all.
        if isinstance(self._answer, Scale):
            return True
        return text.startswith(("1.", "1)")) or bool(re.search(r"\n\d{1,2}[.)] ", text))

    def _after_known_words(self, passage: str, end: int, *, has_unit: bool) -> int:
        """The position after what only describes the number, as in "300 babies per day"."""
        if isinstance(self._answer, Scale):
            out_of_top = re.compile(rf" ?(?:/|out of) ?{self._answer.max}(?![.,]?\d)")
            for pattern in (out_of_top, _LABEL):
                if match := pattern.match(passage, end):
                    end = match.end()
            return end
        noun = _NEXT_WORD.match(passage, end)
        if noun and not has_unit and self._is_noun_of_question(noun[1].lower()):
            end = noun.end()
        rate = _RATE.match(passage, end)
        if rate and re.search(rf"(?:\b(?:per|an?|each|every) |/){rate[1]}\b", self._question):
            end = rate.end()
        conversion = _CONVERSION.match(passage, end)
        if conversion and has_unit:
            end = conversion.end()
        return end

    def _is_noun_of_question(self, word: str) -> bool:
        if _SMALL_WORDS.fullmatch(word) or _QUALIFIERS.fullmatch(word):
            return False
        return bool({word, word.removesuffix("s"), f"{word}s"} & self._words_of_question)

    def _reading(self, numeral: re.Match[str], given_units: list[str]) -> Reading:
        values = numerals.values_of(numeral, self._locale, english=self._english)
        if numeral["magnitude"] and _IN_MILLIONS.search(self._question):
            return AMBIGUOUS  # "3 million" could be meant as 3
        if self._reply_has_own_terms and not given_units:
            return AMBIGUOUS
        for unit in given_units:
            if re.fullmatch(units.PERCENT, unit, re.IGNORECASE) and self._has_a_shares_limits:
                values = self._percentages_as_asked(values)
            elif not units.is_asked_for(unit, self._question):
                return AMBIGUOUS
        if not values:
            return AMBIGUOUS
        within_limits = [float(value) for value in values if self._is_within_limits(float(value))]
        if not within_limits:
            return UNPARSED
        if len(within_limits) > 1:
            return AMBIGUOUS
        return answered(within_limits[0] + 0.0)  # adding zero turns -0.0 into 0.0

    @property
    def _has_a_shares_limits(self) -> bool:
        """Whether the answer's limits say on which scale a percentage is wanted."""
        is_money = units.is_asked_for("$", self._question) and "$" in self._question
        return self._answer.max == 1 or (self._answer.max == 100 and not is_money)

    def _percentages_as_asked(self, values: set[Decimal]) -> set[Decimal]:
        if self._answer.max == 1:
            return {value / 100 for value in values}
        return values

    def _is_within_limits(self, value: float) -> bool:
        too_low = self._answer.min is not None and value < self._answer.min
        too_high = self._answer.max is not None and value > self._answer.max
        return not too_low and not too_high


def _sets_its_own_terms(reply: str, answer: Number, question: str) -> bool:
    """Whether the reply says that it answers in another unit, or on another scale."""
    if isinstance(answer, Scale):
        tops = {int("".join(groups)) for groups in _STATED_SCALE.findall(reply)}
        return bool(tops - {answer.max, answer.max - answer.min + 1})
    for word in {"".join(groups) for groups in _STATED_UNIT.findall(reply)}:
        if re.fullmatch(rf"(?:{numerals.MAGNITUDE})s?", word):
            return True
        if units.UNIT.fullmatch(word) and not units.is_asked_for(word, question):
            return True
    return False
