"""Which edits make a new version of a study."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from biaslab.core import hashed_fields
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import digest
from biaslab.core.study import Study
from biaslab.core.study_keys import group_prompts, shared_prompts
from biaslab.core.translation_keys import Translation


def parts(study: Study, revision: int) -> dict[str, str]:
    """A hash for each part of the study that shapes what is asked or how it is read.

    Two definitions are one version when no part that both have differs. So an item, a
    condition or a level can be added, but not changed. `revision` is the protocol's.
    """
    hashes = {"core": _core_hash(study, revision)}
    for item in study.items:
        hashes[f"item/{item.id}"] = digest(item.fields)
    for name, template in study.conditions.items():
        order = [study.option_order[name]] if name in study.option_order else []
        hashes[f"condition/{name}"] = digest(template, *order)
    for name, template in study.prompts.items():
        hashes[f"prompt/{name}"] = digest(template)
    for name, mitigation in study.mitigations.items():
        hashes[f"mitigation/{name}"] = digest(hashed_fields.mitigation_in_version(mitigation))
    for name, persona in study.personas.items():
        hashes[f"persona/{name}"] = digest(persona)
    for name, rubric in study.rubrics.items():
        hashes[f"rubric/{name}"] = digest(hashed_fields.rubric_in_version(rubric))
    for factor, levels in study.factors.items():
        for level, template in levels.items():
            hashes[f"factor/{factor}/{level}"] = digest(template)
    for language, translation in study.translations.items():
        hashes |= _parts_of_translation(language, translation)
    return hashes


def _parts_of_translation(language: str, translation: Translation) -> dict[str, str]:
    """So a language can be added to a version, as can the translation of an item that is added."""
    prefix = f"translation/{language}"
    hashes = {f"{prefix}/locale": digest(translation.locale)}
    for place, template in translation.texts.items():
        hashes[f"{prefix}/{place}"] = digest(template)
    for item_id, fields in translation.items.items():
        hashes[f"{prefix}/item/{item_id}"] = digest(fields)
    return hashes


def _core_hash(study: Study, revision: int) -> str:
    """One hash for the parts in which any edit, even an addition, makes a new version."""
    answer: dict[str, Any]
    if study.answer is None or isinstance(study.answer, str):
        answer = {"type": study.answer}
    else:
        answer = hashed_fields.answer_in_version(study.answer)
    order_of_options = list(answer.get("options", ()))  # a hash ignores the order of a mapping
    group = [hashed_fields.group_in_version(study.group)] if study.group else []
    return digest(
        PurePath(study.protocol).name,  # moving the protocol's file changes nothing
        revision,
        study.settings,
        study.attempts,
        answer,
        order_of_options,
        sorted(study.rubrics),
        study.tags,
        study.measures,
        study.probabilities,
        _names_of_own_prompts(study),
        *group,
        *_surroundings(study),
    )


def _surroundings(study: Study) -> list[object]:
    """Empty for a study with no conversation and no tools, so that its hash is as without them."""
    keys = {"conversation", "cue_in", "tools", "decision"}
    that_are_set = study.model_dump(mode="json", include=keys, exclude_defaults=True)
    return [that_are_set] if that_are_set else []


def _names_of_own_prompts(study: Study) -> list[str]:
    """A prompt that a later release gives to every study must not count as the study's own."""
    stock = shared_prompts() | group_prompts()
    names = []
    for name, template in study.prompts.items():
        if name in hashed_fields.SHARED_PROMPTS_OF_FORMAT_1:
            continue
        if template != stock.get(name):
            names.append(name)
    return sorted(names)


def same_version(stored: dict[str, str], new: dict[str, str]) -> bool:
    shared_parts = stored.keys() & new.keys()
    return all(stored[name] == new[name] for name in shared_parts)


def merged(stored: Study, new: Study) -> Study:
    """The newer definition of one version, with all that was run under the older one."""
    items = {item.id: item for item in (*stored.items, *new.items)}
    factors = {}
    for name in stored.factors | new.factors:
        factors[name] = stored.factors.get(name, {}) | new.factors.get(name, {})
    return new.model_copy(
        update={
            "items": tuple(items.values()),
            "conditions": stored.conditions | new.conditions,
            "mitigations": stored.mitigations | new.mitigations,
            "personas": stored.personas | new.personas,
            "locale": new.locale or stored.locale,
            "baseline": new.baseline or stored.baseline,
            "comprehension": new.comprehension or stored.comprehension,
            "option_order": stored.option_order | new.option_order,
            "needs": stored.needs | new.needs,
            "factors": factors,
            "translations": _merged_translations(stored, new),
            "contrasts": (*new.contrasts, *_contrasts_to_keep(stored, new)),
        }
    )


def _merged_translations(stored: Study, new: Study) -> dict[str, Translation]:
    translations = stored.translations | new.translations
    for language in stored.translations.keys() & new.translations.keys():
        older, newer = stored.translations[language], new.translations[language]
        factors = {}
        for name in older.factors | newer.factors:
            factors[name] = older.factors.get(name, {}) | newer.factors.get(name, {})
        changes = {
            "items": older.items | newer.items,
            "conditions": older.conditions | newer.conditions,
            "mitigations": older.mitigations | newer.mitigations,
            "personas": older.personas | newer.personas,
            "factors": factors,
        }
        translations[language] = newer.model_copy(update=changes)
    return translations


def _contrasts_to_keep(stored: Study, new: Study) -> list[Contrast]:
    """The stored contrasts that the new definition lacks only because it lacks their arms.

    Any other contrast that is gone was removed on purpose.
    """
    levels_now = {"condition": new.conditions}
    for name in stored.factors | new.factors:
        levels_now[name] = new.factors.get(name, {})
    names_now = {contrast.name for contrast in new.contrasts}
    return [
        contrast
        for contrast in stored.contrasts
        if contrast.name not in names_now and _names_an_absent_level(contrast, levels_now)
    ]


def _names_an_absent_level(contrast: Contrast, levels: Mapping[str, Mapping[str, str]]) -> bool:
    for cell in contrast.cells:
        for name, level in cell.where.items():
            if name in levels and level not in levels[name]:
                return True
    return False
