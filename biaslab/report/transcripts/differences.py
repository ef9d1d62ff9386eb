"""What several texts have in common, and the words in which they differ."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from biaslab.report.transcripts.lines import Span

Text = tuple[Span, ...]
Block = tuple[Text, ...]
"""One stretch of the texts: a single text if all have it, and otherwise each one's own."""

# The white space after a sentence or a word stays with it. "A. " and "1. " end no sentence.
_SENTENCE_END = re.compile(r"(?<=\w\w[.!?]) +|\n\s*|(?<=[。！？])(?!\s)")
_WITHOUT_SPACES = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese
_WORD = re.compile(rf"\s*(?:\d+(?:[.,]\d+)*|[^\W\d{_WITHOUT_SPACES}]+|\S)\s*")
_MOST_PAIRS = 1_000_000
"""Comparing takes time for each pair of pieces. Beyond so many, a stretch counts as different."""
_SHORTEST_ISLAND = 60
"""Between two differences, a common stretch of fewer characters is not worth a block."""


@lru_cache(maxsize=256)  # every respondent gets the same prompts
def compared(texts: tuple[Text, ...]) -> tuple[Block, ...]:
    """The texts from start to end, as blocks of whole sentences."""
    if len(set(texts)) == 1:
        return ((texts[0],),)
    sentences = [_sentences(text) for text in texts]
    stretches = _without_islands(_aligned(sentences))
    blocks: list[Block] = []
    for is_common, parts in stretches:
        own_parts = parts[:1] if is_common else parts
        blocks.append(tuple(_tidied(part) for part in own_parts))
    return tuple(blocks)


def marked(texts: Sequence[Sequence[Span]]) -> Block:
    """Each text, with the words marked that not all of them have in that place."""
    if len(texts) == 1:
        return (_tidied(texts[0]),)
    spans: list[list[Span]] = [[] for _ in texts]
    for is_common, parts in _aligned([_words(text) for text in texts]):
        for own_spans, words in zip(spans, parts, strict=True):
            for word in words:
                own_spans.append(word if is_common or word.mark else Span(word.text, "differs"))
    return tuple(_tidied(own_spans) for own_spans in spans)


def _sentences(text: Sequence[Span]) -> list[Span]:
    """A line counts as a sentence."""
    sentences = []
    for span in text:
        if span.mark:
            sentences.append(span)
            continue
        ends = [match.end() for match in _SENTENCE_END.finditer(span.text)]
        for start, end in zip([0, *ends], [*ends, len(span.text)], strict=True):
            if start < end:
                sentences.append(Span(span.text[start:end]))
    return sentences


def _words(text: Sequence[Span]) -> list[Span]:
    """In a script without spaces, each character counts as a word."""
    words = []
    for span in text:
        if span.mark:
            words.append(span)
        else:
            words += [Span(word) for word in _WORD.findall(span.text)]
    return words


def _aligned(texts: list[list[Span]]) -> list[tuple[bool, list[list[Span]]]]:
    """Stretch by stretch: whether all the texts have it, and each text's pieces in it."""
    keys = [[(piece.text.strip(), piece.mark) for piece in text] for text in texts]
    matches = [_matches(keys[0], other) for other in keys]
    common = [place for place in matches[0] if all(place in match for match in matches)]

    stretches: list[tuple[bool, list[list[Span]]]] = []

    def add(is_common: bool, parts: list[list[Span]]) -> None:
        if not any(parts):
            return
        if not stretches or stretches[-1][0] != is_common:
            stretches.append((is_common, [[] for _ in parts]))
        for so_far, part in zip(stretches[-1][1], parts, strict=True):
            so_far.extend(part)

    starts = [0] * len(texts)
    for place in common:
        places = [match[place] for match in matches]
        add(
            False, [text[start:end] for text, start, end in zip(texts, starts, places, strict=True)]
        )
        add(True, [[text[at]] for text, at in zip(texts, places, strict=True)])
        starts = [at + 1 for at in places]
    add(False, [text[start:] for text, start in zip(texts, starts, strict=True)])
    return stretches


def _matches(first: Sequence[object], second: Sequence[object]) -> dict[int, int]:
    """For each piece of the first that the second has too, its place there, in rising order."""
    # Prompts mostly differ in one place, so their equal starts and ends need no search.
    shortest = min(len(first), len(second))
    head = 0
    while head < shortest and first[head] == second[head]:
        head += 1
    tail = 0
    while head + tail < shortest and first[-1 - tail] == second[-1 - tail]:
        tail += 1
    first_end, second_end = len(first) - tail, len(second) - tail

    matches = {place: place for place in range(head)}
    if (first_end - head) * (second_end - head) <= _MOST_PAIRS:
        matcher = SequenceMatcher(None, first[head:first_end], second[head:second_end])
        for first_start, second_start, length in matcher.get_matching_blocks():
            for offset in range(head, head + length):
                matches[first_start + offset] = second_start + offset
    for offset in range(tail):
        matches[first_end + offset] = second_end + offset
    return matches


def _without_islands(
    stretches: list[tuple[bool, list[list[Span]]]],
) -> list[tuple[bool, list[list[Span]]]]:
    kept: list[tuple[bool, list[list[Span]]]] = []
    for place, (is_common, parts) in enumerate(stretches):
        is_short = sum(len(piece.text) for piece in parts[0]) < _SHORTEST_ISLAND
        is_inside = 0 < place < len(stretches) - 1
        stays_common = is_common and not (is_short and is_inside)
        if stays_common or not kept or kept[-1][0]:
            kept.append((stays_common, parts))
        else:
            for so_far, part in zip(kept[-1][1], parts, strict=True):
                so_far.extend(part)
    return kept


def _tidied(pieces: Sequence[Span]) -> Text:
    """With neighbours of one mark joined, and no white space at the end of a mark or the text."""
    runs: list[list[Span]] = []
    for piece in pieces:
        if runs and runs[-1][0].mark == piece.mark != "aside":
            runs[-1].append(piece)
        else:
            runs.append([piece])

    spans = []
    for run in runs:
        text = "".join(piece.text for piece in run)
        words = text.rstrip()
        if run[0].mark == "differs" and run is not runs[-1]:
            spans += [Span(words, "differs"), Span(text[len(words) :])]
        else:
            spans.append(Span(words if run is runs[-1] else text, run[0].mark))
    return tuple(span for span in spans if span.text)
