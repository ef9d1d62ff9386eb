"""The paired t test over items, which several of the papers' tables print."""

from math import nan
from typing import TYPE_CHECKING

from .cells import estimate_columns
from .lines import Row

if TYPE_CHECKING:
    import pandas as pd


def paired_test(name: str, differences: "pd.Series[float]") -> Row:
    """The mean as `name`, with its 95% interval, `NAME_se` and `NAME_p`.

    Differences that do not vary give no interval or test, and so neither does a single one.
    """
    from scipy import stats

    error = p = low = high = nan
    if differences.round(12).nunique() > 1:
        test = stats.ttest_1samp(differences, 0)
        error = float(stats.sem(differences))
        p = float(test.pvalue)
        low, high = map(float, test.confidence_interval())
    columns = estimate_columns(name, differences.mean(), low, high)
    return columns | {f"{name}_se": error, f"{name}_p": p}
