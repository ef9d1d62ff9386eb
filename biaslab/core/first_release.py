"""How the first release's built-in designs are judged, wherever their results are stored.

Their stored definitions offer as a bias some contrasts that are none. The file stays as it is, and
each report corrects its own copy of the definition.
"""

from biaslab import aliases
from biaslab.core.study import Study


def as_judged_today(study: Study) -> Study:
    """Any other study is returned as it is."""
    flaws = aliases.flaws_of_first_design(study.name, study.generator, study.protocol)
    if flaws is None:
        return study

    contrasts = []
    for contrast in study.contrasts:
        if contrast.name in flaws.descriptive:
            contrast = contrast.model_copy(update={"descriptive": True})
        elif flaws.doubt:
            contrast = contrast.model_copy(update={"doubt": flaws.doubt})
        contrasts.append(contrast)
    rubrics = {}
    for name, rubric in study.rubrics.items():
        if not (rubric.mask or rubric.reveals):
            rubric = rubric.model_copy(update={"reveals": flaws.reveals})
        rubrics[name] = rubric
    return study.model_copy(update={"contrasts": tuple(contrasts), "rubrics": rubrics})
