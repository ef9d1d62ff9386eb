"""Which lines and columns the scorecard has, and which effect stands where."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from biaslab.analysis import labels, published, verdicts
from biaslab.analysis.grouping import GROUP, Effect, Row
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.core.live_filing import MIXED
from biaslab.core.participants import PERSON
from biaslab.report.findings import comparison_sentences
from biaslab.report.meanings import meaning_of
from biaslab.report.scorecard.cells import Cell, Comparison, cell_of, published_cell
from biaslab.report.shown import Shown
from biaslab.report.units import Unit

PUBLISHED = "people (published)"
"""The name of the column that holds the figures which the studies cite."""

_ORDER_OF_KINDS = ("human", published.KIND, MIXED, "model", "random")
_MOST_LINES_UNFOLDED = 12
_MOST_MODELS_UNSORTED = 8
_MOST_WITHOUT_A_HEADLINE = 9
"""A respondent with no headline in a study has this many of its other effects shown, at most."""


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
        return _qualified(self.contrast.name, self.levels)


@dataclass(frozen=True)
class Column:
    name: str
    kind: str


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
    def without_a_clear_effect(self) -> list[Line]:
        """In a long scorecard, the headlines of studies that have no bias and no reversed effect.

        The page folds them away. There are none if that would leave nothing to show.
        """
        clear = (verdicts.BIAS, verdicts.REVERSED)
        studies = set()
        for line in self.headlines:
            if any(cell.verdict in clear and not cell.is_chance for cell in line.cells.values()):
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
        """As in "bias in 3 of 9, 2 doubtful". It is empty where one cell would say as much."""
        n_lines = sum(column.name in line.cells for line in self.headlines)
        if len(self.headlines) < 2 or not n_lines or column.kind == "random":
            return ""
        tally = f"bias in {len(self.lines_with(verdicts.BIAS, column.name))} of {n_lines}"
        n_doubtful = len(self.lines_with(verdicts.DOUBTFUL, column.name))
        if n_doubtful == n_lines:
            return "all doubtful"
        if n_doubtful:
            tally += f", {n_doubtful} doubtful"
        return tally


def scorecard(shown: Shown) -> Scorecard:
    pairs = zip(shown.analysis.effect_list, shown.effects.to_dict("records"), strict=True)
    by_study: dict[tuple[str, int], list[tuple[Effect, Row]]] = {}
    for effect, row in pairs:
        by_study.setdefault((row["study"], row["version"]), []).append((effect, row))

    lines: list[Line] = []
    kinds: dict[str, str] = {}
    for of_study in by_study.values():
        lines += _lines_of_study(of_study, shown, kinds)
    _name_lines(lines)
    if any(PUBLISHED in line.cells for line in lines):
        kinds[PUBLISHED] = published.KIND
    columns = [Column(name, kind) for name, kind in kinds.items()]
    columns = _most_biased_first(Scorecard(lines, columns))
    return Scorecard(lines, sorted(columns, key=lambda column: _ORDER_OF_KINDS.index(column.kind)))


def _most_biased_first(card: Scorecard) -> list[Column]:
    """A few models stay in the order in which they ran, but many are easier to read when sorted."""
    if len(card.names_of("model")) <= _MOST_MODELS_UNSORTED or not card.headlines:
        return card.all_columns

    def how_biased(column: Column) -> tuple[int, float]:
        n_biases = len(card.lines_with(verdicts.BIAS, column.name))
        first_cell = card.headlines[0].cells.get(column.name)
        if first_cell is None or first_cell.verdict == verdicts.DOUBTFUL:
            return n_biases, -math.inf
        return n_biases, first_cell.estimate

    return sorted(card.all_columns, key=how_biased, reverse=True)


def _lines_of_study(
    of_study: Sequence[tuple[Effect, Row]], shown: Shown, kinds: dict[str, str]
) -> list[Line]:
    """`kinds` gains the kind of each column that the study has."""
    rows = [row for _, row in of_study]
    frame = pd.DataFrame(rows)
    several_scorings = frame["scoring"].nunique() > 1
    in_full = labels.ambiguous_scorers(frame)
    chosen = set(_chosen(of_study))

    lines: dict[str, Line] = {}
    for (effect, row), column in zip(of_study, column_names(rows), strict=True):
        kinds[column] = row["kind"]
        scorer = labels.scorer_of(row, in_full=in_full)
        levels = [labels.key_values(row["factors"]), scorer if several_scorings else ""]
        key = canonical([row["contrast"], row["factors"], scorer])
        if key not in lines:
            lines[key] = _empty_line(effect, row, ", ".join(filter(None, levels)), scorer)
        line = lines[key]
        line.cells[column] = _cell(effect, row, shown)
        line.effects[column] = effect
        line.is_on_scorecard |= effect in chosen
    order = [contrast.name for contrast in of_study[0][0].study.contrasts]
    return sorted(lines.values(), key=lambda line: order.index(line.contrast.name))


def column_names(rows: Sequence[Row]) -> list[str]:
    """For rows of one study, what the scorecard calls each one's respondent."""
    names = []
    for row, name in zip(rows, labels.told_apart(rows), strict=True):
        names.append(labels.as_people(name) if row["kind"] == "human" else name)
    return names


def _chosen(of_study: Sequence[tuple[Effect, Row]]) -> Iterator[Effect]:
    """Headlines, primary contrasts, those that people can be compared on, or else the first few."""
    by_respondent: dict[tuple[object, ...], list[Effect]] = {}
    for effect, row in of_study:
        by_respondent.setdefault(tuple(row[name] for name in GROUP), []).append(effect)
    for effects in by_respondent.values():
        if not any(effect.contrast.headline for effect in effects):
            yield from effects[:_MOST_WITHOUT_A_HEADLINE]
        for effect in effects:
            contrast = effect.contrast
            if contrast.headline or contrast.primary or contrast.published:
                yield effect


def _empty_line(effect: Effect, row: Row, levels: str, scorer: str) -> Line:
    # The effect's own contrast has a slope's cells spelt out, where the study's is as declared.
    [contrast] = [each for each in effect.study.contrasts if each.name == row["contrast"]]
    line = Line(row["study"], row["version"], contrast, row["units"], levels, scorer)
    if effect.contrast.published:
        line.cells[PUBLISHED] = published_cell(contrast.published[0], contrast, line.unit)
    return line


def _cell(effect: Effect, row: Row, shown: Shown) -> Cell:
    names = shown.analysis.names
    compared = [names.in_row(each) for each in shown.analysis.against_people.get(effect, [])]
    if verdicts.failed_checks_on_answers(row):
        compared = []
    sentences = [row["finding"], *comparison_sentences(compared, row["units"])]
    return cell_of(effect, row, _briefly(compared, effect), " ".join(sentences))


def _briefly(compared: Sequence[Row], effect: Effect) -> list[Comparison]:
    """With each sample of people who answered, or else with the source in the published column."""
    compared = [row for row in compared if pd.notna(row["difference"])]
    with_samples = [row for row in compared if row["reference_kind"] == "human"]
    if len(with_samples) == 1 and with_samples[0]["kind"] != "human":
        return [Comparison(PERSON, with_samples[0]["verdict"])]
    if with_samples:
        return [
            Comparison(labels.as_people(row["reference"]), row["verdict"]) for row in with_samples
        ]
    for row in compared:
        if row["reference"] == effect.contrast.published[0].source:
            return [Comparison(PUBLISHED, row["verdict"])]
    return []


def _name_lines(lines: Sequence[Line]) -> None:
    """A study's only or namesake headline takes its name. Other lines name their contrast too."""
    versions: dict[str, set[int]] = {}
    headlines: dict[str, set[str]] = {}
    for line in lines:
        versions.setdefault(line.study, set()).add(line.version)
        if line.contrast.headline:
            headlines.setdefault(line.study, set()).add(line.contrast.name)
    for line in lines:
        qualifiers = []
        if len(versions[line.study]) > 1:
            qualifiers.append(f"version {line.version}")
        is_only_headline = headlines.get(line.study) == {line.contrast.name}
        is_namesake = line.contrast.headline and line.contrast.name == line.study
        if not (is_only_headline or is_namesake):
            qualifiers.append(line.contrast.name)
        line.name = _qualified(line.study, *qualifiers, line.levels)


def _qualified(name: str, *qualifiers: str) -> str:
    in_brackets = ", ".join(qualifier for qualifier in qualifiers if qualifier)
    return f"{name} ({in_brackets})" if in_brackets else name
