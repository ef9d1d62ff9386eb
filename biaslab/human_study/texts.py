"""Text as HTML. A researcher's own texts may be Markdown; stimuli and answers are never markup."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from biaslab.core.templates import render, variables
from biaslab.errors import InputError

# No images, which a page would load from another site.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_FIELDS = {
    "progress": ["percent"],
    "trial-title": ["number", "total"],
    "hint-scale": ["min", "max"],
    "error-low": ["min"],
    "error-high": ["max"],
    "error-long": ["limit"],
}
_RIGHT_TO_LEFT = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")


@dataclass(frozen=True)
class Texts:
    texts: Mapping[str, str]

    def __call__(self, name: str, **fields: object) -> str:
        if not fields:
            return self.texts[name]
        return render(self.texts[name], fields, what=f"the questionnaire's text '{name}'")

    def check(self) -> None:
        """Find a broken template before a participant does."""
        for name, fields in _FIELDS.items():
            if unknown := variables(self.texts[name]) - set(fields):
                raise InputError(
                    f"The questionnaire's text '{name}' can use {', '.join(fields)}, "
                    f"but not {min(unknown)}."
                )
            self(name, **dict.fromkeys(fields, 2))


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    # The page has its own first heading, and a screen reader expects no level to be skipped.
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{min(6, levels.index(token.tag) + 2)}"
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def direction(language: str) -> str:
    return "rtl" if language.lower().split("-")[0] in _RIGHT_TO_LEFT else "ltr"


@dataclass(frozen=True)
class Block:
    """A paragraph of a stimulus, and the list that follows it."""

    text: str
    points: tuple[str, ...]


def blocks(text: str) -> list[list[Block]]:
    """Rows of blocks. Lists that follow each other share a row, so that they can be compared."""
    rows: list[list[Block]] = []
    for paragraph in filter(str.strip, re.split(r"\n[ \t]*\n", text)):
        head, *rest = paragraph.strip("\n").split("\n")
        listed = bool(rest) and all(line.startswith("- ") for line in rest)
        if not listed or head.startswith("- "):
            rows.append([Block(paragraph.strip("\n"), ())])
            continue
        if not (rows and rows[-1][-1].points):
            rows.append([])
        rows[-1].append(Block(head, tuple(line[2:] for line in rest)))
    return rows
