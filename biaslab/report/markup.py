"""Sheets as LaTeX and Markdown. All text is escaped, so a name or a reply never acts as markup."""

import re
from collections.abc import Callable, Iterable, Sequence

from biaslab.report.sheets import Sheet

_LATEX_ESCAPES = {
    "&": r"\&",
    "%": r"\%",
    "$": r"\$",
    "#": r"\#",
    "_": r"\_",
    "{": r"\{",
    "}": r"\}",
    # Without braces, a bracket or a star that opens a row would be read as an argument of the \\
    # that ends the row before.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "χ": r"$\chi$",
}
# Any one of these signs: \ ` * _ [ ] | ~ $ #
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]|~$#]")
_SPACES_AND_CONTROL_CHARACTERS = re.compile(r"[\s\x00-\x1f\x7f]+")


def latex(sheets: Iterable[Sheet]) -> str:
    lines = [r"% Needs \usepackage{booktabs,adjustbox}."]
    for sheet in sheets:
        lines += [
            "",
            r"\begin{table}[htbp]",
            r"\small",
            r"\caption{" + _latex_text(sheet.caption) + "}",
        ]
        if sheet.body:
            lines += _latex_tabular(sheet)
        for note in sheet.notes:
            lines.append(r"\par{\footnotesize " + _latex_text(note) + "}")
        lines.append(r"\end{table}")
    return "\n".join(lines) + "\n"


def _latex_tabular(sheet: Sheet) -> list[str]:
    alignments = "".join("l" if left else "r" for left in sheet.left_aligned)
    rows = [_latex_row(cells) for cells in sheet.body]
    return [
        r"\begin{adjustbox}{max width=\linewidth}",
        r"\begin{tabular}{" + alignments + "}",
        r"\toprule",
        _latex_row(sheet.headers),
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{adjustbox}",
        r"\smallskip",
    ]


def _latex_row(cells: Sequence[str]) -> str:
    return " & ".join(_latex_text(cell) for cell in cells) + r" \\"


def _latex_text(text: str) -> str:
    return "".join(_LATEX_ESCAPES.get(character, character) for character in _one_line(text))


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
