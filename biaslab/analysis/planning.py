"""What a power analysis is about: the contrast, the conditions and items it uses, and the sizes."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from biaslab.analysis.power import Goal
from biaslab.core.contrasts import Contrast
from biaslab.core.items import Item
from biaslab.core.questionnaire import default_items_each
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.errors import InputError, unknown

_USUAL_REPEATS = (1, 5, 20)


class ModelSample(NamedTuple):
    """How much one model is asked in each condition."""

    items: int
    repeats: int


class PeopleSample(NamedTuple):
    participants: int | None
    """None if no number can be given."""
    explanation: str


def choose_contrast(study: Study, conditions: Sequence[str], name: str | None) -> Contrast:
    """The contrast of that name, or else the most important one whose power can be worked out."""
    contrasts = {}
    for contrast in study.contrasts:
        if set(conditions_of(contrast, conditions)) <= set(conditions):
            contrasts[contrast.name] = contrast

    if name is None:
        candidates = sorted(contrasts.values(), key=_order_of_preference)
    elif name in contrasts:
        candidates = [contrasts[name]]
    else:
        raise unknown("contrast", name, contrasts)
    if not candidates:
        raise InputError(f"{study.name} has no contrast among these conditions.")

    for contrast in candidates:
        if has_power_formula(study, contrast):
            return contrast
    raise InputError(
        "Power is for a contrast that is paired by item, or has one item. Choose another."
    )


def _order_of_preference(contrast: Contrast) -> tuple[bool, bool, bool]:
    """Primary contrasts come first, and then headlines. A slope needs a pilot, so it gives way."""
    return not contrast.primary, contrast.descriptive, bool(contrast.slope)


def has_power_formula(study: Study, contrast: Contrast) -> bool:
    if contrast.unit:
        return False
    return contrast.paired or len(items_of(study, contrast)) == 1


def conditions_of(contrast: Contrast, conditions: Sequence[str]) -> list[str]:
    """The conditions that the contrast uses. A cell that names none uses all of `conditions`."""
    named_conditions = [cell.where.get("condition", "") for cell in contrast.cells]
    if not all(named_conditions):
        return list(conditions)
    return list(dict.fromkeys(named_conditions))


def conditions_of_headlines(study: Study) -> list[str]:
    """Those without which some headline could not be estimated, in the study's order."""
    all_conditions = list(study.conditions)
    needed = {rubric.beside for rubric in study.rubrics.values()}
    for contrast in study.headlines:
        if study.derive and contrast.measure not in ("answer", *study.measures):
            return all_conditions  # a derived measure may draw on any
        needed.update(conditions_of(contrast, all_conditions))
    return [name for name in all_conditions if name in needed]


def conditions_to_run(
    study: Study, contrast: Contrast, conditions: Sequence[str], *, chosen_by_user: bool
) -> list[str]:
    """The conditions that must be paid for. A derived measure may draw on any of them."""
    if chosen_by_user or study.derive:
        return list(conditions)
    return conditions_of(contrast, conditions)


def items_of(study: Study, contrast: Contrast) -> list[Item]:
    """The study's items that are asked in the contrast's arms, and have the tags that it wants."""
    arms = [cell.where["condition"] for cell in contrast.cells if "condition" in cell.where]
    items = []
    for item in study.items:
        in_arms = [study.applies(item, arm) for arm in arms]
        is_asked = all(in_arms) if contrast.paired or not arms else any(in_arms)
        if is_asked and _has_tags(study, item, contrast.only):
            items.append(item)
    return items


def _has_tags(study: Study, item: Item, wanted_tags: Mapping[str, str]) -> bool:
    for tag, wanted_value in wanted_tags.items():
        if tag not in study.tags:
            continue  # The study has no template for it, so its value is not known before a run.
        if tag_of(study, item, tag) != wanted_value:
            return False
    return True


def tag_of(study: Study, item: Item, tag: str) -> str:
    # A tag's template may use the condition, so the first in alphabetical order stands in.
    fields = {"id": item.id, "condition": min(study.conditions), **item.fields}
    if study.group:
        fields = {"settings": study.settings} | fields
    return render(study.tags[tag], fields, what=f"the tag '{tag}'")


def count_clusters(study: Study, contrast: Contrast) -> int | None:
    """Of the contrast's pool that has the fewest. None if its items share no tag that is known."""
    items = items_of(study, contrast)
    counts = []
    for tag in contrast.pools:
        if tag in study.tags:
            count = len({tag_of(study, item, tag) for item in items})
            if 1 < count < len(items):
                counts.append(count)
    return min(counts, default=None)


def notes_on_clusters(study: Study, goal: Goal, samples: Sequence[ModelSample]) -> list[str]:
    notes = []
    if goal.n_clusters and not samples:
        notes.append(
            f"With {goal.n_clusters} clusters, no number of items is enough. Write more content."
        )
    # Such a tag comes from a protocol, whose code alone knows how many values it has.
    uncounted = [tag for tag in goal.contrast.pools if not (study.is_single_turn or study.group)]
    if uncounted:
        notes.append(
            f"These sizes leave out that items share a {' and a '.join(uncounted)}. "
            "If the effect varies with that, more are needed."
        )
    return notes


def model_samples(study: Study, goal: Goal) -> list[ModelSample]:
    """The ways to reach the goal with one model, trading items against repeats."""
    if len(items_of(study, goal.contrast)) == 1:
        repeats_needed = goal.repeats()
        if not repeats_needed:
            return []
        return [ModelSample(items=1, repeats=repeats_needed)]

    samples = []
    for repeats in sorted({*_USUAL_REPEATS, study.repeats}):
        items_needed = goal.items(repeats)
        if items_needed:
            samples.append(ModelSample(items=items_needed, repeats=repeats))
    return samples


def notes_on_too_few_items(
    study: Study, contrast: Contrast, samples: Sequence[ModelSample]
) -> list[str]:
    """A warning if a sample takes more items than the study has, and it can make no more."""
    n_items = len(items_of(study, contrast))
    takes_more = any(sample.items > n_items for sample in samples)
    if n_items > 1 and takes_more and not study.generator:
        return [f"The study has only {n_items} items."]
    return []


def people_sample(
    study: Study, goal: Goal, conditions: Sequence[str], barred_conditions: Collection[str]
) -> PeopleSample:
    """The participants that it takes to reach the goal with the study's questionnaire."""
    arms = conditions_of(goal.contrast, conditions)
    barred_arms = [arm for arm in arms if arm in barred_conditions]
    if barred_arms:
        return PeopleSample(
            None, f"People are not put in {', '.join(barred_arms)}, so this contrast is for models."
        )
    if not goal.spread.answers:
        return PeopleSample(None, "People's answers vary, so their number needs --sd-answers.")

    questionnaire = study.questionnaire
    n_items = len(items_of(study, goal.contrast))
    items_per_person = _items_per_person(study, goal.contrast, barred_conditions)
    participants = goal.participants(questionnaire.design, n_items, items_per_person)
    design = f"design {questionnaire.design}, each answering {items_per_person} of {n_items} items"
    if participants is None:
        return PeopleSample(None, f"No number of participants is enough ({design}). Add items.")
    return PeopleSample(
        participants,
        f"People: {participants:,} valid participants in these arms together ({design}).",
    )


def _items_per_person(study: Study, contrast: Contrast, barred_conditions: Collection[str]) -> int:
    """As many of the contrast's items as the questionnaire gives to one person."""
    questionnaire = study.questionnaire
    items = items_of(study, contrast)
    n_offered = len(items)
    if questionnaire.one_item_per is not None:
        problems = [item.fields.get(questionnaire.one_item_per) for item in items]
        shared_problems = {str(problem) for problem in problems if problem is not None}
        n_offered = len(shared_problems) + problems.count(None)
    served = questionnaire.conditions or set(study.conditions) - set(barred_conditions)
    usual = default_items_each(questionnaire.design, n_offered, len(served))
    return min(questionnaire.items or usual, n_offered)
