"""What all kinds of results share: printing, and saving as tables or JSON."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from rich.console import RenderableType

from biaslab.report import markup, terminal
from biaslab.report.files import replacing, table_format
from biaslab.report.sheets import Sheet
from biaslab.store import reads


class Printable(ABC):
    """Results that need only supply their sheets to be printed, or saved as tables."""

    db: Path
    """The results file, which no saved file may overwrite."""
    notes: list[str]

    @abstractmethod
    def _sheets(self, *, include_all: bool) -> list[Sheet]:
        """The tables to show. `include_all` adds those that the terminal leaves out."""

    @abstractmethod
    def to_json(self) -> str: ...

    def save_tables(self, path: str | Path) -> Path:
        """Save all the tables as LaTeX (.tex) or Markdown (.md)."""
        path = Path(path)
        to_markup = markup.WRITERS[table_format(path)]
        text = to_markup(self._sheets(include_all=True))
        with replacing(path, self.db) as file:
            file.write(text.encode())
        return path

    def _json(self, frames: Mapping[str, pd.DataFrame], **other_fields: object) -> str:
        """One JSON object, with each frame as a list of rows, the other fields and the notes."""
        tables = {name: records(frame) for name, frame in frames.items()}
        report = {**tables, **other_fields, "notes": self.notes}
        return json.dumps(report, indent=2, allow_nan=False)

    def _printout(self) -> terminal.Printout:
        return terminal.Printout(lambda _: self._sheets(include_all=False), self.notes)

    def __rich_console__(self, *_: object) -> Iterator[RenderableType]:
        yield self._printout()

    def __repr__(self) -> str:
        return repr(self._printout())


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    """The frame's rows, ready to be written as JSON."""
    rows = []
    for row in frame.to_dict("records"):
        rows.append({column: _json_value(column, value) for column, value in row.items()})
    return rows


def _json_value(column: object, value: Any) -> Any:
    """JSON has no NaN or infinity, so they become None. JSON that is held as text is decoded."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if value and column in reads.JSON_TEXT:
        return json.loads(value)
    return value
