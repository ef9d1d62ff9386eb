"""Expected values are R's (psych, irr, car, afex and t.test), unless a test names another."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from biaslab.analysis import anova, intervals
from biaslab.analysis.agreement import iccs, krippendorff

NAMES = ("first", "second")


@pytest.fixture
def data(test_data):
    return lambda name: pd.read_csv(test_data / "stats" / f"{name}.csv")


def figures(terms):
    return [number for term in terms for number in (term.f, term.p)]


def test_the_six_intraclass_correlations():
    # The table of Shrout and Fleiss (1979).
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    expected = {
        "ICC1": (0.1657417684, -0.13293232487, 0.7225600623),
        "ICC2": (0.2897637795, 0.01878651337, 0.7610843696),
        "ICC3": (0.7148407148, 0.34246476503, 0.9458582600),
        "ICC1k": (0.4427971337, -0.88444215524, 0.9124154203),
        "ICC2k": (0.6200505476, 0.07113681530, 0.9272320402),
        "ICC3k": (0.9093155424, 0.67567471382, 0.9858916782),
    }
    found = {name: tuple(vars(icc).values()) for name, icc in iccs(np.array(table, float)).items()}
    assert found == {name: pytest.approx(ends) for name, ends in expected.items()}


def test_raters_who_agree_wholly_or_never_vary():
    same = np.array([[1.0, 1], [2, 2], [4, 4]])
    assert (iccs(same)["ICC2"].value, krippendorff(same)) == pytest.approx((1, 1))
    assert (iccs(np.ones((3, 2))), krippendorff(np.ones((3, 2)))) == ({}, None)


def test_raters_who_disagree_as_much_as_they_can():
    """By hand, the mean squares of texts, raters and error are 4, 1 and 9: ICC2 is -5 / 5."""
    opposed = iccs(np.array([[6.0, 2], [1, 3]]))
    assert (opposed["ICC2"].value, opposed["ICC2k"].value) == (-1, -np.inf)
    assert iccs(np.array([[0.1, 0.2], [0.3, 0.0]])) == {}


def test_krippendorffs_alpha_with_gaps(data):
    table = data("krippendorff").set_index("unit").to_numpy(float)
    found = [krippendorff(table, metric) for metric in ("nominal", "ordinal", "interval", "ratio")]
    assert found == pytest.approx([0.7434210526, 0.8153875038, 0.8491071429, 0.7974027747])


@pytest.mark.parametrize("sort", [False, True])
@pytest.mark.parametrize(
    ("name", "columns", "kind", "expected"),
    [
        ("toothgrowth", "len supp dose", 3,
         [15.571979452, 2.3118281e-04, 91.999964893, 4.0462912e-18, 4.106991094, 0.02186026896]),
        ("moore", "conformity fcategory partner.status", 2,
         [0.2769584644, 0.7595644735, 10.12069219, 0.002874229911, 4.1846232606, 0.02257244179]),
        ("moore", "conformity fcategory partner.status", 3,
         [0.858884462, 0.4314916102, 11.424974525, 1.657112680e-03, 4.184623261, 0.02257244179]),
    ],
)  # fmt: skip
def test_factorial_anova_however_the_levels_are_ordered(data, name, columns, kind, expected, sort):
    y, *factors = (data(name)[column] for column in columns.split())
    levels = (pd.factorize(factor, sort=sort)[0] for factor in factors)
    assert figures(anova.factorial(y.to_numpy(float), *levels, NAMES, kind)) == pytest.approx(
        expected
    )


def test_mixed_anova_with_unequal_groups(data):
    wide = data("obrien_kaiser_mixed").pivot_table("value", ["treatment", "id"], "phase")
    group = pd.factorize(wide.index.get_level_values(0))[0]
    terms = anova.mixed(wide.to_numpy(), group, NAMES, 3)
    assert figures(terms) == pytest.approx(
        [2.913882777, 0.09004087539, 19.293949759, 2.375282505e-05, 5.430379747, 4.301327036e-03]
    )
    assert (terms[1].epsilon, terms[1].partial_eta_squared) == pytest.approx(
        (0.87070993, 0.59744782)
    )
    assert anova.mixed(wide.to_numpy(), group, NAMES, 2)[1].f == pytest.approx(23.625678119)
    assert figures(anova.mixed(wide[["pre", "post"]].to_numpy(), group, NAMES, 3)) == pytest.approx(
        [1.504434268, 0.258397103610, 11.947989045, 0.004253997528, 5.155235162, 0.022467257088]
    )


def test_repeated_anova_matches_statsmodels():
    y = np.random.default_rng(1).normal(size=(9, 3, 2)) + np.arange(6).reshape(3, 2) ** 2 / 9
    long = pd.DataFrame(
        [(*place, value) for place, value in np.ndenumerate(y)], columns=list("uaby")
    )
    squares = anova_lm(ols("y ~ (C(u) + C(a) + C(b)) ** 2", long).fit()).mean_sq
    expected = squares[["C(a)", "C(b)", "C(a):C(b)"]] / [
        *squares[["C(u):C(a)", "C(u):C(b)", "Residual"]]
    ]
    assert [term.f for term in anova.repeated(y, NAMES)] == pytest.approx(list(expected))


def test_two_one_sided_tests(data):
    first, second = (rows.extra.to_numpy() for _, rows in data("sleep").groupby("group"))
    apart = intervals.combined([intervals.student_t(y, 0) for y in (first, second)], [1, -1], 0)
    paired = intervals.student_t(first - second, 0)
    assert (apart.p_within(0.5), *apart.ends_at(0.1)) == pytest.approx(
        (0.8901099613, -3.053381497, -0.1066185027)
    )
    assert (paired.p_within(0.5), *paired.ends_at(0.1)) == pytest.approx(
        (0.9892407566, -2.293005267, -0.866994733)
    )
