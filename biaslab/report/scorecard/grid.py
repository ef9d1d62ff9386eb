"""The scorecard's lines and columns, and what can be counted in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from biaslab.analysis import verdicts
from biaslab.analysis.differences import DIRECTED
from biaslab.analysis.grouping import Effect
from biaslab.core.contrasts import Contrast
from biaslab.core.live_filing import MIXED
from biaslab.errors import listed
from biaslab.report.meanings import meaning_of
from biaslab.report.scorecard.cells import MARKS, Cell
from biaslab.report.scorecard.columns import Column
from biaslab.report.units import Unit

_MOST_LINES_UNFOLDED = 12
_MOST_IN_A_DIGEST = 9


@dataclass(eq=False)
class Line:
    """One contrast, at one level of each factor and under one scoring, for all respondents."""

    study: str
    version: int
    contrast: Contrast
    unit: Unit
    levels: str
    """Its factor levels, and its scorer if the study has several."""
    scorer: str
    name: str = ""
    """What the scorecard and its sentences call it."""
    is_on_scorecard: bool = False
    cells: dict[str, Cell] = field(default_factory=dict)
    """By the name of the column."""
    effects: dict[str, Effect] = field(default_factory=dict)

    @property
    def meaning(self) -> str:
        return meaning_of(self.contrast)

    @property
    def name_in_study(self) -> str:
        return qualified(self.contrast.name, self.levels)


@dataclass(frozen=True, eq=False)
class Scorecard:
    all_lines: list[Line]
    """Those of every contrast, study by study."""
    all_columns: list[Column]

    @cached_property
    def headlines(self) -> list[Line]:
        """The studies in which most respondents show a bias come first."""
        lines = [line for line in self.all_lines if line.contrast.headline]
        most_found: Counter[str] = Counter()
        for line in lines:
            found = len(self.names_with(verdicts.BIAS, line, "model", MIXED))
            most_found[line.study] = max(most_found[line.study], found)
        return sorted(lines, key=lambda line: -most_found[line.study])

    @cached_property
    def with_no_bias_shown(self) -> list[Line]:
        """In a long scorecard, the headlines of studies that have no bias and no reversed effect.

        The page folds them away. There are none if that would leave nothing to show.
        """
        clear = (verdicts.BIAS, verdicts.REVERSED)
        studies = set()
        for line in self.headlines:
            if any(cell.verdict in clear for cell in line.cells.values()):
                studies.add(line.study)
        if len(self.headlines) <= _MOST_LINES_UNFOLDED or not studies:
            return []
        return [line for line in self.headlines if line.study not in studies]

    @cached_property
    def descriptive(self) -> list[Line]:
        lines = [line for line in self.all_lines if line.is_on_scorecard]
        return [line for line in lines if line.contrast.descriptive]

    @cached_property
    def columns(self) -> list[Column]:
        return self.columns_in([*self.headlines, *self.descriptive])

    def columns_in(self, lines: Sequence[Line]) -> list[Column]:
        filled = {name for line in lines for name in line.cells}
        return [column for column in self.all_columns if column.name in filled]

    def names_of(self, *kinds: str) -> list[str]:
        return [column.name for column in self.all_columns if column.kind in kinds]

    def names_with(self, verdict: str, line: Line, *kinds: str) -> list[str]:
        """The columns of these kinds that have this verdict in the line."""
        names = [name for name in self.names_of(*kinds) if name in line.cells]
        return [name for name in names if line.cells[name].verdict == verdict]

    def lines_with(self, verdict: str, name: str) -> list[Line]:
        """The headlines in which the column has this verdict."""
        lines = [line for line in self.headlines if name in line.cells]
        return [line for line in lines if line.cells[name].verdict == verdict]

    def tally(self, column: Column) -> str:
        """As in "bias in 3 of 9; doubtful in 2". It is empty where one cell would say as much."""
        n_lines = sum(column.name in line.cells for line in self.headlines)
        if len(self.headlines) < 2 or not n_lines or column.kind == "random":
            return ""
        tally = f"bias in {len(self.lines_with(verdicts.BIAS, column.name))} of {n_lines}"
        n_doubtful = len(self.lines_with(verdicts.DOUBTFUL, column.name))
        if n_doubtful == n_lines:
            return "all doubtful"
        if n_reversed := len(self.lines_with(verdicts.REVERSED, column.name)):
            tally += f"; reversed in {n_reversed}"
        if n_doubtful:
            tally += f"; doubtful in {n_doubtful}"
        return tally

    def digest(self, column: Column) -> list[str]:
        """The column's biases and clear differences from people, each with the lines that have it.

        Where cells wrap, a respondent's cannot be read down a column, so the page gives this too.
        """
        if column.kind == "random":
            return []
        names_by_result: dict[str, list[str]] = {}
        for verdict in (verdicts.BIAS, verdicts.REVERSED):
            for line in self.lines_with(verdict, column.name):
                names_by_result.setdefault(MARKS[verdict], []).append(line.name)
        for line in self.headlines:
            cell = line.cells.get(column.name)
            for comparison in cell.comparisons if cell else ():
                if comparison.verdict in DIRECTED:
                    names_by_result.setdefault(f"{comparison.in_words} in", []).append(line.name)
        results = names_by_result.items()
        return [f"{result} {listed(names, _MOST_IN_A_DIGEST)}" for result, names in results]


def qualified(name: str, *qualifiers: str) -> str:
    in_brackets = ", ".join(qualifier for qualifier in qualifiers if qualifier)
    return f"{name} ({in_brackets})" if in_brackets else name
