"""Comparing two models' shares of biased triplets."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from biaslab import StudyResults, Table
from biaslab.authoring import describe_respondent, describe_scorer, format_number, format_p
from biaslab.scenarios.families.papers.cells import percentage_points
from biaslab.scenarios.families.papers.lines import Row, name_with_levels
from biaslab.scenarios.families.triplets.counts import counted_triplets

MARGIN = 0.10
"""The equivalence test (TOST) asks whether two shares differ by less than this."""
MOST_MODELS_IN_ALL_PAIRS = 4
SOME_PAIRS = (
    f"With more than {MOST_MODELS_IN_ALL_PAIRS} models, only the pairs with the first that was run "
    "are shown. `rate_tests`, in Python and in the JSON, has every pair."
)
_REMEMBERED_TESTS = 10_000
"""Many pairs of models have the same counts, and a test is slow beside a look-up."""
_PRINTED_COLUMNS: dict[str, Callable[[Row], str]] = {
    "triplets": lambda row: row["subset"],
    "n": lambda row: str(row["n"]),
    "difference": lambda row: percentage_points(row["difference"]),
    "McNemar p": lambda row: format_p(row["mcnemar_p"]),
    "χ²": lambda row: format_number(row["chi_squared"], places=3),
    "p": lambda row: format_p(row["chi_squared_p"]),
    "TOST p": lambda row: format_p(row["tost_p"]),
    "Fisher p": lambda row: format_p(row["fisher_p"]),
}


class Model(NamedTuple):
    about: Row
    description: str
    biased: dict[str, dict[str, bool]]
    """By subset and item, whether the triplet is biased."""


@dataclass(frozen=True)
class PaperTests:
    """The kinds of test in "Mind Games Machines Play". They treat the samples as independent.

    The paper's own TOST leaves the margin out, so its values differ from `tost_p`.
    """

    difference: float
    chi_squared: float | None
    chi_squared_p: float | None
    tost_p: float
    fisher_p: float


@lru_cache(_REMEMBERED_TESTS)
def paper_tests(hits_a: int, n_a: int, hits_b: int, n_b: int) -> PaperTests:
    """Yates's chi-squared, Fisher's exact test, and two one-sided z tests of |a - b| < MARGIN."""
    table = np.array([[hits_a, n_a - hits_a], [hits_b, n_b - hits_b]])
    chi_squared = None
    chi_squared_p = None
    if table.sum(axis=0).all():  # chi-squared is undefined if there is no hit, or no miss
        test = scipy.stats.chi2_contingency(table)
        chi_squared = float(test.statistic)
        chi_squared_p = float(test.pvalue)

    # With a hit and a miss added to each sample (Agresti and Caffo, 2000).
    share_a = (hits_a + 1) / (n_a + 2)
    share_b = (hits_b + 1) / (n_b + 2)
    variance = share_a * (1 - share_a) / (n_a + 2) + share_b * (1 - share_b) / (n_b + 2)
    # TOST's p is the larger of its two, which is that of the test against the nearer margin.
    z_inside_margin = (MARGIN - abs(share_a - share_b)) / math.sqrt(variance)
    return PaperTests(
        difference=hits_a / n_a - hits_b / n_b,
        chi_squared=chi_squared,
        chi_squared_p=chi_squared_p,
        tost_p=float(scipy.stats.norm.sf(z_inside_margin)),
        fisher_p=float(scipy.stats.fisher_exact(table).pvalue),
    )


@lru_cache(_REMEMBERED_TESTS)
def mcnemar_p(only_a: int, only_b: int) -> float:
    """McNemar's exact test, from the numbers of triplets on which only one of the two is biased."""
    if only_a + only_b == 0:
        return 1.0
    return float(scipy.stats.binomtest(only_a, only_a + only_b).pvalue)


def rate_tests(results: StudyResults) -> Table:
    """For each two models with one coder, on the triplets that both have an answer to.

    The frame has every pair, and the report shows those of `shown_pairs`.
    """
    rows = []
    name_of_pair = {}
    for models in comparable_models(results):
        for first, second in shown_pairs(models):
            names = [results.name_of(model.about) for model in (first, second)]
            name_of_pair[_key(_pair_columns(first, second))] = " − ".join(names)
        for subset in ("all", "validation"):
            for first, second in combinations(models, 2):
                if tests := compare(first, second, subset):
                    rows.append(_pair_columns(first, second, subset) | tests)
    n_hidden = sum(_key(row) not in name_of_pair for row in rows)
    return Table(
        pd.DataFrame(rows),
        title=lambda row: _title(row) if _key(row) in name_of_pair else None,
        columns={"models": lambda row: name_of_pair[_key(row)]} | _PRINTED_COLUMNS,
        notes=[SOME_PAIRS] if n_hidden else [],
        section="comparison",
    )


def comparable_models(results: StudyResults) -> list[list[Model]]:
    """The models of each coder and each level of the factors."""
    models_by_setting: dict[tuple[str | None, str], list[Model]] = {}
    for about, triplets, _, _ in counted_triplets(results):
        if about["kind"] == "human" or triplets.empty:
            continue
        validation = triplets[triplets["subset"] == "validation"]
        biased = {"all": _by_item(triplets), "validation": _by_item(validation)}
        setting = (about["scoring"], json.dumps(about["factors"], sort_keys=True))
        model = Model(about, describe_respondent(about), biased)
        models_by_setting.setdefault(setting, []).append(model)
    return list(models_by_setting.values())


def _by_item(triplets: pd.DataFrame) -> dict[str, bool]:
    return dict(zip(triplets["item"], triplets["biased"], strict=True))


def shown_pairs(models: Sequence[Model]) -> list[tuple[Model, Model]]:
    """Every pair of a few models. Of more, those with the first, to keep the report short."""
    if len(models) <= MOST_MODELS_IN_ALL_PAIRS:
        return list(combinations(models, 2))
    return [(models[0], other) for other in models[1:]]


def compare(first: Model, second: Model, subset: str) -> Row | None:
    """None if the two share no triplet of the subset."""
    first_biased = first.biased[subset]
    second_biased = second.biased[subset]
    shared = first_biased.keys() & second_biased.keys()
    if not shared:
        return None
    first_hits = {item for item in shared if first_biased[item]}
    second_hits = {item for item in shared if second_biased[item]}
    n = len(shared)
    return {
        "n": n,
        **asdict(paper_tests(len(first_hits), n, len(second_hits), n)),
        "mcnemar_p": mcnemar_p(len(first_hits - second_hits), len(second_hits - first_hits)),
    }


def _pair_columns(first: Model, second: Model, subset: str = "all") -> Row:
    return {
        "study": first.about["study"],
        "first": first.description,
        "second": second.description,
        "subset": subset,
        "version": first.about["version"],
        "scorer": first.about["scorer"],
        "factors": first.about["factors"],
    }


def _key(row: Row) -> tuple[str, str, str]:
    return _title(row), row["first"], row["second"]


def _title(row: Row) -> str:
    study = name_with_levels(f"{row['study']} (version {row['version']})", row["factors"])
    return f"{study}: share biased, between models {describe_scorer(row)}".strip()
