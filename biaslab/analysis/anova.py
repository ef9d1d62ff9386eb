"""Two-way analyses of variance, with sum coding, so that the levels' names change nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import linalg, stats

from biaslab.analysis.intervals import Floats, Ints


@dataclass(frozen=True)
class Term:
    """One line of the table. `df` and `df_error` are before the correction, and `p` after it."""

    term: str
    squares: float
    df: float
    error_squares: float
    df_error: float
    epsilon: float = 1
    """Greenhouse and Geisser's (1959), for a repeated factor."""

    @property
    def f(self) -> float | None:
        if self.df_error < 1 or self.error_squares <= 1e-20 * max(1, self.squares):
            return None
        return (self.squares / self.df) / (self.error_squares / self.df_error)

    @property
    def p(self) -> float | None:
        if self.f is None:
            return None
        return float(stats.f.sf(self.f, self.df * self.epsilon, self.df_error * self.epsilon))

    @property
    def partial_eta_squared(self) -> float | None:
        return None if self.f is None else self.squares / (self.squares + self.error_squares)


def factorial(y: Floats, first: Ints, second: Ints, names: Sequence[str], kind: int) -> list[Term]:
    """Each unit is in one cell, and no cell is empty. `kind` is the type of sums of squares."""
    from statsmodels.formula.api import ols
    from statsmodels.stats.anova import anova_lm

    fit = ols("y ~ C(a, Sum) * C(b, Sum)", pd.DataFrame({"y": y, "a": first, "b": second})).fit()
    table = anova_lm(fit, typ=kind).drop(["Intercept", "Residual"], errors="ignore")
    return [
        Term(name, float(row.sum_sq), float(row.df), float(fit.ssr), float(fit.df_resid))
        for name, row in zip(_terms(names), table.itertuples(), strict=True)
    ]


def mixed(y: Floats, group: Ints, names: Sequence[str], kind: int) -> list[Term]:
    """A row of `y` for each unit, and a column for each level of the repeated factor."""
    sizes, levels = np.bincount(group), y.shape[1]
    found = []
    for basis in (_average(levels), _differences(levels)):
        z, width = y @ basis, basis.shape[1]
        means = np.array([z[group == each].mean(axis=0) for each in range(len(sizes))])
        residuals, df_error = z - means[group], width * (len(y) - len(sizes))
        error = (float(np.square(residuals).sum()), df_error, _epsilon(residuals))
        among = float(sizes @ np.square(means - z.mean(axis=0)).sum(axis=1))
        if kind == 3:
            overall = np.square(means.sum(axis=0)).sum() / (1 / sizes).sum()
        else:
            overall = len(y) * np.square(z.mean(axis=0)).sum()
        found += [(float(overall), width, *error), (among, width * (len(sizes) - 1), *error)]
    return [Term(name, *row) for name, row in zip(_terms(names), found[1:], strict=True)]


def repeated(y: Floats, names: Sequence[str]) -> list[Term]:
    """Each unit has every cell: `y` is units × levels of the first × levels of the second."""
    units, first, second = y.shape
    bases = (
        np.kron(_differences(first), _average(second)),
        np.kron(_average(first), _differences(second)),
        np.kron(_differences(first), _differences(second)),
    )
    found = []
    for name, basis in zip(_terms(names), bases, strict=True):
        z, width = y.reshape(units, -1) @ basis, basis.shape[1]
        residuals = z - z.mean(axis=0)
        error = (float(np.square(residuals).sum()), width * (units - 1), _epsilon(residuals))
        found.append(Term(name, units * float(np.square(z.mean(axis=0)).sum()), width, *error))
    return found


def _terms(names: Sequence[str]) -> list[str]:
    return [*names, " × ".join(names)]


def _average(levels: int) -> Floats:
    return np.full((levels, 1), levels**-0.5)


def _differences(levels: int) -> Floats:
    return np.asarray(linalg.helmert(levels).T, dtype=float)


def _epsilon(residuals: Floats) -> float:
    products = residuals.T @ residuals
    squares = float(np.square(products).sum())
    return float(np.trace(products) ** 2 / (len(products) * squares)) if squares else 1.0
