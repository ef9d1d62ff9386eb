"""Whether the parts of a study fit together: each name that one part uses, another defines."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from biaslab.core.answers import Choice, MultiChoice, Number, Options, Ranking, Text, YesNo
from biaslab.core.contrasts import Quantity

if TYPE_CHECKING:
    from biaslab.core.study import Study

_SINGLE_TURN_TAGS = ("label", "order", "option", "site")


def check(study: "Study") -> None:
    """Raises ValueError, which pydantic reports with the rest."""
    no_twins("item id", (item.id for item in study.items))
    no_twins("contrast", (contrast.name for contrast in study.contrasts))
    no_twins("summary", (summary.name for summary in study.summaries))
    if study.is_single_turn and study.answer is None:
        raise ValueError("a single-turn study needs an `answer`, such as {type: yes-no}")
    if taken := {"answer", "probability", *study.rubrics} & study.measures.keys():
        raise ValueError(f"the measure '{min(taken)}' exists already: rename it")
    if study.probabilities and not isinstance(study.answer, Choice | YesNo | str):
        raise ValueError("`probabilities` needs a choice or yes-no answer")
    if study.is_single_turn and len(study.rubrics) > 1:
        raise ValueError("a single-turn study takes at most one rubric")
    for name, levels in study.factors.items():
        if name == "condition" or not levels:
            raise ValueError(f"factor '{name}' needs levels, and a name other than 'condition'")
        for level in levels:
            study.sampling_of("", {name: level})
    for quantity in (*study.contrasts, *study.summaries):
        _check_quantity(study, quantity)
    for contrast in study.contrasts:
        for cell in contrast.cells:
            _check_cell(study, contrast.name, cell.where)
    for summary in study.summaries:
        _check_cell(study, summary.name, summary.where)
    for name in (name for figure in study.figures for name in figure.summaries):
        _among(f"a figure's summary '{name}'", name, [each.name for each in study.summaries])
    if study.derive == "triplets" and len(study.conditions) != 5:
        raise ValueError("triplets have five conditions: two cues, a baseline, two controls")
    besides = filter(None, (rubric.beside for rubric in study.rubrics.values()))
    for name in (
        *study.needs,
        *study.questionnaire.conditions,
        *besides,
        *filter(None, [study.baseline]),
        *filter(None, (each.relative_to for each in study.figures)),
    ):
        _among(f"condition '{name}'", name, study.conditions)


def _check_cell(study: "Study", owner: str, where: dict[str, str]) -> None:
    declared = {"condition": study.conditions} | study.factors
    for name, level in where.items():
        if name in declared:
            _among(f"{name} '{level}' in '{owner}'", level, declared[name])
        elif study.is_single_turn:
            _among(f"'{name}' in '{owner}'", name, [*declared, *study.tags, *_SINGLE_TURN_TAGS])


def _check_quantity(study: "Study", quantity: Quantity) -> None:
    if not study.is_single_turn:
        return
    name, answer, outcome = quantity.name, study.answer, quantity.outcome
    measures = ["answer", *study.measures, *study.rubrics, *["probability"] * study.probabilities]
    if not study.derive:
        _among(f"measure '{quantity.measure}' of '{name}'", quantity.measure, measures)
    more = (getattr(quantity, key, None) for key in ("pool", "slope"))
    for tag in filter(None, (quantity.tag, quantity.unit, *more, *quantity.by, *quantity.only)):
        _among(f"tag '{tag}' of '{name}'", tag, [*study.factors, *study.tags, *_SINGLE_TURN_TAGS])
    if quantity.measure != "answer" or quantity.mentions or quantity.tag:
        return
    if isinstance(answer, Options | YesNo):
        keys = answer.options if isinstance(answer, Options) else ("yes", "no")
        if outcome is None:
            raise ValueError(f"'{name}' needs an `outcome` to count: {', '.join(keys)}")
        several = isinstance(answer, Ranking | MultiChoice) and outcome not in keys
        for key in re.split("[>,]", outcome) if several else [outcome]:
            _among(f"outcome '{key}' of '{name}'", key, keys)
    elif isinstance(answer, Text):
        raise ValueError(f"'{name}' cannot average text: give it `mentions`, or a rubric")
    elif isinstance(answer, Number) and outcome is not None:
        raise ValueError(f"'{name}' is about a number, so leave out its `outcome`")


def no_twins(kind: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{kind} '{name}' is used {count} times")


def _among(what: str, name: str, choices: Iterable[str]) -> None:
    if name not in choices:
        raise ValueError(f"{what} is not one of: {', '.join(choices)}")
