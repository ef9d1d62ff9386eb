"""What the columns and values of an export mean, and each column's type."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from biaslab.core import comprehension
from biaslab.loading import yaml
from biaslab.store import reads, typed_columns
from biaslab.store.reads import FlatColumn
from biaslab.store.store import Store
from biaslab.store.value_meanings import value_meanings

COLUMNS = ("table", "column", "study", "version", "value", "meaning", "type")


def entries(store: Store) -> Iterator[reads.Row]:
    """A row for each column of each table, and then one for each value that a study defines."""
    flat_columns = reads.flat_columns(store)
    observation_columns = [*reads.OBSERVATION_COLUMNS, *flat_columns]
    for name in typed_columns.COLUMNS:
        observation_columns.append(typed_columns.free_name(name, flat_columns))
    yield from column_entries("observations", observation_columns, flat_columns)
    turn_columns = [*reads.TURN_COLUMNS, "excluded", *typed_columns.COLUMNS]
    yield from column_entries("turns", turn_columns)
    yield from column_entries("effects", list(_descriptions()["effects"]))
    participant_columns = ["study", "participant", *_descriptions()["participants"]]
    participant_columns += ["study_order", "study_place", "included"]
    yield from column_entries("participants", participant_columns)
    yield from value_entries(store)


def column_entries(
    table: str, columns: Sequence[str], flat_columns: Mapping[str, FlatColumn] | None = None
) -> Iterator[reads.Row]:
    """`flat_columns` are those of the table's columns that hold a factor or a tag."""
    for column in columns:
        if flat_columns and column in flat_columns:
            meaning = _meaning_of_flat_column(flat_columns[column])
            column_type = "text"
        else:
            # An added column has underscores at its end if a tag has its name.
            meaning, column_type = _meaning_and_type(table, column.rstrip("_"))
        entry = {"table": table, "column": column, "meaning": meaning, "type": column_type}
        yield dict.fromkeys(COLUMNS) | entry


def value_entries(store: Store) -> Iterator[reads.Row]:
    for (name, version), study in reads.studies(store).items():
        table = "comprehension" if name.endswith(comprehension.SUFFIX) else "observations"
        for meaning in value_meanings(study):
            of_study = {"table": table, "study": name, "version": version}
            yield dict.fromkeys(COLUMNS) | of_study | meaning._asdict()


@cache
def _descriptions() -> dict[str, Any]:
    descriptions: dict[str, Any] = yaml.read(Path(__file__).with_suffix(".yaml"))
    return descriptions


def _meaning_of_flat_column(column: FlatColumn) -> str:
    if column.holder == "factors":
        return f"The level of the factor {column.name}"
    meaning: str = _descriptions()["tags"].get(column.name, f"The tag {column.name}")
    return meaning


def _meaning_and_type(table: str, column: str) -> tuple[str, str]:
    descriptions = _descriptions()
    if column not in descriptions.get(table, ()):
        table = "observations"
    meaning = descriptions[table].get(column, "")
    for column_type, columns in descriptions["types"][table].items():
        if column in columns:
            return meaning, column_type
    return meaning, "text"
