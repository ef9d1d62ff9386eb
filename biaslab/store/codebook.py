"""What the columns and values of an export mean."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from biaslab.core import comprehension
from biaslab.core.answers import AnswerType, Number, Options
from biaslab.core.study import Study
from biaslab.loading import yaml
from biaslab.store import reads
from biaslab.store.store import Store

COLUMNS = ("table", "column", "study", "version", "value", "meaning")


class _ValueMeaning(NamedTuple):
    column: str
    value: str
    meaning: str


def entries(store: Store) -> Iterator[reads.Row]:
    """A row for each column of each table, and then one for each value that a study defines."""
    for table, meanings in _column_meanings(store).items():
        for column, meaning in meanings.items():
            yield {
                "table": table,
                "column": column,
                "study": None,
                "version": None,
                "value": None,
                "meaning": meaning,
            }
    for (name, version), study in reads.studies(store).items():
        table = "comprehension" if name.endswith(comprehension.SUFFIX) else "observations"
        for column, value, meaning in _value_meanings(study):
            yield {
                "table": table,
                "column": column,
                "study": name,
                "version": version,
                "value": value,
                "meaning": meaning,
            }


def _column_meanings(store: Store) -> dict[str, dict[str, str]]:
    """By table: the fixed columns from codebook.yaml, and this file's factors and tags."""
    tables: dict[str, dict[str, str]] = yaml.read(Path(__file__).with_suffix(".yaml"))
    tag_meanings = tables.pop("tags")
    for column, (holder, name) in reads.flat_columns(store).items():
        if holder == "factors":
            meaning = f"The level of the factor {name}"
        else:
            meaning = tag_meanings.get(name, f"The tag {name}")
        tables["observations"][column] = meaning
    return tables


def _value_meanings(study: Study) -> Iterator[_ValueMeaning]:
    for name, template in study.conditions.items():
        meaning = f"Template: {template}" if template else "Adds no text"
        yield _ValueMeaning("condition", name, meaning)
    for factor, levels in study.factors.items():
        for level, template in levels.items():
            yield _ValueMeaning(factor, level, f"Template: {template}")
    if study.answer:
        meaning = f"The answer, of the type {_describe_type(study.answer)}"
        yield _ValueMeaning("measure", "answer", meaning)
    if isinstance(study.answer, Options):
        for key, text in study.answer.options.items():
            yield _ValueMeaning("value", key, f"The option: {text}")
    for name, rule in study.measures.items():
        yield _ValueMeaning("measure", name, f"By the rule: {rule}")
    for name, rubric in study.rubrics.items():
        yield _ValueMeaning("measure", name, f"By the {rubric.role}, who is asked: {rubric.prompt}")


def _describe_type(answer: AnswerType | str) -> str:
    """As in "choice", or "scale from 1 to 7"."""
    if isinstance(answer, str):
        return "each item's own"
    description: str = answer.type
    if isinstance(answer, Number):
        if answer.min is not None:
            description += f" from {answer.min:.15g}"
        if answer.max is not None:
            description += f" to {answer.max:.15g}"
    return description
