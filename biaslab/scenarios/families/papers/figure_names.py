"""How a figure names its lines, and what it must say of them to a reader who has no table."""

from collections.abc import Sequence

from .lines import Row
from .scorers import has_several_scorers, note_on_the_only_scorer


def marked(text: str, line: Row) -> str:
    """With a question mark if the line is doubtful, as in the report's other figures."""
    return f"{text} ?" if line["failed_checks"] else text


def name_in_a_figure(line: Row, all_lines: Sequence[Row]) -> str:
    name = line["shown_as"]
    if line["scored_by"] and has_several_scorers(all_lines):
        name += f", scored by {line['scored_by']}"
    return marked(name, line)


def remarks_on(lines: Sequence[Row]) -> list[str]:
    return [*note_on_the_only_scorer(lines), *remark_on_doubts(lines)]


def remark_on_doubts(lines: Sequence[Row]) -> list[str]:
    if any(line["failed_checks"] for line in lines):
        return ["A question mark means doubtful: the table says why."]
    return []


def remark_on_room(n_left_out: int, things: str = "lines") -> list[str]:
    if n_left_out:
        return [f"No room for {n_left_out} more of the {things}: the table has all."]
    return []
