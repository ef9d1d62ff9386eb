"""From the cells of a table to the fields of items, by what the study's templates do with them.

A field keeps its text. Where a template needs what the text stands for, and would not find that by
itself, the item notes it under `MEANINGS`. Any other item is left as it is, and keeps its version.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

from biaslab.core.answers import Number
from biaslab.core.locales import decimal_mark_of, value_with_mark
from biaslab.core.study import Study
from biaslab.core.template_uses import Uses
from biaslab.core.template_values import MEANINGS, plain_value
from biaslab.errors import InputError
from biaslab.loading.tables.columns import Row
from biaslab.loading.tables.reader import typed_row
from biaslab.loading.tables.stored_numbers import LabelledCode, StoredNumber, plain_text

_DECIMAL_MARKS = (".", ",")
# R writes 100000 as 1e+05.
_SIGN_DIGITS_EXPONENT = re.compile(
    r"(?:(?P<minus>[-−])|\+)?(?P<digits>[^eE]+)(?:[eE](?P<exponent>[-+]?[0-9]{1,2}))?"
)
_MISSING_MARKS = ("na", "n/a", "nan", "null", "<na>", ".")
"""How R, pandas, SQL and Stata write a missing number."""
_AMOUNT = re.compile(r"\W*\d[\W\d]*")  # digits and signs but no letters, as in $1,200 or 15%
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC)!)")


def fields_of_rows(path: Path, rows: list[Row], study: Study) -> list[Row]:
    """`rows` have their cells as `read_cells` gives them."""
    printed = Uses(_wording(study)).printed()
    numeric = _numeric_fields(study)
    for column in printed | numeric | set(study.needs.values()):
        if column != "id":
            _drop_missing_marks(rows, column, study)

    items = [typed_row(row) for row in rows]
    for column in sorted(numeric):
        _note_numbers(f"{path}, column '{column}'", rows, items, column, study.locale)
    _check_keys(path, rows, study)
    _check_numbered_tags(path, items, study)
    return with_truth_as_typed(items, study)


def with_truth_as_typed(items: list[Row], study: Study) -> list[Row]:
    """A `true` that is printed, or compared with an answer, must not turn into Python's `True`."""
    columns = {name for item in items for name, value in item.items() if isinstance(value, bool)}
    if not columns:
        return items
    columns &= Uses(_wording(study)).printed() | Uses(_templates(study)).compared_with("value")
    items = [dict(item) for item in items]
    for item in items:
        for column in columns - {"id"}:
            if isinstance(item.get(column), bool):
                _note(item, column, str(item[column]).lower(), meaning=item[column])
    return items


def _wording(study: Study) -> list[str]:
    """The templates whose text someone gets to read."""
    templates = [*study.conditions.values(), *study.prompts.values()]
    templates += getattr(study.answer, "options", {}).values()
    templates += study.tool_templates
    templates += [rubric.prompt for rubric in study.rubrics.values()]
    for levels in study.factors.values():
        templates += levels.values()
    if study.group:
        templates += study.group.wording()
    return templates


def _templates(study: Study) -> list[str]:
    templates = _wording(study)
    templates += [*study.tags.values(), *study.measures.values(), *study.spans.values()]
    if study.group:
        templates += study.group.rules()
    return templates


def _numeric_fields(study: Study) -> set[str]:
    uses = Uses(_templates(study))
    fields = uses.computed()
    if isinstance(study.answer, Number | str):  # a string leaves the type to each item
        fields |= uses.compared_with("value")
    for factor in fields & study.factors.keys():
        fields |= Uses(study.factors[factor].values()).printed()
    return fields | _fields_of_numbered_tags(study)


def _fields_of_numbered_tags(study: Study) -> set[str]:
    """The fields that are printed into a tag along which a slope is taken or a line is drawn."""
    tags = [contrast.slope for contrast in study.contrasts]
    tags += [figure.along for figure in study.figures]
    return Uses(study.tags[tag] for tag in tags if tag in study.tags).printed()


def _check_keys(path: Path, rows: list[Row], study: Study) -> None:
    """A key such as $1,200 would equal no answer, and every answer would count as wrong."""
    if not isinstance(study.answer, Number):
        return
    for column in Uses(study.measures.values()).compared_with("value"):
        for key in (str(row[column]) for row in rows if column in row):
            if _AMOUNT.fullmatch(key) and not _values_by_mark(key):
                raise InputError(
                    f"{path}, column '{column}': {key} is compared with a number. "
                    "Write it as one number, with no unit."
                )


def _check_numbered_tags(path: Path, items: list[Row], study: Study) -> None:
    """A tag is text, and the analysis reads it with a decimal point."""
    for column in _fields_of_numbered_tags(study):
        for item in items:
            if str(item.get(column)) in item.get(MEANINGS, {}):
                raise InputError(
                    f"{path}, column '{column}': a tag needs {item[column]} as a plain number. "
                    f"Write {{{{ {column} | float }}}} in the tag."
                )


def _drop_missing_marks(rows: list[Row], column: str, study: Study) -> None:
    """NA is a missing value among numbers. Among words it may be Namibia."""
    texts = {str(row[column]) for row in rows if column in row}
    marks = {text for text in texts if _SPREADSHEET_ERROR.fullmatch(text)}
    words = {text for text in texts - marks if not _is_amount(text)}
    has_amounts = bool(texts - marks - words)
    if has_amounts and all(word.lower() in _MISSING_MARKS for word in words):
        marks |= words
    marks = {mark for mark in marks if not _is_quoted_in(_templates(study), mark)}
    for row in rows:
        if column in row and str(row[column]) in marks:
            del row[column]


def _is_amount(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(text) or _values_by_mark(text))


def _is_quoted_in(templates: Iterable[str], mark: str) -> bool:
    """A template with `price != 'NA'` deals with that mark itself."""
    comparison = re.compile(rf"""(?:[=!]=|\bin\b[^%}}]*?)\s*['"]{re.escape(mark)}['"]""")
    return any(comparison.search(template) for template in templates)


def _note_numbers(
    where: str, rows: list[Row], items: list[Row], column: str, locale: str | None
) -> None:
    """With no locale, a column's plain cases decide for it: beside 9,5 the cell 1.500 is 1500."""
    cells = [row.get(column) for row in rows]
    texts = {cell for cell in cells if _is_typed_text(cell)}
    values_by_text = {text: _values_by_mark(str(text)) for text in texts}
    marks = {decimal_mark_of(locale)} if locale else _marks_that_fit(values_by_text.values())
    for cell, item in zip(cells, items, strict=True):
        if isinstance(cell, StoredNumber) and _hides_its_value(cell):
            _note(item, column, str(cell), meaning=_as_number(Decimal(plain_text(cell.value))))
        elif _is_typed_text(cell) and values_by_text[cell]:
            value = _only_value(where, str(cell), values_by_text[cell], marks, locale)
            if float(value) != plain_value(str(cell)):
                _note(item, column, str(cell), meaning=_as_number(value))


def _hides_its_value(number: StoredNumber) -> bool:
    """A label does, and so does JSON's 1e3, which a template would take for a word."""
    if isinstance(number, LabelledCode):
        return True
    return plain_value(number) is None and bool(_values_by_mark(number))


def _is_typed_text(cell: object) -> bool:
    return isinstance(cell, str) and not isinstance(cell, StoredNumber)


def _values_by_mark(text: str) -> dict[str, Decimal]:
    """The value under each decimal mark with which the text is a number."""
    parts = _SIGN_DIGITS_EXPONENT.fullmatch(text)
    if not parts:
        return {}
    sign = -1 if parts["minus"] else 1
    factor = sign * Decimal(10) ** int(parts["exponent"] or 0)
    values = {}
    for mark in _DECIMAL_MARKS:
        value = value_with_mark(parts["digits"], mark)
        if value is not None:
            values[mark] = factor * value
    return values


def _marks_that_fit(values_of_cells: Iterable[dict[str, Decimal]]) -> set[str]:
    """The marks with which every number in a column can be read, or both if there is none."""
    marks = set(_DECIMAL_MARKS)
    for values_by_mark in values_of_cells:
        if values_by_mark:
            marks &= values_by_mark.keys()
    return marks or set(_DECIMAL_MARKS)


def _only_value(
    where: str, text: str, values_by_mark: dict[str, Decimal], marks: set[str], locale: str | None
) -> Decimal:
    values = sorted({value for mark, value in values_by_mark.items() if mark in marks})
    if not values:
        raise InputError(
            f"{where}: {text} is no number in the study's `locale`, {locale}. "
            f"Write it with '{decimal_mark_of(str(locale))}' as the decimal mark."
        )
    if len(values) > 1:
        smaller, larger = (_as_number(value) for value in values)
        raise InputError(
            f"{where}: {text} can be {smaller} or {larger}. Give the study a `locale`, "
            "as in `locale: en` for decimal points or `locale: de` for decimal commas."
        )
    return values[0]


def _as_number(value: Decimal) -> float:
    return int(value) if value == int(value) else float(value)


def _note(item: Row, column: str, text: str, *, meaning: float) -> None:
    item[column] = text
    item[MEANINGS] = item.get(MEANINGS, {}) | {text: meaning}
