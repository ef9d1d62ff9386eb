"""The sheets that set all respondents of one study side by side: its contrasts, arms and checks."""

from collections.abc import Iterator, Sequence

import pandas as pd

from biaslab.analysis.grouping import GROUP, Row, Studies
from biaslab.report.meanings import arm_of, formula_of, meaning_of, quantity_of
from biaslab.report.names import Names
from biaslab.report.respondent_sheets import status_counts
from biaslab.report.scorecard.cells import FAILED_CHECKS
from biaslab.report.scorecard.columns import names_in_study
from biaslab.report.scorecard.grid import Line
from biaslab.report.sheets import Sheet, crossed_sheet, share
from biaslab.report.units import unit_of

_NOTE = "An observation is one measured value. A reply can give several."


def full_names(names: Names) -> Iterator[Sheet]:
    if names.short_by_full:
        body = [[short, full] for full, short in names.short_by_full.items()]
        yield Sheet("names", "Names", ["shown as", "full name"], body)


def glossary(frame: pd.DataFrame, studies: Studies) -> Iterator[Sheet]:
    """For each study, what each of the frame's contrasts is, and its unit."""
    for (name, version), study in studies.items():
        used = set(frame.loc[(frame["study"] == name) & (frame["version"] == version), "contrast"])
        body = []
        for contrast in study.contrasts:
            if contrast.name in used:
                body.append([contrast.name, meaning_of(contrast), unit_of(study, contrast).name])
        if body:
            title = f"{name} (version {version}): the contrasts"
            yield Sheet("names", title, ["contrast", "the effect is", "in"], body)


def arms(lines: Sequence[Line]) -> Iterator[Sheet]:
    """For each line, the means of which its effect is made. A slope has too many to be shown."""
    for line in lines:
        if line.contrast.slope:
            continue
        cells: dict[tuple[str, ...], str] = {}
        for name, effect in line.effects.items():
            # An effect that could not be estimated has no means.
            for cell, mean in zip(line.contrast.cells, effect.result.cell_means, strict=False):
                cells[name, arm_of(cell)] = line.unit.mean(mean)
        if not cells:
            continue
        title = f"{line.name_in_study}: {quantity_of(line.contrast)}"
        if not line.unit.is_share:
            title += f", in {line.unit.name}"
        sheet = crossed_sheet("effects", title, ["respondent"], cells)
        notes = [f"The effect is {formula_of(line.contrast)}."]
        if line.contrast.average == "median":
            notes.append("Each item counts with the median of its answers.")
        yield Sheet(sheet.topic, title, sheet.headers, sheet.body, notes)


def checks(statuses: pd.DataFrame, effects: pd.DataFrame) -> Iterator[Sheet]:
    """A line for each respondent in one study: what was read, and which checks failed."""
    rates_by_group = dict(iter(statuses.groupby(GROUP, sort=False)))
    effects_by_group: dict[tuple[object, ...], list[Row]] = {}
    for effect in effects.to_dict("records"):
        effects_by_group.setdefault(tuple(effect[name] for name in GROUP), []).append(effect)
    groups = [dict(zip(GROUP, key, strict=True)) for key in rates_by_group]

    body = []
    for name, (key, rates) in zip(names_in_study(groups), rates_by_group.items(), strict=True):
        counts = status_counts(rates)
        total = sum(counts.values())
        answered = share(counts.pop("answered") / total)
        unread = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
        own_effects = effects_by_group.get(key, [])
        outcomes = [_comprehension(own_effects), _failed_checks(own_effects)]
        body.append([name, f"{total:,}", answered, unread or "none", *outcomes])
    if body:
        headers = ["respondent", "observations", "answered", "the rest"]
        yield Sheet("statuses", "", [*headers, "comprehension", "failed checks"], body, [_NOTE])


def _comprehension(effects: Sequence[Row]) -> str:
    shares_right = [row["comprehension"] for row in effects if pd.notna(row["comprehension"])]
    if not shares_right:
        return "not asked" if effects else ""
    right = f"{share(min(shares_right))} right"
    return right if len(set(shares_right)) == 1 else f"at least {right}"


def _failed_checks(effects: Sequence[Row]) -> str:
    failed = dict.fromkeys(FAILED_CHECKS[name] for row in effects for name in row["failed_checks"])
    return ", ".join(failed) or "none"
