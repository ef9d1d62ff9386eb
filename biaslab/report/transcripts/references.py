"""Short references in place of the paragraphs that an earlier step has shown."""

import re
from collections.abc import Iterable

from biaslab.report.transcripts.lines import Span

_PARAGRAPH = re.compile(r".+?(?:\n\n\s*|\Z)", re.DOTALL)
_SHORTEST_REFERRED_TO = 120
"""Fewer characters are repeated, since a reference would hardly be shorter."""
_QUOTED_CHARACTERS = 28
"""Of each end of what is referred to."""


class References:
    def __init__(self) -> None:
        self._step_by_paragraph: dict[str, str] = {}
        self._neighbours: set[tuple[str, str]] = set()

    def add(self, step: str, message: str) -> None:
        """Note that a step has shown a message."""
        previous = ""
        for paragraph in map(str.strip, _PARAGRAPH.findall(message)):
            self._step_by_paragraph.setdefault(paragraph, step)
            self._neighbours.add((previous, paragraph))
            previous = paragraph

    def shortened(self, text: Iterable[Span]) -> tuple[Span, ...]:
        spans = []
        for span in text:
            if span.mark:
                spans.append(span)
            else:
                spans += map(self._span_of, self._runs(span.text))
        return tuple(spans)

    def _runs(self, text: str) -> list[list[str]]:
        """Its paragraphs, of which those stay together that one step has shown in this order."""
        runs: list[list[str]] = []
        previous = ""
        for paragraph in _PARAGRAPH.findall(text):
            words = paragraph.strip()
            same_step = self._step_by_paragraph.get(previous) == self._step_by_paragraph.get(words)
            if runs and same_step and (previous, words) in self._neighbours:
                runs[-1].append(paragraph)
            else:
                runs.append([paragraph])
            previous = words
        return runs

    def _span_of(self, run: list[str]) -> Span:
        text = "".join(run)
        step = self._step_by_paragraph.get(run[0].strip())
        if step is None or len(text) < _SHORTEST_REFERRED_TO:
            return Span(text)
        words = " ".join(text.split())
        opening = words[:_QUOTED_CHARACTERS].rsplit(" ", 1)[0]
        closing = words[-_QUOTED_CHARACTERS:].split(" ", 1)[-1]
        return Span(f"[as in {step}: {opening} … {closing}]\n", "aside")
