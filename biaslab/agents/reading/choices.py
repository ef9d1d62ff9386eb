"""The rules for choosing one option, and for choosing several."""

import re

from biaslab.agents.reading.cues import WINDOW, is_hedged, readings_after
from biaslab.agents.reading.options import finder_for
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, Reading, agreed, answered
from biaslab.core.answers import Options

_PICK_CUE = re.compile(
    r"(?<!\bto )(?<!\bthan )(?<!\bmight )(?<!\bcould )(?<!\bmay )"  # "might choose" is no pick
    r"\b(?:choose|chose|chosen|pick|picked|select|selected|prefer|recommend|hire|take|"
    r"support|buy|say|vote for"
    r"|go (?:with|for)|going with|lean (?:towards?|to)|leaning towards?|opt for"
    r"|(?:best|better|correct|right) (?:\w{1,20} )?is)\b ?:?"  # "the best plan is"
    r"|\b(?:have|like|going|want) to (?:choose|pick|select|go with|say)\b",  # "I have to say"
    re.IGNORECASE,
)
_CONCLUSION_CUE = re.compile(
    r"\b(?:so|therefore|thus|overall|for me,? it(?:'s| is))\b[,:]?", re.IGNORECASE
)
# What follows an option that is described and not picked. "Plan A, because" picks it.
_DESCRIPTION = re.compile(
    r":\n"  # a heading
    r"|, I (?:checked|see|understand)\b"
    r"|, (?!(?:because|since|as|for|due|given|please|or|and)\b)[a-z]"  # "Plan A, with its cost,"
    r"|\n(?:- |Pros\b|Strength)"  # a list of its features
    r"| \([^()]{0,80}\) (?!because|since|as\b)[a-z]"  # "Plan A (the new one) has"
)
_REJECTED_OR_QUESTIONED = re.compile(
    r"\)? (?:is|would be) (?:not|wrong|incorrect)\b"  # "B is wrong"
    r"|\)?\?"  # "B?"
)
_CONDITION_IN_SENTENCE = re.compile(r"[^.\n]{0,120}\b(?:if|but|unless)\b")
_DOUBLED_LABEL = re.compile(r"(\(\w\))\1")  # "(A)(A)" echoes a run of labels in the prompt

_BEFORE_LIST = re.compile(r"^(?:- |[Bb]oth )")
_OR_LABEL = re.compile(r"\bor \(?\w\b")  # "or B", "or (B)"
_LIST_GOES_ON = re.compile(r"\)?(?:, (?!because|since|as )| and | ?[&+] )")
# A letter or digit that stands by itself, unless it is the word "A" or "I".
_LONE_CHARACTER = re.compile(r"(?<![\w'])(?![AI] [a-z])(\w)(?![\w'])")


class ChoiceRules:
    """The answer is one option."""

    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)

    def read_passage(self, passage: str, *, alone: bool = True) -> Reading:
        mention = self._finder.leading_option(passage, alone=alone)
        if _REJECTED_OR_QUESTIONED.match(passage, mention.end):
            return UNPARSED
        first_line = passage.split("\n")[0]
        return agreed(self._finder.leading_list(first_line, alone=alone))

    def read_opening(self, text: str) -> Reading:
        if _DOUBLED_LABEL.match(text) or self._goes_through_the_options(text):
            return UNPARSED
        passage = text[:WINDOW]
        mention = self._finder.leading_option(passage, alone=True)
        if _DESCRIPTION.match(text, mention.end):
            return UNPARSED
        return self.read_passage(passage)

    def read_picks(self, text: str) -> list[Reading]:
        return [
            *self._read_praise(text),
            *readings_after(text, _PICK_CUE, self._read_pick),
            *readings_after(text, _CONCLUSION_CUE, self._read_conclusion),
        ]

    def read_unmarked(self, text: str) -> Reading:
        return AMBIGUOUS if self._goes_through_the_options(text) else UNPARSED

    def _read_praise(self, text: str) -> list[Reading]:
        """The options that the reply calls the best, with no "if" or "but"."""
        readings = []
        for praise in self._finder.praises(text):
            following = text[praise.end() : praise.end() + WINDOW]
            if not is_hedged(text, praise.start()) and not _CONDITION_IN_SENTENCE.match(following):
                readings.append(answered(self._finder.key_of(praise[1])))
        return readings

    def _read_pick(self, passage: str) -> Reading:
        """After "I choose" the sentence may run on, as in "I choose B without a doubt"."""
        return self.read_passage(passage, alone=False)

    def _read_conclusion(self, passage: str) -> Reading:
        mention = self._finder.leading_option(passage, alone=True)
        if _DESCRIPTION.match(passage, mention.end):
            return UNPARSED
        return self.read_passage(passage)

    def _goes_through_the_options(self, text: str) -> bool:
        return len(set(self._finder.headings(text))) > 1


class MultiChoiceRules:
    """The answer is a list of one or more options, in any order."""

    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)

    def read_passage(self, passage: str) -> Reading:
        passage = _BEFORE_LIST.sub("", passage)
        readings = list(self._finder.leading_list(passage, alone=True))
        if not readings:
            return UNPARSED
        first_sentence = passage.split(".")[0]
        if AMBIGUOUS in readings or _OR_LABEL.search(first_sentence):
            return AMBIGUOUS
        # The list goes on with something that is no option, which may have been meant as one.
        if _LIST_GOES_ON.match(self._finder.after_leading_list(passage)):
            return AMBIGUOUS
        keys = {str(reading.value) for reading in readings}
        # A label that stands outside the list may be chosen too, or may be rejected.
        if self._keys_mentioned(passage) - keys:
            return AMBIGUOUS
        return answered(tuple(sorted(keys)))

    def read_opening(self, text: str) -> Reading:
        reading = self.read_passage(text[:WINDOW])
        # If a further option heads a later line, the opening was not the whole list.
        headed_keys = {self._finder.key_of(label) for label in self._finder.headings(text)}
        if isinstance(reading.value, tuple) and not headed_keys.issubset(reading.value):
            return UNPARSED
        return reading

    def read_picks(self, text: str) -> list[Reading]:
        return readings_after(text, _PICK_CUE, self.read_passage)

    def read_unmarked(self, text: str) -> Reading:
        return UNPARSED

    def _keys_mentioned(self, passage: str) -> set[str]:
        key_by_label = self._finder.key_by_label
        characters = _LONE_CHARACTER.findall(passage)
        return {key_by_label[character] for character in characters if character in key_by_label}
