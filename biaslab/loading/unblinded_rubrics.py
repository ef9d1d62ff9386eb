"""Unblinded rubrics for a study that was stored before it had them."""

from biaslab.core.study import Study
from biaslab.loading import catalogue, study_files


def with_todays_unblinded_rubrics(stored: Study) -> Study:
    """Add those that the installed study of its name has, for the same measure and scale."""
    if not catalogue.is_installed(stored.name):
        return stored
    installed = study_files.load(stored.name, {"n": 1})
    rubrics = {}
    for measure, rubric in stored.rubrics.items():
        todays = installed.rubrics.get(measure)
        if todays is not None and todays.answer == rubric.answer:
            rubric = rubric.model_copy(update={"unblinded": todays.unblinded | rubric.unblinded})
        rubrics[measure] = rubric
    return stored.model_copy(update={"rubrics": rubrics})
