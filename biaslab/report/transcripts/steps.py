"""The arms' turns, question by question. What has been shown once is not shown again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from biaslab.analysis.grouping import Row
from biaslab.report.transcripts.differences import Block, Text, compared, marked
from biaslab.report.transcripts.lanes import Lane, Prompt
from biaslab.report.transcripts.lines import Line, Span
from biaslab.report.transcripts.references import References

_SPEAKERS = {
    "system": "system prompt",
    "user": "message",
    "assistant": "given as its own reply",
    "tool": "given as a tool's result",
}


class Cell(NamedTuple):
    arms: str
    """The names of the arms that have these lines."""
    lines: tuple[Line, ...]


class Step(NamedTuple):
    heading: str
    rows: list[list[Cell]]
    """A row has one cell with no name for what all arms share, or else cells side by side."""
    n_prompts: int
    """How many different ones the arms got."""

    @property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for cell in row for line in cell.lines]


def steps_of(
    lanes_by_step: Mapping[str, Sequence[Lane]], n_arms: int, reply_of: Callable[[Row], Line] | None
) -> list[Step]:
    """Without `reply_of`, they have only their prompts."""
    writer = PromptWriter()
    steps = []
    for name, lanes in lanes_by_step.items():
        heading = name if len(lanes_by_step) > 1 else ""
        if len(lanes) < n_arms:
            heading = with_arms(name, [lane.name for lane in lanes])
        rows = list(writer.rows(name, lanes))
        if reply_of:
            replies = {lane.name: _counted(list(map(reply_of, lane.turns))) for lane in lanes}
            rows.append(side_by_side(replies))
        steps.append(Step(heading, rows, len({lane.prompt for lane in lanes})))
    return steps


class PromptWriter:
    """Remembers what the earlier steps have shown."""

    def __init__(self) -> None:
        self._references = References()
        self._step_by_difference: dict[tuple[tuple[str, Text], ...], str] = {}

    def rows(self, step: str, lanes: Sequence[Lane], label: str = "") -> Iterator[list[Cell]]:
        """The lanes' prompts. The first row bears the label."""
        texts = tuple(_text_of(lane.prompt) for lane in lanes)
        blocks = compared(texts)
        if len(set(texts)) > 1 and all(len(block) == 1 for block in blocks):
            yield [Cell("", (Line("note", "", "The arms differ here in white space alone."),))]
        for block in blocks:
            if len(block) == 1:
                [shared] = marked([self._references.shortened(block[0])])
                texts_by_arms = {"": shared}
            else:
                texts_by_arms = self._differences(step, lanes, block)
            yield [Cell(arms, (_prompt_line(label, text),)) for arms, text in texts_by_arms.items()]
            label = ""
        for prompt in dict.fromkeys(lane.prompt for lane in lanes):
            for _, content in prompt.messages:
                self._references.add(step, content)

    def _differences(self, step: str, lanes: Sequence[Lane], block: Block) -> dict[str, Text]:
        """Each different text, by the names of the lanes that have it."""
        names_by_text: dict[Text, list[str]] = {}
        for lane, text in zip(lanes, block, strict=True):
            names_by_text.setdefault(text, []).append(lane.name)
        names = [", ".join(own_names) for own_names in names_by_text.values()]
        difference = tuple(zip(names, names_by_text, strict=True))
        first_step = self._step_by_difference.setdefault(difference, step)
        if first_step != step:
            return {"": (Span(f"[each arm's own text, as in {first_step}]", "aside"),)}
        texts = marked([self._references.shortened(text) for text in names_by_text])
        return dict(zip(names, texts, strict=True))


def _text_of(prompt: Prompt) -> Text:
    """Its messages as one text, each under the name of its speaker if there are several."""
    spans = []
    if prompt.continues:
        spans.append(Span(f"[in the same conversation, after {prompt.continues}]\n", "aside"))
    for role, content in prompt.messages:
        if len(prompt.messages) > 1:
            spans.append(Span(f"[{_SPEAKERS[role]}]\n", "aside"))
        spans.append(Span(f"{content}\n"))
    return tuple(spans)


def _prompt_line(label: str, text: Text) -> Line:
    return Line("prompt", label, "".join(span.text for span in text), text)


def with_arms(heading: str, arms: Iterable[str]) -> str:
    """For a step that only some arms have."""
    return f"{heading} (in {', '.join(arms)})"


def side_by_side(lines_by_arm: Mapping[str, tuple[Line, ...]]) -> list[Cell]:
    """A reply holds the ids of its turns, so arms share its cell only if they shared the turn."""
    arms_by_lines: dict[tuple[Line, ...], list[str]] = {}
    for arm, lines in lines_by_arm.items():
        arms_by_lines.setdefault(lines, []).append(arm)
    return [Cell(", ".join(arms), lines) for lines, arms in arms_by_lines.items()]


def _counted(replies: Sequence[Line]) -> tuple[Line, ...]:
    """Equal replies as one line, with the commonest first."""
    turns_by_reply: dict[Line, set[int]] = {}
    for reply in replies:
        turns_by_reply.setdefault(replace(reply, turns=frozenset()), set()).update(reply.turns)
    counts = Counter({reply: len(turns) for reply, turns in turns_by_reply.items()})
    lines = []
    for reply, count in counts.most_common():
        label = reply.label
        if count > 1:
            label = f"×{count} {label}".strip()
        lines.append(replace(reply, label=label, turns=frozenset(turns_by_reply[reply])))
    return tuple(lines)
