"""Expected values come from R, statsmodels, published examples and simulation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from biaslab.analysis.estimation import estimate
from biaslab.core.contrasts import Contrast

A_MINUS_B = Contrast(name="c", minus=["a", "b"])
YES = Contrast(name="c", minus=["a", "b"], outcome="yes")


def table(rows):
    """From (item, condition, value) and optional tags. A value of None is an unparsed answer."""
    records = [
        {"item": str(item), "condition": condition, "value": value, "tags": dict(*tags)}
        | {"status": "unparsed" if value is None else "answered", "factors": {}, "seed": 1}
        for item, condition, value, *tags in rows
    ]
    frame = pd.DataFrame(records).assign(value=pd.Series([row[2] for row in rows], dtype=object))
    return frame.assign(participant=None, repeat=frame.groupby(["item", "condition"]).cumcount())


def paired(a, b):
    return table([(i, c, v) for c, values in (("a", a), ("b", b)) for i, v in enumerate(values)])


def ends(found):
    return found.interval.ci_low, found.interval.ci_high


def test_the_paired_t_matches_r_on_students_sleep_data(test_data):
    sleep = pd.read_csv(test_data / "stats" / "sleep.csv")
    first, second = (list(rows.extra) for _, rows in sleep.groupby("group"))
    found = estimate(paired(first, second), A_MINUS_B, None)
    assert found.interval.estimate == pytest.approx(-1.58)
    assert ends(found) == pytest.approx((-2.4598858, -0.7001142))
    assert found.interval.p == pytest.approx(0.00283289)


def test_repeats_of_one_prompt_are_not_new_subjects():
    rows = [(i, c, float(i * i if c == "a" else 1)) for i in range(5) for c in "ab"]
    once, often = (estimate(table(rows * times), A_MINUS_B, None) for times in (1, 111))
    assert ends(often) == pytest.approx(ends(once))
    assert (often.n_units, often.n_answers) == (5, 1110)


def test_an_item_with_more_answers_weighs_no_more():
    rows = [(0, "a", 10.0)] * 9 + [(0, "b", 0.0), (1, "a", 0.0), (1, "b", 0.0)]
    assert estimate(table(rows), A_MINUS_B, None).interval.estimate == 5


def test_equal_constants_show_no_difference():
    rows = [(i, c, 0.7) for i in range(4) for c, n in (("a", 6), ("b", 20)) for _ in range(n)]
    found = estimate(table(rows), A_MINUS_B, None).interval
    assert (found.estimate, found.p) == (0, 1)


def test_the_same_binary_difference_everywhere_gets_an_exact_interval_with_width():
    found = estimate(paired(["yes"] * 12, ["no"] * 12), YES, (0, 1))
    least_share, _ = proportion_confint(12, 12, method="beta")
    assert ends(found) == pytest.approx((2 * least_share - 1, 1))
    assert found.interval.p == pytest.approx(mcnemar([[0, 12], [0, 0]]).pvalue)


def test_paired_binary_answers_match_the_published_bonett_price_interval():
    """Airway hyper-responsiveness in 21 children, from Fagerland, Lydersen and Laake (2014)."""
    pairs = [("yes", "yes"), ("yes", "no")] + [("no", "yes")] * 7 + [("no", "no")] * 12
    found = estimate(paired(*zip(*pairs, strict=True)), YES, (0, 1))
    assert found.interval.estimate == pytest.approx(-6 / 21)
    assert ends(found) == pytest.approx((-0.508, -0.013), abs=5e-4)
    assert found.interval.p == pytest.approx(mcnemar([[1, 1], [7, 12]]).pvalue)


def test_one_share_gets_wilsons_interval():
    share = Contrast(name="c", outcome="yes", null=0.5, cells=[{"where": {"condition": "a"}}])
    found = estimate(paired(["yes"] * 17 + ["no"] * 3, []), share, (0, 1))
    assert ends(found) == pytest.approx(proportion_confint(17, 20, method="wilson"))


def test_a_missing_cell_counts_the_same_as_a_status_or_as_an_absent_row():
    with_status = estimate(paired([1.0, 2.0, 4.0, 90.0], [0.0, 0.0, 0.0, None]), A_MINUS_B, None)
    absent = estimate(paired([1.0, 2.0, 4.0, 90.0], [0.0, 0.0, 0.0]), A_MINUS_B, None)
    assert with_status.interval == absent.interval
    assert absent.interval.estimate == pytest.approx(7 / 3)
    assert with_status.n_dropped == absent.n_dropped == 1


@pytest.mark.parametrize("a", [[1.0], [None, None], [1.0, None]])
def test_one_cluster_or_no_answers_is_not_estimable(a):
    found = estimate(paired(a, [0.0] * len(a)), A_MINUS_B, None)
    assert (found.interval.estimate, found.interval.p) == (None, None)
    assert found.notes[0].startswith("Not estimable")


def test_with_one_item_the_repeats_are_the_units_and_it_says_so():
    rows = [("only", c, v) for c, values in (("a", [3.0, 5, 9]), ("b", [1.0] * 3)) for v in values]
    found = estimate(table([(i, c, float(v)) for i, c, v in rows]), A_MINUS_B, None)
    assert (found.unit, found.n_units) == ("repeat", 3)
    assert "that item alone" in found.notes[0]


@pytest.mark.parametrize(("yes_of_ten", "warned"), [(6, True), (10, False)])
def test_it_warns_when_unequal_missing_answers_could_explain_the_effect(yes_of_ten, warned):
    a = ["yes"] * yes_of_ten + ["no"] * (10 - yes_of_ten) + [None] * 5
    rows = [
        (i, c, v) for i in range(3) for c, vs in (("a", a), ("b", ["yes", "no"] * 8)) for v in vs
    ]
    notes = " ".join(estimate(table(rows), YES, (0, 1)).notes)
    assert ("Missing answers differ" in notes) == warned


def test_unequal_missing_answers_are_named_by_their_cells():
    rows = [
        (i, c, v) for i in range(3) for c, v in zip("aabb", [1.0, None, i / 2, 1.0], strict=True)
    ]
    assert "(50% in a; 0% in b)" in " ".join(estimate(table(rows), A_MINUS_B, None).notes)


def yeses(*counts):
    """Each item's yeses in a and in b, of 20 repeats. The two never fall in one repeat."""
    return table(
        [
            (item, condition, "yes" if (r < a if condition == "a" else r >= 20 - b) else "no")
            for item, (a, b) in enumerate(counts)
            for condition in "ab"
            for r in range(20)
        ]
    )


def test_items_that_agree_by_luck_get_an_interval_from_their_repeats():
    found = estimate(yeses((8, 4), (9, 5), (8, 5)), YES, (0, 1))
    differences = [[1] * a + [0] * (20 - a - b) + [-1] * b for a, b in ((8, 4), (9, 5), (8, 5))]
    error = np.sqrt(sum(np.var(each, ddof=1) / 20 for each in differences)) / 3
    assert found.interval.ci_low > 0 and found.warned
    # 4.302653 is qt(0.975, 2).
    assert found.safer.ends == pytest.approx([11 / 60 + s * 4.302653 * error for s in (-1, 1)])
    assert not estimate(yeses((12, 4), (4, 5), (8, 5)), YES, (0, 1)).warned


def test_noise_that_the_arms_of_a_repeat_share_is_no_reason_to_warn():
    rows = [
        (i, c, -r * r + (1 + i / 100) * (c == "a"))
        for i in range(3)
        for c in "ab"
        for r in range(9)
    ]
    assert not estimate(table(rows), A_MINUS_B, None).warned


def test_values_that_have_no_logarithm_are_left_out_and_mentioned():
    logged = Contrast(name="c", minus=["a", "b"], transform="log")
    found = estimate(paired([100.0, 10.0, 0.0], [1.0, 1.0, 1.0]), logged, None)
    assert found.interval.estimate == pytest.approx(1.5 * np.log(10))
    assert "give no number" in " ".join(found.notes)


def drawn_from_a_pool(rng, items=40, features=12):
    """Each feature has an effect of its own, with a mean of 1 over all possible features."""
    effects = rng.normal(1, 1, features)
    return table(
        [
            (i, c, float(rng.normal(0, 0.5) + (effects[f] + own) * (c == "a")), {"feature": str(f)})
            for i, own in enumerate(rng.normal(0, 0.5, items))
            for f in rng.choice(features, 3, replace=False)
            for c in "ab"
        ]
    )


POOLED = Contrast(name="c", minus=["a", "b"], pool="feature")


def test_the_interval_by_item_and_feature_matches_statsmodels():
    rows = drawn_from_a_pool(np.random.default_rng(0))
    groups = np.column_stack([rows.item.astype(int), [int(t["feature"]) for t in rows.tags]])
    model = sm.OLS(rows.value.astype(float), sm.add_constant((rows.condition == "a").astype(float)))
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": groups}, use_t=True)
    # statsmodels also scales the variance by (N - 1) / (N - K).
    assert ends(estimate(rows, POOLED, None)) == pytest.approx(
        tuple(fit.conf_int().iloc[1]), abs=3e-3
    )


def test_only_the_interval_by_feature_covers_the_effect_over_all_features():
    rng = np.random.default_rng(1)
    found = [estimate(drawn_from_a_pool(rng), POOLED, None) for _ in range(150)]
    assert np.mean([ends(each)[0] < 1 < ends(each)[1] for each in found]) > 0.9
    assert np.mean([each.fixed_pool.ci_low < 1 < each.fixed_pool.ci_high for each in found]) < 0.8


@pytest.mark.parametrize(
    ("n_missing", "consequence"), [(3, "change the estimate's sign"), (30, "change the conclusion")]
)
def test_missing_answers_are_not_said_to_explain_an_effect_that_was_not_found(
    n_missing, consequence
):
    """Of 100 items, 26 flip one way and 25 the other: +1 point, give or take 14."""
    pairs = [("yes", "no")] * 26 + [("no", "yes")] * 25 + [("no", "no")] * 49
    pairs += [(None, "no")] * n_missing
    rows = [(i, c, v) for i, pair in enumerate(pairs) for c, v in zip("ab", pair, strict=True)]
    notes = " ".join(estimate(table(rows), YES, (0, 1)).notes)
    assert f"by enough to {consequence}." in notes
