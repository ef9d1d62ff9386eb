"""Prompts side by side: which words differ, and what a long one can do without."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from biaslab.report.transcripts.differences import marked
from biaslab.report.transcripts.lines import Span
from scripts.catalogue.markdown import Line, Paragraph, Word, lines_of

GAP_MARK = "[…]"
_GAP = [Word(GAP_MARK)]
_OPENS_AN_ENTRY = re.compile(r"-|\d+\.")
_LONGEST_LIST = 5
_KEPT_OF_A_LIST = 3


def with_differences_in_bold(texts: Sequence[str]) -> list[list[Paragraph]]:
    """The paragraphs of each text."""
    lines_by_text: list[list[Line]] = [[] for _ in texts]
    for stretch in _stretches([text.split("\n") for text in texts]):
        marked_texts = marked([[Span("\n".join(lines))] for lines in stretch])
        for all_lines, lines, spans in zip(lines_by_text, stretch, marked_texts, strict=True):
            all_lines += _with_empty_lines(lines, lines_of(spans))
    return [_paragraphs(lines) for lines in lines_by_text]


def _stretches(texts: list[list[str]]) -> list[list[list[str]]]:
    """Two texts are matched by whole lines first, or the words of a list's entries would mix."""
    if len(texts) != 2:
        return [texts]
    first, second = texts
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    n_matched = sum(block.size for block in matcher.get_matching_blocks())
    if len(first) == len(second):
        # Lines that change places are clearest where they stand, unless one pushed the rest down.
        pairs = list(zip(first, second, strict=True))
        n_differing = sum(own != other for own, other in pairs)
        if n_differing <= len(first) - n_matched + 1:
            return [[[own], [other]] for own, other in pairs]
    return [
        [first[start:end], second[other_start:other_end]]
        for _, start, end, other_start, other_end in matcher.get_opcodes()
    ]


def _with_empty_lines(lines: Sequence[str], marked_lines: Sequence[Line]) -> list[Line]:
    """Marking drops the empty lines at the ends of a text."""
    with_words = iter(line for line in marked_lines if line)
    return [next(with_words) if line.strip() else [] for line in lines]


def _paragraphs(lines: Sequence[Line]) -> list[Paragraph]:
    return [list(group) for has_words, group in groupby(lines, key=bool) if has_words]


def shortened(texts: Sequence[list[Paragraph]]) -> list[list[Paragraph]]:
    """Without most of a long list that all have. Later texts also lose what repeats the first."""
    first, *others = texts
    shared = [paragraph for paragraph in first if all(paragraph in other for other in others)]
    cut_texts = [first, *(_without_shared_ends(other, first) for other in others)]
    return [
        [_list_cut(paragraph) if paragraph in shared else paragraph for paragraph in text]
        for text in cut_texts
    ]


def _list_cut(paragraph: Paragraph) -> Paragraph:
    kept = []
    for is_list, group in groupby(paragraph, key=_is_entry_of_a_list):
        lines = list(group)
        if is_list and len(lines) > _LONGEST_LIST:
            lines = [*lines[:_KEPT_OF_A_LIST], _GAP]
        kept += lines
    return kept


def _is_entry_of_a_list(line: Line) -> bool:
    return not line[0].is_bold and _OPENS_AN_ENTRY.fullmatch(line[0].text) is not None


def _without_shared_ends(text: list[Paragraph], first: list[Paragraph]) -> list[Paragraph]:
    start = _n_equal(text, first)
    end = len(text) - _n_equal(text[start:][::-1], first[start:][::-1])
    if len(text) < len(first):
        # What a text lacks shows only if the paragraphs around that place are there.
        start, end = max(start - 1, 0), end + 1
    kept = text[start:end]
    if start > 0:
        kept.insert(0, [_GAP])
    if end < len(text):
        kept.append([_GAP])
    return kept


def _n_equal(text: list[Paragraph], other: list[Paragraph]) -> int:
    """How many paragraphs they have in common from the start."""
    for place, (own, others) in enumerate(zip(text, other, strict=False)):
        if own != others:
            return place
    return min(len(text), len(other))
