"""What results and comparisons share: printing, and saving as tables or JSON."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from rich.console import RenderableType
from rich.text import Text

from biaslab.report import markup, terminal
from biaslab.report.files import replacing, table_format
from biaslab.report.sheets import Sheet
from biaslab.store import reads


class Printable(ABC):
    db: Path
    notes: list[str]

    @abstractmethod
    def _sheets(self, *, whole: bool) -> list[Sheet]:
        """`whole` adds those that a terminal leaves out."""

    @abstractmethod
    def to_json(self) -> str: ...

    def save_tables(self, path: str | Path) -> Path:
        """As LaTeX (.tex) or Markdown (.md)."""
        text = markup.WRITERS[table_format(Path(path))](self._sheets(whole=True))
        with replacing(Path(path), self.db) as file:
            file.write(text.encode())
        return Path(path)

    def _json(self, frames: Mapping[str, pd.DataFrame], **more: object) -> str:
        report = {name: records(frame) for name, frame in frames.items()}
        return json.dumps(report | more | {"notes": self.notes}, indent=2, allow_nan=False)

    def __rich_console__(self, *_: object) -> Iterator[RenderableType]:
        sheets = self._sheets(whole=False)
        yield from terminal.rendered(sheets) if sheets else [Text("No trial has finished yet.")]
        for note in self.notes:
            yield Text(f"Warning: {note}", "yellow")

    def __repr__(self) -> str:
        return terminal.as_text(self)


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return [{k: _plain(k, v) for k, v in row.items()} for row in frame.to_dict("records")]


def _plain(column: object, value: Any) -> Any:
    if isinstance(value, float) and pd.isna(value):
        return None
    return json.loads(value) if value and column in reads.JSON_TEXT else value
