"""Sheets in a terminal. Every string goes through `plain`, so that it stays text."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from biaslab.errors import escape_controls
from biaslab.report.column_widths import Column, parts_that_fit
from biaslab.report.sheets import Sheet

_PLAIN_TEXT_WIDTH = 120


def plain(text: str, style: str = "") -> Text:
    """Rich reads no markup in it, and the terminal no escape codes."""
    return Text(escape_controls(text), style=style)


def rendered(sheets: Iterable[Sheet]) -> Iterator[RenderableType]:
    """The sheets in order. Those that are about one respondent stand under one heading."""
    current_heading = None
    at_top = True  # A blank line comes before every heading and title, except at the very top.
    for sheet in sheets:
        heading = (sheet.whose, sheet.setting)
        if sheet.whose and heading != current_heading:
            yield plain(sheet.whose if at_top else f"\n{sheet.whose}", style="bold underline")
            if sheet.setting:
                yield plain(sheet.setting, style="dim")
            current_heading = heading
            at_top = False

        yield plain(sheet.title if at_top else f"\n{sheet.title}", style="bold")
        at_top = False
        if sheet.body and sheet.topic == "scorecard":
            yield from _scorecard(sheet)
        elif sheet.body:
            yield _FittedTable(sheet)
        for note in sheet.notes:
            yield plain(note)


@dataclass(frozen=True, repr=False)
class Printout:
    """Sheets that suit the width of the terminal in which they are printed, and then warnings."""

    sheets_for_width: Callable[[int], Sequence[Sheet]]
    notes: Sequence[str]
    last_line: str = ""

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[RenderableType]:
        sheets = self.sheets_for_width(options.max_width)
        if sheets:
            yield from rendered(sheets)
        else:
            yield plain("No trial has finished yet.")
        for note in self.notes:
            yield plain(f"Warning: {note}", style="yellow")
        if sheets and self.last_line:
            yield plain(f"\n{self.last_line}", style="dim")

    def __repr__(self) -> str:
        return as_text(self)


def as_text(renderable: ConsoleRenderable) -> str:
    """What a terminal would show, without colours or trailing spaces."""
    output = io.StringIO()
    console = Console(file=output, width=_PLAIN_TEXT_WIDTH, force_jupyter=False, color_system=None)
    console.print(renderable)
    lines = [line.rstrip() for line in output.getvalue().splitlines()]
    return "\n".join(lines).strip()


@dataclass(frozen=True)
class _FittedTable:
    """A sheet's table, laid out for the terminal's width so that no word or number is broken."""

    sheet: Sheet

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[RenderableType]:
        for number, columns in enumerate(parts_that_fit(self.sheet, options.max_width)):
            if number:
                yield plain("")
            yield _table(columns)


def _table(columns: Sequence[Column]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        table.add_column(
            plain(column.header),
            justify="left" if column.holds_words else "right",
            overflow="fold",
            width=column.fixed_width,
        )
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*(plain(cell) for cell in row))
    return table


def _scorecard(sheet: Sheet) -> Iterator[RenderableType]:
    """A line's label stands above its cells, which leaves them the whole width."""
    yield _in_equal_columns(sheet.headers[1:], style="bold")
    for label, *cells in sheet.body:
        yield Rule(style="dim")
        yield plain(label)
        yield _in_equal_columns(cells)


def _in_equal_columns(texts: Sequence[str], style: str = "") -> Table:
    grid = Table.grid(expand=True, padding=(0, 2))
    for _ in texts:
        grid.add_column(ratio=1, overflow="fold")
    grid.add_row(*(plain(text, style) for text in texts))
    return grid
