"""Who takes which seat of a live group."""

from collections.abc import Mapping

from biaslab.core.study import Study
from biaslab.models.names import Model
from biaslab.models.respondent import Respondent
from biaslab.runtime.casting import Casting
from biaslab.runtime.design import Design


def is_played_live(design: Design) -> bool:
    """A group study is, and so is any other in which several people are to share a trial."""
    people = design.study.questionnaire.groups.people or 1
    return bool(design.study.group or design.protocol.members) or people > 1


def cast_live_study(
    design: Design, casting: Casting, model: "Model | None", person: str | None
) -> tuple[Study, Mapping[str, Respondent]]:
    """The study with its number of people filled in, and the models of its groups."""
    raise NotImplementedError
