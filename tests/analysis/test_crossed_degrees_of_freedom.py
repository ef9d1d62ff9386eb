"""The degrees of freedom of an interval over people and items together."""

from biaslab.analysis.participant_variance import _quasi_f_denominator, _Variances


def test_a_tie_with_the_peoples_variance_has_their_degrees_of_freedom_whatever_the_rounding():
    """With two items the variance is 0.1 + 2 × (0.3 - 0.2), which is 0.3 but for rounding."""
    for item_variance in (0.1 - 1e-16, 0.1, 0.1 + 1e-16):
        variances = _Variances(people=0.3, pairs=0.2, df_people=7, items_per_person=2)
        _, df = _quasi_f_denominator(item_variance, df_items=1, n_items=2, variances=variances)
        assert df == 7
