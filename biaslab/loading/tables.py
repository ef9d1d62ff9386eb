"""One reader for tables as people save them: CSV, TSV, xlsx, JSON and JSONL."""

import csv
import datetime
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from biaslab.core.base import storable
from biaslab.errors import InputError
from biaslab.loading import qualtrics
from biaslab.loading.files import read_bytes, read_text, typed

MAX_MB = 50
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_DEPTH = 20
_HEADER_WITHIN = 30
_MISSING = ("NA", "N/A", "#N/A", "NAN")
_CONTINENTAL = re.compile(r"-?\d+([.\s]\d{3})*(,\d+)?([eE][-+]?\d+)?")
_DELIMITERS = ",;\t|"

Row = dict[str, Any]
Grid = list[list[str]]


def read_table(path: Path, wanted: Collection[str] = ()) -> list[Row]:
    """The rows of a file. A header that matches a `wanted` name but for case takes its spelling."""
    suffix = path.suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson"):
        rows = _json_rows(path, wanted)
    elif suffix in (".xlsx", ".xlsm"):
        rows = _grid_rows(path, _sheet(path, wanted), wanted)
    elif suffix in (".csv", ".tsv", ".tab", ".txt"):
        rows = _delimited_rows(path, wanted)
    else:
        raise InputError(f"Cannot read {path}: save it as .csv, .tsv, .xlsx, .json or .jsonl.")
    if not rows:
        raise InputError(f"{path} has no rows of data.")
    return rows


def _fold(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", header.strip().casefold())


def letters(header: str) -> str:
    """`Test Case ID` is `TestCaseID`."""
    return _fold(header).replace("_", "")


def _names(where: str, headers: list[str], wanted: Collection[str]) -> list[str]:
    spelling = {letters(name): name for name in wanted}
    names = [h if h in wanted else spelling.get(letters(h), _fold(h)) for h in headers]
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise InputError(f"{where}: {count} columns are named '{name}'. Rename or remove one.")
    return names


def _limit(path: Path, rows: Iterator[Any]) -> list[Any]:
    kept = list(islice(rows, MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} rows. Split it.")
    return kept


def _header(grid: Grid, wanted: Collection[str]) -> tuple[tuple[int, int], int]:
    """How well the best row serves as the header, and its index. Titles above it lose."""
    folded = {letters(name) for name in wanted}
    fits = [
        (len(folded & {letters(cell) for cell in row}), sum(1 for cell in row if cell.strip()))
        for row in grid[:_HEADER_WITHIN]
    ]
    if not fits:
        return (0, 0), 0
    # Of rows that name as many wanted columns, the first wins: a later, wider one is ragged.
    best = max(fits, key=lambda fit: fit if fit[0] == 0 else (fit[0], min(fit[1], 2)))
    return best, fits.index(best)


def _grid_rows(path: Path, grid: Grid, wanted: Collection[str]) -> list[Row]:
    if not grid:
        return []
    grid = qualtrics.plain(grid, wanted, letters)
    _, top = _header(grid, wanted)
    if len(grid[top]) > MAX_COLUMNS:
        raise InputError(f"{path} has more than the limit of {MAX_COLUMNS:,} columns.")
    names = _names(str(path), grid[top], wanted)
    width = max((place + 1 for place, name in enumerate(names) if name), default=0)
    rows = []
    for number, line in enumerate(grid[top + 1 :], top + 2):
        cells = [cell.strip() for cell in line]
        if not any(cells) or line == grid[top]:
            continue
        if any(cells[width:]):
            raise InputError(
                f"{path}, row {number}: more cells than the header has columns. "
                "Name the column, or put quotes around text that holds the separator."
            )
        pairs = zip(names, cells, strict=False)
        rows.append({name: typed(cell) for name, cell in pairs if name and cell})
    return rows


def _delimited_rows(path: Path, wanted: Collection[str]) -> list[Row]:
    text = read_text(path, max_mb=MAX_MB)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_MB * 2**20))

    def fit(delimiter: str) -> tuple[int, int]:
        top = csv.reader(io.StringIO(text[:200_000]), delimiter=delimiter, skipinitialspace=True)
        return _header(list(islice(top, _HEADER_WITHIN)), wanted)[0]

    declared = re.match(r'"?sep=(.)"?\n', text)
    delimiter = declared[1] if declared else max(_DELIMITERS, key=fit)
    text = "\n" + text[declared.end() :] if declared else text
    # Spaces after a closing quote are harmless, but a quote that never closes swallows rows.
    lines = io.StringIO(re.sub(r'" +$', '"', text, flags=re.MULTILINE))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        grid = _limit(path, reader)
    except csv.Error as error:
        raise InputError(
            f"{path}, line {reader.line_num}: a quote is unbalanced ({error}). "
            'Inside a quoted cell, write a quote as "".'
        ) from None
    rows = _grid_rows(path, grid, wanted)
    if delimiter != ",":
        _read_decimal_commas(path, rows, expected=delimiter == ";")
    return rows


def _read_decimal_commas(path: Path, rows: list[Row], *, expected: bool) -> None:
    """Rewrite 9,5 as 9.5 in each column of numbers whose commas can only be decimal marks."""
    for name in {name for row in rows for name in row}:
        given = [row for row in rows if name in row and str(row[name]).upper() not in _MISSING]
        # A stray word, such as "unsure", does not keep the column from being one of numbers.
        filled = [
            row for row in given if re.fullmatch(r"-?[\d.,\s]+([eE][-+]?\d+)?", str(row[name]))
        ]
        cells = [str(row[name]) for row in filled]
        commas = [cell for cell in cells if "," in cell]
        if (
            not commas
            or 2 * len(filled) < len(given)
            or not all(map(_CONTINENTAL.fullmatch, cells))
        ):
            continue
        if all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", cell) for cell in commas):
            if expected:
                raise InputError(
                    f"{path}, column '{name}': {commas[0]} could be a decimal or a thousand. "
                    "Write it with a decimal point, or with no separator."
                )
            continue
        for row in filled:
            row[name] = typed(re.sub(r"[.\s]", "", str(row[name])).replace(",", "."))


def _sheet(path: Path, wanted: Collection[str]) -> Grid:
    """The first visible sheet among those whose header names the most wanted columns."""
    import openpyxl

    data = io.BytesIO(read_bytes(path, max_mb=MAX_MB))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > 4 * MAX_MB * 2**20:
            raise InputError(f"{path} unpacks to more than the limit of {4 * MAX_MB} MB.")
        book = openpyxl.load_workbook(data, read_only=True, data_only=True)
        grids = []
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                cells = ([_cell_text(cell) for cell in row] for row in sheet.iter_rows())
                grids.append(_limit(path, cells))
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise InputError(f"{path} is not a readable xlsx file ({error}). Save it again.") from None
    filled = (grid for grid in grids if any(map(any, grid)))
    return max(filled, key=lambda grid: _header(grid, wanted)[0][0], default=[])


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, int | float):
        if cell.number_format.endswith("%"):
            return f"{value * 100:.13g}%"
        if re.fullmatch("00+", cell.number_format):
            return f"{value:0{len(cell.number_format)}.0f}"
        return f"{value:.15g}"
    return "" if value is None else storable(str(value))


def _json_rows(path: Path, wanted: Collection[str]) -> list[Row]:
    text = read_text(path, max_mb=MAX_MB)
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > 1 and all(re.fullmatch(r"\s*\{.*\}\s*", line) for line in lines[:2]):
        numbered = enumerate(text.split("\n"), 1)
        data = _limit(path, (_json(path, line, at) for at, line in numbered if line.strip()))
    else:
        data = _json(path, text, 1)
    if isinstance(data, dict):
        lists = [v for v in data.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
        data = lists[0] if len(lists) == 1 and path.suffix.lower() == ".json" else [data]
    if not isinstance(data, list):
        raise InputError(f"{path} must hold a list of objects, one for each row.")
    rows = []
    for number, row in enumerate(_limit(path, iter(data)), 1):
        where = f"{path}, row {number}"
        if not isinstance(row, dict):
            raise InputError(f'{where}: expected an object, as in {{"id": "a"}}.')
        pairs = zip(_names(where, list(row), wanted), row.values(), strict=True)
        rows.append({k: _json_value(where, v, 1) for k, v in pairs if v not in (None, "")})
    return rows


def _json(path: Path, text: str, line: int) -> Any:
    def no_twins(pairs: list[tuple[str, Any]]) -> Row:
        if len(dict(pairs)) < len(pairs):
            twin = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise InputError(f"{path}: an object has the key '{twin}' twice. Remove one.")
        return {storable(key): value for key, value in pairs}

    try:
        return json.loads(
            text,
            parse_float=typed,
            parse_int=typed,
            parse_constant=lambda _: None,
            object_pairs_hook=no_twins,
        )
    except json.JSONDecodeError as error:
        at = line + error.lineno - 1
        raise InputError(f"{path}, line {at}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{path} is nested more than {MAX_DEPTH} levels deep.") from None


def _json_value(where: str, value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise InputError(f"{where}: nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, dict):
        return {key: _json_value(where, inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [_json_value(where, inner, depth + 1) for inner in value]
    if isinstance(value, str):
        return typed(storable(value).strip()) if depth == 1 else storable(value)
    return value
