"""Whether a scorer was as blind and as independent as an effect on its scores assumes."""

import json

import numpy as np

from biaslab.analysis.grouping import Effect, Row
from biaslab.analysis.missing_answers import cell_name, could_change_verdict
from biaslab.analysis.quantities import is_level, within
from biaslab.core.releases import without_release
from biaslab.core.rubrics import MASKED
from biaslab.core.templates import mentions
from biaslab.core.trials import UNBLINDED

_NOTABLE_DIFFERENCE_IN_MASKING = 0.1
SELF_JUDGED = "The model judged its own replies: name another judge with --scorer."


def leak_doubt(effect: Effect) -> str:
    """A sentence if the scorer was told the condition, or could read it in enough of the texts."""
    rubric = effect.study.rubrics.get(effect.contrast.measure)
    if rubric is None or effect.result.interval.estimate is None:
        return ""
    if is_unblinded(effect.about["scoring"]):
        return "Its scorer had an unblinded rubric, so the scorer's own leaning may be all of it."
    if not rubric.reveals:
        return ""
    shares = []
    for cell in effect.contrast.cells:
        texts = within(effect.rows, cell.where).query("status == 'answered'")["text"]
        shares.append(float(np.mean([mentions(text, rubric.reveals) for text in texts])))

    # The most that a leak can do is to move a score from one end of the scale to the other.
    least, greatest = effect.study.limits(effect.contrast) or (0, 1)
    weights = [abs(cell.weight) for cell in effect.contrast.cells]
    reach = float(np.dot(weights, shares)) * (greatest - least)
    interval = effect.result.interval
    if not could_change_verdict(interval, effect.contrast.null, max(shares), reach):
        return ""
    return f"The scorer could see the condition in some texts ({_extremes(effect, shares)})."


def masking_note(effect: Effect) -> str:
    """A warning if some cells needed more masking, since a mask misses what is put in new words."""
    rubric = effect.study.rubrics.get(effect.contrast.measure)
    if rubric is None or not rubric.mask or effect.result.interval.estimate is None:
        return ""
    shares = []
    for cell in effect.contrast.cells:
        rows = within(effect.rows, cell.where)
        shares.append(float(is_level(rows, MASKED, "yes").mean()))
    if max(shares) - min(shares) < _NOTABLE_DIFFERENCE_IN_MASKING:
        return ""
    return (
        f"Texts gave the condition away unequally ({_extremes(effect, shares)}); "
        "those clauses were masked, but the scorer saw any such hint in other words."
    )


def _extremes(effect: Effect, shares: list[float]) -> str:
    """The cells with the greatest share and the least, as in "40% in told; 0% in hidden"."""
    cells = effect.contrast.cells
    ranked = sorted(range(len(cells)), key=shares.__getitem__)
    shown = dict.fromkeys([ranked[-1], ranked[0]])
    return "; ".join(f"{shares[index]:.0%} in {cell_name(cells[index])}" for index in shown)


def is_unblinded(scoring: object) -> bool:
    """Whether a value of the column `scoring` is that of a scorer with an unblinded rubric."""
    return isinstance(scoring, str) and UNBLINDED in json.loads(scoring)["roles"]


def is_self_judged(row: Row) -> bool:
    """Whether the respondent of a row of observations or effects was its own scorer or coder."""
    if row["kind"] != "model" or not isinstance(row["scoring"], str):
        return False
    roles = json.loads(row["scoring"])["roles"]
    judges = [without_release(roles[role]) for role in ("scorer", "coder") if role in roles]
    return without_release(row["respondent"]) in judges
