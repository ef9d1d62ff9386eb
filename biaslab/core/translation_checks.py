"""Whether a translation is whole, and says nothing that its study does not.

A gap would mix two languages in one prompt, and a lost variable may be the manipulation.
"""

from collections.abc import Iterator
from typing import Any

from jinja2 import nodes

from biaslab.core.answers import Options
from biaslab.core.items import Item
from biaslab.core.step_keys import Step
from biaslab.core.stimulus_languages import LANGUAGE, stock_prompts_in
from biaslab.core.study import Study
from biaslab.core.study_keys import FROM_ITEM, group_prompts
from biaslab.core.template_uses import Uses
from biaslab.core.templates import parsed, variables
from biaslab.core.translating import number_in, spells
from biaslab.core.translation_keys import Translation

_PROMPTS_FOR_JUDGES = ("formatter", "answer-pieces")
_NOT_SENT = ("group-member",)


def problems_of(study: Study, language: str) -> list[str]:
    """What is wrong with one translation of a study that has its items."""
    translation = study.translations[language]
    originals = _texts_of(study)
    problems = list(_problems_of_texts(study, translation, originals))
    problems += _problems_of_items(study, language, originals)
    return problems


def _texts_of(study: Study) -> dict[str, str]:
    """The study's texts that can be translated, by the places that `Translation.texts` gives."""
    factors = {}
    for name, levels in study.factors.items():
        if name != LANGUAGE and name not in study.respondent_factors:
            factors[name] = levels
    texts: dict[str, Any] = {
        "conditions": study.conditions,
        "prompts": group_prompts() | study.prompts,
        "options": study.answer.options if isinstance(study.answer, Options) else {},
        "factors": factors,
        "personas": study.personas,
        "mitigations": {name: each.text for name, each in study.mitigations.items()},
    }
    if study.group:
        texts["group"] = study.group.model_dump(include={"brief", "system", "names"})
        texts["group"]["steps"] = {step.name: _texts_of_step(step) for step in study.group.steps}
    return Translation.model_validate(texts).texts


def _texts_of_step(step: Step) -> dict[str, Any]:
    return {
        "text": step.text,
        "options": step.answer.options if isinstance(step.answer, Options) else {},
        "share": step.share if isinstance(step.share, str) else "",
        "script": step.script,
        "actions": {name: action.means for name, action in step.actions.items()},
    }


def _problems_of_texts(
    study: Study, translation: Translation, originals: dict[str, str]
) -> Iterator[str]:
    translated = translation.texts
    exempt = _places_that_may_stay(study, translation, originals)
    for place, original in originals.items():
        if place not in translated and place not in exempt and _has_own_words(original):
            yield f"{place} is missing"
    for place, template in translated.items():
        if not originals.get(place) and _may_be_added(study, place):
            continue
        if place not in originals:
            yield f"the study has no {place}"
        elif template.strip() and not parsed(template).body:
            yield f"{place} is no valid template"
        elif bool(template.strip()) != bool(originals[place].strip()):
            yield f"{place} is empty in only one of the two languages"
        elif not place.startswith("prompts.answer-"):  # these may or may not list the labels
            yield from _problems_of_variables(place, originals[place], template)


def _may_be_added(study: Study, place: str) -> bool:
    """Where a study has no words, members and actions go by their names, which are its own."""
    if study.group is None:
        return False
    if place == "group.names" or place.startswith("group.names."):
        return not study.group.names
    steps = study.group.steps
    actions = [f"group.steps.{step.name}.actions.{name}" for step in steps for name in step.actions]
    return place in actions


def _problems_of_variables(place: str, original: str, translated: str) -> Iterator[str]:
    for name in sorted(variables(original) - variables(translated)):
        yield f"{place} lacks the variable '{name}'"
    for name in sorted(variables(translated) - variables(original)):
        yield f"{place} has the variable '{name}', which the original lacks"


def _places_that_may_stay(
    study: Study, translation: Translation, originals: dict[str, str]
) -> set[str]:
    """The prompts that no subject gets, and the levels that only steer a template."""
    places = {f"prompts.{name}" for name in _unused_prompts(study)}
    printed = Uses(originals.values()).printed()
    for name, levels in study.factors.items():
        only_steers = name not in printed and all(level == text for level, text in levels.items())
        if only_steers or name in translation.unchanged:
            places.update(f"factors.{name}.{level}" for level in levels)
    return places


def _unused_prompts(study: Study) -> set[str]:
    unused = {*_PROMPTS_FOR_JUDGES, *_NOT_SENT}
    if not study.mitigations:
        unused.add("final-answer")
    if not (study.is_single_turn or study.group):
        return unused  # only its code knows what a protocol asks
    if study.is_single_turn:
        unused.update(group_prompts())
        if study.attempts == 1:
            unused.update(("again", "again-shorter"))
    instructions = {name for name in stock_prompts_in("en") if name.startswith("answer-")}
    return unused | (instructions - {f"answer-{kind}" for kind in _kinds_of_answer(study)})


def _kinds_of_answer(study: Study) -> set[str]:
    kinds = set()
    steps = study.group.steps if study.group else ()
    if any(step.actions for step in steps):
        kinds.add("action")
    for answer in (study.answer, *(step.answer for step in steps)):
        if answer is not None and not isinstance(answer, str):
            kinds.add(answer.type)
    for item in study.items:
        for name in _answer_fields(study) & item.fields.keys():
            if isinstance(item[name], dict):
                kinds.add(item[name].get("type"))
    return kinds


def _answer_fields(study: Study) -> set[str]:
    """The fields in which an item states its type of answer."""
    steps = study.group.steps if study.group else ()
    if FROM_ITEM not in (study.answer, *(step.answer for step in steps)):
        return set()
    return {"answer", *(f"answer_{condition}" for condition in study.conditions)}


def _has_own_words(template: str) -> bool:
    """Whether it can print a letter that comes from none of its variables."""
    return any(_has_letters(text) for text in _literals(parsed(template)))


def _literals(node: nodes.Node) -> Iterator[str]:
    if isinstance(node, nodes.TemplateData):
        yield node.data
    elif isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    elif not isinstance(node, nodes.Compare):  # what is compared, or is an index, is not printed
        for child in node.iter_child_nodes(exclude=("arg",)):
            yield from _literals(child)


def _has_letters(value: Any) -> bool:
    if isinstance(value, dict):
        return any(_has_letters(entry) for entry in value.values())
    if isinstance(value, list):
        return any(_has_letters(entry) for entry in value)
    return isinstance(value, str) and any(character.isalpha() for character in value)


def _problems_of_items(study: Study, language: str, originals: dict[str, str]) -> Iterator[str]:
    translation = study.translations[language]
    answer_fields = _answer_fields(study)
    shown = _shown_fields(study, translation, originals) | answer_fields
    may_be_translated = shown | _fields_that_read_replies(study)
    locale = str(study.locale_in(language))
    # A translation may have more items than a run with a smaller n uses.
    spare_ids = sorted(translation.items.keys() - {item.id for item in study.items})
    for item in study.items:
        words = {name: _words_of(item, name, answer_fields) for name in item.fields}
        needed = [name for name in words if name in shown and _has_letters(words[name])]
        needed = [name for name in needed if name not in translation.unchanged]
        if needed and item.id not in translation.items:
            hint = f" (it has '{spare_ids[0]}', which the study does not use)" if spare_ids else ""
            yield f"the item '{item.id}' is missing{hint}"
            continue
        translated = translation.items.get(item.id, {})
        for name in needed:
            if translated.get(name) is None:
                yield f"items.{item.id}.{name} is missing (if it stays, list it under `unchanged`)"
        for name, value in translated.items():
            place = f"items.{item.id}.{name}"
            if value is None or value == item.fields.get(name):
                continue
            number = number_in(item, name)
            if item.fields.get(name) is None:
                yield f"the study has no {place}"
            elif name not in may_be_translated:
                yield f"{place} is shown to nobody, and must stay as it is: leave it out"
            elif number is not None:
                if not spells(str(value), number, locale):
                    yield f"{place} must be the number {number:g}, as it is written in {locale}"
            elif name in answer_fields:
                yield from _problems_of_answer(place, item[name], value)
            else:
                yield from _problems_of_shape(place, item[name], value)


def _shown_fields(study: Study, translation: Translation, originals: dict[str, str]) -> set[str]:
    """Only its code knows what a protocol shows, so the translated fields are taken for it."""
    fields = {name for template in originals.values() for name in variables(template)}
    if not (study.is_single_turn or study.group):
        fields.update(name for item in translation.items.values() for name in item)
    return fields


def _fields_that_read_replies(study: Study) -> set[str]:
    """As `names` in `text | mentions(names)`, which must be in the language of the reply."""
    templates = [*study.measures.values(), *(study.group.rules() if study.group else ())]
    used = [variables(template) for template in templates]
    return {name for names in used if "text" in names for name in names}


def _words_of(item: Item, name: str, answer_fields: set[str]) -> Any:
    if name in answer_fields and isinstance(item[name], dict):
        return item[name].get("options")
    return item[name]


def _problems_of_answer(place: str, original: Any, translated: Any) -> Iterator[str]:
    """Only the options of an item's own answer have words."""
    if not isinstance(original, dict) or not isinstance(translated, dict):
        yield f"{place} must be a mapping with `options`"
        return
    for key, value in translated.items():
        if key != "options" and value != original.get(key):
            yield f"{place}.{key} must stay as it is"
    options = original.get("options", {})
    yield from _problems_of_shape(f"{place}.options", options, translated.get("options", {}))


def _problems_of_shape(place: str, original: Any, translated: Any) -> Iterator[str]:
    if isinstance(original, dict) and isinstance(translated, dict):
        for key in translated:
            if key not in original:
                yield f"the study has no {place}.{key}"
        for key, value in original.items():
            if key in translated:
                yield from _problems_of_shape(f"{place}.{key}", value, translated[key])
            elif _has_letters(value):
                yield f"{place}.{key} is missing"
    elif isinstance(original, list) and isinstance(translated, list):
        if len(original) != len(translated):
            yield f"{place} has {len(translated)} entries, and the original {len(original)}"
            return
        for number, pair in enumerate(zip(original, translated, strict=True), 1):
            yield from _problems_of_shape(f"{place}.{number}", *pair)
    elif isinstance(original, str):
        if not isinstance(translated, str) or bool(translated.strip()) != bool(original.strip()):
            yield f"{place} must be a text, and empty only if the original is"
    elif isinstance(original, dict | list):
        yield f"{place} must have the same entries as the original"
    elif original != translated:
        yield f"{place} must stay {original}"
