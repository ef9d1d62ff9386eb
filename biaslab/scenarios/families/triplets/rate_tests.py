"""Comparing two models' shares of biased triplets."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from biaslab import StudyResults, Table
from biaslab.authoring import describe_respondent, describe_scorer, format_number, format_p
from biaslab.scenarios.families.triplets.roles import roles_of

Row = dict[Any, Any]

MARGIN = 0.10
"""The equivalence test (TOST) asks whether two shares differ by less than this."""
_RESPONDENT_COLUMNS = ["respondent", "kind", "cast", "sampling"]
_PRINTED_COLUMNS: dict[str, Callable[[Row], str]] = {
    "triplets": lambda row: row["subset"],
    "n": lambda row: str(row["n"]),
    "difference": lambda row: format_number(row["difference"], signed=True),
    "McNemar p": lambda row: format_p(row["mcnemar_p"]),
    "χ²": lambda row: format_number(row["chi_squared"], places=3),
    "p": lambda row: format_p(row["chi_squared_p"]),
    "TOST p": lambda row: format_p(row["tost_p"]),
    "Fisher p": lambda row: format_p(row["fisher_p"]),
}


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


def paper_tests(hits_a: int, n_a: int, hits_b: int, n_b: int) -> PaperTests:
    """Yates's chi-squared, Fisher's exact test, and two one-sided z tests of |a - b| < MARGIN."""
    table = np.array([[hits_a, n_a - hits_a], [hits_b, n_b - hits_b]])
    chi_squared = None
    chi_squared_p = None
    if table.sum(axis=0).all():  # chi-squared is undefined if there is no hit, or no miss
        test = stats.chi2_contingency(table)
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
        tost_p=float(stats.norm.sf(z_inside_margin)),
        fisher_p=float(stats.fisher_exact(table).pvalue),
    )


def mcnemar_p(only_a: int, only_b: int) -> float:
    """McNemar's exact test, from the numbers of triplets on which only one of the two is biased."""
    if only_a + only_b == 0:
        return 1.0
    return float(stats.binomtest(only_a, only_a + only_b).pvalue)


def rate_tests(results: StudyResults) -> Table:
    """For each two models with one coder, on the triplets that both have an answer to."""
    rows = []
    for subset, triplets in _comparable_triplets(results):
        models = [
            model_rows.set_index("item")
            for _, model_rows in triplets.groupby(_RESPONDENT_COLUMNS, sort=False)
        ]
        for first, second in combinations(models, 2):
            row = _compare(first, second, subset)
            if row:
                rows.append(row)
    return Table(pd.DataFrame(rows), _title, _PRINTED_COLUMNS, section="comparison")


def _comparable_triplets(results: StudyResults) -> Iterator[tuple[str, pd.DataFrame]]:
    """Whether each triplet is biased, apart for each coder, level of the factors and subset."""
    # One `biased` measure covers both cues, and is filed under the upward cue's condition.
    cued_condition = roles_of(results.study).up
    rows = results.observations
    rows = rows[(rows["measure"] == "biased") & (rows["status"] == "answered")]
    rows = rows[(rows["condition"] == cued_condition) & (rows["kind"] != "human")]
    # These tests count triplets, so each triplet enters once, with its first repeat.
    rows = rows[rows["repeat"] == 0]
    coder = rows["scoring"].fillna("")  # groupby would drop the rows that have no coder
    factor_levels = rows["factors"].map(lambda factors: json.dumps(factors, sort_keys=True))
    for _, first_repeats in rows.groupby([coder, factor_levels], sort=False):
        # Runs with several seeds have a first repeat each. Only one of them is kept.
        triplets = first_repeats.drop_duplicates([*_RESPONDENT_COLUMNS, "item"])
        yield "all", triplets
        subsets = triplets["tags"].map(lambda tags: tags.get("subset"))
        yield "validation", triplets[subsets == "validation"]


def _compare(first: pd.DataFrame, second: pd.DataFrame, subset: str) -> Row | None:
    """Each frame has one model's rows, by item. None if the two share no triplet."""
    first_biased, second_biased = (first["value"] == "yes").align(
        second["value"] == "yes", join="inner"
    )
    n = len(first_biased)
    if n == 0:
        return None
    tests = paper_tests(int(first_biased.sum()), n, int(second_biased.sum()), n)
    only_first = int((first_biased & ~second_biased).sum())
    only_second = int((second_biased & ~first_biased).sum())
    first_row = first.head(1).to_dict("records")[0]
    second_row = second.head(1).to_dict("records")[0]
    return {
        "study": first_row["study"],
        "first": describe_respondent(first_row),
        "second": describe_respondent(second_row),
        "subset": subset,
        "version": first_row["version"],
        "scorer": first_row["scorer"],
        "factors": first_row["factors"],
        "n": n,
        **asdict(tests),
        "mcnemar_p": mcnemar_p(only_first, only_second),
    }


def _title(row: Row) -> str:
    study = f"{row['study']} (version {row['version']})"
    if row["factors"]:
        levels = ", ".join(f"{name}={level}" for name, level in row["factors"].items())
        study += f" ({levels})"
    return f"{study}: share biased, {row['first']} minus {row['second']} {describe_scorer(row)}"
