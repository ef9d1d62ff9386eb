"""What the page folds away: the middle of a long text, and most steps of a long trial."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from biaslab.report.transcripts.lines import Line, Span
from biaslab.report.transcripts.steps import Step

_MOST_OPEN_STEPS = 5
_CHARACTERS_IN_A_ROW = 120
_CHARACTERS_IN_A_NARROW_ROW = 45
_MOST_OPEN_ROWS = 28
_MOST_OPEN_NARROW_ROWS = 16
_ROWS_AT_EACH_END = 4


class FoldedText(NamedTuple):
    start: list[Span]
    middle: list[Span]
    end: list[Span]


def folded_steps(steps: Sequence[Step]) -> list[tuple[bool, list[Step]]]:
    """Runs of steps, each with whether it is open.

    The first step is, the one whose prompt varies most, and any with a reply that gave no answer.
    """
    if len(steps) <= _MOST_OPEN_STEPS:
        return [(True, list(steps))]
    most_varied = max(steps, key=lambda step: step.n_prompts)

    def is_open(step: Step) -> bool:
        has_trouble = any(line.kind in ("unread", "refused") for line in step.lines)
        return step is steps[0] or step is most_varied or has_trouble

    return [(opened, list(run)) for opened, run in groupby(steps, is_open)]


def folded_text(line: Line, *, narrow: bool) -> FoldedText:
    """A short text has only a start. The passage that was read as the answer is never folded."""
    width = _CHARACTERS_IN_A_NARROW_ROW if narrow else _CHARACTERS_IN_A_ROW
    most_rows = _MOST_OPEN_NARROW_ROWS if narrow else _MOST_OPEN_ROWS
    text = "".join(span.text for span in line.spans)
    row_starts = _row_starts(text, width)
    if len(row_starts) <= most_rows:
        return FoldedText(list(line.spans), [], [])

    start, end = row_starts[_ROWS_AT_EACH_END], row_starts[-_ROWS_AT_EACH_END]
    position = 0
    for span in line.spans:
        span_end = position + len(span.text)
        if span.mark == "answer" and position < end and span_end > start:
            if position - start > end - span_end:
                end = position
            else:
                start = span_end
        position = span_end
    end = max(start, end)
    return FoldedText(
        start=_between(line.spans, 0, start),
        middle=_between(line.spans, start, end),
        end=_between(line.spans, end, len(text)),
    )


def _row_starts(text: str, width: int) -> list[int]:
    """Roughly where a browser starts each row."""
    starts = []
    position = 0
    while position < len(text):
        starts.append(position)
        limit = position + width
        gap = text.find("\n", position, limit)
        if gap < 0 and limit < len(text):
            gap = text.rfind(" ", position, limit)
        position = gap + 1 if gap >= 0 else limit
    return starts


def _between(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    kept = []
    position = 0
    for span in spans:
        text = span.text[max(0, start - position) : max(0, end - position)]
        if text:
            kept.append(Span(text, span.mark))
        position += len(span.text)
    return kept
