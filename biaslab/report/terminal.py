"""Sheets in a terminal. Every cell is Text, so nothing in it is read as markup."""

import io
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, ConsoleRenderable, RenderableType
from rich.table import Table
from rich.text import Text

from biaslab.report.sheets import Sheet


def rendered(sheets: Iterable[Sheet]) -> Iterator[RenderableType]:
    last = ("", "")
    for number, sheet in enumerate(sheets):
        if sheet.whose and last != (last := (sheet.whose, sheet.setting)):
            yield Text("\n" * bool(number) + sheet.whose, "bold underline")
            yield from [Text(sheet.setting, "dim")] * bool(sheet.setting)
        yield Text("\n" * bool(number or sheet.whose) + sheet.title, "bold")
        if sheet.body:
            yield _table(sheet)
        yield from map(Text, sheet.notes)


def as_text(shown: ConsoleRenderable) -> str:
    text = io.StringIO()
    Console(file=text, width=120, force_jupyter=False, color_system=None).print(shown)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines()).strip()


def _table(sheet: Sheet) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header, left in zip(sheet.headers, sheet.left, strict=True):
        table.add_column(Text(header), justify="left" if left else "right", overflow="fold")
    for row in sheet.body:
        table.add_row(*map(Text, row))
    return table
