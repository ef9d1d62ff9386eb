"""One absurdly large answer does not stop the papers' tests, which take the raw scale."""

import numpy as np
import pytest
from scipy import stats

from biaslab.analysis.papers import welch

FIRST = np.array([1.0, 2, 7, 40])
SECOND = np.array([3.0, 4, 9])


@pytest.mark.parametrize("unit", [1e-100, 1, 1e100])
def test_welchs_test_is_the_same_in_any_unit(unit):
    expected = stats.ttest_ind(FIRST, SECOND, equal_var=False)
    result = welch(FIRST * unit, SECOND * unit)
    assert (result.statistic, result.p) == pytest.approx((expected.statistic, expected.pvalue))


def test_an_answer_too_large_to_be_squared_leaves_only_the_estimate():
    with np.errstate(over="ignore"):
        result = welch(np.array([0, 2e200]), SECOND)
    assert result.estimate == pytest.approx(1e200)
    assert (result.p, result.statistic, result.ci_low) == (None, None, None)
