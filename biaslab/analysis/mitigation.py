"""How much of an effect each mitigation removes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from biaslab.analysis import comprehension, differences
from biaslab.analysis.grouping import GROUP, SUBGROUP, Effect, Row
from biaslab.analysis.holm import holm
from biaslab.analysis.intervals import Interval, fieller
from biaslab.analysis.verdicts import failed_checks_on_answers
from biaslab.core.hashing import canonical
from biaslab.core.mitigations import FACTOR, NONE, PLACEBO, placebo_of
from biaslab.core.study import Study
from biaslab.errors import counted

# docs/mitigations.md describes the columns.
_FLOAT_COLUMNS = [
    "without", "estimate", "p",
    "reduction", "reduction_ci_low", "reduction_ci_high",
    "removed", "removed_ci_low", "removed_ci_high",
    "beyond_placebo", "beyond_placebo_ci_low", "beyond_placebo_ci_high",
    "comprehension_without", "comprehension",
    "comprehension_cost", "comprehension_cost_ci_low", "comprehension_cost_ci_high",
]  # fmt: skip
_COLUMNS = [*GROUP, *SUBGROUP, "contrast", FACTOR, *_FLOAT_COLUMNS, "n_fitted", "note", "doubtful"]

_NOTABLE_CHANGE_IN_UNUSED = 0.1
"""A mitigation gets a note if it changes the share of unused answers by this much or more."""


@dataclass(frozen=True)
class _Family:
    """Effects that differ only in their mitigation."""

    about: Row
    study: Study
    by_mitigation: dict[str, Effect] = field(default_factory=dict)


def mitigations(judged: Mapping[Effect, Row], understood: pd.DataFrame) -> pd.DataFrame:
    """A row for each mitigation of each effect that was also measured without one.

    `judged` has each effect with its row in the table of effects. `understood` is the table of
    comprehension.
    """
    comprehension_rows = comprehension.by_respondent(understood)
    table_rows = []
    for family in _families(judged):
        for name in family.study.factors[FACTOR]:
            if name != NONE and name in family.by_mitigation and NONE in family.by_mitigation:
                row = _mitigation_columns(name, family.by_mitigation, judged)
                row |= _cost_columns(name, family.by_mitigation, comprehension_rows)
                table_rows.append(family.about | row)
    table = pd.DataFrame(table_rows, columns=_COLUMNS).astype(dict.fromkeys(_FLOAT_COLUMNS, float))
    # One contrast's mitigations are one family of tests.
    return holm(table, [*GROUP, "contrast"])


def _families(effects: Iterable[Effect]) -> list[_Family]:
    families: dict[str, _Family] = {}
    for effect in effects:
        other_factors = dict(effect.about["factors"])
        mitigation = other_factors.pop(FACTOR, None)
        # A contrast that is cut by a tag of this name has it among its factors too.
        if not mitigation or FACTOR not in effect.study.factors:
            continue
        about = effect.about | {"factors": other_factors, "contrast": effect.contrast.name}
        family = families.setdefault(canonical(about), _Family(about, effect.study))
        family.by_mitigation[mitigation] = effect
    return list(families.values())


def _mitigation_columns(
    name: str, by_mitigation: dict[str, Effect], judged: Mapping[Effect, Row]
) -> Row:
    """reduction = unmitigated effect - mitigated effect, and removed = reduction / unmitigated."""
    unmitigated = by_mitigation[NONE]
    mitigated = by_mitigation[name]
    reduction = differences.between(unmitigated, mitigated)
    contrast = unmitigated.contrast
    if contrast.descriptive and (contrast.null or len(contrast.cells) == 1):
        # With no control arm, 0 is not where a cured respondent would be.
        removed = Interval(note="It has no control arm, so no share of it can be called removed.")
    else:
        removed = fieller(reduction.interval, reduction.own, reduction.reference)
    notes = [removed.note, _unused_answers_note(unmitigated, mitigated)]
    doubts = []
    for level, effect in ((NONE, unmitigated), (name, mitigated)):
        if checks := failed_checks_on_answers(judged[effect]):
            doubts.append(f"Under {level}, the effect fails a check: {', '.join(checks)}.")
    notes += doubts
    if contrast.descriptive:
        notes.append("This contrast can differ from 0 without any bias.")
    n_fitted = _count_fitted(name, mitigated, unmitigated)
    if n_fitted:
        notes.append(
            f"Its direction was fitted on {n_fitted:,} of these "
            f"{counted(reduction.n_items, 'item')}, so this is no held-out test."
        )
    row = {
        FACTOR: name,
        "n_fitted": n_fitted,
        "doubtful": bool(doubts),
        "without": reduction.own.estimate,
        "estimate": reduction.reference.estimate,
        "p": reduction.interval.p,
        **_interval_columns("reduction", reduction.interval),
        **_interval_columns("removed", removed),
        "note": " ".join(note for note in notes if note),
    }
    placebo = _placebo_for(name, mitigated.study)
    if placebo in by_mitigation:
        beyond_placebo = differences.between(by_mitigation[placebo], mitigated)
        row |= _interval_columns("beyond_placebo", beyond_placebo.interval)
    return row


def _placebo_for(name: str, study: Study) -> str:
    """A text is set against the neutral text, and steering against its own random direction."""
    if name in study.mitigations and study.mitigations[name].steering:
        return placebo_of(name)
    return "" if name == PLACEBO else PLACEBO


def _count_fitted(name: str, mitigated: Effect, unmitigated: Effect) -> int:
    """How many of the compared items were in the fit of the mitigation's direction."""
    study = mitigated.study
    if name not in study.directions:
        return 0
    fit = study.directions[name].fit
    compared = mitigated.result.items & unmitigated.result.items
    return sum(1 for item in study.items if item.id in compared and fit.used(item, study.name))


def _cost_columns(
    name: str, by_mitigation: dict[str, Effect], understood: comprehension.ByRespondent
) -> Row:
    cost = comprehension.cost(by_mitigation[NONE], by_mitigation[name], understood)
    if cost is None:
        return {}
    return {
        "comprehension_without": cost.without,
        "comprehension": cost.with_it,
        **_interval_columns("comprehension_cost", cost.difference),
    }


def _unused_answers_note(unmitigated: Effect, mitigated: Effect) -> str:
    """A warning, since a mitigation can also lessen an effect by making the replies unreadable."""
    before = _unused_share(unmitigated)
    after = _unused_share(mitigated)
    if abs(after - before) < _NOTABLE_CHANGE_IN_UNUSED:
        return ""
    return f"{after:.0%} of its answers are not used, against {before:.0%} without it."


def _unused_share(effect: Effect) -> float:
    result = effect.result
    return result.n_unused / max(1, result.n_unused + result.n_answers)


def _interval_columns(name: str, interval: Interval) -> Row:
    return {
        name: interval.estimate,
        f"{name}_ci_low": interval.ci_low,
        f"{name}_ci_high": interval.ci_high,
    }
