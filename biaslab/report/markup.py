"""Sheets as Markdown, and the writer of each format. A name or a reply never acts as markup."""

import re
from collections.abc import Callable, Iterable, Sequence

from biaslab.report.latex.tables import latex
from biaslab.report.sheets import Sheet

# Any one of these signs: \ ` * _ [ ] | ~ $ #
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]|~$#]")
_SPACES_AND_CONTROL_CHARACTERS = re.compile(r"[\s\x00-\x1f\x7f]+")


def markdown(sheets: Iterable[Sheet]) -> str:
    blocks = []
    for sheet in sheets:
        blocks.append(f"### {markdown_text(sheet.caption)}")
        if sheet.body:
            blocks.append(_markdown_table(sheet))
        blocks += [markdown_text(note) for note in sheet.notes]
    return "\n\n".join(blocks) + "\n"


def _markdown_table(sheet: Sheet) -> str:
    alignments = [":--" if left else "--:" for left in sheet.left_aligned]
    lines = [_markdown_row(sheet.headers), _markdown_row(alignments)]
    lines += [_markdown_row(cells) for cells in sheet.body]
    return "\n".join(lines)


def _markdown_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(markdown_text(cell) for cell in cells) + " |"


def markdown_text(text: str) -> str:
    """The text on one line, escaped so that none of it is read as Markdown or as HTML."""
    escaped = _MARKDOWN_SIGN.sub(lambda sign: "\\" + sign.group(), _one_line(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")


def _one_line(text: str) -> str:
    return _SPACES_AND_CONTROL_CHARACTERS.sub(" ", text)


WRITERS: dict[str, Callable[[Iterable[Sheet]], str]] = {"tex": latex, "md": markdown}
"""The function that writes each format, by the suffix of its files."""
