"""Comparing two models' shares of biased triplets."""

from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Studies
from biaslab.analysis.quantities import level
from biaslab.core.hashing import canonical

MARGIN = 0.10


@dataclass(frozen=True)
class RateTests:
    """All but McNemar's treat the two samples as independent, as the source paper does."""

    difference: float
    chi_squared: float | None
    chi_squared_p: float | None
    tost_p: float
    fisher_p: float


def rate_tests(hits_a: int, n_a: int, hits_b: int, n_b: int) -> RateTests:
    """Yates's chi-squared, Fisher's exact test, and two one-sided z tests of |a - b| < MARGIN."""
    table = np.array([[hits_a, n_a - hits_a], [hits_b, n_b - hits_b]])
    # With a hit and a miss added to each side (Agresti and Caffo, 2000).
    a, b = (hits_a + 1) / (n_a + 2), (hits_b + 1) / (n_b + 2)
    error = float(np.sqrt(a * (1 - a) / (n_a + 2) + b * (1 - b) / (n_b + 2)))
    tost = float(stats.norm.sf((MARGIN - abs(a - b)) / error))
    chi = stats.chi2_contingency(table) if table.sum(axis=0).all() else None
    statistic, p = (float(chi.statistic), float(chi.pvalue)) if chi else (None, None)
    return RateTests(
        hits_a / n_a - hits_b / n_b, statistic, p, tost, float(stats.fisher_exact(table).pvalue)
    )


def mcnemar_p(only_a: int, only_b: int) -> float:
    return float(stats.binomtest(only_a, only_a + only_b).pvalue) if only_a + only_b else 1.0


def _described(row: dict[Any, Any]) -> str:
    return f"{labels.respondent_of(row)} ({labels.setting_of(row)})"


def between_models(derived: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """For each two respondents with one coder, on the triplets that both have an answer to."""
    found: list[dict[str, Any]] = []
    rows = derived[(derived["measure"] == "biased") & (derived["status"] == "answered")]
    rows = rows[(rows["repeat"] == 0) & (rows["kind"] != "human")]
    rows = rows.drop_duplicates([*GROUP, "scoring", "item", "condition"])
    keys = [
        rows["study"],
        rows["version"],
        rows["scoring"].fillna(""),
        rows["factors"].map(canonical),
    ]
    for _, group in rows.groupby(keys, sort=False):
        study = studies[group["study"].iloc[0], group["version"].iloc[0]]
        cued = group[group["condition"] == next(iter(study.conditions))]
        for name, part in (
            ("all", cued),
            ("validation", cued[level(cued, "subset") == "validation"]),
        ):
            models = [each.set_index("item") for _, each in part.groupby(GROUP, sort=False)]
            for first, second in combinations(models, 2):
                a, b = (first["value"] == "yes").align(second["value"] == "yes", join="inner")
                if len(a):
                    who = [_described(m.iloc[0].to_dict()) for m in (first, second)]
                    row = {"study": study.name, "first": who[0], "second": who[1], "subset": name}
                    held = first.head(1).to_dict("records")[0]
                    row |= {key: held[key] for key in ("version", "scorer", "factors")}
                    tests = asdict(rate_tests(int(a.sum()), len(a), int(b.sum()), len(b)))
                    paired = mcnemar_p(int((a & ~b).sum()), int((b & ~a).sum()))
                    found.append(row | {"n": len(a)} | tests | {"mcnemar_p": paired})
    return pd.DataFrame(found)
