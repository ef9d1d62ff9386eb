"""The table of differences between respondents, and between a respondent and published figures."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from biaslab.analysis import differences, published, verdicts
from biaslab.analysis.differences import Difference
from biaslab.analysis.grouping import Effect, Row
from biaslab.analysis.holm import holm
from biaslab.analysis.intervals import ALPHA
from biaslab.analysis.pairing import Pairs, Side, match_effects, paired_sides, sides_of
from biaslab.errors import InputError, unknown

EVERY_CONTRAST = "*"
"""The key of the margin that holds for each contrast which is given none by name."""

# docs/comparing.md describes the columns.
_DIFFERENCE_COLUMNS = ["difference", "ci_low", "ci_high", "p"]
_EQUIVALENCE_COLUMNS = ["margin", "p_equivalence"]
_SIDE_COLUMNS = ["own", "own_ci_low", "own_ci_high", "other", "other_ci_low", "other_ci_high"]
_FLOAT_COLUMNS = [*_DIFFERENCE_COLUMNS, *_EQUIVALENCE_COLUMNS, *_SIDE_COLUMNS]
_COLUMNS = [
    "study", "contrast", "respondent", "reference", *_DIFFERENCE_COLUMNS, "verdict",
    *_EQUIVALENCE_COLUMNS, *_SIDE_COLUMNS, "method", "note", "n_items", "kind", "reference_kind",
    "version", "scorer", "factors", "share", "transform", "primary", "headline", "own_verdict",
    "other_verdict",
]  # fmt: skip


@dataclass(frozen=True)
class _Comparison:
    """A respondent's effect minus that of a reference."""

    respondent: str
    effect: Effect
    reference: str
    reference_kind: str
    difference: Difference
    own_row: Row
    """The effect's row in the table of effects, with its verdict."""
    reference_row: Row | None = None
    """The same for the reference, unless that is a published figure."""


class Compared(NamedTuple):
    table: pd.DataFrame
    refusals: list[str]
    """Why other effects were too unlike to be compared."""
    effects: list[Effect]
    """The respondent's effect in each row of the table."""
    is_whole: bool
    """False if some pairs of respondents were not taken."""


def compare(
    judged: Mapping[Effect, Row], reference: str | None, margins: Mapping[str, float], pairs: Pairs
) -> Compared:
    """`judged` has each effect with its row in the table of effects.

    `reference` names the respondent or published source that the rest are compared with. If it is
    None, `pairs` says who is. Tests are adjusted pair by pair, so that changes no row.
    """
    effects = list(judged)
    sides = sides_of(effects)
    if reference is not None:
        _check_reference(reference, sides, effects)
    _check_margin_names(margins, effects)

    comparisons = []
    refusals = []
    paired, is_whole = paired_sides(sides, reference, pairs)
    for side, reference_side in paired:
        matching = match_effects(side, reference_side)
        refusals += matching.refusals
        for effect, reference_effect in matching.pairs:
            comparison = _Comparison(
                respondent=side.name,
                effect=effect,
                reference=reference_side.name,
                reference_kind=reference_side.group["kind"],
                difference=differences.between(effect, reference_effect),
                own_row=judged[effect],
                reference_row=judged[reference_effect],
            )
            comparisons.append(comparison)
    for side in sides:
        # People are set against published figures only if the user asks for that reference.
        if side.group["kind"] != "human" or reference:
            comparisons += _against_published(side, reference, judged)

    table_rows = [_table_row(comparison, margins) for comparison in comparisons]
    table = pd.DataFrame(table_rows, columns=_COLUMNS).astype(dict.fromkeys(_FLOAT_COLUMNS, float))
    # One pair's primary contrasts are one family of tests, and all its others are another.
    table = holm(table, ["respondent", "reference", "primary"])
    is_unproven = table["verdict"].isin(differences.DIRECTED) & (table["p_holm"] >= ALPHA)
    table = table.assign(verdict=table["verdict"].mask(is_unproven, "undecided"))
    return Compared(table, refusals, [comparison.effect for comparison in comparisons], is_whole)


def margins_by_contrast(margin: float | Mapping[str, float] | None) -> dict[str, float]:
    """The margins by contrast name. A user gives either one for all contrasts, or a mapping."""
    if isinstance(margin, int | float):
        margin = {EVERY_CONTRAST: margin}
    margins = dict(margin or {})
    if not all(0 < value < math.inf for value in margins.values()):
        raise InputError("A margin must be a number above 0.")
    return margins


def _check_reference(reference: str, sides: list[Side], effects: Sequence[Effect]) -> None:
    choices = []
    for side in sides:
        choices += [side.group["respondent"], side.name]
    sources = []
    for effect in effects:
        sources += [figures.source for figures in effect.contrast.published]
    if sources:
        choices += [published.KIND, *sources]
    if reference not in choices:
        raise unknown("reference", reference, dict.fromkeys(choices))


def _check_margin_names(margins: Mapping[str, float], effects: Sequence[Effect]) -> None:
    contrast_names = dict.fromkeys(effect.contrast.name for effect in effects)
    for name in margins:
        if name != EVERY_CONTRAST and name not in contrast_names:
            raise unknown("contrast", name, contrast_names)


def _against_published(
    side: Side, reference: str | None, judged: Mapping[Effect, Row]
) -> Iterator[_Comparison]:
    for effect in side.effects:
        for figures in effect.contrast.published:
            if reference in (None, published.KIND, figures.source):
                yield _Comparison(
                    respondent=side.name,
                    effect=effect,
                    reference=figures.source,
                    reference_kind=published.KIND,
                    difference=differences.from_published(effect, figures),
                    own_row=judged[effect],
                )


def _table_row(comparison: _Comparison, margins: Mapping[str, float]) -> Row:
    about = comparison.effect.about
    contrast = comparison.effect.contrast
    difference = comparison.difference
    interval = difference.interval
    default_margin = margins.get(EVERY_CONTRAST, contrast.margin)
    margin = margins.get(contrast.name, default_margin)
    verdict = difference.verdict(margin, descriptive=contrast.descriptive)
    if contrast.headline and _doubts(comparison):
        verdict = verdicts.DOUBTFUL
    reference_row = comparison.reference_row or {}
    return {
        "study": about["study"],
        "contrast": contrast.name,
        "respondent": comparison.respondent,
        "reference": comparison.reference,
        "difference": interval.estimate,
        "ci_low": interval.ci_low,
        "ci_high": interval.ci_high,
        "p": interval.p,
        "verdict": verdict,
        "headline": contrast.headline,
        "own_verdict": comparison.own_row["verdict"],
        "other_verdict": reference_row.get("verdict"),
        "margin": margin,
        "p_equivalence": interval.p_within(margin) if margin else None,
        "own": difference.own.estimate,
        "own_ci_low": difference.own.ci_low,
        "own_ci_high": difference.own.ci_high,
        "other": difference.reference.estimate,
        "other_ci_low": difference.reference.ci_low,
        "other_ci_high": difference.reference.ci_high,
        "method": interval.method,
        "note": _note(comparison, margin),
        "n_items": difference.n_items,
        "kind": about["kind"],
        "reference_kind": comparison.reference_kind,
        "version": about["version"],
        "scorer": about["scorer"],
        "factors": about["factors"],
        "share": contrast.binary,
        "transform": contrast.transform,
        "primary": contrast.primary,
    }


def _doubts(comparison: _Comparison) -> list[str]:
    """What undermines either effect undermines their difference too."""
    sides = {comparison.respondent: comparison.own_row}
    # Chance is a baseline, of which nobody expects comprehension.
    if comparison.reference_row and comparison.reference_kind != "random":
        sides[comparison.reference] = comparison.reference_row
    doubts = []
    for name, row in sides.items():
        if checks := verdicts.failed_checks_on_answers(row):
            doubts.append(f"The effect of {name} fails a check: {', '.join(checks)}.")
    return doubts


def _note(comparison: _Comparison, margin: float | None) -> str:
    contrast = comparison.effect.contrast
    notes = [note for note in comparison.difference.notes if note]
    notes += _doubts(comparison)
    rows = (comparison.own_row, comparison.reference_row or {})
    if any(row.get("registration") == "deviates" for row in rows):
        notes.append("It deviates from the registration.")
    if contrast.descriptive:
        notes.append("This contrast can differ from 0 without any bias.")
    if margin != contrast.margin:
        notes.append("The margin was given at analysis, and not declared with the study.")
    # Both effects may carry the same note, which is shown once.
    return " ".join(dict.fromkeys(notes))
