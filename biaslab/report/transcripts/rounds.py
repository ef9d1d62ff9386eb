"""The arms' conversations side by side, round by round, with each question shown once."""

from collections.abc import Iterator, Mapping, Sequence

from biaslab.report.transcripts.lanes import Lane, Prompt, merged_order
from biaslab.report.transcripts.lines import Line
from biaslab.report.transcripts.steps import Cell, PromptWriter, Step, side_by_side, with_arms

_OPENING = ""
"""Stands for the heading of what comes before the first round."""


def rounds_of(lines_by_arm: Mapping[str, Sequence[Line]]) -> list[Step]:
    rounds_by_arm = {arm: _by_round(lines) for arm, lines in lines_by_arm.items()}
    headings = merged_order([list(rounds) for rounds in rounds_by_arm.values()])
    writer = PromptWriter()
    steps = []
    for heading in headings:
        lines = {arm: own[heading] for arm, own in rounds_by_arm.items() if heading in own}
        n_prompts = len({_prompts_in(own_lines) for own_lines in lines.values()})
        rows = list(_rows(heading, lines, writer))
        if len(lines) < len(lines_by_arm):
            heading = with_arms(heading or "opening", lines)
        steps.append(Step(heading, rows, n_prompts))
    return steps


def _by_round(lines: Sequence[Line]) -> dict[str, list[Line]]:
    rounds: dict[str, list[Line]] = {}
    heading = _OPENING
    for line in lines:
        if line.kind == "round":
            heading = line.text
            rounds.setdefault(heading, [])
        else:
            rounds.setdefault(heading, []).append(line)
    return rounds


def _prompts_in(lines: Sequence[Line]) -> tuple[str, ...]:
    return tuple(line.text for line in lines if line.kind in ("prompt", "scripted"))


def _rows(heading: str, lines: dict[str, list[Line]], writer: PromptWriter) -> Iterator[list[Cell]]:
    """First the notes and prompts with which every arm starts, and then the rest of each."""
    n_shown = 0
    for abreast in zip(*lines.values(), strict=False):
        first = abreast[0]
        are_alike = len({(line.kind, line.label) for line in abreast}) == 1
        if are_alike and first.kind == "prompt":
            prompts = [Prompt("", (("user", line.text),)) for line in abreast]
            lanes = [Lane(arm, prompt, []) for arm, prompt in zip(lines, prompts, strict=True)]
            yield from writer.rows(heading or first.label, lanes, first.label)
        elif first.kind == "note" and len(set(abreast)) == 1:
            yield [Cell("", (first,))]
        else:
            break
        n_shown += 1
    rest = {arm: tuple(own[n_shown:]) for arm, own in lines.items() if own[n_shown:]}
    if rest:
        yield side_by_side(rest)
