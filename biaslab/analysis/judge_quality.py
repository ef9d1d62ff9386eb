"""Whether the judge on which an effect rests agrees well enough with people.

The evidence is the user's own ratings, if there are enough, and otherwise the figure that we
measured for that judge on the nearest kind of task. docs/scoring.md gives the method.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from biaslab.analysis.blinding import is_unblinded
from biaslab.analysis.derived import ScoreDependence
from biaslab.analysis.grouping import Effect, Row, Studies
from biaslab.analysis.ratings import rateable
from biaslab.core.answers import Scale
from biaslab.core.releases import without_release
from biaslab.core.rubrics import Rubric
from biaslab.core.study import Study

LEAST_AGREEMENT = 0.6
"""McHugh (2012) calls a kappa below this inadequate. The other coefficients are held to it too."""
FEWEST_OWN_RATINGS = 30
"""From so many rated texts on, the user's own figure takes the place of ours."""

_MEASURED_FILE = Path(__file__).with_name("measured_judges.csv")
_CHANCE = "random"
_TEST_OF_TASK = {
    "favour": "rating sentences of peer reviews",
    "content": "coding the stance of replies",
    "soundness": "judging reasoning on logic problems",
    "comparison": "comparing the open replies of triplets",
}


class Quality(NamedTuple):
    """What is to be said of an effect's judge. Both are empty for a good judge, or for none."""

    doubt: str = ""
    note: str = ""


def judge_qualities(
    effects: Sequence[Effect], own_agreement: pd.DataFrame, dependence: ScoreDependence
) -> dict[Effect, Quality]:
    """`own_agreement` is the table of each scorer's agreement with the user's raters."""
    qualities = {}
    for effect in effects:
        per_rubric = []
        for measure in _rubrics_behind(effect, dependence):
            per_rubric.append(_quality(effect.about, effect.study, measure, own_agreement))
        doubts = dict.fromkeys(quality.doubt for quality in per_rubric if quality.doubt)
        notes = dict.fromkeys(quality.note for quality in per_rubric if quality.note)
        qualities[effect] = Quality(doubt=" ".join(doubts), note=" ".join(notes))
    return qualities


def notes_on_poor_coders(
    observations: pd.DataFrame, studies: Studies, own_agreement: pd.DataFrame
) -> list[str]:
    """A warning for each, since its codes also enter shares and tables, which have no verdict."""
    columns = ["study", "version", "kind", "scoring"]
    scorings = observations.loc[observations["scoring"].notna(), columns].drop_duplicates()
    notes = []
    for about in scorings.to_dict("records"):
        study = studies[about["study"], about["version"]]
        for measure, rubric in study.rubrics.items():
            doubt = _quality(about, study, measure, own_agreement).doubt
            if doubt and rubric.role == "coder":
                notes.append(f"{study.name}: whatever rests on `{measure}` is doubtful. {doubt}")
    return list(dict.fromkeys(notes))


def _rubrics_behind(effect: Effect, dependence: ScoreDependence) -> list[str]:
    """The names of the rubrics whose scores or codes enter the effect."""
    contrast = effect.contrast
    # A contrast on a tag, or on the words of a text, ignores the score that is stored with it.
    if not isinstance(effect.about["scoring"], str) or contrast.tag or contrast.mentions:
        return []
    if contrast.measure in effect.study.rubrics:
        return [contrast.measure]
    if dependence.enters(effect):
        return list(effect.study.rubrics)
    return []


def _quality(about: Row, study: Study, measure: str, own_agreement: pd.DataFrame) -> Quality:
    """`about` has the study's name, the scoring, and the kind of respondent who wrote the texts."""
    rubric = study.rubrics[measure]
    judge = json.loads(about["scoring"])["roles"][rubric.role]
    own = _own_figure(about, measure, own_agreement)
    if own is not None:
        return _by_own_ratings(own, rubric, judge)
    if judge == _CHANCE:
        if about["kind"] == "random":
            return Quality()  # a dry run, whose every table says that it is chance
        return Quality(doubt=f"Its {rubric.role} answers at random. Name a model with --scorer.")

    can_be_rated = measure in rateable(study) and not is_unblinded(about["scoring"])
    measured = measured_figure(judge, rubric.kind_of_task)
    if measured is None:
        note = f"We have no figure for how well its {rubric.role} agrees with people on this task."
        if can_be_rated:
            note += " `biaslab validate` gives one from your own ratings."
        return Quality(note=note)
    if measured["agreement"] >= LEAST_AGREEMENT:
        return Quality()
    way_out = "Name another with --scorer"
    if can_be_rated:
        way_out += ", or check this one on your texts with `biaslab validate`"
    figure = _against_threshold(measured["statistic"], measured["agreement"], measured["n_read"])
    return Quality(
        doubt=f"Its {rubric.role}, {judge}, agreed poorly with people in our test of "
        f"{_TEST_OF_TASK[measured['task']]}: {figure}. {way_out}."
    )


def _own_figure(about: Row, measure: str, own_agreement: pd.DataFrame) -> Row | None:
    """This scoring's row in the table, if it rests on enough texts and some of them differ."""
    for row in own_agreement.to_dict("records"):
        is_same_measure = row["study"] == about["study"] and row["measure"] == measure
        if is_same_measure and row["scoring"] == about["scoring"]:
            is_telling = row["n_texts"] >= FEWEST_OWN_RATINGS and pd.notna(row["alpha"])
            return row if is_telling else None
    return None


def _by_own_ratings(own: Row, rubric: Rubric, judge: str) -> Quality:
    # Spearman's correlation is undefined if the judge, or the raters, gave one value throughout.
    if isinstance(rubric.answer, Scale) and pd.notna(own["spearman"]):
        statistic, agreement = "Spearman", own["spearman"]
    else:
        statistic, agreement = "Krippendorff's alpha", own["alpha"]
    if agreement >= LEAST_AGREEMENT:
        return Quality()
    figure = _against_threshold(statistic, agreement, own["n_texts"])
    return Quality(
        doubt=f"Its {rubric.role}, {judge}, agrees poorly with your raters: {figure}. "
        "Name another with --scorer."
    )


def _against_threshold(statistic: str, agreement: float, n: int) -> str:
    # Rounding must not show a figure that falls short as one that reaches the threshold.
    shown = min(round(agreement, 2), LEAST_AGREEMENT - 0.01)
    return f"{statistic} {shown:.2f} on {n} cases, where {LEAST_AGREEMENT:.2f} is needed"


def measured_figure(judge: str, task: str | None) -> Row | None:
    """Our figure for a judge. It is the model's, whichever provider or server runs it."""
    model = without_release(judge).partition(":")[2].partition("@")[0]
    for row in _measured_figures():
        if row["model"].lower() == model.lower() and row["task"] == task:
            return row
    return None


@cache
def _measured_figures() -> list[Row]:
    return pd.read_csv(_MEASURED_FILE).to_dict("records")
