"""From a name or a file, with any changes, to a study that has its items."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from biaslab.core.items import Item
from biaslab.core.manipulation_sides import check_high_and_low
from biaslab.core.sampling import NEUTRAL
from biaslab.core.study import Study
from biaslab.core.study_keys import SWEPT
from biaslab.core.trials import MEASURING_ROLES
from biaslab.core.validation import validated
from biaslab.errors import InputError
from biaslab.loading import items, logs, yaml
from biaslab.loading.definitions import (
    Source,
    definition_of,
    with_comprehension_read,
)
from biaslab.loading.directions import mitigations_by_name, with_directions_read
from biaslab.loading.files import typed, user_path
from biaslab.loading.item_fields import with_truth_as_typed
from biaslab.loading.language_files import with_language_file_read
from biaslab.loading.prompt_files import names_a_prompt_file, with_prompt_files_read
from biaslab.loading.scenario_files import with_scenarios_read
from biaslab.loading.shorthands import names_of_texts, without_shorthands_for
from biaslab.loading.study_code import Definition, with_code_located
from biaslab.loading.translations import (
    check_translations,
    with_questionnaire_translated,
    with_translations_read,
)

_MARKS = re.compile(r"\[\[[^\[\],]+\]\],")  # [[A]],[[B]] opens as a list does, but is none


def load(
    source: Source, changes: Mapping[str, Any] | None = None, *, for_a_run: bool = False
) -> Study:
    """Load a study. `changes` has dotted keys, as in {"sampling.top_p": 0.9}.

    A run leaves out the items on which a steering direction was fitted, before `n` are counted.
    """
    changes = changes or {}
    definition = definition_of(source)
    for key, value in changes.items():
        _apply_change(definition, key, value)
    # Any path that is still relative came from a change or a `Study`, and not from a file.
    working_folder = Path()
    definition = with_scenarios_read(definition, working_folder)
    definition = with_comprehension_read(definition, working_folder)
    definition = with_prompt_files_read(definition, working_folder)
    definition = with_directions_read(definition, working_folder)
    definition = with_translations_read(definition, working_folder)
    definition = with_questionnaire_translated(definition, changes)
    definition = without_shorthands_for(_texts_changed_by(changes), definition)
    definition = with_language_file_read(definition, working_folder)
    definition = with_code_located(definition, working_folder)

    origin = _origin(source, changes)
    items_file = None
    if isinstance(definition.get("items"), str | Path):
        items_file = user_path(definition["items"])
        study_without_items = validated(Study, definition | {"items": []}, origin)
        origin += f", items from {definition['items']}"
        definition |= _read_items_file(items_file, study_without_items)
    elif _has_typed_truth_value(definition.get("items")):
        study_without_items = validated(Study, definition | {"items": []}, origin)
        definition["items"] = with_truth_as_typed(definition["items"], study_without_items)
    study = validated(Study, definition, origin)
    if "items" in changes and "n" not in changes:
        study = study.model_copy(update={"n": None})  # the study's n was about its own items
    holds_out = for_a_run and bool(study.directions) and not study.keep_fitted_items
    study = logs.with_printed_conversations(_with_items(study, origin, holds_out=holds_out))
    if items_file:
        study = logs.with_usable_rows(study, items_file)
    if holds_out:
        study = _held_out(study, origin)
    study = study.model_copy(update={"items": study.items[: study.n]})
    logs.check_log_is_shown(study)
    check_high_and_low(study.manipulations, study.answer, study.items)
    check_translations(study, origin)
    return study


def parse_change(assignment: str) -> tuple[str, Any]:
    """Read KEY=VALUE as typed on the command line."""
    key, equals_sign, text = assignment.partition("=")
    if not equals_sign or not key:
        raise InputError(f"Cannot read '{assignment}'. Write KEY=VALUE, as in sampling.top_p=0.9.")
    is_template = text.startswith(("{{", "{%"))
    is_text = is_template or key.startswith("prompts.") or _MARKS.match(text)
    is_list_or_mapping = text.startswith(("[", "{")) and not is_text
    if text == "null" or is_list_or_mapping:
        return key, yaml.parse(text, f"The value of {key}")
    if key.startswith(SWEPT) and "," in text:
        return key, [typed(level.strip()) for level in text.split(",")]
    return key, typed(text)


def _apply_change(definition: Definition, key: str, value: Any) -> None:
    if key.startswith(SWEPT) and isinstance(value, list | tuple):
        # Several values of a sampling setting are the levels of a factor.
        factors = definition.get("factors") or {}
        definition["factors"] = factors | {key: list(value)}
        return
    if names_a_prompt_file(key):  # the file takes the place of the prompt's text
        key, value = key.removesuffix(".file"), {"file": value}
    if key.startswith("mitigations."):  # one may be added to those that are only listed
        definition["mitigations"] = mitigations_by_name(definition.get("mitigations"))
    *parent_keys, last_key = key.split(".")
    mapping = definition
    for parent in parent_keys:
        if mapping.get(parent) is None:
            mapping[parent] = {}
        mapping = mapping[parent]
        if not isinstance(mapping, dict):
            raise InputError(f"Cannot set {key}: '{parent}' has no keys. Set it as a whole.")
    is_of_measuring_role = len(parent_keys) == 2 and parent_keys[1] in MEASURING_ROLES
    if value is None and key.startswith("roles.") and is_of_measuring_role:
        value = NEUTRAL.get(last_key)  # left unset, it would take the role's default instead
    mapping[last_key] = value


def _texts_changed_by(changes: Mapping[str, Any]) -> list[str]:
    changed: Definition = {}
    for key, value in changes.items():
        if key.startswith("questionnaire.texts"):
            _apply_change(changed, key, value)
    return names_of_texts(changed)


def _origin(source: Source, changes: Mapping[str, Any]) -> str:
    """How an error names the study."""
    origin = f"Study '{source.name}'" if isinstance(source, Study) else str(source)
    if changes:
        origin += f" (with {', '.join(changes)} changed)"
    return origin


def _has_typed_truth_value(listed_items: Any) -> bool:
    """Items that come from a `Study` hold their fields one level down, and so have none."""
    if not isinstance(listed_items, list):
        return False
    if not all(isinstance(item, dict) for item in listed_items):
        return False
    return any(isinstance(value, bool) for item in listed_items for value in item.values())


def _read_items_file(path: Path, study: Study) -> Definition:
    if study.layout:
        rows, skipped = items.read_with_layout(path, study.layout)
        return {"items": rows, "skipped": skipped}
    if study.conversation is None:
        return {"items": items.read_items(path, study)}
    broken: Counter[str] = Counter()  # a log that was copied while it was written ends in mid-line
    return {"items": items.read_items(path, study, broken), "skipped": dict(broken)}


def _with_items(study: Study, origin: str, *, holds_out: bool) -> Study:
    all_items = study.items
    if not all_items and study.generator is not None:
        generate = _generated_beyond_the_fitted if holds_out else items.generated_items
        all_items = generate(study, origin)
    if not all_items:
        message = f"{origin} has no items."
        if study.is_single_turn or study.group:
            message += " One item with no fields is `items: [{id: only}]`."
        raise InputError(message)
    return study.model_copy(update={"items": all_items})


def _generated_beyond_the_fitted(study: Study, origin: str) -> tuple[Item, ...]:
    """Items on which a direction was fitted will be left out, so they do not count towards `n`."""
    wanted = study.n or items.DEFAULT_GENERATED
    count = wanted
    while True:
        drawn = items.generated_items(study.model_copy(update={"n": count}), origin)
        new_places = [place for place, item in enumerate(drawn) if not study.was_fitted_on(item)]
        if len(new_places) >= wanted:
            return drawn[: new_places[wanted - 1] + 1]
        if len(drawn) < count or count == items.MAX_GENERATED:
            return drawn
        # Doubling soon reaches the limit, if the generator only repeats the fitted items.
        count = min(2 * count, items.MAX_GENERATED)


def _held_out(study: Study, origin: str) -> Study:
    study = study.held_out()
    if not study.items:
        raise InputError(
            f"{origin} has only items on which a direction was fitted, so none is left to test it "
            "on. Give others with --items, or add --set keep_fitted_items=true."
        )
    return study
