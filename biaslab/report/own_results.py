"""The tables that a study's own functions make, and how they become sheets and frames."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from biaslab.core.references import name_of
from biaslab.errors import InputError
from biaslab.loading import code
from biaslab.loading.study_code import tables_of
from biaslab.report.formatting import number
from biaslab.report.names import Names
from biaslab.report.sheets import Sheet
from biaslab.report.study_results import StudyResults

Row = dict[Any, Any]

_COLUMNS_OF_NAMES = ("respondent", "reference", "scorer")


@dataclass(frozen=True, eq=False)
class Table:
    """A frame, with how the report shows it. Python and JSON get the frame as it is."""

    frame: pd.DataFrame
    title: str | Callable[[Row], str | None] = ""
    """A function of a row parts the frame into one table for each title. None hides the row."""
    columns: Mapping[str, Callable[[Row], str]] | None = None
    """For each header, the function from a row to its cell. By default, the frame's columns."""
    notes: Sequence[str] | Callable[[Row], Sequence[str]] = ()
    """With a function of a row, a table has the notes of its own rows, each of them once."""
    section: Literal["effects", "comparison", "paper"] = "effects"
    """Where it stands in the HTML page. Tables of a `paper` that share a title are joined."""

    def __post_init__(self) -> None:
        if self.section not in ("effects", "comparison", "paper"):
            raise ValueError(
                f"a table's section is effects, comparison or paper, not '{self.section}'"
            )
        if isinstance(self.notes, str):
            raise TypeError("a table's notes are a list of sentences")
        if not (self.columns is None or isinstance(self.columns, Mapping)):
            raise TypeError("a table's columns are a dict from each header to a function of a row")


@dataclass(frozen=True, eq=False)
class OwnTable:
    """What one function made of one study version."""

    name: str
    frame: pd.DataFrame
    sheets: list[Sheet]


def own_tables(all_results: Iterable[StudyResults]) -> list[OwnTable]:
    tables = []
    for results in all_results:
        for reference in tables_of(results.study):
            tables.append(_made_by(reference, results))
    return tables


def paper_sheets(tables: Iterable[OwnTable]) -> list[Sheet]:
    """A paper's table can span several studies, each of which gives its own lines."""
    parts_by_title: dict[str, list[Sheet]] = {}
    for table in tables:
        for sheet in table.sheets:
            if sheet.topic == "paper":
                parts_by_title.setdefault(sheet.title, []).append(sheet)
    return [_joined(parts) for parts in parts_by_title.values()]


def _joined(parts: Sequence[Sheet]) -> Sheet:
    """The lines of all parts, without any column that is blank in all of them."""
    lines = []
    for part in parts:
        lines += [dict(zip(part.headers, line, strict=True)) for line in part.body]
    all_headers = dict.fromkeys(header for part in parts for header in part.headers)
    headers = [header for header in all_headers if any(line.get(header) for line in lines)]
    body = [[line.get(header, "") for header in headers] for line in lines]
    notes = list(dict.fromkeys(note for part in parts for note in part.notes))
    return Sheet("paper", parts[0].title, headers, body, notes)


def frames_by_name(tables: Iterable[OwnTable]) -> dict[str, pd.DataFrame]:
    """The frames of all studies and versions, joined where their functions have one name."""
    frames: dict[str, list[pd.DataFrame]] = {}
    for table in tables:
        if not table.frame.empty:
            frames.setdefault(table.name, []).append(table.frame)
    return {name: pd.concat(parts, ignore_index=True) for name, parts in frames.items()}


def _made_by(reference: str, results: StudyResults) -> OwnTable:
    name = name_of(reference)
    with code.running(reference) as make_table:
        table = make_table(results)
        if isinstance(table, pd.DataFrame):
            table = Table(table)
        if not isinstance(table, Table):
            raise InputError(f"{reference} must return a pandas DataFrame or a biaslab.Table.")
        frame = _with_plain_columns(table.frame)
        sheets = list(_sheets(table, frame, name, results))
    # Joined with the frames of other studies and versions, a row must still say whose it is.
    if "study" not in frame:
        frame = frame.assign(study=results.study.name)
    if "version" not in frame:
        frame = frame.assign(version=results.version)
    return OwnTable(name, frame, sheets)


def _with_plain_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """With a single row of headers, and with the rows' labels as columns, or they would be lost."""
    if isinstance(frame.columns, pd.MultiIndex):  # as after agg({"value": ["mean", "std"]})
        headers = [" ".join(map(str, levels)).strip() for levels in frame.columns]
        frame = frame.set_axis(headers, axis="columns")
    rows_are_only_numbered = pd.api.types.is_integer_dtype(frame.index) and not frame.index.name
    if rows_are_only_numbered:
        return frame
    return frame.reset_index()


def _sheets(table: Table, frame: pd.DataFrame, name: str, results: StudyResults) -> Iterator[Sheet]:
    rows_by_title: dict[str, list[Row]] = {}
    for row in frame.to_dict("records"):
        title = _title(row, table, name, results)
        if title is not None:
            rows_by_title.setdefault(str(title), []).append(row)
    names = results.names
    headers = [names.in_text(str(header)) for header in table.columns or frame.columns]
    for title, rows in rows_by_title.items():
        body = [_cells(row, table, names) for row in rows]
        notes = [names.in_text(str(note)) for note in _notes(rows, table)]
        yield Sheet(table.section, names.in_text(title), headers, body, notes)


def _title(row: Row, table: Table, name: str, results: StudyResults) -> str | None:
    if callable(table.title):
        return table.title(row)
    if table.section == "paper":
        return table.title or name
    return f"{results.study.name} (version {results.version}): {table.title or name}"


def _notes(rows: list[Row], table: Table) -> list[str]:
    if callable(table.notes):
        return list(dict.fromkeys(note for row in rows for note in table.notes(row)))
    return list(table.notes)


def _cells(row: Row, table: Table, names: Names) -> list[str]:
    """With short names. A column's function gets the full ones, which the frames have too."""
    if table.columns:
        cells = {header: str(cell(row)) for header, cell in table.columns.items()}
    else:
        cells = {header: _as_text(value) for header, value in row.items()}
    if table.section == "paper":
        return list(cells.values())  # these use `name_of`, and may quote a reply word for word
    shown = []
    for header, cell in cells.items():
        shorten = names.in_label if header in _COLUMNS_OF_NAMES else names.in_text
        shown.append(shorten(cell))
    return shown


def _as_text(value: object) -> str:
    if value is None or isinstance(value, float):
        return number(value)
    return str(value)
