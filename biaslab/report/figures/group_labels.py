"""What a group's figure calls the answers and their axis, in the study's own words."""

from collections.abc import Collection, Mapping, Sequence

from biaslab.core.answers import Options
from biaslab.core.contrasts import Summary
from biaslab.core.study import Study
from biaslab.core.templates import render, variables
from biaslab.errors import InputError
from biaslab.report.figures.text import shortened
from biaslab.report.formatting import capitalised
from biaslab.report.units import unit_of

_LONGEST_OPTION = 40


def answer_label(key: str, study: Study, measures: Sequence[str], items: Collection[str]) -> str:
    """An option's wording with its key. Where the wording varies, only the key names it."""
    wordings = _wordings(key, study, measures, items)
    if len(wordings) != 1:
        return shortened(key, _LONGEST_OPTION)
    [wording] = wordings
    if wording is None or wording.casefold() == key.casefold():
        return shortened(key, _LONGEST_OPTION)
    return f"{shortened(wording, _LONGEST_OPTION)} ({shortened(key)})"


def _wordings(
    key: str, study: Study, measures: Sequence[str], items: Collection[str]
) -> set[str | None]:
    """Those that an option has in these steps and items. None stands for any that is not known."""
    if not study.group:
        return set()
    fields_by_item = {item.id: item.fields for item in study.items}
    wordings: set[str | None] = set()
    for measure in measures:
        answer = study.group.answer_of(measure)
        for item in items:
            fields = fields_by_item.get(item, {})
            wordings.add(_filled(_options_of(answer, fields).get(key), fields))
    return wordings


def _filled(template: object, fields: Mapping[str, object]) -> str | None:
    """None if it needs more than the item's fields, and so may differ from member to member."""
    if not isinstance(template, str) or not variables(template) <= set(fields):
        return None
    try:
        return render(template, fields)
    except InputError:  # a field has no value
        return None


def _options_of(answer: object, fields: Mapping[str, object]) -> dict[str, object]:
    if isinstance(answer, Options):
        return dict(answer.options)
    stated = fields.get("answer")
    if answer == "from-item" and isinstance(stated, dict):
        options = stated.get("options")
        if isinstance(options, dict):
            return options
    return {}


def value_label(study: Study, measures: Sequence[str], axis: str) -> str:
    """For numbers: the label that the figure declares, or else the measures, with any unit."""
    label = axis or capitalised(", ".join(measures))
    unit = unit_of(study, Summary(name="drawn", measure=measures[0]))
    is_unknown = unit.short == "units"
    if is_unknown and not axis:
        return f"{label} (the numbers given)"
    is_in_label = unit.name.split()[0] in axis.lower()
    if is_unknown or is_in_label:
        return label
    return f"{label} ({unit.name})"
