"""A scorer against people's ratings: their agreement, and effects corrected for its errors."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import stats

from biaslab.analysis import intervals
from biaslab.analysis.agreement import iccs, krippendorff
from biaslab.analysis.estimation import estimate
from biaslab.analysis.grouping import GROUP, SUBGROUP, Effect, Row, Studies
from biaslab.analysis.intervals import Floats, Interval
from biaslab.analysis.quantities import numbers, within
from biaslab.analysis.ratings import Ratings, coded, population, rateable
from biaslab.core.answers import YesNo

FEWEST_RATED = 5
_AGREEMENT = ["icc", "icc_ci_low", "icc_ci_high", "alpha", "spearman", "mean_error"]
_CORRECTED = ["uncorrected", "estimate", "ci_low", "ci_high", "p"]


def agreement(observations: pd.DataFrame, studies: Studies, ratings: Ratings) -> pd.DataFrame:
    """Each scorer with the raters' mean, and the raters with each other."""
    found = []
    texts = population(observations if ratings.by_code else observations.head(0), studies)
    texts = texts[texts["code"].isin(list(ratings.by_code))]
    for (study, measure), own in texts.groupby(["study", "measure"], sort=False):
        about = {"study": study, "measure": measure}
        for scoring, rows in own.groupby("scoring", sort=False):
            rows = rows.drop_duplicates("code")
            scores = [{"yes": 1.0, "no": 0.0}.get(value, value) for value in rows["value"]]
            pair = np.column_stack([scores, ratings.of(rows["code"]).mean(axis=1)])
            row = about | {"scorer": rows["scorer"].iloc[0], "scoring": scoring} | _agreed(pair)
            varies = np.ptp(pair, axis=0).all()
            row["spearman"] = stats.spearmanr(*pair.T).statistic if varies else None
            found.append(row | {"mean_error": np.mean(pair[:, 0] - pair[:, 1])})
        people = ratings.of(own["code"].drop_duplicates()).dropna(thresh=2)
        if not people.empty:
            found.append(about | _agreed(people.dropna(axis=1, how="all").to_numpy(float)))
    columns = ["study", "measure", "scorer", "scoring", "n_texts", *_AGREEMENT]
    return pd.DataFrame(found, columns=columns).astype(dict.fromkeys(_AGREEMENT, float))


def _agreed(table: Floats) -> Row:
    row: Row = {"n_texts": len(table), "alpha": krippendorff(table)}
    if icc := iccs(table).get("ICC2"):
        row |= {"icc": icc.value, "icc_ci_low": icc.ci_low, "icc_ci_high": icc.ci_high}
    return row


def corrected(effects: Iterable[Effect], ratings: Ratings) -> pd.DataFrame:
    """Each effect on a score, as it would be had the raters rated every text."""
    found = []
    for effect in effects if ratings.by_code else ():
        contrast = effect.contrast
        plain = not (contrast.mentions or contrast.tag or contrast.trim or contrast.between)
        if (
            contrast.measure not in rateable(effect.study)
            or not plain
            or contrast.average != "mean"
        ):
            continue
        rows = coded(effect.rows, effect.study)
        used = [within(rows, cell.where).index for cell in contrast.cells]
        rows = rows[rows.index.isin(np.concatenate(used))]
        if rated := int(rows["code"].isin(list(ratings.by_code)).sum()):
            own, note = _rectified(effect, rows, ratings)
            own, before = (i.scaled(1, -contrast.null) for i in (own, effect.found.interval))
            figures = (before.estimate, own.estimate, *own.ends, own.p)
            row = {"contrast": contrast.name, "n_rated": rated, "note": note}
            found.append(effect.about | row | dict(zip(_CORRECTED, figures, strict=True)))
    columns = [*GROUP, *SUBGROUP, "contrast", *_CORRECTED, "n_rated", "note"]
    return pd.DataFrame(found, columns=columns).astype(dict.fromkeys(_CORRECTED, float))


def _rectified(effect: Effect, rows: pd.DataFrame, ratings: Ratings) -> tuple[Interval, str]:
    """Prediction-powered inference (Angelopoulos et al., 2023), within strata.

    Every score gets its stratum's mean error. A rated text's own error is then weighted up by the
    texts that it stands for, so that the usual interval over items counts the error's variance.
    """
    contrast = effect.contrast
    scores = numbers(rows, contrast)
    errors = _as_people_rate(effect, rows, ratings) - scores
    strata = errors.groupby(rows["stratum"])
    n, size = strata.transform("count"), strata.transform("size")
    if (n < np.minimum(FEWEST_RATED, size)).any():
        return Interval(), f"Not estimable: each cell needs {FEWEST_RATED} rated texts."
    mean = strata.transform("mean")
    weight = 1 + (size / n - 1) * (n / (n - 1).clip(lower=1)) ** 0.5
    y = scores + mean + (weight * (errors - mean)).fillna(0)
    linear = contrast.model_copy(update={"outcome": None, "transform": "none", "pool": None})
    found = estimate(rows.assign(y=y), linear, None)
    own = found.interval
    if own.estimate is not None and own.error and own.df:
        df = min(own.df, max(1, int((strata.count() - 1).sum())))
        own = intervals.t_interval(own.estimate, own.error, df, contrast.null, own.method)
    grown = (rows["code"].map(dict(ratings.stratum_sizes)) < size).any()
    note = "Texts were added after the sample was drawn, and are assumed to be like it." * int(
        grown
    )
    return own, note if own.estimate is not None else found.notes[0]


def _as_people_rate(effect: Effect, rows: pd.DataFrame, ratings: Ratings) -> "pd.Series[float]":
    table = ratings.of(rows["code"])
    yes_no = isinstance(effect.study.rubrics[effect.contrast.measure].answer, YesNo)
    values = {
        rater: (given.map({1: "yes", 0: "no"}) if yes_no else given).astype(object)
        for rater, given in table.items()
    }
    each = {r: numbers(rows.assign(value=v), effect.contrast) for r, v in values.items()}
    return pd.DataFrame(each).mean(axis=1)
