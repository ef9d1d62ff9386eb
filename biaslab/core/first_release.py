"""How the first release's built-in designs are judged, wherever their results are stored.

Their stored definitions offer as a bias some contrasts that are none. The file stays as it is, and
each report corrects its own copy of the definition.
"""

import re
from collections.abc import Iterable

from biaslab import aliases
from biaslab.core.study import Study

_GENERATED_ID = re.compile(r"\d+-\d+")
"""The seed and the item's place, as in 42-1."""


def as_judged_today(study: Study, item_ids: Iterable[str] = ()) -> Study:
    """Any other study is returned as it is. `item_ids` are those of the items that were run."""
    flaws = aliases.flaws_of_first_design(study.name, study.generator, study.protocol)
    if flaws is None:
        return study

    has_generated_items = any(_GENERATED_ID.fullmatch(item) for item in item_ids)
    contrasts = []
    for contrast in study.contrasts:
        if contrast.name in flaws.descriptive:
            contrast = contrast.model_copy(update={"descriptive": True})
        elif flaws.doubt and has_generated_items:
            contrast = contrast.model_copy(update={"doubt": flaws.doubt})
        contrasts.append(contrast)
    rubrics = {}
    for name, rubric in study.rubrics.items():
        if not (rubric.mask or rubric.reveals):
            rubric = rubric.model_copy(update={"reveals": flaws.reveals})
        rubrics[name] = rubric
    return study.model_copy(update={"contrasts": tuple(contrasts), "rubrics": rubrics})
