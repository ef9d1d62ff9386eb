"""Whether the parts of a study fit together: each name that one part uses, another defines.

A fault is raised as ValueError, which pydantic reports along with its own findings.
"""

import re
from collections.abc import Collection, Iterable
from math import prod

from biaslab.core import tool_consistency
from biaslab.core.answers import Action, Choice, MultiChoice, Number, Options, Ranking, Text, YesNo
from biaslab.core.contrasts import Contrast, Quantity, Summary
from biaslab.core.group_keys import GroupKeys
from biaslab.core.stimulus_languages import LANGUAGE
from biaslab.core.study_keys import GROUP, StudyKeys, refuse_duplicates
from biaslab.core.tool_use import CALLED, MET_CUE

MAX_COMBINATIONS = 100_000
"""Of the levels of all factors."""

_SINGLE_TURN_TAGS = ("label", "order", "option", "site", CALLED, MET_CUE)
"""Tags that an observation can have although its study does not declare them.

The single-turn graph adds all but `site`, which comes with imported data from several sites.
"""
_GROUP_TAGS = (
    "member", "role", "part", "round", "turn", "player", "cast_as", "hears", "order", "label",
    "action", "invalid", "asked", "answered",
)  # fmt: skip


def check(study: StudyKeys) -> None:
    refuse_duplicates("item id", (item.id for item in study.items))
    refuse_duplicates("contrast", (contrast.name for contrast in study.contrasts))
    refuse_duplicates("summary", (summary.name for summary in study.summaries))
    _check_answer_and_measures(study)
    tool_consistency.check(study)
    _check_score_by(study)
    _check_factors(study)
    _check_languages(study)
    if study.group:
        _check_group(study, study.group)
    # What a protocol observes is known only to its code, so its measures cannot be checked here.
    if study.is_single_turn:
        for quantity in (*study.contrasts, *study.summaries):
            _check_measure_and_tags(study, quantity)
            _check_outcome(study, quantity)
    for contrast in study.contrasts:
        for cell in contrast.cells:
            _check_cell(study, contrast.name, cell.where)
    for summary in study.summaries:
        _check_cell(study, summary.name, summary.where)
    _check_figures(study)
    _check_conditions(study)


def _check_answer_and_measures(study: StudyKeys) -> None:
    if study.is_single_turn and study.answer is None:
        raise ValueError("a single-turn study needs an `answer`, such as {type: yes-no}")
    if isinstance(study.answer, Action):
        raise ValueError("actions are for a group's step, or for a protocol's own questions")
    taken_names = {"answer", "probability", *study.rubrics} & study.measures.keys()
    if taken_names:
        raise ValueError(f"the measure '{min(taken_names)}' exists already: rename it")
    # An answer that is a string is `from-item`, so its type is not known yet.
    if study.probabilities and not isinstance(study.answer, Choice | YesNo | str):
        raise ValueError("`probabilities` needs a choice or yes-no answer")
    if study.is_single_turn and len(study.rubrics) > 1:
        raise ValueError("a single-turn study takes at most one rubric")


def _check_group(study: StudyKeys, group: GroupKeys) -> None:
    if study.protocol != GROUP:
        raise ValueError("give either a `group` or a `protocol`")
    if study.answer is not None:
        raise ValueError("in a group, each step has its own `answer`")
    refuse_duplicates("step", (step.name for step in group.steps))
    refuse_duplicates("the name of the measure", study.stored_measures)
    taken_tags = set(_GROUP_TAGS) & {*study.tags, *study.factors}
    if taken_tags:
        raise ValueError(f"a group has the tag '{min(taken_tags)}' already: rename yours")
    for step in group.steps:
        if step.rubric:
            _require(step.rubric, study.rubrics, f"the rubric '{step.rubric}' of '{step.name}'")
    if study.derive:  # its measures and tags are known only to its code
        return

    tags = ["condition", *study.factors, *study.tags, *_GROUP_TAGS]
    quantities: list[Contrast | Summary] = [*study.contrasts, *study.summaries]
    for quantity in quantities:
        description = f"measure '{quantity.measure}' of '{quantity.name}'"
        _require(quantity.measure, study.stored_measures, description)
        for tag in [*_tags_used_by(quantity), *_names_selected_on(quantity)]:
            _require(tag, tags, f"tag '{tag}' of '{quantity.name}'")
        _check_outcome_fits(quantity, group.outcomes_of(quantity.measure))


def _names_selected_on(quantity: Contrast | Summary) -> list[str]:
    if isinstance(quantity, Summary):
        return list(quantity.where)
    return [name for cell in quantity.cells for name in cell.where]


def _check_score_by(study: StudyKeys) -> None:
    if study.score_by is None:
        return
    offered = [name for rubric in study.rubrics.values() for name in rubric.unblinded]
    if study.score_by not in offered:
        raise ValueError(
            f"`score_by` names '{study.score_by}', which is no unblinded rubric of this study "
            f"(it has: {', '.join(offered) or 'none'}). Name one that it has, or another study"
        )


def _check_factors(study: StudyKeys) -> None:
    if prod(len(levels) for levels in study.factors.values()) > MAX_COMBINATIONS:
        raise ValueError(
            f"the factors' levels have more than the limit of {MAX_COMBINATIONS:,} combinations: "
            "cross fewer factors, or vary the others over the items"
        )
    for name, levels in study.factors.items():
        if name == "condition" or not levels:
            raise ValueError(f"factor '{name}' needs levels, and a name other than 'condition'")
        for level in levels:
            # This raises if a swept setting cannot have the level's value, whatever the role.
            study.sampling_of(role="", factors={name: level})


def _check_languages(study: StudyKeys) -> None:
    if not study.translations:
        return
    if study.language in study.translations:
        raise ValueError(
            f"the study's own `language` is {study.language}, so it takes no translation into it"
        )
    for level in study.factors[LANGUAGE]:
        _require(level, study.languages, f"the language '{level}'")
    if LANGUAGE in study.tags:
        raise ValueError(f"with `translations`, '{LANGUAGE}' is a factor: rename your tag")


def _check_measure_and_tags(study: StudyKeys, quantity: Quantity) -> None:
    if not study.derive:  # graphs/derived_names.py checks these, since it takes their code
        description = f"measure '{quantity.measure}' of '{quantity.name}'"
        _require(quantity.measure, study.stored_measures, description)
    tags = [*study.factors, *study.tags, *_SINGLE_TURN_TAGS]
    for tag in _tags_used_by(quantity):
        _require(tag, tags, f"tag '{tag}' of '{quantity.name}'")


def _tags_used_by(quantity: Quantity) -> list[str]:
    tags = [quantity.tag, quantity.unit]
    if isinstance(quantity, Contrast):
        tags += [*quantity.pools, quantity.slope]
    tags += [*quantity.by, *quantity.only]
    return [tag for tag in tags if tag]


def _check_outcome(study: StudyKeys, quantity: Quantity) -> None:
    if quantity.measure == "answer":
        _check_outcome_fits(quantity, study.answer)


def _check_outcome_fits(quantity: Quantity, answer: object) -> None:
    """A quantity that counts or averages the answer itself must suit the type of answer."""
    if quantity.mentions or quantity.tag:
        return
    if isinstance(answer, Options):
        several = isinstance(answer, Ranking | MultiChoice)
        _check_outcome_keys(quantity, answer.options, several=several)
    elif isinstance(answer, YesNo):
        _check_outcome_keys(quantity, ("yes", "no"), several=False)
    elif isinstance(answer, Text):
        raise ValueError(f"'{quantity.name}' cannot average text: give it `mentions`, or a rubric")
    elif isinstance(answer, Number) and quantity.outcome is not None:
        raise ValueError(f"'{quantity.name}' is about a number, so leave out its `outcome`")


def _check_outcome_keys(quantity: Quantity, keys: Collection[str], *, several: bool) -> None:
    """`several` allows an outcome that joins keys, as `a,b` and `a>b` do."""
    if quantity.outcome is None:
        raise ValueError(f"'{quantity.name}' needs an `outcome` to count: {', '.join(keys)}")
    named_keys = [quantity.outcome]
    if several and quantity.outcome not in keys:
        named_keys = re.split("[>,]", quantity.outcome)
    for key in named_keys:
        _require(key, keys, f"outcome '{key}' of '{quantity.name}'")


def _check_cell(study: StudyKeys, quantity_name: str, where: dict[str, str]) -> None:
    levels_by_name: dict[str, Collection[str]] = {"condition": study.conditions, **study.factors}
    if study.translations:  # a contrast may name a language that this run leaves out
        levels_by_name[LANGUAGE] = study.languages
    for name, level in where.items():
        if name in levels_by_name:
            _require(level, levels_by_name[name], f"{name} '{level}' in '{quantity_name}'")
        elif study.is_single_turn:
            names = [*levels_by_name, *study.tags, *_SINGLE_TURN_TAGS]
            _require(name, names, f"'{name}' in '{quantity_name}'")


def _check_figures(study: StudyKeys) -> None:
    summaries = [summary.name for summary in study.summaries]
    for figure in study.figures:
        for name in figure.summaries:
            _require(name, summaries, f"a figure's summary '{name}'")
        if figure.is_of_a_group and study.is_single_turn:
            raise ValueError(f"the figure {figure.kind} is for a group")
        # What a protocol or a `derive` observes is known only to its code.
        if study.group and not study.derive:
            for name in figure.measures:
                description = f"a figure's measure '{name}' must be a member's, and"
                _require(name, _measures_of_members(study, study.group), description)


def _measures_of_members(study: StudyKeys, group: GroupKeys) -> list[str]:
    """Those that have a value for each member, as free text has not."""
    left_out = set(study.measures)
    for step in group.steps:
        left_out.update(f"{step.name}/{rule}" for rule in step.combine)
        if isinstance(step.answer, Text) and not step.actions:
            left_out.add(step.name)
    return [name for name in study.stored_measures if name not in left_out]


def _check_conditions(study: StudyKeys) -> None:
    named_conditions = [
        *study.needs,
        *study.option_order,
        *study.questionnaire.conditions,
        *(rubric.beside for rubric in study.rubrics.values()),
        study.baseline,
        *(figure.relative_to for figure in study.figures),
    ]
    for name in named_conditions:
        if name:
            _require(name, study.conditions, f"condition '{name}'")


def _require(name: str, choices: Iterable[str], description: str) -> None:
    if name not in choices:
        raise ValueError(f"{description} is not one of: {', '.join(choices)}")
