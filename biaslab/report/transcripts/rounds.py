"""The arms' conversations side by side, round by round, with each question shown once."""

from collections import deque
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
    """A prompt that comes next in every arm is shown once, and the other lines arm by arm."""
    left = {arm: deque(own_lines) for arm, own_lines in lines.items()}
    while all(left.values()):
        abreast = {arm: own_lines[0] for arm, own_lines in left.items()}
        first = next(iter(abreast.values()))
        are_alike = len({(line.kind, line.label) for line in abreast.values()}) == 1
        if are_alike and first.kind == "prompt":
            lanes = [_lane(arm, own_lines.popleft()) for arm, own_lines in left.items()]
            name = ", ".join(words for words in (heading, first.label) if words)
            yield from writer.rows(name, lanes, first.label)
        elif first.kind == "note" and len(set(abreast.values())) == 1:
            for own_lines in left.values():
                own_lines.popleft()
            yield [Cell("", (first,))]
        elif any(line.kind == "prompt" for line in abreast.values()):
            break
        else:
            yield side_by_side({arm: _up_to_a_prompt(own) for arm, own in left.items()})
    rest = {arm: tuple(own_lines) for arm, own_lines in left.items() if own_lines}
    if rest:
        yield side_by_side(rest)


def _lane(arm: str, prompt: Line) -> Lane:
    return Lane(arm, Prompt("", (("user", prompt.text),)), turns=[])


def _up_to_a_prompt(lines: deque[Line]) -> tuple[Line, ...]:
    """Take these from the start of `lines`."""
    taken = []
    while lines and lines[0].kind != "prompt":
        taken.append(lines.popleft())
    return tuple(taken)
