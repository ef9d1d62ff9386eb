"""What one study's estimates are over, and which answers and units they leave out."""

from collections.abc import Sequence

import numpy as np

from biaslab.analysis import labels
from biaslab.analysis.grouping import Effect
from biaslab.analysis.meetings import are_of_peoples_groups
from biaslab.analysis.quantities import matching, numbers
from biaslab.core.contrasts import Contrast
from biaslab.errors import counted
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import alike, joined, quoted, some_of, span

_TRANSFORMS = {
    "log": "the logarithm of each answer",
    "log1p": "the logarithm of 1 plus each answer",
    "sqrt": "the square root of each answer",
}
_MOST_LOSSES_ONE_BY_ONE = 4


def sentences(facts: StudyFacts) -> list[str]:
    effects = [effect for effect in facts.effects if not effect.rows.empty]
    estimated = [effect for effect in effects if effect.result.interval.estimate is not None]
    return [
        *_units(estimated, facts),
        *_scales(effects),
        *_dropped_answers(effects),
        *_dropped_units(effects, facts),
    ]


def _contrasts(effects: Sequence[Effect]) -> str:
    return some_of(dict.fromkeys(quoted(effect.contrast.name) for effect in effects))


def _units(effects: Sequence[Effect], facts: StudyFacts) -> list[str]:
    effects_by_unit = alike(effects, _unit_phrase)
    phrases = []
    for unit, own_effects in effects_by_unit.items():
        others = [each for each in effects if _unit_phrase(each) != unit]
        whose = dict.fromkeys(_whose(each, facts) for each in own_effects)
        if not others:
            phrases.append(unit)
        elif whose.keys().isdisjoint(_whose(each, facts) for each in others):
            phrases.append(f"{unit} for {joined(whose)}")
        elif _names(own_effects).isdisjoint(_names(others)):
            phrases.append(f"{unit} for {_contrasts(own_effects)}")
        else:
            phrases.append(f"{unit} for {joined(whose)} in {_contrasts(own_effects)}")
    if not phrases:
        return []
    sentences = [f"The unit of inference is {', and '.join(phrases)}."]
    if any(effect.result.n_items == 1 for effect in effects):
        sentences.append("An estimate that rests on one item is about that item alone.")
    if any(_counts_sets_of_groups(effect) for effect in effects):
        sentences.append(
            "Groups with no people are matched across a contrast's conditions by their repeat, so "
            "there n counts matched sets of groups, and not single groups."
        )
    return sentences


def _names(effects: Sequence[Effect]) -> set[str]:
    return {effect.contrast.name for effect in effects}


def _unit_phrase(effect: Effect) -> str:
    units = effect.result.unit.split(" and ")
    if len(units) == 1:
        return f"the {units[0]}"
    return f"the {units[0]} crossed with the {units[1]}"


def _whose(effect: Effect, facts: StudyFacts) -> str:
    imported = {cast.respondent for cast in facts.imported}
    if effect.about["respondent"] in imported and effect.about["kind"] == "human":
        return quoted(facts.namer.one(effect.about["respondent"]))
    if are_of_peoples_groups(effect.rows):
        return "live groups"
    if effect.about["kind"] == "human":
        return "people"
    if effect.about["kind"] == "random":
        return facts.namer.one(effect.about["respondent"])
    if effect.rows["participant"].notna().any():
        return "models in trials with people"
    return "models"


def _counts_sets_of_groups(effect: Effect) -> bool:
    contrast = effect.contrast
    if effect.result.unit != "group" or not contrast.paired or are_of_peoples_groups(effect.rows):
        return False
    conditions = {cell.where.get("condition") for cell in contrast.cells}
    if None in conditions:
        return effect.rows["condition"].nunique() > 1
    return len(conditions) > 1


def _scales(effects: Sequence[Effect]) -> list[str]:
    def scale_of(effect: Effect) -> str:
        phrases = []
        if effect.contrast.transform in _TRANSFORMS:
            phrases.append(_TRANSFORMS[effect.contrast.transform])
        if effect.contrast.average == "median":
            phrases.append("the median of an item's answers in a cell")
        return ", and ".join(phrases)

    return [
        f"For {_contrasts(own_effects)}, the analysis takes {scale}."
        for scale, own_effects in alike(effects, scale_of).items()
        if scale
    ]


def _dropped_answers(effects: Sequence[Effect]) -> list[str]:
    """For each contrast with a rule, what it dropped of all respondents' answers together."""
    phrases = []
    for name, own_effects in alike(effects, lambda effect: effect.contrast.name).items():
        contrast = own_effects[0].contrast
        rules = _rules(contrast)
        if not rules:
            continue
        counts = [_answers_and_dropped(effect) for effect in own_effects]
        n_answers = sum(answers for answers, _ in counts)
        n_dropped = sum(dropped for _, dropped in counts)
        if n_dropped or contrast.between or contrast.trim:
            phrases.append(
                f"{quoted(name)} drops answers that are {joined(rules, 'or')} "
                f"({n_dropped:,} of {n_answers:,})"
            )
    if not phrases:
        return []
    return [f"The contrast {'; '.join(phrases)}."]


def _rules(contrast: Contrast) -> list[str]:
    rules = []
    if contrast.between:
        low, high = contrast.between
        rules.append(f"not strictly between {low:,.15g} and {high:,.15g}")
    if contrast.transform == "log" and contrast.average == "mean":
        rules.append("not above 0")
    elif contrast.transform in _TRANSFORMS:
        rules.append("below 0")
    if contrast.trim:
        rules.append(f"more than {contrast.trim:g} standard deviations above the mean")
    return rules


def _answers_and_dropped(effect: Effect) -> tuple[int, int]:
    contrast = effect.contrast
    in_a_cell = np.any([matching(effect.rows, cell.where) for cell in contrast.cells], axis=0)
    without_rules = contrast.model_copy(update={"between": None, "trim": None, "transform": "none"})
    n_answers = int((numbers(effect.rows, without_rules).notna() & in_a_cell).sum())
    n_kept = int((numbers(effect.rows, contrast).notna() & in_a_cell).sum())
    return n_answers, n_answers - n_kept


def _dropped_units(effects: Sequence[Effect], facts: StudyFacts) -> list[str]:
    with_losses = [effect for effect in effects if effect.result.n_dropped]
    if not with_losses:
        return []
    opening = "Units on which a contrast's cells could not be compared were left out"
    # A respondent can have one contrast several times, as with two scorers.
    distinct = {(each.about["respondent"], _contrast_of(each)) for each in with_losses}
    if len(with_losses) > min(len(distinct), _MOST_LOSSES_ONE_BY_ONE):
        by_unit = alike(with_losses, _unit_that_is_dropped)
        amounts = [
            span([effect.result.n_dropped for effect in own], unit) for unit, own in by_unit.items()
        ]
        return [
            f"{opening} in {len(with_losses):,} of the {len(effects):,} estimates "
            f"({joined(amounts, 'or')} each)."
        ]
    phrases = []
    for whose, own in alike(with_losses, lambda each: labels.respondent_of(each.about)).items():
        name = facts.namer.names.in_label(whose)
        phrases.append(f"for {name}, {joined(map(_loss, own))}")
    return [f"{opening}: {'; '.join(phrases)}."]


def _loss(effect: Effect) -> str:
    units = counted(effect.result.n_dropped, _unit_that_is_dropped(effect))
    return f"{units} from {_contrast_of(effect)}"


def _contrast_of(effect: Effect) -> str:
    return labels.with_factors(quoted(effect.contrast.name), effect.about)


def _unit_that_is_dropped(effect: Effect) -> str:
    """Where people and items are crossed, it is the item."""
    return effect.result.unit.split(" and ")[-1]
