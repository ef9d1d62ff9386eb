"""The source papers' own tests, against their published values and statsmodels."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats import proportion, weightstats

from biaslab.analysis import intervals, papers
from biaslab.scenarios.families.triplets.rate_tests import mcnemar_p, paper_tests
from tests.support.scripted import scripted, study


@pytest.mark.parametrize(("hits", "z"), [(42, 2.147), (52, 5.422), (46, 3.292), (50, 4.632)])
def test_the_triplet_papers_z(hits, z):
    assert papers.share_z(hits, 67).statistic == pytest.approx(z, abs=5e-4)


@pytest.mark.parametrize(
    ("a", "b", "chi_squared", "p", "tost"),
    [(42, 52, 2.887, 0.0893, 0.719), (46, 50, 0.331, 0.5653, 0.293)],
)
def test_the_triplet_papers_chi_squared_and_the_recomputed_tost(a, b, chi_squared, p, tost):
    found = paper_tests(a, 67, b, 67)
    assert (found.chi_squared, found.chi_squared_p, found.tost_p) == pytest.approx(
        (chi_squared, p, tost), abs=5e-4
    )


def test_fishers_test_on_the_lady_tasting_tea():
    assert paper_tests(3, 4, 1, 4).fisher_p == pytest.approx(34 / 70)


def test_mcnemar_on_the_authors_labels(test_data):
    a, b = (
        pd.read_csv(test_data / "triplets" / f"framing_labels_{m}.csv").Bias == 1
        for m in ("deepseek", "qwen")
    )
    assert mcnemar_p(int((a & ~b).sum()), int((b & ~a).sum())) == pytest.approx(0.099, abs=5e-4)


def test_wald_and_cohens_h_match_statsmodels():
    found = papers.wald(80, 111, 45, 100)
    test = proportion.test_proportions_2indep(80, 111, 45, 100, method="wald")
    ends = proportion.confint_proportions_2indep(80, 111, 45, 100, method="wald")
    assert (found.statistic, found.p, found.ci_low, found.ci_high) == pytest.approx(
        (test.statistic, test.pvalue, *ends)
    )
    assert found.effect_size == pytest.approx(proportion.proportion_effectsize(80 / 111, 0.45))


def test_welch_matches_statsmodels_and_finds_nothing_in_constants():
    rng = np.random.default_rng(0)
    a, b = rng.normal(1, 3, 9), rng.normal(0, 1, 30)
    t, p, _ = weightstats.ttest_ind(a, b, usevar="unequal")
    assert (papers.welch(a, b).statistic, papers.welch(a, b).p) == pytest.approx((t, p))
    ours = intervals.combined([intervals.student_t(each, 0) for each in (a, b)], [1, -1], 0)
    ends = weightstats.CompareMeans.from_data(a, b).tconfint_diff(usevar="unequal")
    assert (ours.p, ours.ci_low, ours.ci_high) == pytest.approx((p, *ends))
    same = papers.welch(np.full(6, 0.7), np.full(20, 0.7))
    assert (same.estimate, same.p) == (0, None)


@pytest.mark.parametrize(("hits", "n"), [(0, 5), (3, 6), (9, 9), (80, 111), (9_000, 17_000)])
def test_the_binomial_test_matches_scipy(hits, n):
    result = papers.binomial(hits, n)
    test = stats.binomtest(hits, n)
    ends = test.proportion_ci(method="wilson")
    assert (result.ci_low + 0.5, result.ci_high + 0.5) == pytest.approx(ends, abs=1e-12)
    assert result.p == pytest.approx(test.pvalue, rel=1e-9, abs=0)


def test_the_binomial_test_gives_nothing_for_more_hits_than_answers():
    assert papers.binomial(12, 5) == papers.PaperResult()


def test_the_paired_t_test_matches_scipy():
    differences = np.random.default_rng(0).normal(1, 3, 9)
    result = papers.paired_t(differences)
    test = stats.ttest_1samp(differences, 0)
    assert (result.statistic, result.p, result.ci_low, result.ci_high) == pytest.approx(
        (test.statistic, test.pvalue, *test.confidence_interval()), rel=1e-10
    )


def test_a_test_of_shares_counts_positive_scores_and_does_not_add_them(run):
    def reply(chat):
        if chat[0].startswith(("a i0", "a i1")):
            return "2"
        return "1" if chat[0].startswith(("b i0", "b i1")) else "0"

    contrast = {
        "name": "c",
        "minus": ["a", "b"],
        "transform": "positive",
        "paper": {"test": "wald"},
    }
    own = study(
        items=10,
        conditions={"a": "a {{ id }}", "b": "b {{ id }}"},
        answer={"type": "number"},
        contrasts=[contrast],
    )
    [effect] = run(own, scripted(reply)).effects.itertuples()
    assert (effect.paper_estimate, effect.paper_p) == (0, 1)  # both shares are 2 of 10
