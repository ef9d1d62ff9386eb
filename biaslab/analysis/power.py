"""The sample sizes at which the t test over items, or people, finds a stated effect."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from biaslab.analysis import meetings
from biaslab.analysis.estimation import Estimate
from biaslab.analysis.grouping import Effect
from biaslab.analysis.intervals import satterthwaite
from biaslab.analysis.quantities import numbers, within
from biaslab.core.contrasts import Contrast

_SMALLEST_SAMPLE = 2
_LARGEST_SAMPLE = 1_000_000
_LARGEST_SIGNAL = 1e3
"""An effect of more standard errors than this is counted as this many.

The power is 1 by then, and for far larger effects scipy gives NaN.
"""
_TRIAL = ["item", "participant", "seed", "repeat"]
"""The columns that tell the trials of one cell apart."""


@dataclass(frozen=True)
class Spread:
    """Standard deviations, on the contrast's scale."""

    items: float
    """How much the true effect varies from item to item."""
    answers: float
    """How much single answers to one prompt vary. For groups, how much their values do."""
    people: float
    """The part of `answers` that follows a person from item to item."""
    clusters: float = 0
    """The part of `items` that the items of one cluster have in common."""


class _Precision(NamedTuple):
    """The variance that an estimate would have, and its degrees of freedom."""

    variance: float
    df: float


@dataclass(frozen=True)
class Goal:
    """An effect to be found with a stated power. A size is None if a million are too few."""

    contrast: Contrast
    effect: float
    spread: Spread
    power: float
    alpha: float
    n_clusters: int | None = None
    """How many clusters the items fall into. Further items only fill these."""

    def items(self, repeats: int) -> int | None:
        """The items that a model needs, if it answers each so many times in each cell."""
        return self._least_size(lambda n_items: self._with_items(n_items, repeats))

    def smallest_effect(self, n_items: int, repeats: int) -> float | None:
        """In place of the goal's own effect, the least that a model's run of this size finds."""
        if n_items == 1:
            variance, df = self._with_one_item(repeats)
        else:
            variance, df = self._with_items(n_items, repeats)

        def power_to_spare(signal: float) -> float:
            return _power_of_t_test(signal, df, self.alpha) - self.power

        if df < 1 or power_to_spare(_LARGEST_SIGNAL) < 0:
            return None
        return float(scipy.optimize.brentq(power_to_spare, 0, _LARGEST_SIGNAL) * variance**0.5)

    def _with_items(self, n_items: int, repeats: int) -> _Precision:
        noise = _sum_of_squared_weights(self.contrast) * self.spread.answers**2 / repeats
        of_true_effects = self._over_items(n_items)
        return _Precision(of_true_effects.variance + noise / n_items, of_true_effects.df)

    def _with_one_item(self, repeats: int) -> _Precision:
        variance = _sum_of_squared_weights(self.contrast) * self.spread.answers**2
        n_groups = 1 if self.contrast.paired else len(self.contrast.cells)
        return _Precision(variance / repeats, df=n_groups * (repeats - 1))

    def _over_items(self, n_items: int) -> _Precision:
        """How much the mean of so many items' true effects varies."""
        n_clusters = min(n_items, self.n_clusters or n_items)
        between_clusters = self.spread.clusters**2
        within_clusters = self.spread.items**2 - between_clusters
        variance = between_clusters / n_clusters + within_clusters / n_items
        return _Precision(variance, df=n_clusters - 1)

    def repeats(self) -> int | None:
        """The repeats that a model needs, in a study of one item."""
        return self._least_size(self._with_one_item)

    def participants(self, design: str, items: int, items_each: int) -> int | None:
        """The people needed in all conditions together, if each answers `items_each` of `items`.

        `design` is the questionnaire's: "between", "within" or "repeated".
        """
        weights = _condition_weights(self.contrast)
        # A person's own level cancels between conditions, if the same person answers in them.
        if design == "between":
            n_groups = len(weights)
            level_weight = sum(weight**2 for weight in weights)
        else:
            n_groups = 1
            level_weight = sum(weights) ** 2
        level_variance = level_weight * self.spread.people**2

        answer_variance = self.spread.answers**2 - self.spread.people**2
        noise = _sum_of_squared_weights(self.contrast) * answer_variance / items_each
        if design == "within":
            noise *= len(weights)  # A person's items are divided among the conditions.
        person_variance = level_variance + noise

        def precision(group_size: int) -> _Precision:
            df_people = n_groups * (group_size - 1)
            if items == 1:
                return _Precision(person_variance / group_size, df_people)
            # A small group may not reach every item, and a spread over items takes two of them.
            n_items = max(2, min(items, group_size * items_each))
            # As in the estimate, all but the people's levels show in the spread over items.
            over_people = level_variance * (1 - 1 / items_each) / group_size
            true_effects = self._over_items(n_items)
            over_items = true_effects.variance + person_variance / group_size - over_people
            parts = [over_items, over_people]
            variance = sum(parts)
            df = satterthwaite(parts, [true_effects.df, df_people], variance)
            return _Precision(variance, df)

        group_size = self._least_size(precision)
        return None if group_size is None else group_size * n_groups

    def _least_size(self, precision: Callable[[int], _Precision]) -> int | None:
        """The smallest sample that has enough power, by binary search."""

        def is_enough(size: int) -> bool:
            variance, df = precision(size)
            signal = abs(self.effect) / variance**0.5
            return _power_of_t_test(signal, df, self.alpha) >= self.power

        size = bisect_left(range(_LARGEST_SAMPLE + 1), True, lo=_SMALLEST_SAMPLE, key=is_enough)
        return size if size <= _LARGEST_SAMPLE else None


def _power_of_t_test(signal: float, df: float, alpha: float) -> float:
    """The power of a two-sided t test, if the effect is `signal` standard errors."""
    critical = scipy.stats.t.isf(alpha / 2, df)
    noncentrality = min(signal, _LARGEST_SIGNAL)
    tails = scipy.stats.nct.sf(critical, df, [noncentrality, -noncentrality])
    return float(np.nansum(tails))  # A tail for which scipy gives NaN counts as 0.


def _sum_of_squared_weights(contrast: Contrast) -> float:
    """What a variance that each cell has on its own is multiplied by in the contrast."""
    return sum(cell.weight**2 for cell in contrast.cells)


def _condition_weights(contrast: Contrast) -> list[float]:
    """For each condition that the contrast names, the total weight of its cells."""
    totals: dict[str | None, float] = {}
    for cell in contrast.cells:
        condition = cell.where.get("condition")
        totals[condition] = totals.get(condition, 0) + cell.weight
    return list(totals.values())


def from_pilot(effect: Effect) -> tuple[dict[str, float], list[str]]:
    """The fields of `Spread` that a pilot can give, and notes on how far to trust them."""
    contrast = effect.contrast
    estimate = effect.result
    cells = _trial_means_by_cell(effect)
    notes = [f"The pilot has {estimate.n_units} units, so its variances are themselves uncertain."]

    if meetings.are_of_peoples_groups(effect.rows):
        spread = {"answers": _sd_of_imported_groups(cells, effect)}
    elif effect.about["kind"] == "human":
        sd_answers = _sd_within_items(cells)
        spread = {"answers": sd_answers, "people": min(_sd_of_people(cells), sd_answers)}
    else:
        spread = {"answers": _sd_of_model_answers(cells, contrast)}
    if np.isnan(spread["answers"]):
        spread = {"answers": 0.0, "people": 0.0}
        notes.append("It has no repeats, so all of its spread is put down to the items.")

    # Groups that had questions of their own say nothing of how the study's items differ.
    if estimate.n_items > 1 and estimate.unit != "group":
        # The items' observed effects vary by their true spread and by the noise of their answers.
        effect_by_item = estimate.values[0]  # The cells are paired, so there is one block.
        observed_variance = float(effect_by_item.var(ddof=1))
        trials_per_item = [cell.groupby("item").size().mean() for cell in cells]
        share_of_noise = float(np.mean([1 / n_trials for n_trials in trials_per_item]))
        noise = _sum_of_squared_weights(contrast) * spread["answers"] ** 2 * share_of_noise
        spread["items"] = max(observed_variance - noise, 0) ** 0.5
        sd_clusters = _sd_of_clusters(estimate)
        if sd_clusters is not None:
            spread["clusters"] = min(sd_clusters, spread["items"])
    return spread, notes


def _sd_of_clusters(estimate: Estimate) -> float | None:
    """With G clusters of n items in all, clustering adds SD² × (1/G - 1/n) to the variance."""
    n_clusters = estimate.n_clusters
    if not (estimate.fixed_pool and n_clusters and n_clusters < estimate.n_items):
        return None
    if not (estimate.interval.error and estimate.fixed_pool.error):
        return None
    added = max(estimate.interval.error**2 - estimate.fixed_pool.error**2, 0)
    return float(np.sqrt(added / (1 / n_clusters - 1 / estimate.n_items)))


def _trial_means_by_cell(effect: Effect) -> list["pd.Series[float]"]:
    """For each cell, each trial's mean answer, on the items that the estimate used."""
    # For a median the log of 0 is -inf, which no mean or SD can use.
    y = numbers(effect.rows, effect.contrast).replace(-np.inf, np.nan)
    rows = effect.rows.assign(y=y)
    rows = rows[rows["item"].isin(effect.result.items) & rows["y"].notna()]
    # A model has no participant, and pandas would drop a trial whose key has a gap.
    rows = rows.assign(participant=meetings.independent_people(rows).fillna(""))
    return [within(rows, cell.where).groupby(_TRIAL)["y"].mean() for cell in effect.contrast.cells]


def _sd_of_model_answers(cells: list["pd.Series[float]"], contrast: Contrast) -> float:
    """The SD of independent answers that would make the contrast vary as much as it does.

    A trial's cells may share a decision, so the spread is taken from its whole contrast.
    """
    weighted = [cell.weight * means for cell, means in zip(contrast.cells, cells, strict=True)]
    # A trial that lacks an answer in some cell has no effect of its own, and is dropped.
    trial_effects = pd.concat(weighted, axis=1).dropna().sum(axis=1)
    return float(_sd_within_items([trial_effects]) / _sum_of_squared_weights(contrast) ** 0.5)


def _sd_of_imported_groups(cells: list["pd.Series[float]"], effect: Effect) -> float:
    """As for a model, but conditions have different groups, whose variances add up."""
    weighted_by_condition: dict[str | None, list[pd.Series[float]]] = {}
    for cell, means in zip(effect.contrast.cells, cells, strict=True):
        weighted = weighted_by_condition.setdefault(cell.where.get("condition"), [])
        weighted.append(cell.weight * means)
    variance = 0.0
    for weighted in weighted_by_condition.values():
        values = pd.concat(weighted, axis=1).dropna().sum(axis=1)
        if effect.result.unit == "group":
            variance += float(values.std()) ** 2
        else:
            variance += _sd_within_items([values]) ** 2
    return float(np.sqrt(variance / _sum_of_squared_weights(effect.contrast)))


def _residuals_within_items(cells: list["pd.Series[float]"]) -> "pd.Series[float]":
    residuals: list[pd.Series[float]] = []
    for cell in cells:
        item_means = cell.groupby("item").transform("mean")
        residuals.append(cell - item_means)
    return pd.concat(residuals)


def _sd_within_items(cells: list["pd.Series[float]"]) -> float:
    """The pooled SD of trials around their item's mean in the cell. NaN if none is repeated."""
    residuals = _residuals_within_items(cells)
    n_means = sum(cell.groupby("item").ngroups for cell in cells)
    df = len(residuals) - n_means
    if not df:
        return np.nan
    return float(np.sqrt((residuals**2).sum() / df))


def _sd_of_people(cells: list["pd.Series[float]"]) -> float:
    """The root of the covariance of two answers by one person, or 0 if that is negative."""
    residuals = _residuals_within_items(cells)
    by_person = residuals.groupby("participant")
    n_pairs = (by_person.size() * (by_person.size() - 1)).sum()
    if not n_pairs:
        return 0.0
    # The square of a person's sum, less the sum of the squares, leaves the products of all pairs.
    products = (by_person.sum() ** 2).sum() - (residuals**2).sum()
    covariance = float(products / n_pairs)
    return float(max(covariance, 0) ** 0.5)
