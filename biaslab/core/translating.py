"""A study in one of its languages: the same design, with a translation's texts in place."""

from typing import Any, TypeVar

from biaslab.core.answers import Options
from biaslab.core.group_keys import GroupKeys
from biaslab.core.items import Item
from biaslab.core.locales import decimal_mark_of, value_with_mark
from biaslab.core.step_keys import ByPart, Step
from biaslab.core.stimulus_languages import LANGUAGE
from biaslab.core.study import Study
from biaslab.core.template_values import MEANINGS, plain_value, template_values
from biaslab.core.templates import variables
from biaslab.core.translation_keys import GroupTranslation, StepTranslation, Translation

Declared = TypeVar("Declared")

_UNTRANSLATED = "untranslated"
"""The field in which a translated item keeps the originals that tags and rules need."""


def in_each_language(study: Study) -> list[Study]:
    """One study for each level of the factor, or the study alone if it has no translations."""
    if not study.translations:
        return [study]
    return [in_language(study, language) for language in study.factors[LANGUAGE]]


def in_language(study: Study, language: str | None) -> Study:
    """The result has no translations left, and this language as the factor's only level."""
    if not study.translations or language is None:
        return study
    one_language = {
        "translations": {},
        "language": language,
        "locale": study.locale_in(language),
        "factors": study.factors | {LANGUAGE: {language: language}},
    }
    translation = study.translations.get(language)
    study = study.model_copy(update=one_language)
    if translation is None:
        return study
    return _translated(study, translation)


def _translated(study: Study, translation: Translation) -> Study:
    rules = _Rules(translation)
    factors = {}
    for name, levels in study.factors.items():
        factors[name] = _overlaid(levels, translation.factors.get(name, {}))
    mitigations = {}
    for name, mitigation in study.mitigations.items():
        text = translation.mitigations.get(name, mitigation.text)
        mitigations[name] = mitigation.model_copy(update={"text": text})
    changes = {
        "conditions": _overlaid(study.conditions, translation.conditions),
        "prompts": study.prompts | translation.prompts,
        "answer": _with_options(study.answer, translation.options),
        "factors": factors,
        "personas": _overlaid(study.personas, translation.personas),
        "mitigations": mitigations,
        "tags": rules.each_on_originals(study.tags),
        "measures": rules.each_on_originals(study.measures),
        "group": _group(study.group, translation.group, rules) if study.group else None,
    }
    # Only now is it known which originals the rules need.
    locale = str(study.locale)
    items = [_item(item, translation, rules.needed_fields, locale) for item in study.items]
    return study.model_copy(update=changes | {"items": tuple(items)})


class _Rules:
    """Has tags, measures and a group's rules see the original fields.

    So a tag has the same values in every language, and `value == solution` still holds.
    """

    def __init__(self, translation: Translation) -> None:
        self._translated_fields = {name for item in translation.items.values() for name in item}
        self.needed_fields: set[str] = set()

    def on_originals(self, template: str) -> str:
        used = variables(template)
        fields = sorted(used & self._translated_fields)
        reads_the_reply = "text" in used  # whose words are those of the translation
        if not fields or reads_the_reply:
            return template
        self.needed_fields.update(fields)
        bindings = ", ".join(f"{name} = {_UNTRANSLATED}.{name}" for name in fields)
        return f"{{% with {bindings} %}}{template}{{% endwith %}}"

    def each_on_originals(self, templates: dict[str, str]) -> dict[str, str]:
        return {name: self.on_originals(template) for name, template in templates.items()}


def _overlaid(originals: dict[str, str], translated: dict[str, str]) -> dict[str, str]:
    """In the order of the originals, on which labels and draws depend."""
    return {name: translated.get(name, text) for name, text in originals.items()}


def _with_options(answer: Declared, options: dict[str, str]) -> Declared:
    if not isinstance(answer, Options):
        return answer
    return answer.model_copy(update={"options": _overlaid(answer.options, options)})


def _group(group: GroupKeys, translation: GroupTranslation, rules: _Rules) -> GroupKeys:
    steps = []
    for step in group.steps:
        steps.append(_step(step, translation.steps.get(step.name, StepTranslation()), rules))
    changes = {
        "brief": _by_part(group.brief, translation.brief),
        "system": _by_part(group.system, translation.system),
        "names": _by_part(group.names, translation.names),
        "steps": tuple(steps),
    }
    return group.model_copy(update=changes)


def _by_part(original: ByPart, translated: ByPart) -> ByPart:
    if isinstance(original, dict) and isinstance(translated, dict):
        return _overlaid(original, translated)
    return translated or original


def _step(step: Step, translation: StepTranslation, rules: _Rules) -> Step:
    actions = {}
    for name, action in step.actions.items():
        means = translation.actions.get(name, action.means)
        when = rules.on_originals(action.when)
        actions[name] = action.model_copy(update={"means": means, "when": when})
    pay: ByPart
    if isinstance(step.pay, str):
        pay = rules.on_originals(step.pay)
    else:
        pay = rules.each_on_originals(step.pay)
    changes = {
        "text": translation.text or step.text,
        "answer": _with_options(step.answer, translation.options),
        "share": translation.share or step.share,
        "script": translation.script or step.script,
        "actions": actions,
        "when": rules.on_originals(step.when),
        "until": rules.on_originals(step.until),
        "pay": pay,
        "measures": rules.each_on_originals(step.measures),
    }
    return step.model_copy(update=changes)


def _item(item: Item, translation: Translation, needed_fields: set[str], locale: str) -> Item:
    fields: dict[str, Any] = dict(item.fields)
    meanings = dict(fields.get(MEANINGS) or {})
    for name, value in translation.items.get(item.id, {}).items():
        if value is None or name not in fields:
            continue
        fields[name] = _merged(fields[name], value)
        number = number_in(item, name)
        if number is not None and isinstance(value, str) and spells(value, number, locale):
            meanings[value] = number  # so that a template can compute with 9,50 too
    if meanings:
        fields[MEANINGS] = meanings
    if needed_fields:
        originals = template_values(item.fields)
        kept = sorted(needed_fields & originals.keys())
        fields[_UNTRANSLATED] = {name: originals[name] for name in kept}
    return item.model_copy(update={"fields": fields})


def _merged(original: Any, translated: Any) -> Any:
    """A mapping keeps its order, and the entries that the translation leaves out."""
    if isinstance(original, dict) and isinstance(translated, dict):
        return {key: _merged(value, translated.get(key, value)) for key, value in original.items()}
    if isinstance(original, list) and isinstance(translated, list):
        return [_merged(*pair) for pair in zip(original, translated, strict=False)]
    return translated


def number_in(item: Item, field: str) -> float | None:
    """The number that a field stands for, if it stands for one."""
    value = item.fields.get(field)
    if isinstance(value, bool):
        return None
    if isinstance(value, int | float):
        return value
    if not isinstance(value, str):
        return None
    meanings: Any = item.fields.get(MEANINGS) or {}
    number: float | None = meanings.get(value, plain_value(value))
    return number


def spells(text: str, number: float, locale: str) -> bool:
    """Whether the text is that number, as it is written in the locale."""
    value = value_with_mark(text.removeprefix("-"), decimal_mark_of(locale))
    if value is None:
        return False
    return number == (-float(value) if text.startswith("-") else float(value))
