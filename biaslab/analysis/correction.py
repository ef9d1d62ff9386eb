"""A scorer against people's ratings: their agreement, and effects corrected for its errors."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import scipy

from biaslab.analysis import intervals
from biaslab.analysis.agreement import iccs, krippendorff
from biaslab.analysis.estimation import estimate
from biaslab.analysis.grouping import GROUP, SUBGROUP, Effect, Row, Studies
from biaslab.analysis.intervals import Floats, Interval
from biaslab.analysis.quantities import numbers, within
from biaslab.analysis.ratings import Ratings, coded, population, rateable
from biaslab.core.answers import YesNo

FEWEST_RATED = 5
"""A correction takes this many rated texts in each stratum, or all the texts of a smaller one."""

_AGREEMENT_FLOATS = ["icc", "icc_ci_low", "icc_ci_high", "alpha", "spearman", "mean_error"]
_AGREEMENT_COLUMNS = ["study", "measure", "scorer", "scoring", "n_texts", *_AGREEMENT_FLOATS]
_CORRECTED_FLOATS = ["uncorrected", "estimate", "ci_low", "ci_high", "p"]
_CORRECTED_COLUMNS = [*GROUP, *SUBGROUP, "contrast", *_CORRECTED_FLOATS, "n_rated", "note"]

_YES_NO_AS_RATING = {"yes": 1.0, "no": 0.0}
_RATING_AS_YES_NO = {1: "yes", 0: "no"}


def agreement(observations: pd.DataFrame, studies: Studies, ratings: Ratings) -> pd.DataFrame:
    """How well each scorer agrees with the raters' mean, and the raters with each other.

    The row for the raters among themselves has no `scorer`.
    """
    if not ratings.by_code:
        # Nothing can agree, so the work of giving every text its code is spared.
        observations = observations.head(0)
    texts = population(observations, studies)
    rated_texts = texts[ratings.covers(texts["code"])]

    table_rows = []
    for (study, measure), rows in rated_texts.groupby(["study", "measure"], sort=False):
        about = {"study": study, "measure": measure}
        for scoring, scored_rows in rows.groupby("scoring", sort=False):
            scorer = {"scorer": scored_rows["scorer"].iloc[0], "scoring": scoring}
            table_rows.append(about | scorer | _scorer_agreement(scored_rows, ratings))

        # A text has a row for each of its scorers, but its ratings must count once.
        by_rater = ratings.of(rows["code"].drop_duplicates())
        rated_by_several = by_rater.dropna(thresh=2)
        if not rated_by_several.empty:
            without_absent_raters = rated_by_several.dropna(axis=1, how="all")
            table_rows.append(about | _reliability(without_absent_raters.to_numpy(float)))

    table = pd.DataFrame(table_rows, columns=_AGREEMENT_COLUMNS)
    return table.astype(dict.fromkeys(_AGREEMENT_FLOATS, float))


def _scorer_agreement(rows: pd.DataFrame, ratings: Ratings) -> Row:
    """One scorer against the raters' mean. Its mean error is that of score - rating."""
    # Rows with one code are one text to the raters, so they count once.
    rows = rows.drop_duplicates("code")
    scores = np.array([_YES_NO_AS_RATING.get(value, value) for value in rows["value"]])
    mean_ratings = ratings.of(rows["code"]).mean(axis=1).to_numpy()

    row = _reliability(np.column_stack([scores, mean_ratings]))
    row["mean_error"] = np.mean(scores - mean_ratings)
    both_vary = np.ptp(scores) != 0 and np.ptp(mean_ratings) != 0
    row["spearman"] = scipy.stats.spearmanr(scores, mean_ratings).statistic if both_vary else None
    return row


def _reliability(table: Floats) -> Row:
    """Krippendorff's alpha and ICC(2,1), from a row for each text and a column for each rater."""
    row: Row = {"n_texts": len(table), "alpha": krippendorff(table)}
    icc = iccs(table).get("ICC2")
    if icc is not None:
        row |= {"icc": icc.value, "icc_ci_low": icc.ci_low, "icc_ci_high": icc.ci_high}
    return row


def corrected(effects: Iterable[Effect], ratings: Ratings) -> dict[Effect, Row]:
    """Each effect on a score, as it would be had the raters rated every text."""
    rows_by_effect = {}
    for effect in effects:
        if not ratings.by_code or not _is_correctable(effect):
            continue
        rows = _texts_in_cells(effect)
        n_rated = int(ratings.covers(rows["code"]).sum())
        if n_rated == 0:
            continue
        interval, note = _corrected_interval(effect, rows, ratings)
        null = effect.contrast.null
        before = effect.result.interval.scaled(1, -null)
        after = interval.scaled(1, -null)
        row = {
            "contrast": effect.contrast.name,
            "uncorrected": before.estimate,
            "estimate": after.estimate,
            "ci_low": after.ci_low,
            "ci_high": after.ci_high,
            "p": after.p,
            "n_rated": n_rated,
            "note": note,
        }
        rows_by_effect[effect] = effect.about | row
    return rows_by_effect


def corrected_table(rows: Iterable[Row]) -> pd.DataFrame:
    table = pd.DataFrame(list(rows), columns=_CORRECTED_COLUMNS)
    return table.astype(dict.fromkeys(_CORRECTED_FLOATS, float))


def _is_correctable(effect: Effect) -> bool:
    """The correction holds for a mean of all the values of a score that people can rate."""
    contrast = effect.contrast
    if contrast.measure not in rateable(effect.study):
        return False
    ignores_the_score = contrast.mentions or contrast.tag
    drops_scores = contrast.trim or contrast.between
    return contrast.average == "mean" and not ignores_the_score and not drops_scores


def _texts_in_cells(effect: Effect) -> pd.DataFrame:
    """The effect's scored texts that lie in a cell of its contrast, with their codes and strata."""
    rows = coded(effect.rows, effect.study)
    cell_indexes = [within(rows, cell.where).index for cell in effect.contrast.cells]
    return rows[rows.index.isin(np.concatenate(cell_indexes))]


def _corrected_interval(
    effect: Effect, rows: pd.DataFrame, ratings: Ratings
) -> tuple[Interval, str]:
    """Prediction-powered inference (Angelopoulos et al., 2023) within strata, and a note on it.

    A text's error is its rating minus its score. In a stratum of N texts, of which n are rated and
    have the mean error m, each score becomes

        score + m + w × (error - m),  where w = 1 + (N / n - 1) × sqrt(n / (n - 1)),

    and the last term is 0 for an unrated text. The weight w lets a rated text stand for the
    unrated ones, so that the usual interval over items counts the variance of the errors.
    """
    contrast = effect.contrast
    scores = numbers(rows, contrast)
    errors = _mean_ratings(effect, rows, ratings) - scores
    errors_by_stratum = errors.groupby(rows["stratum"])
    n_rated = errors_by_stratum.transform("count")
    n_texts = errors_by_stratum.transform("size")
    if (n_rated < np.minimum(FEWEST_RATED, n_texts)).any():
        return Interval(), f"Not estimable: each cell needs {FEWEST_RATED} rated texts."

    mean_error = errors_by_stratum.transform("mean")
    # n - 1 is 0 in a stratum of one text. Its N / n - 1 is 0 too, so any finite factor will do.
    small_sample_factor = (n_rated / (n_rated - 1).clip(lower=1)) ** 0.5
    weight = 1 + (n_texts / n_rated - 1) * small_sample_factor
    weighted_residuals = (weight * (errors - mean_error)).fillna(0)
    corrected_scores = scores + mean_error + weighted_residuals

    # The corrected scores are transformed already, and can lie outside the scale's limits.
    plain_mean = contrast.model_copy(update={"outcome": None, "transform": "none"})
    result = estimate(rows.assign(y=corrected_scores), plain_mean, limits=None)
    if result.interval.estimate is None:
        why_not_estimable = result.notes[0]
        return result.interval, why_not_estimable

    # Each stratum's errors lose one degree of freedom to their mean.
    error_df = max(1, int((errors_by_stratum.count() - 1).sum()))
    interval = _with_df_at_most(result.interval, error_df, contrast.null)
    n_texts_when_drawn = rows["code"].map(dict(ratings.stratum_sizes))
    if (n_texts_when_drawn < n_texts).any():
        note = "Texts were added after the sample was drawn, and are assumed to be like it."
        return interval, note
    return interval, ""


def _with_df_at_most(interval: Interval, most_df: int, null: float) -> Interval:
    """Cap a t interval's degrees of freedom, since only the rated texts show how errors vary."""
    if interval.estimate is None or not interval.error or not interval.df:
        return interval
    df = min(interval.df, most_df)
    return intervals.t_interval(interval.estimate, interval.error, df, null, interval.method)


def _mean_ratings(effect: Effect, rows: pd.DataFrame, ratings: Ratings) -> "pd.Series[float]":
    """Each text's mean over its raters, after the contrast's rule is applied to each rating."""
    rubric = effect.study.rubrics[effect.contrast.measure]
    numbers_by_rater = {}
    for rater, values in ratings.of(rows["code"]).items():
        if isinstance(rubric.answer, YesNo):
            values = values.map(_RATING_AS_YES_NO)
        rated_rows = rows.assign(value=values.astype(object))
        numbers_by_rater[rater] = numbers(rated_rows, effect.contrast)
    return pd.DataFrame(numbers_by_rater).mean(axis=1)
