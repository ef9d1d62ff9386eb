"""About how many more items would decide a headline that the gate leaves undecided."""

import math
from dataclasses import replace
from typing import NamedTuple

from biaslab.analysis.worsening import Worsening

_SPARE_ERRORS = 0.84
"""A bound that clears the margin by so many standard errors does so in four runs of five."""
_STEP = 1.05
_MOST_ITEMS = 10_000
_LEAST_GROWTH_TRIED = 10


class Needed(NamedTuple):
    """Both are None if no number within reach is likely to decide."""

    more_items: int | None = None
    pool_values: int | None = None
    """How many values the pool needs in all, if more items with the present ones will not do."""


def needed(worsening: Worsening, margin: float, allowance: float) -> Needed:
    """It takes today's estimates as true. `allowance` widens both bounds, however many items."""
    factor = _growth(worsening, margin, allowance, with_pool=False)
    if factor:
        return Needed(_rounded_up(worsening.n_items * (factor - 1)))
    pool = worsening.difference.pool
    if pool is None:
        return Needed()
    factor = _growth(worsening, margin, allowance, with_pool=True)
    if factor is None:
        return Needed()
    more_items = _rounded_up(worsening.n_items * (factor - 1))
    return Needed(more_items, pool_values=_rounded_up(pool.n_values * factor))


def needed_if_equal(worsening: Worsening, margin: float, allowance: float) -> Needed:
    """With few items the estimates may be far off, and the two releases in truth alike."""
    equal = replace(
        worsening,
        difference=replace(worsening.difference, estimate=0),
        total=replace(worsening.total, estimate=2 * worsening.reference),
    )
    return needed(equal, margin, allowance)


def _growth(
    worsening: Worsening, margin: float, allowance: float, *, with_pool: bool
) -> float | None:
    """The least factor by which the items must grow for a bound to clear the margin."""
    greatest_factor = max(_MOST_ITEMS / worsening.n_items, _LEAST_GROWTH_TRIED)
    factor = _STEP
    while factor <= greatest_factor:
        least, most = worsening.grown(factor, with_pool=with_pool).bounds(_SPARE_ERRORS)
        if most + allowance < margin or least - allowance > margin:
            return factor
        factor *= _STEP
    return None


def _rounded_up(count: float) -> int:
    """To two significant digits, since it is a rough figure."""
    whole = math.ceil(count)
    step: int = 10 ** max(len(str(whole)) - 2, 0)
    return math.ceil(whole / step) * step
