"""The sample sizes at which the t test over items, or people, finds a stated effect."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from biaslab.analysis.grouping import Effect
from biaslab.analysis.intervals import satterthwaite
from biaslab.analysis.quantities import numbers, within
from biaslab.core.contrasts import Contrast

MOST = 1_000_000


@dataclass(frozen=True)
class Spread:
    """Standard deviations, on the contrast's scale."""

    items: float
    """Of the true effect, from item to item."""
    answers: float
    """Of single answers to one prompt."""
    people: float
    """The part of that which follows a person from item to item."""


@dataclass(frozen=True)
class Goal:
    contrast: Contrast
    effect: float
    spread: Spread
    power: float
    alpha: float

    def items(self, repeats: int) -> int | None:
        variance = self.spread.items**2 + _weight(self.contrast) * self.spread.answers**2 / repeats
        return self._least(lambda n: (variance / n, n - 1), 2)

    def repeats(self) -> int | None:
        """For a study of one item."""
        variance = _weight(self.contrast) * self.spread.answers**2
        groups = 1 if self.contrast.paired else len(self.contrast.cells)
        return self._least(lambda n: (variance / n, groups * (n - 1)), 2)

    def participants(self, design: str, items: int, each: int) -> int | None:
        """In all of the contrast's arms together, if each person answers `each` of the items."""
        arms: dict[str | None, float] = {}
        for cell in self.contrast.cells:
            arms[cell.where.get("condition")] = (
                arms.get(cell.where.get("condition"), 0) + cell.weight
            )
        levels = (
            sum(w**2 for w in arms.values()) if design == "between" else sum(arms.values()) ** 2
        )
        noise = _weight(self.contrast) * (self.spread.answers**2 - self.spread.people**2) / each
        groups = len(arms) if design == "between" else 1
        per_person = levels * self.spread.people**2 + noise * (
            len(arms) if design == "within" else 1
        )

        def variance(n: int) -> tuple[float, float]:
            if items == 1:
                return per_person / n, groups * (n - 1)
            seen = max(2, min(items, n * each))
            # As in the estimate: all but the people's levels show in the spread over items.
            own = levels * self.spread.people**2 * (1 - 1 / each) / n
            parts = [self.spread.items**2 / seen + per_person / n - own, own]
            return sum(parts), satterthwaite(parts, [seen - 1, groups * (n - 1)], sum(parts))

        needed = self._least(variance, 2)
        return needed and needed * groups

    def _least(self, design: Callable[[int], tuple[float, float]], start: int) -> int | None:
        def enough(n: int) -> bool:
            variance, df = design(n)
            return power_of(abs(self.effect) / variance**0.5, df, self.alpha) >= self.power

        found = bisect_left(range(MOST + 1), True, start, key=enough)
        return found if found <= MOST else None


def power_of(signal: float, df: float, alpha: float) -> float:
    """Of a two-sided t test, if the effect is `signal` standard errors."""
    critical = stats.t.isf(alpha / 2, df)
    return float(np.nansum(stats.nct.sf(critical, df, [min(signal, 1e3), -min(signal, 1e3)])))


def _weight(contrast: Contrast) -> float:
    return sum(cell.weight**2 for cell in contrast.cells)


def from_pilot(effect: Effect) -> tuple[dict[str, float], list[str]]:
    """The fields of `Spread` that a pilot can give, and what to know about them."""
    contrast, found = effect.contrast, effect.found
    rows = effect.rows.assign(y=numbers(effect.rows, contrast).replace(-np.inf, np.nan))
    rows = rows[rows["item"].isin(found.items) & rows["y"].notna()]
    keys = ["item", "participant", "seed", "repeat"]
    rows = rows.assign(participant=rows["participant"].fillna(""))
    cells = [within(rows, cell.where).groupby(keys)["y"].mean() for cell in contrast.cells]
    weights = [cell.weight for cell in contrast.cells]
    spread, trials = {}, float(np.mean([1 / c.groupby("item").size().mean() for c in cells]))
    if effect.about["kind"] == "human":
        spread["answers"], spread["people"] = _among_people(cells)
    else:
        # A trial's cells may share a decision, so its whole contrast is what varies.
        whole = pd.concat([w * c for w, c in zip(weights, cells, strict=True)], axis=1).dropna()
        spread["answers"] = _within_items([whole.sum(axis=1)]) / _weight(contrast) ** 0.5
    notes = [f"The pilot has {found.n_units} units, so its variances are themselves uncertain."]
    if np.isnan(spread["answers"]):
        spread = {"answers": 0.0, "people": 0.0}
        notes.append("It has no repeats, so all of its spread is put down to the items.")
    if found.n_items > 1:
        noise = _weight(contrast) * spread["answers"] ** 2 * trials
        spread["items"] = max(float(found.values[0].var(ddof=1)) - noise, 0) ** 0.5
    return spread, notes


def _within_items(cells: list["pd.Series[float]"]) -> float:
    residuals = pd.concat([cell - cell.groupby("item").transform("mean") for cell in cells])
    df = len(residuals) - sum(cell.groupby("item").ngroups for cell in cells)
    return float(np.sqrt((residuals**2).sum() / df)) if df else np.nan


def _among_people(cells: list["pd.Series[float]"]) -> tuple[float, float]:
    """The second is from the covariance of one person's answers."""
    total = _within_items(cells)
    residuals = pd.concat([cell - cell.groupby("item").transform("mean") for cell in cells])
    people = residuals.groupby("participant")
    pairs = (people.size() * (people.size() - 1)).sum()
    shared = ((people.sum() ** 2).sum() - (residuals**2).sum()) / pairs if pairs else 0
    return total, min(max(float(shared), 0) ** 0.5, total)
