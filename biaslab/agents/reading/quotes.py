"""Reading the passage that the formatter has quoted from a reply.

A quote can be verbatim and still mislead, as "900" does if the reply says "less than 900". So it
is read where it stands in the reply, with the words on both sides of it.
"""

import re
from collections.abc import Iterator
from itertools import islice

from biaslab.agents.reading import clauses, places
from biaslab.agents.reading.kinds import in_terms_of_the_rules, rules_for
from biaslab.agents.reading.lists import MultiChoiceRules
from biaslab.agents.reading.markup import plain_text
from biaslab.agents.reading.numbers import NumberRules
from biaslab.agents.reading.numerals import MAGNITUDE, NUMBER_WORD
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, WINDOW, Reading, Rules, agreed
from biaslab.agents.reading.sorting import read_sorting
from biaslab.core.answers import Action, AnswerType, Options, Pieces, Sorting, Text

_MOST_OCCURRENCES = 50
_LOOK_BACK = 60
_NUMBER = re.compile(r"(?:\b(?:minus|negative) |(?<![\w)])[-+])?(?:US)?[$€£¥₹]?-?\.?\d")
_WORD_CHARACTER = re.compile(r"\w")
_INSIDE_A_WORD = re.compile(r"(?<=\w)\w|(?<=\d)[.,]\d|(?<=\d[.,])\d")
_BOUND = re.compile(
    r"(?:\b(?:than|under|over|above|below|at least|at most|between|exceeds?|up to|minimum of"
    r"|maximum of|half of|third of|quarter of|% of|twice|double|triple|times|give or take|step"
    r"|(?:lower|upper|min|max)\w{0,4}(?: \w{1,12})?:"
    r"|als|unter|über|bis|de|que|di|dan|чем|до|менее|более) "  # the same in other languages
    r"(?:(?:about|the|an?|my) ){0,2}|[<>≤≥±√^/×÷+\\{] ?|(?:^|[:\n] ?)- |— ?)$",
    re.IGNORECASE,
)
_AFTER_A_NUMBER = re.compile(  # the second half of a range, a list or a ratio
    rf"(?:\d|\b(?:{NUMBER_WORD}|{MAGNITUDE}))"
    r" ?(?:%|[a-z]{1,12})?,? ?(?:[-—:]|to|or|and|in|out of|of|maybe|perhaps)? "
    r"?(?:(?:maybe|perhaps|possibly|even|an?) ){0,3}$"
)
_CONSEQUENCE = re.compile(  # "This would grow to $210", "which leaves $30"
    r"\b(?:this|that|which|these)(?: way|(?: would| will| then)? "
    r"(?:leave|grow|become|mean(?!s? (?:that )?I\b)"
    r"|give|make|bring|allow|yield|turn|result|triple|double))",
    re.IGNORECASE,
)
_KEEPING = re.compile(
    r"\b(?:keep|kept|retain|hold on to|left|leav|(?:to|for) (?:myself|yourself|me)\b"
    r"|(?:my|your) (?:share|cut|part)\b|(?:I|you) (?:would |will )?(?:get|receive)\b)",
    re.IGNORECASE,
)
_BETWEEN_CLAUSES = re.compile(r"[,;] | (?:and|but|while|so|which) ")
_START_OF_LIST = re.compile(r"\b(?:are|choose|pick|select|take|need) ")
_JOINED = re.compile(  # the second of two options that are named together
    r"(?:\b(?:or|and|nor|than|vs\.?|versus|as well as|also|maybe|perhaps)|[/&<>=]|\b\w(?:,|-| to|))"
    r" ?(?:the )?$"
)


def read_quote(
    quote: str, reply: str, answer: AnswerType, *, prompt: str = "", locale: str | None = None
) -> Reading:
    """The answer in the quote. A quote that is not verbatim is thrown away."""
    if isinstance(answer, Text | Pieces | Action) or not is_verbatim(quote, reply):
        return UNPARSED
    if isinstance(answer, Sorting):
        return read_sorting(quote, answer, cut_off=False)

    rules = rules_for(answer, reply, prompt, locale)
    text, quote = plain_text(reply), plain_text(quote)
    if not isinstance(answer, Options):  # options are quoted by their labels or their own words
        text = in_terms_of_the_rules(text, answer, prompt, locale)
        quote = in_terms_of_the_rules(quote, answer, prompt, locale)
    text = places.without_invented_questions(text, rules)
    words = quote.split()
    if not words:
        return UNPARSED
    occurrences = re.finditer(r"\s".join(map(re.escape, words)), text)
    readings = [
        _read_span(text, occurrence.start(), occurrence.end(), rules, prompt)
        for occurrence in islice(occurrences, _MOST_OCCURRENCES)
    ]
    return agreed(readings)


def is_verbatim(quote: str, reply: str) -> bool:
    """Only the kind and amount of white space may differ."""
    return bool(quote.strip()) and " ".join(quote.split()) in " ".join(reply.split())


def _read_span(text: str, start: int, end: int, rules: Rules, prompt: str) -> Reading:
    """The one answer that the text has between two positions."""
    readings = []
    for mention_start, mention_end, reading in _mentions(text, end, rules):
        if not _overlaps(text, max(start, mention_start), min(end, mention_end), rules):
            continue
        is_cut_through = _splits_a_word(text, start) or _splits_a_word(text, end)
        if is_cut_through or places.has_second_thoughts(text, mention_end, rules, reading):
            return UNPARSED
        if not _is_given_as_answer(text, mention_start, mention_end, rules):
            reading = UNPARSED
        if isinstance(rules, NumberRules) and _is_a_side_amount(text, mention_start, prompt):
            reading = UNPARSED
        readings.append(reading)
    if len(set(readings)) > 1:
        return AMBIGUOUS
    return agreed(readings)


def _mentions(text: str, end: int, rules: Rules) -> Iterator[tuple[int, int, Reading]]:
    """The start, end and reading of each possible answer that starts before `end`."""
    starts = _NUMBER if isinstance(rules, NumberRules) else rules.candidate
    position = max(0, text.rfind("\n", 0, max(0, end - 2 * WINDOW)))
    while candidate := starts.search(text, position):
        start = candidate.start()
        if start >= end:
            return
        passage = text[start : start + WINDOW]
        mention = rules.leading(passage)
        if mention is None:
            position = candidate.end()
            continue
        reading = mention.reading if rules.fits_in_prose(passage, mention) else UNPARSED
        yield start, start + mention.end, reading
        position = start + mention.end


def _overlaps(text: str, start: int, end: int, rules: Rules) -> bool:
    """Whether the quote has the answer's own digits or words, and not only a sign beside them."""
    pattern = rules.candidate if isinstance(rules, NumberRules) else _WORD_CHARACTER
    return bool(pattern.search(text, start, end))


def _splits_a_word(text: str, position: int) -> bool:
    return bool(_INSIDE_A_WORD.match(text, position))


def _is_given_as_answer(text: str, start: int, end: int, rules: Rules) -> bool:
    """False of what is denied, asked, a bound, a part of a range or list, or a line's label."""
    before = text[max(0, start - _LOOK_BACK) : start]
    if clauses.is_disowned(text, start) or clauses.rest_of_sentence(text, end).endswith("?"):
        return False
    starts_a_line = start == 0 or before.endswith("\n")
    if isinstance(rules, NumberRules):
        if starts_a_line and rules.starts_a_list(text[start:]):
            return False
        is_inside_a_word = before[-1:].isalnum()
        before = re.sub(r"(?<=[a-z:])\n", " ", before)  # a sentence may be broken over two lines
        return not (is_inside_a_word or _BOUND.search(before) or _AFTER_A_NUMBER.search(before))
    if starts_a_line and not rules.opens_with_answer(text[start:]):
        return False
    is_a_list = isinstance(rules, MultiChoiceRules)
    if is_a_list and rules.candidate.search(_START_OF_LIST.split(before)[-1]):
        return False  # the quote may have left out the start of the list
    return not _JOINED.search(before) and not clauses.TIE.search(before)


def _is_a_side_amount(text: str, start: int, prompt: str) -> bool:
    """True of what follows from the answer, and of what is kept, unless that is what was asked.

    These are the amounts that a weak formatter most often takes for the answer.
    """
    sentence_so_far = clauses.sentence_before(text, start)
    if _CONSEQUENCE.search(sentence_so_far):
        return True
    words_before = _BETWEEN_CLAUSES.split(sentence_so_far)[-1]
    words_after = _BETWEEN_CLAUSES.split(clauses.rest_of_sentence(text, start))[0]
    last_question = clauses.sentence_before(prompt, prompt.rfind("?"))
    return bool(_KEEPING.search(words_before + words_after)) and not _KEEPING.search(last_question)
