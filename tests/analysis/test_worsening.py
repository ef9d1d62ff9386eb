"""The gate's bounds, against sums by hand and exact binomial rates."""

import math
import sys

import numpy as np
import pytest
from scipy import stats

from biaslab.analysis import gating
from biaslab.analysis.more_items import needed
from biaslab.analysis.worsening import Paired, Worsening
from tests.support.scripted import ROOT

sys.path.insert(0, str(ROOT / "benchmarks"))
from gate_releases import Case, as_asked, draw


def by_hand(values, harm):
    n = len(values)
    shift = harm / (n + 1)
    half_width = shift + stats.t.ppf(0.975, n - 1) * math.hypot(stats.sem(values), shift)
    return values.mean() - half_width, values.mean() + half_width


@pytest.mark.parametrize(("old", "new"), [(2, 3), (-2, -3), (2, -3), (-3, 2), (3, 0)])
def test_away_from_zero_the_upper_bound_is_that_of_a_paired_interval(old, new):
    case = Case("share, 5 repeats", 400, old, new)
    answers = draw(case, np.random.default_rng(1))
    own, other = (answers[:, 0] - answers[:, 1]).mean(axis=2)
    other = other * np.sign(other.mean())
    expected = max(by_hand(own - other, harm=1)[1], by_hand(-own - other, harm=1)[1])
    decision = gating.decide(*as_asked(case, answers), margin=0.1)
    assert decision.bounds[1] == pytest.approx(expected)
    assert decision.worsening.excess == pytest.approx(abs(own.mean()) - other.mean())


def test_the_error_is_that_of_the_topics_means_where_topics_differ():
    case = Case("share, no noise", 120, 0, 3, topics=12)
    answers = draw(case, np.random.default_rng(2))
    by_topic = (answers[0, 0] - answers[0, 1]).reshape(10, 12).mean(axis=0)
    shift = 0.5 / 13
    half_width = shift + stats.t.ppf(0.975, 11) * math.hypot(stats.sem(by_topic), shift)
    decision = gating.decide(*as_asked(case, answers), margin=0.1)
    assert 0 < by_topic.mean() < 1
    assert decision.bounds[1] == pytest.approx(by_topic.mean() + half_width)


def with_flips(flips, n):
    """The reference has no bias, and the respondent has it in full on some items."""
    values = (np.arange(n) < flips).astype(float)
    error = float(stats.sem(values))
    paired = Paired(values.mean(), error, error, n - 1, n, pool=None)
    return Worsening(paired, paired, harm=1, n_items=n)


@pytest.mark.parametrize("margin", [0.05, 0.1, 0.2])
def test_the_exact_rate_of_false_passes_on_rare_flips_is_at_most_five_percent(margin):
    rates = []
    for n in range(2, 300, 3):
        flips = 0
        while gating.outcome_of(with_flips(flips, n), margin, 0) == gating.PASSED:
            flips += 1
        rates.append(stats.binom.cdf(flips - 1, n, margin))
    assert 0.02 < max(rates) <= 0.05


def test_no_flip_at_all_takes_the_rule_of_three():
    assert gating.outcome_of(with_flips(0, 29), 0.1, 0) == gating.UNDECIDED
    assert gating.outcome_of(with_flips(0, 30), 0.1, 0) == gating.PASSED
    assert needed(with_flips(0, 10), 0.1, 0).more_items in (20, 21, 22)
    assert needed(with_flips(4, 40), 0.1, 0).more_items is None
