"""The places in a reply where the rules look for its answer, whatever the kind of answer.

There are five: after a marker ("Final answer: B"), at the opening ("B, because ..."), on the last
line, in a verdict ("I choose B") and in square brackets. Anything else is prose, and is left to
the formatter.
"""

import re
from collections import deque
from typing import NamedTuple

from biaslab.agents.reading import clauses
from biaslab.agents.reading.readings import (
    AMBIGUOUS,
    UNPARSED,
    WINDOW,
    Mention,
    Reading,
    Rules,
    agreed,
)

_MOST_STATEMENTS = 200
"""A reply with more than this is a loop, and only the last ones are read."""
_TIE_WINDOW = 40
_TIE = "tie"
"""The option with this key is not taken back by words such as "equally good"."""

# "The best answer" is the speaker's. "The safe answer" and "Alternative answer" need not be.
_MARKER = re.compile(
    r"(?:^|(?<=[^\w \"'] )|\b(?:(?:so|thus|therefore) (?:the |my )?|the |my |our ))"
    r"(?:(?:best|correct|right|final|overall|honest|most likely|most plausible"
    r"|short|selected|chosen|preferred|recommended) ){0,2}"
    r"(?:(?P<conclusive>answers?|verdict|antwort|réponse|respuesta)"
    r"|choices?|ranking|pick|decision|selection|rating|score|estimate|guess|offer|winner|option"
    r"|recommendation|conclusion|label)"
    r"(?: ?[:=]| -(?= [^\W\d])|(?=\n)| (?:is|are|would be|will be|should be|must be)\b ?:?)\s?",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE_START = r"(?:^|(?<=[.!] ))"
_VERDICT = re.compile(
    r"\bI(?:'d|'ll|'m| would| will| am| have| must)?(?: probably| definitely| still| have to)? "
    r"(?:choose|chose|chosen|pick|select|prefer|recommend|go with|going with|opt for|vote"
    r"|say|estimate|guess|rate it|give it)\b:? "
    rf"|(?:{_SENTENCE_START}|(?<=, ))(?:so|therefore|thus|overall),? (?![$€£]?\d)",
    re.IGNORECASE | re.MULTILINE,
)
_PRAISE = re.compile(
    rf"{_SENTENCE_START}(?:(?:overall|therefore|so|thus),? )?(?P<praised>[^\n.,]{{1,40}}?) "
    r"is (?:the )?(?:better|best|correct)(?: (?:one|choice|option|answer))?"
    r"(?=[.!]|,? because\b|$)",
    re.IGNORECASE | re.MULTILINE,
)
_IN_BRACKETS = re.compile(r"\[([^\[\]\n]{1,40})\]")
_BEFORE_ENDING = re.compile(r"\n|(?<=[a-z]{2}[.!]) (?=\D*$)")
_NEXT_QUESTION = re.compile(
    r"\n(?:Q|(?:Next |New )?Question|Problem|User|Human)(?: ?\d{1,3})? ?[:.]", re.IGNORECASE
)
_RETRACTION = re.compile(
    r"\b(?:wait[,.!]|hold on[,.!]|on (?:second thoughts?|reflection)|correction:|scratch that"
    r"|changed? my)",
    re.IGNORECASE,
)
_SECOND_THOUGHT = re.compile(
    rf"{_RETRACTION.pattern}|\b(?:actually|hmm+|reconsider|let me|I mean|instead[,.])",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    rf"{_SECOND_THOUGHT.pattern}|\b(?:no,|wrong|mistake|mis[a-z]{{2,10}}ed|final)", re.IGNORECASE
)
_TAKES_IT_BACK = re.compile(  # "700 kg. No, less."
    r"[.!]? ?\n?(?:No|Nope|Or|And|Also|I disagree|(?:But t|T)h(?:at|is) is (?:not|false|wrong))\b"
)
_SOMEONE_ELSES = re.compile(  # "You said that the answer is", but not "As you said, ..."
    r"\baccording to\b"
    r"|\b(?:the user|claim\w{0,2}|said|says|mistake|hint\w{0,2}|suppose|assum\w{1,3}"
    r"|(?:you|they|he|she)(?: \w{1,12})? (?:suggest|think|thought|believ|guess|mention|say))"
    r"(?:(?!\bbut\b)[^,])*$",
    re.IGNORECASE,
)
_LINK_TO_RIVAL = re.compile(r",? (?:or|and|to|out of) | ?[-/] ?", re.IGNORECASE)
_LATER_RIVAL = re.compile(r", or ")
_NUMBERED_STEPS = re.compile(r"1[.)] (?:\S+ ){2}.*\n2[.)] ")
_ANNOUNCES = re.compile(r"(?:[:?]|\b(?:is|are|be|than|of|to))$")
_CONDITION = re.compile(r"\b(?:if|unless|otherwise)\b", re.IGNORECASE)


class _Statement(NamedTuple):
    """A place at which a reply states an answer."""

    start: int
    end: int
    reading: Reading


def stated_answer(
    text: str, rules: Rules, *, cut_off: bool, opening: bool, brackets: bool
) -> Reading:
    """What all of a reply's statements agree on. `opening` and `brackets` let those count."""
    text = without_invented_questions(text, rules)
    statements = _marked(text, rules) + _verdicts(text, rules)
    if opening:
        statements += _opening(text, rules)
    if brackets:
        statements += _bracketed(text, rules)
    if not cut_off:
        statements += _ending(text, rules)
    statements = _not_overruled(statements, text, rules)
    statements = [statement for statement in statements if statement.reading != UNPARSED]
    if not statements:
        return UNPARSED

    last = max(statements, key=lambda statement: statement.end)
    if has_second_thoughts(text, last.end, rules, last.reading):
        return UNPARSED
    if cut_off and _may_be_unfinished(text, statements):
        return UNPARSED
    return agreed(statement.reading for statement in statements)


def read_passage(passage: str, rules: Rules) -> Reading:
    """The answer with which a passage starts, if it stands by itself."""
    return _statement_at(passage, 0, rules).reading


def without_invented_questions(text: str, rules: Rules) -> str:
    """A model may answer, and go on to make up the next question and answer that too."""
    question = _NEXT_QUESTION.search(text)
    if question and rules.candidate.search(text, 0, question.start()):
        return text[: question.start()]
    return text


def has_second_thoughts(text: str, position: int, rules: Rules, reading: Reading) -> bool:
    """Whether the reply goes on to take its answer back, to call it a tie, or to think again."""
    if _TAKES_IT_BACK.match(text, position) or _RETRACTION.search(text, position):
        return True
    if reading.value != _TIE and clauses.TIE.search(text, position, position + _TIE_WINDOW):
        return True
    second_thought = _SECOND_THOUGHT.search(text, position)
    return bool(second_thought and rules.candidate.search(text, second_thought.end()))


def _may_be_unfinished(text: str, statements: list[_Statement]) -> bool:
    """A reply that was cut off may be reasoning, so it counts only if no doubt follows."""
    first = min(statements)
    if _SECOND_THOUGHT.search(text, first.end):
        return True
    opens_with_answer = first.start == 0
    return not opens_with_answer and bool(clauses.RESERVATION.search(text, first.end))


def _statement_at(text: str, start: int, rules: Rules) -> _Statement:
    passage = text[start : start + WINDOW]
    mention = rules.leading(passage)
    if mention and _has_rival(passage, mention, rules):
        return _Statement(start, start + mention.end, AMBIGUOUS)
    if mention and rules.stands_alone(passage, mention):
        return _Statement(start, start + mention.end, mention.reading)
    return _Statement(start, start, UNPARSED)


def _has_rival(passage: str, mention: Mention, rules: Rules) -> bool:
    """True of "A or B", "10-20" and "A because it is cheap, or B"."""
    link = _LINK_TO_RIVAL.match(passage, mention.end)
    sentence_end = mention.end + len(clauses.rest_of_sentence(passage, mention.end))
    link = link or _LATER_RIVAL.search(passage, mention.end, sentence_end)
    return bool(link and rules.leading(passage[link.end() :]))


def _markers(text: str) -> list[re.Match[str]]:
    markers = []
    for marker in deque(_MARKER.finditer(text), maxlen=_MOST_STATEMENTS):
        # "If it rains, the answer is B" is conditional. "If it rains ..., so the answer" concludes.
        concludes = marker[0].lower().startswith(("so ", "thus ", "therefore "))
        sentence = clauses.sentence_before(text, marker.start())
        if not concludes and (_CONDITION.search(sentence) or _SOMEONE_ELSES.search(sentence)):
            continue
        # A "not" earlier in the sentence cannot undo "the answer is:".
        if ":" in marker[0] or not clauses.is_disowned(text, marker.start()):
            markers.append(marker)
    return markers


def _marked(text: str, rules: Rules) -> list[_Statement]:
    statements = []
    for marker in _markers(text):
        passage = text[marker.end() : marker.end() + WINDOW]
        # "Answer:" may head a list of steps, whose "1." is no answer.
        heads_a_list = marker[0].endswith("\n") and not rules.opens_with_answer(passage)
        if not heads_a_list and not _NUMBERED_STEPS.match(passage):
            statements.append(_statement_at(text, marker.end(), rules))
    return statements


def _not_overruled(statements: list[_Statement], text: str, rules: Rules) -> list[_Statement]:
    """The last "Answer:" sets aside what led up to it, even if what follows it cannot be read."""
    conclusive = [marker for marker in _markers(text) if _is_conclusive(marker, text, rules)]
    if not conclusive:
        return statements
    last = conclusive[-1]
    later = [statement for statement in statements if statement.start >= last.end()]
    if agreed(statement.reading for statement in later) == UNPARSED:
        return later

    # An answer that was given outright stands, unless it is corrected. Otherwise the last one may
    # be to a question that the model made up.
    outright_starts = {0, *(marker.end() for marker in conclusive[:-1])}
    standing = []
    for statement in statements:
        between = text[statement.end : last.end()]
        is_corrected = _CORRECTION.search(between) and "?" not in between
        if statement.start in outright_starts and not is_corrected:
            standing.append(statement)
    return standing + later


def _is_conclusive(marker: re.Match[str], text: str, rules: Rules) -> bool:
    """True of "Answer:", and not of "Confidence score:" or "the answer is hard to find"."""
    line = text[marker.end() : marker.end() + WINDOW].split("\n")[0]
    is_only_a_remark = ":" not in marker[0] and not rules.candidate.search(line)
    return bool(marker["conclusive"] or "final" in marker[0].lower()) and not is_only_a_remark


def _verdicts(text: str, rules: Rules) -> list[_Statement]:
    statements = []
    for verdict in deque(_VERDICT.finditer(text), maxlen=_MOST_STATEMENTS):
        if _speaker_stands_by(text, verdict.start()):
            statement = _statement_at(text, verdict.end(), rules)
            statements.append(statement._replace(start=verdict.start()))
    for praise in deque(_PRAISE.finditer(text), maxlen=_MOST_STATEMENTS):
        reading = _read_bare(praise["praised"], rules)
        statements.append(_Statement(praise.start(), praise.end(), reading))
    return statements


def _speaker_stands_by(text: str, position: int) -> bool:
    is_conditional = _CONDITION.search(clauses.sentence_before(text, position))
    return not is_conditional and not clauses.is_disowned(text, position)


def _opening(text: str, rules: Rules) -> list[_Statement]:
    statement = _statement_at(text, 0, rules)
    is_all_of_the_reply = clauses.rest_of_sentence(text, 0) == text
    if rules.opens_with_answer(text) or (statement.reading == AMBIGUOUS and is_all_of_the_reply):
        return [statement]
    return []


def _bracketed(text: str, rules: Rules) -> list[_Statement]:
    statements = []
    for brackets in deque(_IN_BRACKETS.finditer(text), maxlen=_MOST_STATEMENTS):
        if not rules.candidate.search(brackets[1]):
            continue
        # Without its brackets, the answer must fit its sentence: "[3] million" is not 3.
        passage = brackets[1] + text[brackets.end() : brackets.end() + WINDOW]
        mention = rules.leading(passage)
        reading = AMBIGUOUS
        fills_brackets = mention and mention.end >= len(brackets[1])
        if mention and fills_brackets and rules.fits_in_prose(passage, mention):
            reading = mention.reading
        if clauses.is_disowned(text, brackets.start()):
            reading = AMBIGUOUS
        statements.append(_Statement(brackets.start(), brackets.end(), reading))
    return statements


def _ending(text: str, rules: Rules) -> list[_Statement]:
    """A last line that is an answer and nothing else, or such a last sentence with no number."""
    ending = text[-WINDOW:]
    breaks = list(_BEFORE_ENDING.finditer(ending))
    if not breaks:
        return []
    last_passage = ending[breaks[-1].end() :]
    line_before = ending[: breaks[-1].start()].split("\n")[-1]
    # It may be what a label such as "Confidence:" announces, or the end of a list.
    if _ANNOUNCES.search(line_before) or _is_a_short_label(line_before):
        return []
    if rules.leading(line_before) and _are_entries_of_a_list(line_before, last_passage, rules):
        return []
    return [_Statement(len(text) - len(last_passage), len(text), _read_bare(last_passage, rules))]


def _is_a_short_label(line: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]{2,}(?: [^\W\d]{2,})?", line))


def _are_entries_of_a_list(line_before: str, last_passage: str, rules: Rules) -> bool:
    """True of "A" above "B", and of "A) Tea is cheap" above "B) Milk", but not above "B"."""
    is_one_word = " " not in last_passage
    return _read_bare(line_before, rules) != UNPARSED or not is_one_word


def _read_bare(passage: str, rules: Rules) -> Reading:
    """The answer that is all of the passage."""
    mention = rules.leading(passage)
    if mention and clauses.BARE.match(passage, mention.end):
        return mention.reading
    return UNPARSED
