"""Adjusting p-values for the number of tests."""

import numpy as np
import pandas as pd


def holm(frame: pd.DataFrame, family: list[str]) -> pd.DataFrame:
    """The frame with `p_holm`, which is `p` adjusted for the `n_tests` of its family (Holm, 1979).

    Rows that agree in the `family` columns are one family. A row with no `p` is not a test.
    """
    tests = frame.dropna(subset="p").groupby(family)["p"]
    adjusted = frame.assign(p_holm=tests.transform(_stepped_down), n_tests=tests.transform("size"))
    return adjusted.astype({"p_holm": float, "n_tests": float})


def _stepped_down(p_values: "pd.Series[float]") -> "pd.Series[float]":
    """The i-th smallest of m p-values becomes min(1, max over j ≤ i of (m - j + 1) × p[j])."""
    # statsmodels' version collects garbage for each family, which is slow once torch is loaded.
    ascending = p_values.sort_values()
    multipliers = np.arange(len(p_values), 0, -1)
    adjusted = (ascending * multipliers).cummax().clip(upper=1)
    return adjusted.reindex(p_values.index)
