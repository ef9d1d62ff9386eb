"""The rules for choosing several options, and for putting them all in order."""

import re
from typing import NamedTuple

from biaslab.agents.reading import clauses
from biaslab.agents.reading.options import OptionFinder, finder_for
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, WINDOW, Mention, answered
from biaslab.core.answers import Options

_BEFORE_LIST = re.compile(r"- |[Bb]oth |")
_BETWEEN_CHOSEN = re.compile(r"[\"'\]]?(?:,? and | ?[,&;+] ?|\.?\n(?:- )?|(?=\())")  # "A, B and C"
_BETWEEN_RANKED = re.compile(r"[\"'\]]?(?:,? (?:and|then) | ?(?:[,;>→]|->) ?|\.?\n)")
_LINE_NUMBER = r"{}[.)] "
_WORST_FIRST = re.compile(
    r"\b(?:least|lowest|worst|last)(?: \w+)? (?:to|first)\b"
    r"|\b(?:ascending|increasing|reverse|last is)",
    re.IGNORECASE,
)


class _List(NamedTuple):
    keys: list[str | None]
    """None stands for an entry that could be two options."""
    end: int


class MultiChoiceRules:
    """The answer is a list of one or more options, in any order."""

    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)
        self.candidate = self._finder.mention

    def leading(self, passage: str) -> Mention | None:
        before = _BEFORE_LIST.match(passage)
        start = before.end() if before else 0
        listed = _list_at(passage, start, self._finder, _BETWEEN_CHOSEN)
        if not listed.keys:
            return None
        if None in listed.keys or _repeats_the_question(passage, listed, self._finder):
            return Mention(AMBIGUOUS, listed.end)
        return Mention(answered(tuple(sorted(set(map(str, listed.keys))))), listed.end)

    def stands_alone(self, passage: str, mention: Mention) -> bool:
        if not clauses.CLOSES.match(passage, mention.end):
            return False
        # An option that is named after the list may be chosen too, or may be rejected.
        chosen = mention.reading.value or ()
        for candidate in self.candidate.finditer(passage, mention.end):
            other = self._finder.leading(passage[candidate.start() :])
            if other and isinstance(chosen, tuple) and other.reading.value not in chosen:
                return False
        return True

    def fits_in_prose(self, passage: str, mention: Mention) -> bool:
        return self.stands_alone(passage, mention)

    def opens_with_answer(self, text: str) -> bool:
        return not re.match(r"\d{1,2}[.)] ", text) or _opens_with_own_text(text, self._finder)


class RankingRules:
    """The answer has every option exactly once, from first to last."""

    def __init__(self, answer: Options, reply: str) -> None:
        self._finder = finder_for(answer)
        self.candidate = self._finder.mention
        self._may_be_reversed = bool(_WORST_FIRST.search(reply))

    def leading(self, passage: str) -> Mention | None:
        listed = self._numbered_list(passage)
        if len(listed.keys) < len(self._finder.keys):
            listed = _list_at(passage, 0, self._finder, _BETWEEN_RANKED)
        if not listed.keys:
            return None
        if len(listed.keys) < len(self._finder.keys):
            return Mention(UNPARSED, listed.end)
        has_each_option_once = sorted(map(str, listed.keys)) == sorted(self._finder.keys)
        is_in_doubt = self._may_be_reversed or _repeats_the_question(passage, listed, self._finder)
        if not has_each_option_once or is_in_doubt:
            return Mention(AMBIGUOUS, listed.end)
        return Mention(answered(">".join(map(str, listed.keys))), listed.end)

    def stands_alone(self, passage: str, mention: Mention) -> bool:
        return bool(clauses.CLOSES.match(passage, mention.end))

    def fits_in_prose(self, passage: str, mention: Mention) -> bool:
        return self.stands_alone(passage, mention)

    def opens_with_answer(self, text: str) -> bool:
        return True

    def _numbered_list(self, passage: str) -> _List:
        """The options of lines that are numbered 1, 2, 3 in this order."""
        keys = []
        end = 0
        for number, line in enumerate(passage.split("\n"), start=1):
            line_number = re.match(_LINE_NUMBER.format(number), line)
            option = self._finder.leading(line[line_number.end() :]) if line_number else None
            if not line_number or not option:
                break
            option_end = line_number.end() + option.end
            if not clauses.BARE.match(line, option_end) and not clauses.is_explained(
                line, option_end
            ):
                break
            keys.append(_key_of(option))
            end += len(line) + 1
        return _List(keys, max(0, end - 1))


def _list_at(passage: str, start: int, finder: OptionFinder, separator: re.Pattern[str]) -> _List:
    keys: list[str | None] = []
    end = start
    while option := finder.leading(passage[start:]):
        option_end = start + option.end
        gap = separator.match(passage, option_end)
        # The "A" of "B\nA good reason is" starts a sentence, and is no part of the list.
        if keys and not gap and not clauses.CLOSES.match(passage, option_end):
            break
        keys.append(_key_of(option))
        end = option_end
        if not gap:
            break
        start = gap.end()
    return _List(keys, end)


def _key_of(option: Mention) -> str | None:
    return None if option.reading.value is None else str(option.reading.value)


def _repeats_the_question(passage: str, listed: _List, finder: OptionFinder) -> bool:
    """Whether all the options are listed line by line, in the question's own order."""
    has_a_line_each = len(finder.headings(passage[: listed.end])) == len(finder.keys)
    return listed.keys == finder.keys and has_a_line_each


def _opens_with_own_text(text: str, finder: OptionFinder) -> bool:
    option = finder.leading(text[:WINDOW])
    return bool(option and option.end > len("10. "))
