"""Finding the passage of a reply that was read as its answer. No mark is better than a wrong one.

The rules read a cleaned copy of a reply, and so give no positions. A passage is therefore put to a
test: of all the places that name the stored answer, it must be one that gives that answer when the
others are blanked out.
"""

import re
from collections.abc import Callable

from biaslab.agents.reading import read
from biaslab.agents.reading.kinds import Closed, rules_for
from biaslab.analysis.grouping import Row
from biaslab.core.answers import AnswerType, Choice, Number
from biaslab.core.hashing import canonical
from biaslab.core.participants import PERSON
from biaslab.report.transcripts.lines import Passage

_MOST_PLACES = 20
"""A reply that names its answer more often is a loop, and gets no mark."""
_LONGEST_REPLY = 20_000
_LONGEST_ANSWER = 600
_BLANK = "xxx"
_ONE_WORD = re.compile(r"\W{0,3}(?:[A-Za-z]{1,20}|\d[\d.,]{0,20})\W{0,3}")
_START_OF_NUMBER = re.compile(r"(?:(?<![\w)])[-+])?[$€£¥₹]?-?\.?\d")


def passage_of(
    turn: Row, answer_type: AnswerType | None = None, locale: str | None = None
) -> Passage | None:
    """`answer_type` is that of the question as it was put, if that is known."""
    reply = turn["reply"]
    has_a_value = turn["last_status"] == "answered" and turn["last_value"] is not None
    if not has_a_value or turn["respondent"] == PERSON:  # a form's answers need no reading
        return None
    if turn["formatter"]:
        return _quoted_passage(reply, turn["quote"])
    is_one_word = bool(_ONE_WORD.fullmatch(reply))
    if answer_type is None:
        return (0, len(reply)) if is_one_word else None
    if not isinstance(answer_type, Closed) or len(reply) > _LONGEST_REPLY:
        return None

    told = [message["content"] for message in turn["messages"] if message["role"] != "assistant"]
    prompt = "\n".join(told)

    def gives_the_answer(text: str) -> bool:
        answer = read(text, answer_type, finish=turn["finish"], prompt=prompt, locale=locale)
        return canonical(answer.value) == canonical(turn["last_value"])

    if not gives_the_answer(reply):
        return None  # the rules have changed since it was stored
    if is_one_word:
        return (0, len(reply))
    places = _places_naming(turn["last_value"], reply, answer_type, prompt, locale)
    return _deciding_place(reply, places, gives_the_answer)


def _quoted_passage(reply: str, quote: str) -> Passage | None:
    """A quote may differ from the reply in its white space. One that fits twice is not marked."""
    words = r"\s+".join(re.escape(word) for word in quote.split())
    occurrences = list(re.finditer(rf"(?<![A-Za-z0-9]){words}(?![A-Za-z0-9])", reply))
    return occurrences[0].span() if len(occurrences) == 1 else None


def _places_naming(
    value: object, reply: str, answer_type: Closed, prompt: str, locale: str | None
) -> list[Passage]:
    rules = rules_for(answer_type, reply, prompt, locale)
    starts = _START_OF_NUMBER if isinstance(answer_type, Number) else rules.candidate
    places = []
    position = 0
    while candidate := starts.search(reply, position):
        start = candidate.start()
        mention = rules.leading(reply[start : start + _LONGEST_ANSWER])
        position = max(candidate.end(), start + mention.end) if mention else candidate.end()
        if mention and canonical(mention.reading.value) == canonical(value):
            places.append((start, start + mention.end))
    if not places and isinstance(answer_type, Choice):
        # Chinese has no space before a label, which the rules add only in their own copy.
        label = re.escape(answer_type.label(str(value)))
        places = [match.span() for match in re.finditer(rf"\b{label}\b", reply, re.ASCII)]
    return places


def _deciding_place(
    reply: str, places: list[Passage], gives_the_answer: Callable[[str], bool]
) -> Passage | None:
    """The last place that is enough for the answer, if the reply gives none without them all."""
    if len(places) > _MOST_PLACES or gives_the_answer(_blanked(reply, places)):
        return None
    for place in reversed(places):
        others = [other for other in places if other != place]
        if gives_the_answer(_blanked(reply, others)):
            return place
    return None


def _blanked(reply: str, places: list[Passage]) -> str:
    for start, end in reversed(places):
        reply = reply[:start] + _BLANK + reply[end:]
    return reply
