"""Sheets as LaTeX and Markdown, in which a name or a reply stays text."""

import re
from collections.abc import Callable, Iterable

from biaslab.report.sheets import Sheet

_LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    # A bracket or a star after a line's end would be read as its argument.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "χ": r"$\chi$",
}


def latex(sheets: Iterable[Sheet]) -> str:
    lines = [r"% Needs \usepackage{booktabs,adjustbox}."]
    for sheet in sheets:
        lines += ["", r"\begin{table}[htbp]", r"\small", rf"\caption{{{_tex(sheet.caption)}}}"]
        if sheet.body:
            columns = "".join("l" if left else "r" for left in sheet.left)
            head, *rows = (" & ".join(map(_tex, r)) + r" \\" for r in (sheet.headers, *sheet.body))
            lines += [
                r"\begin{adjustbox}{max width=\linewidth}",
                rf"\begin{{tabular}}{{{columns}}}",
            ]
            lines += [r"\toprule", head, r"\midrule", *rows, r"\bottomrule"]
            lines += [r"\end{tabular}", r"\end{adjustbox}", r"\smallskip"]
        lines += [rf"\par{{\footnotesize {_tex(note)}}}" for note in sheet.notes]
        lines.append(r"\end{table}")
    return "\n".join(lines) + "\n"


def markdown(sheets: Iterable[Sheet]) -> str:
    blocks = []
    for sheet in sheets:
        blocks.append(f"### {markdown_text(sheet.caption)}")
        if sheet.body:
            head, *rows = ([markdown_text(c) for c in row] for row in (sheet.headers, *sheet.body))
            rule = [":--" if left else "--:" for left in sheet.left]
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows)))
        blocks += map(markdown_text, sheet.notes)
    return "\n\n".join(blocks) + "\n"


def markdown_text(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]|~$#]", lambda sign: f"\\{sign[0]}", _one_line(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")


def _tex(text: str) -> str:
    return "".join(_LATEX.get(sign, sign) for sign in _one_line(text))


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text)


WRITERS: dict[str, Callable[[Iterable[Sheet]], str]] = {"tex": latex, "md": markdown}
