"""A study's items, from a file or from its generator."""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from biaslab import aliases
from biaslab.core.items import Item
from biaslab.core.references import is_reference
from biaslab.core.study import Study
from biaslab.core.study_keys import refuse_duplicates
from biaslab.core.templates import variables
from biaslab.core.validation import as_input_error, validated
from biaslab.errors import InputError, listed, unknown
from biaslab.loading import code
from biaslab.loading.item_fields import fields_of_rows
from biaslab.loading.tables.columns import Row
from biaslab.loading.tables.reader import read_cells

DEFAULT_GENERATED = 50
MAX_GENERATED = 20_000


def read_items(path: Path, study: Study, skipped: Counter[str] | None = None) -> list[Row]:
    """The rows of a plain table, whose headers are matched to the fields that the study uses.

    With `skipped`, a broken row is counted there, and is not refused.
    """
    rows = read_cells(path, {"id"} | fields_used_by(study), skipped=skipped)
    if any("id" in row for row in rows):
        for row in rows:
            if "id" not in row:
                raise InputError(f"{path}: this row has no id: {str(row)[:80]}. Give it one.")
    return fields_of_rows(path, rows, study)


def fields_used_by(study: Study) -> set[str]:
    templates = [*study.conditions.values(), *study.tags.values(), *study.measures.values()]
    templates += getattr(study.answer, "options", {}).values()
    for levels in study.factors.values():
        templates += levels.values()
    templates += study.tool_templates
    fields = set(study.needs.values())
    if study.conversation or study.manipulations:
        templates += [study.prompts["frame"], study.prompts["system"]]
    if study.conversation:
        fields.add(study.conversation.field)
    for template in templates:
        fields |= variables(template)
    return fields


def read_with_layout(path: Path, layout: str) -> tuple[Any, Any]:
    """The items as the study's own function reads them, and the rows that it skipped."""
    reference = aliases.code_of("layout", layout)
    with code.running(reference) as read:
        result = read(path)
    if not (isinstance(result, tuple) and len(result) == 2):
        raise InputError(f"{reference} must return (items, skipped), as in `return rows, {{}}`.")
    return result


def generated_items(study: Study, origin: str) -> tuple[Item, ...]:
    """The first `n` items of the study's generator. `origin` names the study in an error."""
    options = aliases.generator_with_code(study.generator or {})
    reference = str(options.pop("kind", None))
    if not is_reference(reference):
        raise _unknown_generator(reference, options)
    count = study.n or DEFAULT_GENERATED
    if count > MAX_GENERATED:
        raise InputError(f"{origin}: the limit is {MAX_GENERATED:,} generated items. Lower n.")
    source = f"{origin}, generator"
    _check_options(code.find_function(reference), options, source)
    items = _draw(reference, study.seed, options, count, source)
    # The items are drawn twice, to find a generator that does not follow the seed.
    if _draw(reference, study.seed, options, count, source) != items:
        raise InputError(
            f"{source}: it gave other items for the same seed, so a run could not be resumed. "
            "Draw from random.Random(seed), and from nothing else."
        )
    return items


def _unknown_generator(kind: str, options: Mapping[str, Any]) -> InputError:
    """Some released kinds take a second key, and then that is what is wrong."""
    released = aliases.GENERATORS.values()
    same_kind = [keys for keys in released if keys["kind"] == kind]
    if same_kind:
        [second_key] = same_kind[0].keys() - {"kind"}
        choices = [keys[second_key] for keys in same_kind]
        return unknown(f"generator.{second_key}", options.get(second_key), choices)
    kinds = dict.fromkeys(keys["kind"] for keys in released)
    return unknown("generator", kind, [*kinds, "FILE.py:NAME", "MODULE:NAME"])


def _check_options(generate: Callable[..., Any], options: Mapping[str, Any], source: str) -> None:
    signature = inspect.signature(generate)
    try:
        signature.bind("the seed", **options)
    except TypeError as error:
        parameters = listed(signature.parameters) or "none"
        raise InputError(
            f"{source}: {error}. It is called with the seed, and then with the keys beside `kind`. "
            f"Its parameters are: {parameters}."
        ) from None


def _draw(
    reference: str, seed: int, options: Mapping[str, Any], count: int, source: str
) -> tuple[Item, ...]:
    items = []
    with code.running(reference) as generate:
        try:
            drawn = generate(seed, **options)
            if drawn is None:
                raise InputError(f"{source}: it gives nothing. Yield a dict for each item.")
            # Each is made an item at once, since a generator may change a dict that it has yielded.
            for number, fields in enumerate(islice(drawn, count), 1):
                items.append(_as_item(fields, f"{seed}-{number}", f"{source}, item {number}"))
        except ValidationError as error:  # it checked its options with pydantic
            raise as_input_error(error, source) from None
    try:
        refuse_duplicates("the item id", (item.id for item in items))
    except ValueError as error:
        raise InputError(f"{source}: {error}.") from None
    return tuple(items)


def _as_item(fields: Any, default_id: str, source: str) -> Item:
    """The default id holds the seed, since another seed draws another item in the same place."""
    if not isinstance(fields, dict):
        raise InputError(f"{source} is a {type(fields).__name__}. Yield a dict of its fields.")
    fields = {name: _without_numpy(value) for name, value in fields.items()}
    item_id = fields.pop("id", default_id)
    return validated(Item, {"id": item_id, "fields": fields}, source)


def _without_numpy(value: Any) -> Any:
    """A NumPy number or array as Python's number or list, which can be stored."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return value
