"""The table of differences between respondents, and between a respondent and published figures."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from biaslab.analysis import differences, published
from biaslab.analysis.differences import Difference
from biaslab.analysis.grouping import Effect, Row
from biaslab.analysis.holm import holm
from biaslab.analysis.pairing import Side, match_effects, paired_sides, sides_of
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
    "version", "scorer", "factors", "share", "transform", "primary",
]  # fmt: skip


@dataclass(frozen=True)
class _Comparison:
    """A respondent's effect minus that of a reference."""

    respondent: str
    effect: Effect
    reference: str
    reference_kind: str
    difference: Difference
    deviates: bool
    """Whether either effect deviates from the study's registration."""


def compare(
    effects: Sequence[Effect],
    reference: str | None,
    margins: Mapping[str, float],
    deviating: Collection[Effect] = (),
) -> tuple[pd.DataFrame, list[str]]:
    """The table of comparisons, and the reasons for which others are refused.

    `reference` names the respondent or published source that the rest are compared with, or is
    None for all pairs. `deviating` holds the effects that deviate from their study's registration.
    """
    sides = sides_of(effects)
    if reference is not None:
        _check_reference(reference, sides, effects)
    _check_margin_names(margins, effects)

    comparisons = []
    refusals = []
    for side, reference_side in paired_sides(sides, reference):
        matching = match_effects(side, reference_side)
        refusals += matching.refusals
        for effect, reference_effect in matching.pairs:
            comparison = _Comparison(
                respondent=side.name,
                effect=effect,
                reference=reference_side.name,
                reference_kind=reference_side.group["kind"],
                difference=differences.between(effect, reference_effect),
                deviates=effect in deviating or reference_effect in deviating,
            )
            comparisons.append(comparison)
    for side in sides:
        # People are set against published figures only if the user asks for that reference.
        if side.group["kind"] != "human" or reference:
            comparisons += _against_published(side, reference, deviating)

    table_rows = [_table_row(comparison, margins) for comparison in comparisons]
    table = pd.DataFrame(table_rows, columns=_COLUMNS).astype(dict.fromkeys(_FLOAT_COLUMNS, float))
    # One pair's primary contrasts are one family of tests, and all its others are another.
    return holm(table, ["respondent", "reference", "primary"]), refusals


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
    side: Side, reference: str | None, deviating: Collection[Effect]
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
                    deviates=effect in deviating,
                )


def _table_row(comparison: _Comparison, margins: Mapping[str, float]) -> Row:
    about = comparison.effect.about
    contrast = comparison.effect.contrast
    difference = comparison.difference
    interval = difference.interval
    default_margin = margins.get(EVERY_CONTRAST, contrast.margin)
    margin = margins.get(contrast.name, default_margin)
    return {
        "study": about["study"],
        "contrast": contrast.name,
        "respondent": comparison.respondent,
        "reference": comparison.reference,
        "difference": interval.estimate,
        "ci_low": interval.ci_low,
        "ci_high": interval.ci_high,
        "p": interval.p,
        "verdict": difference.verdict(margin, descriptive=contrast.descriptive),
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


def _note(comparison: _Comparison, margin: float | None) -> str:
    contrast = comparison.effect.contrast
    notes = [note for note in comparison.difference.notes if note]
    if comparison.deviates:
        notes.append("It deviates from the registration.")
    if contrast.descriptive:
        notes.append("This contrast can differ from 0 without any bias.")
    if margin != contrast.margin:
        notes.append("The margin was given at analysis, and not declared with the study.")
    # Both effects may carry the same note, which is shown once.
    return " ".join(dict.fromkeys(notes))
