"""Add what the variance over items misses: that one person's answers to two items go together.

The variance is V(items) + k (V(people) - V(pairs)), with k = I / (I - 1) for I items. V(people)
sums the squares of each person's total score, and V(pairs) does so for each person and item. In a
balanced design that is (MS items + MS people - MS residual) / N, the denominator of Clark's (1973)
quasi-F. It is never taken below V(people). Above that floor its degrees of freedom are
Satterthwaite's.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from biaslab.analysis import intervals
from biaslab.analysis.counting import (
    combinations,
    count_distinct,
    distinct_in_own_group,
    group_means,
    group_sums,
    sum_of_own_group,
    without_gaps,
)
from biaslab.analysis.intervals import Floats, Interval, Ints
from biaslab.analysis.samples import NOBODY, Design, Sample, answer_weights

_NEGLIGIBLE_VARIANCE = 1e-24
"""A variance below this share of the largest squared answer is rounding error."""


class WithParticipants(NamedTuple):
    interval: Interval
    """It speaks for other people and other items."""
    these_items: Interval | None
    """It speaks for other people on the same items. It is None if people do not differ."""


@dataclass(frozen=True)
class _Variances:
    people: float
    """V(people), as at the top of this file."""
    pairs: float
    """V(pairs). A pair is one person with one item."""
    df_people: float
    items_per_person: float


class _Residuals(NamedTuple):
    values: Floats
    freedom: Floats
    """1 - 1/n for a residual from the mean of n people: its share of a degree of freedom."""


def is_crossed(sample: Sample) -> bool:
    """Whether any participant answered in more than one unit."""
    by_people = sample.person != NOBODY
    if not by_people.any():
        return False
    person = sample.person[by_people]
    pair = combinations(person, sample.unit[by_people])
    return count_distinct(pair) > count_distinct(person)


def with_participants(
    by_item: Interval, sample: Sample, design: Design, y: Floats, crossed: bool
) -> WithParticipants:
    """Widen `by_item`, the interval over items alone, for the variance between people.

    `y` holds the answers before any medians, and `crossed` is what `is_crossed` says of the sample.
    """
    variances = _variances(sample, design, y)
    largest_square = float(np.square(y[sample.person != NOBODY]).max())
    if by_item.estimate is None or variances.people <= _NEGLIGIBLE_VARIANCE * largest_square:
        return WithParticipants(by_item, None)

    these_items = intervals.t_interval(
        estimate=by_item.estimate,
        error=float(np.sqrt(variances.people)),
        df=max(1.0, variances.df_people),
        null=design.null,
        method="t",
    )
    if not (crossed and by_item.ends_at):
        # Either each person answered one item, so that the variance over items holds theirs
        # already, or there is no interval to widen.
        return WithParticipants(by_item, these_items)
    if not (by_item.error and by_item.df):
        # Only a t interval has a variance to add to. Any other is widened as it stands.
        around_zero = these_items.scaled(1, -by_item.estimate)
        widened = intervals.combined([by_item, around_zero], [1, 1], design.null)
        return WithParticipants(replace(widened, note=by_item.note), these_items)

    n_items = count_distinct(sample.unit)
    variance, df = _quasi_f_denominator(by_item.error**2, by_item.df, n_items, variances)
    error = float(np.sqrt(variance))
    interval = intervals.t_interval(by_item.estimate, error, df, design.null, "Satterthwaite t")
    return WithParticipants(interval, these_items)


def _variances(sample: Sample, design: Design, y: Floats) -> _Variances:
    """V(people) and V(pairs), from the answers that participants gave."""
    by_people = sample.person != NOBODY
    answers = sample.only(by_people)
    residuals = _residuals(answers, y[by_people], sample.share_of_cell[by_people])
    scores = answer_weights(sample, design)[by_people] * residuals.values
    person = without_gaps(answers.person)
    pair = combinations(answers.person, answers.unit)
    n_people = person.max() + 1
    n_pairs = pair.max() + 1
    return _Variances(
        people=_sum_of_squared_totals(person, scores),
        pairs=_sum_of_squared_totals(pair, scores),
        df_people=float(group_means(person, residuals.freedom).sum()),
        items_per_person=n_pairs / n_people,
    )


def _residuals(sample: Sample, y: Floats, shares: Floats) -> _Residuals:
    """Each answer's distance from its item's mean in the cell.

    If nobody else answered that item in that cell, the distance is from the cell's mean.
    """
    people_in_place = distinct_in_own_group(sample.place, sample.person)
    people_in_cell = distinct_in_own_group(sample.cell, sample.person)
    place_mean = _weighted_mean_of_own_group(sample.place, y, shares)
    cell_mean = _weighted_mean_of_own_group(sample.cell, y, shares)

    has_company = people_in_place > 1
    mean = np.where(has_company, place_mean, cell_mean)
    n_people = np.where(has_company, people_in_place, people_in_cell)
    # An answer pulls the mean towards itself, which shrinks its squared residual by this factor.
    freedom = 1 - 1 / n_people
    # Someone who is alone in a cell has a residual of 0, which is left as it is.
    shrinkage = np.sqrt(np.where(freedom > 0, freedom, 1))
    return _Residuals(values=(y - mean) / shrinkage, freedom=freedom)


def _weighted_mean_of_own_group(groups: Ints, values: Floats, weights: Floats) -> Floats:
    return sum_of_own_group(groups, weights * values) / sum_of_own_group(groups, weights)


def _sum_of_squared_totals(clusters: Ints, scores: Floats) -> float:
    return float(np.square(group_sums(clusters, scores)).sum())


def _quasi_f_denominator(
    item_variance: float, df_items: float, n_items: int, variances: _Variances
) -> tuple[float, float]:
    """The variance over items and people together, and its degrees of freedom."""
    k = n_items / (n_items - 1)
    added = k * (variances.people - variances.pairs)
    variance = max(item_variance + added, variances.people)
    df_people = variances.df_people
    # In a small 0/1 design the two can tie, and then rounding must not choose the df.
    if intervals.is_rounding_error(variance - variances.people, scale=variances.people):
        return variance, df_people

    # What was added is the people's term minus the residual term, and each has its own df.
    people_term = k * (1 - 1 / variances.items_per_person) * variances.people
    residual_term = people_term - added
    df_residual = df_people * (variances.items_per_person - 1)
    df = intervals.satterthwaite(
        variances=[item_variance, people_term, residual_term],
        dfs=[df_items, df_people, df_residual],
        total=variance,
    )
    # A subtracted term can take the df to nearly 0. Nor may they exceed those of items and people.
    return variance, min(max(df, 1), df_items + df_people)
