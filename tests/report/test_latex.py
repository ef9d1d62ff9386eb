"""The tables in LaTeX: how they are cut, and that pdfLaTeX compiles them."""

import re
import subprocess
from pathlib import Path

import pytest

from biaslab.report.latex.tables import latex
from biaslab.report.sheets import Sheet

DOCUMENT = r"""
\documentclass{article}
\usepackage{booktabs,adjustbox}
\begin{document}\input{tables}\end{document}
"""
HOSTILE = r"[1] *x \input{x} \end{table} 100% a_b $e$ #1 ^^M ~ & <|> `"
PROSE = " ".join(f"word{number}" for number in range(1500))


def grid(n_rows, n_columns):
    headers = ["model", *(f"header{column}" for column in range(n_columns))]
    body = [
        [f"model{row}", *(f"{row}.{column} [1 to 2]" for column in range(n_columns))]
        for row in range(n_rows)
    ]
    return Sheet("effects", "Grid", headers, body, notes=["The note."])


def tables_in(text):
    """Each tabular as its rows of cells."""
    tables = []
    for tabular in re.findall(r"\\toprule(.*?)\\bottomrule", text, re.DOTALL):
        tables.append([row.split(" & ") for row in re.findall(r"(?m)^(.*) \\\\$", tabular)])
    return tables


@pytest.fixture
def compiled(pdflatex):
    def compile_sheets(text):
        Path("tables.tex").write_text(text, "utf-8")
        Path("paper.tex").write_text(DOCUMENT)
        line = [pdflatex, "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
        done = subprocess.run(line, capture_output=True, timeout=300)
        log = Path("paper.log").read_text("latin-1")
        assert re.findall(r"(?m)^!.*|Float too large.*|Overfull \\vbox.*", log) == []
        assert done.returncode == 0
        return log

    return compile_sheets


def test_a_long_and_wide_table_is_cut_and_every_cell_keeps_its_row_and_column():
    text = latex([grid(100, 30)])
    cells = []
    for headers, *rows in tables_in(text):
        assert len(headers) <= 8 and len(rows) <= 50
        for label, *values in rows:
            for header, value in zip(headers[1:], values, strict=True):
                cells.append((label, header, value.split()[0]))
    expected = [(f"model{r}", f"header{c}", f"{r}.{c}") for r in range(100) for c in range(30)]
    assert sorted(cells) == sorted(expected)
    assert text.count("The note.") == 1


def test_a_small_table_stays_whole_and_plain():
    sheet = Sheet("effects", "Small", ["name", "χ²"], [['"a--b"', "-1.5 ± 2"]])
    text = latex([sheet])
    assert tables_in(text) == [[["name", r"$\chi$$^2$"], ["“a-{}-b''", r"$-$1.5 $\pm$ 2"]]]
    assert r"\caption{Small}" in text


def test_a_text_longer_than_a_page_loses_no_word():
    text = latex([Sheet("findings", "Long", ["name", "text"], [["a", PROSE]], notes=[PROSE])])
    assert re.findall(r"word\d+", text) == PROSE.split() * 2


def test_many_long_wide_and_hostile_tables_compile(compiled):
    words = [HOSTILE, "x" * 300, "9" * 300, PROSE]
    hostile = Sheet("findings", HOSTILE, [*words[:3], "text"], [words, words[::-1]], notes=words)
    log = compiled(latex([grid(60, 12), hostile, *[grid(30, 1)] * 70]))
    assert "Overfull" not in log


def test_any_character_compiles(compiled):
    characters = [*map(chr, range(0x3000)), "字", "🙂", "\ufeff", "\ufffd"]
    compiled(latex([Sheet("findings", "é ą 字 ▲ ≥ † \\", ["text"], [[" ".join(characters)]])]))


def test_a_reports_tables_compile(run, compiled):
    results = run(["framing", "cascade"], "random", n=2, repeats=2)
    compiled(results.save_tables("report.tex").read_text("utf-8"))
