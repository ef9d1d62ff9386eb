"""Writing the tables. All text is escaped, so a name or a reply never acts as LaTeX."""

from collections.abc import Iterable, Iterator, Sequence

from biaslab.report.latex.cutting import Column, Piece, pieces_of
from biaslab.report.latex.measuring import width_of
from biaslab.report.latex.text import MACROS, escaped
from biaslab.report.sheets import Sheet

_MOST_WAITING_TABLES = 16
"""LaTeX stops if too many floats wait for a place. Older versions hold 18."""


def latex(sheets: Iterable[Sheet]) -> str:
    lines = [r"% Needs \usepackage{booktabs,adjustbox}.", MACROS]
    for number, (caption, piece) in enumerate(_captioned_pieces(sheets)):
        if number and number % _MOST_WAITING_TABLES == 0:
            lines += ["", r"\clearpage"]
        lines += ["", *_table(caption, piece)]
    return "\n".join(lines) + "\n"


def _captioned_pieces(sheets: Iterable[Sheet]) -> Iterator[tuple[str, Piece]]:
    for sheet in sheets:
        pieces = pieces_of(sheet)
        for number, piece in enumerate(pieces, start=1):
            if len(pieces) == 1:
                yield sheet.caption, piece
            elif sheet.notes and not piece.notes:
                yield f"{sheet.caption} (part {number} of {len(pieces)}; notes at the end)", piece
            else:
                yield f"{sheet.caption} (part {number} of {len(pieces)})", piece


def _table(caption: str, piece: Piece) -> list[str]:
    lines = [
        r"\begin{table}[!htbp]",
        r"\footnotesize\raggedright\setlength{\tabcolsep}{0.5em}",
        r"\caption{" + escaped(caption, wraps=True) + "}",
        r"\smallskip",
    ]
    if piece.rows:
        lines += _tabular(piece)
    lines += [r"\par " + escaped(note, wraps=True) for note in piece.notes]
    return [*lines, r"\end{table}"]


def _tabular(piece: Piece) -> list[str]:
    columns = piece.columns
    alignments = "".join("l" if column.is_text else "r" for column in columns)
    between_rows = "\n\\addlinespace[0.45em]\n" if piece.has_wrapped_rows else "\n"
    return [
        # The widths are estimates and pages differ, so a table may still have to shrink a little.
        r"\begin{adjustbox}{max width=\linewidth, max totalheight=0.88\textheight}",
        r"\begin{tabular}{@{}" + alignments + "@{}}",
        r"\toprule",
        _row([column.header for column in columns], columns, aligned_at="b"),
        r"\midrule",
        between_rows.join(_row(cells, columns, aligned_at="t") for cells in piece.rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{adjustbox}",
        r"\par\smallskip",
    ]


def _row(cells: Sequence[str], columns: Sequence[Column], *, aligned_at: str) -> str:
    """`aligned_at` is t or b, for wrapped cells to line up at their top or their bottom."""
    written = []
    for cell, column in zip(cells, columns, strict=True):
        if width_of(cell) <= column.width:
            written.append(escaped(cell))
            continue
        ragged = r"\raggedright" if column.is_text else r"\raggedleft"
        text = rf"{ragged}\strut {escaped(cell.strip(), wraps=True)}\strut"
        written.append(rf"\parbox[{aligned_at}]{{{column.width:.1f}em}}{{{text}}}")
    return " & ".join(written) + r" \\"
