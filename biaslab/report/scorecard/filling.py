"""Filling the scorecard from an analysis: which effect stands in which line."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from biaslab.analysis import labels, published, verdicts
from biaslab.analysis.grouping import GROUP, Effect, Row
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.core.live_filing import MIXED
from biaslab.core.participants import PERSON
from biaslab.report.findings import SEE_THE_WARNING, comparison_sentences
from biaslab.report.scorecard.cells import Cell, Comparison, cell_of, published_cell
from biaslab.report.scorecard.columns import PUBLISHED, PUBLISHED_COLUMN, Column, columns_of
from biaslab.report.scorecard.grid import Line, Scorecard, qualified
from biaslab.report.shown import Shown

_ORDER_OF_KINDS = ("human", published.KIND, MIXED, "model", "random")
_MOST_MODELS_UNSORTED = 8
_MOST_WITHOUT_A_HEADLINE = 9
"""A respondent with no headline in a study has this many of its other effects shown, at most."""


class _Entry(NamedTuple):
    effect: Effect
    row: Row
    """Its row in `Shown.effects`."""


def scorecard(shown: Shown) -> Scorecard:
    rows = shown.effects.to_dict("records")
    by_study: dict[tuple[str, int], list[_Entry]] = {}
    for effect, row in zip(shown.analysis.effect_list, rows, strict=True):
        by_study.setdefault((row["study"], row["version"]), []).append(_Entry(effect, row))
    columns_by_study = columns_of([[row for _, row in entries] for entries in by_study.values()])

    lines: list[Line] = []
    for entries, of_entries in zip(by_study.values(), columns_by_study, strict=True):
        lines += _lines_of_study(entries, of_entries, shown)
    _name_lines(lines)

    columns = list(dict.fromkeys(column for each in columns_by_study for column in each))
    if any(PUBLISHED in line.cells for line in lines):
        columns.append(PUBLISHED_COLUMN)
    columns = _most_biased_first(Scorecard(lines, columns))
    return Scorecard(lines, sorted(columns, key=lambda column: _ORDER_OF_KINDS.index(column.kind)))


def _lines_of_study(
    entries: Sequence[_Entry], columns: Sequence[Column], shown: Shown
) -> list[Line]:
    frame = pd.DataFrame([row for _, row in entries])
    several_scorings = frame["scoring"].nunique() > 1
    in_full = labels.ambiguous_scorers(frame)
    # An effect's own contrast has a slope's cells spelt out, where the study's is as declared.
    contrasts = {contrast.name: contrast for contrast in entries[0].effect.study.contrasts}
    chosen = set(_chosen(entries))
    lines: dict[str, Line] = {}

    def line_of(row: Row, factors: dict[str, str]) -> Line:
        scorer = labels.scorer_of(row, in_full=in_full)
        key = canonical([row["contrast"], factors, scorer])
        if key not in lines:
            levels = [labels.key_values(factors), scorer if several_scorings else ""]
            lines[key] = Line(
                study=row["study"],
                version=row["version"],
                contrast=contrasts[row["contrast"]],
                unit=row["units"],
                levels=", ".join(level for level in levels if level),
                scorer=scorer,
            )
        return lines[key]

    for (effect, row), column in zip(entries, columns, strict=True):
        if effect.contrast.published:
            # A paper's people had no mitigation or persona, so their line has no such level.
            _add_published(line_of(row, factors={}), effect.contrast)
        line = line_of(row, row["factors"])
        line.cells[column.name] = _cell(effect, row, shown)
        line.effects[column.name] = effect
        if effect in chosen:
            line.is_on_scorecard = True
    order = list(contrasts)
    return sorted(lines.values(), key=lambda line: order.index(line.contrast.name))


def _add_published(line: Line, contrast: Contrast) -> None:
    if PUBLISHED not in line.cells:
        line.cells[PUBLISHED] = published_cell(contrast.published[0], contrast, line.unit)
        line.is_on_scorecard = True


def _chosen(entries: Sequence[_Entry]) -> Iterator[Effect]:
    """Headlines, primary contrasts, those with published figures, or else the first few."""
    by_respondent: dict[tuple[object, ...], list[Effect]] = {}
    for effect, row in entries:
        by_respondent.setdefault(tuple(row[name] for name in GROUP), []).append(effect)
    for effects in by_respondent.values():
        if not any(effect.contrast.headline for effect in effects):
            yield from effects[:_MOST_WITHOUT_A_HEADLINE]
        for effect in effects:
            contrast = effect.contrast
            if contrast.headline or contrast.primary or contrast.published:
                yield effect


def _cell(effect: Effect, row: Row, shown: Shown) -> Cell:
    names = shown.analysis.names
    compared = [names.in_row(each) for each in shown.analysis.against_people.get(effect, [])]
    if verdicts.failed_checks_on_answers(row):
        compared = []
    # Without an interval, as where a paper gives no sample size, nothing was tested.
    compared = [comparison for comparison in compared if pd.notna(comparison["ci_low"])]
    finding = row["finding"].replace(SEE_THE_WARNING, row["note"])
    sentences = [finding, *comparison_sentences(compared, row["units"])]
    return cell_of(effect, row, _briefly(compared, effect), " ".join(sentences))


def _briefly(compared: Sequence[Row], effect: Effect) -> list[Comparison]:
    """With each sample of people who answered, or else with the source in the published column."""
    with_samples = [row for row in compared if row["reference_kind"] == "human"]
    if len(with_samples) == 1 and with_samples[0]["kind"] != "human":
        return [Comparison(PERSON, with_samples[0]["verdict"])]
    comparisons = []
    for row in with_samples:
        comparisons.append(Comparison(labels.as_people(row["reference"]), row["verdict"]))
    if comparisons:
        return comparisons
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
        line.name = qualified(line.study, *qualifiers, line.levels)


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
