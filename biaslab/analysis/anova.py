"""Two-way analyses of variance, with sum coding, so that the levels' names change nothing.

A repeated factor is analysed through orthonormal contrasts. Each unit's answers are turned into
scores, either for their average or for the differences among them, and each term has the error of
its own scores. `names` are those of the two factors, and `kind` is the type of sums of squares.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from biaslab.analysis.intervals import Floats, Ints

_NEGLIGIBLE_ERROR = 1e-20
"""An error sum of squares below this share of the term's own, or of 1, is only rounding."""


@dataclass(frozen=True)
class Term:
    """One line of the table. `df` and `df_error` are before the correction, and `p` after it."""

    term: str
    squares: float
    """The term's sum of squares."""
    df: float
    error_squares: float
    df_error: float
    epsilon: float = 1
    """Greenhouse and Geisser's (1959) correction of the df, for a repeated factor."""

    @property
    def f(self) -> float | None:
        """The term's mean square over the error's. None if there is no error to compare it with."""
        if self.df_error < 1 or self.error_squares <= _NEGLIGIBLE_ERROR * max(1, self.squares):
            return None
        return (self.squares / self.df) / (self.error_squares / self.df_error)

    @property
    def p(self) -> float | None:
        if self.f is None:
            return None
        df = self.df * self.epsilon
        df_error = self.df_error * self.epsilon
        return float(scipy.special.fdtrc(df, df_error, self.f))

    @property
    def partial_eta_squared(self) -> float | None:
        if self.f is None:
            return None
        return self.squares / (self.squares + self.error_squares)


def factorial(y: Floats, first: Ints, second: Ints, names: Sequence[str], kind: int) -> list[Term]:
    """Both factors vary between units: each unit is in one cell, and no cell is empty."""
    from statsmodels.formula.api import ols
    from statsmodels.stats.anova import anova_lm

    data = pd.DataFrame({"y": y, "a": first, "b": second})
    fit = ols("y ~ C(a, Sum) * C(b, Sum)", data).fit()
    table = anova_lm(fit, typ=kind).drop(["Intercept", "Residual"], errors="ignore")
    return [
        Term(
            term=name,
            squares=float(row.sum_sq),
            df=float(row.df),
            error_squares=float(fit.ssr),
            df_error=float(fit.df_resid),
        )
        for name, row in zip(_term_names(names), table.itertuples(), strict=True)
    ]


def mixed(y: Floats, group: Ints, names: Sequence[str], kind: int) -> list[Term]:
    """The first factor is each unit's `group`, and the second is repeated within units.

    `y` has a row for each unit, and a column for each level of the repeated factor.
    """
    between_name, repeated_name, interaction_name = _term_names(names)
    n_levels = y.shape[1]
    averages = y @ _average_contrast(n_levels)
    differences = y @ _difference_contrasts(n_levels)
    return [
        _groups_differ(between_name, averages, group),
        _mean_differs_from_zero(repeated_name, differences, group, kind),
        _groups_differ(interaction_name, differences, group),
    ]


def _groups_differ(name: str, scores: Floats, group: Ints) -> Term:
    """The term that tests whether the groups have the same mean scores."""
    sizes = np.bincount(group)
    means = _mean_scores(scores, group)
    squared_distances = np.square(means - scores.mean(axis=0)).sum(axis=1)
    return _term(
        name,
        squares=float(sizes @ squared_distances),
        df_per_score=len(sizes) - 1,
        residuals=scores - means[group],
        n_groups=len(sizes),
    )


def _mean_differs_from_zero(name: str, scores: Floats, group: Ints, kind: int) -> Term:
    """The term that tests the mean scores. Type 3 weighs all groups alike, and type 2 all units."""
    sizes = np.bincount(group)
    means = _mean_scores(scores, group)
    if kind == 3:
        squares = float(np.square(means.sum(axis=0)).sum() / (1 / sizes).sum())
    else:
        squares = _squares_of_the_mean(scores)
    residuals = scores - means[group]
    return _term(name, squares, df_per_score=1, residuals=residuals, n_groups=len(sizes))


def repeated(y: Floats, names: Sequence[str]) -> list[Term]:
    """Each unit has every cell: `y` is units × levels of the first × levels of the second."""
    n_units, n_first, n_second = y.shape
    # The Kronecker product of a contrast for each factor is a contrast over all the cells.
    contrasts_by_term = (
        np.kron(_difference_contrasts(n_first), _average_contrast(n_second)),
        np.kron(_average_contrast(n_first), _difference_contrasts(n_second)),
        np.kron(_difference_contrasts(n_first), _difference_contrasts(n_second)),
    )
    terms = []
    for name, contrasts in zip(_term_names(names), contrasts_by_term, strict=True):
        scores = y.reshape(n_units, -1) @ contrasts
        squares = _squares_of_the_mean(scores)
        residuals = scores - scores.mean(axis=0)
        terms.append(_term(name, squares, df_per_score=1, residuals=residuals, n_groups=1))
    return terms


def _term(name: str, squares: float, df_per_score: int, residuals: Floats, n_groups: int) -> Term:
    """`residuals` are each unit's scores minus the mean scores of its group."""
    n_units, n_scores = residuals.shape
    return Term(
        term=name,
        squares=squares,
        df=n_scores * df_per_score,
        error_squares=float(np.square(residuals).sum()),
        df_error=n_scores * (n_units - n_groups),
        epsilon=_epsilon(residuals),
    )


def _term_names(names: Sequence[str]) -> list[str]:
    """The two main effects and their interaction."""
    return [*names, " × ".join(names)]


def _mean_scores(scores: Floats, group: Ints) -> Floats:
    """A row for each group."""
    return np.array([scores[group == label].mean(axis=0) for label in range(group.max() + 1)])


def _squares_of_the_mean(scores: Floats) -> float:
    """The sum of squares of the mean scores from 0: n Σ mean², for n units."""
    return len(scores) * float(np.square(scores.mean(axis=0)).sum())


def _average_contrast(n_levels: int) -> Floats:
    """One column of length 1 that weighs all levels alike."""
    return np.full((n_levels, 1), n_levels**-0.5)


def _difference_contrasts(n_levels: int) -> Floats:
    """Helmert's n - 1 orthonormal columns, which span all differences among n levels."""
    return np.asarray(scipy.linalg.helmert(n_levels).T, dtype=float)


def _epsilon(residuals: Floats) -> float:
    """Greenhouse and Geisser's (1959) trace(S)² / (m Σ S²).

    S holds the sums of products of the residuals of m scores.
    """
    products = residuals.T @ residuals
    sum_of_squares = float(np.square(products).sum())
    if not sum_of_squares:
        return 1.0
    return float(np.trace(products) ** 2 / (len(products) * sum_of_squares))
