"""Whether a respondent used its tools enough for a bias to show."""

from biaslab.analysis.grouping import Effect
from biaslab.analysis.quantities import level, within
from biaslab.core.tool_use import CALLED, MET_CUE

_ENOUGH_WITH_CUE = 0.5


def unmet_cue_doubt(effect: Effect) -> str:
    """A sentence if most trials never called the tool that holds the cue."""
    tags = _tags_in_cells(effect, MET_CUE)
    met = tags.count("yes")
    if met >= _ENOUGH_WITH_CUE * len(tags):
        return ""
    return (
        f"A call of the tool that holds the cue was seen in {met:,} of {len(tags):,} trials, "
        "so most may never have met the cue."
    )


def unused_tool_doubt(effect: Effect) -> str:
    """A sentence if no trial decided by a call, as when the tool is misspelt or out of order."""
    tags = _tags_in_cells(effect, CALLED)
    if not tags or "yes" in tags or effect.study.decision is None:
        return ""
    names = " or ".join(effect.study.decision.tool)
    return f"No call of {names} was seen in any trial, so no effect on it could show."


def _tags_in_cells(effect: Effect, name: str) -> list[str]:
    if not effect.study.uses_tools:
        return []
    tags: list[str] = []
    for cell in effect.contrast.cells:
        tags += level(within(effect.rows, cell.where), name).dropna().tolist()
    return tags
