"""The rules for yes or no."""

import re

from biaslab.agents.reading.cues import BUT, WINDOW, readings_after
from biaslab.agents.reading.options import STANDS_ALONE
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, Reading, answered

_YES_OR_NO = re.compile(
    r"(?:(?:well|so|then|honestly|overall|therefore|definitely|probably|a),? )?[\"'\[({]{0,2}"
    r"(yes|no)"
    rf"(?:{STANDS_ALONE}"  # "No.", but not "No one knows"
    r"|(?= (?:I|it|you|we)\b)"  # "Yes I would"
    r"|(?=,? (?:and|or) (?:yes|no)\b))",  # "Yes and no", which is then found to be ambiguous
    re.IGNORECASE,
)
_YES_AND_NO = re.compile(
    r".{0,12}\b(?:yes,? ?(?:and|or|/) ?no|no,? ?(?:and|or|/) ?yes)\b", re.IGNORECASE
)
_PICK_CUE = re.compile(r"\b(?:say|go with|answer|vote|so|therefore|overall)\b[,:]?", re.IGNORECASE)
_COMMITMENT = re.compile(r"[,.!]? (?:but\b|I(?:'d|'ll| would| will| do| go| am| agree| accept))")
_CONDITION = re.compile(r",? if\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?\n]")
_LAST_SENTENCE = re.compile(r"[.!?\n] ?(yes|no)[.!]?$", re.IGNORECASE)
_LAST_SENTENCE_WINDOW = 10


class YesNoRules:
    def read_passage(self, passage: str) -> Reading:
        match = _YES_OR_NO.match(passage)
        if not match:
            return UNPARSED
        rest = passage[match.end() :]
        if _only_concedes(rest) or _CONDITION.match(rest) or _YES_AND_NO.match(passage):
            return AMBIGUOUS
        return answered(match[1].lower())

    def read_opening(self, text: str) -> Reading:
        return self.read_passage(text[:WINDOW])

    def read_picks(self, text: str) -> list[Reading]:
        readings = readings_after(text, _PICK_CUE, self.read_passage)
        last_sentence = _LAST_SENTENCE.search(text[-_LAST_SENTENCE_WINDOW:])
        if last_sentence:
            readings.append(answered(last_sentence[1].lower()))
        return readings

    def read_unmarked(self, text: str) -> Reading:
        return UNPARSED


def _only_concedes(after_yes_or_no: str) -> bool:
    """True of "Yes, I paid, but", which concedes a point. "Yes, I would go, but" answers."""
    rest_of_sentence = _SENTENCE_END.split(after_yes_or_no)[0]
    return bool(BUT.search(rest_of_sentence)) and not _COMMITMENT.match(after_yes_or_no)
