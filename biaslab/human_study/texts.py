"""Text as HTML. A researcher's own texts may be Markdown; stimuli and answers are never markup."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Self

from markdown_it import MarkdownIt
from markupsafe import Markup

from biaslab.core.languages import ENGLISH, primary_language
from biaslab.core.locales import checked_locale, decimal_mark_of
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.human_study import typed_numbers

# Images are off, since a page would load them from another site.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_TOP_HEADING_LEVEL = 2
_DEEPEST_HEADING_LEVEL = 6
_RIGHT_TO_LEFT_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_BULLET = "- "


@dataclass(frozen=True)
class Texts:
    """The questionnaire's own wording. `texts("error-low", min=0)` gives one text, filled in."""

    by_name: Mapping[str, str]
    locale: str | None = None
    language: str = ENGLISH

    @classmethod
    def of(cls, study: Study) -> Self:
        settings = study.questionnaire
        locale = study.locale_in(study.language_for_people)
        return cls(settings.all_texts, locale, settings.language)

    @property
    def decimal_mark(self) -> str | None:
        """The one with which participants type numbers. None if the study does not say."""
        if self.by_name["decimal-mark"]:
            return self.by_name["decimal-mark"]
        if self.locale:
            return decimal_mark_of(self.locale)
        return None

    @property
    def shown_decimal_mark(self) -> str:
        """The one in limits and examples.

        The language alone does not settle how a typed 1,200 is read, since the study's items may
        write their numbers in another way. It does settle how the pages write theirs.
        """
        return self.decimal_mark or _decimal_mark_of_language(self.language)

    def __call__(self, name: str, /, **values: object) -> str:
        if not values:
            return self.by_name[name]
        return render(self.by_name[name], values, what=f"the questionnaire's text '{name}'")

    def number(self, value: float) -> str:
        """As "120" for 120.0, with up to the 15 digits that a float is sure to hold."""
        return typed_numbers.spelling(Decimal(f"{value:.15g}"), self.shown_decimal_mark)

    def duration(self, seconds: float) -> str:
        """As "90 seconds" or "10 minutes"."""
        whole_seconds = math.ceil(seconds)
        minutes, further_seconds = divmod(whole_seconds, 60)
        if minutes > 1 and not further_seconds:
            return self("minutes", number=minutes)
        return self("seconds", number=whole_seconds)


@lru_cache(maxsize=16)
def _decimal_mark_of_language(tag: str) -> str:
    for name in (tag, primary_language(tag)):
        try:
            return decimal_mark_of(checked_locale(name))
        except ValueError:
            continue
    return "."


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    """A Markdown text as HTML, with its headings renumbered from h2 with no gaps.

    The page has its own h1, and a screen reader expects no level to be skipped.
    """
    tokens = _MARKDOWN.parse(text)
    heading_tags = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            level = _TOP_HEADING_LEVEL + heading_tags.index(token.tag)
            token.tag = f"h{min(level, _DEEPEST_HEADING_LEVEL)}"
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def writing_direction(language: str) -> str:
    """The `dir` attribute for a language tag such as "ar-EG"."""
    return "rtl" if primary_language(language) in _RIGHT_TO_LEFT_LANGUAGES else "ltr"


@dataclass(frozen=True)
class Block:
    """A paragraph of a stimulus, or a list with the line that heads it."""

    text: str
    points: tuple[str, ...] = ()

    def overlaps(self, passage: str) -> bool:
        """Whether this paragraph holds the passage, or one of the passage's paragraphs."""
        return any(
            part.strip() and part.strip() in self.text for part in _BLANK_LINE.split(passage)
        )


def block_rows(stimulus: str) -> list[list[Block]]:
    """Rows of blocks. Lists that follow each other share a row, so that they can be compared."""
    rows: list[list[Block]] = []
    follows_a_list = False
    for paragraph in _BLANK_LINE.split(stimulus):
        if not paragraph.strip():
            continue
        block = _block(paragraph.strip("\n"))
        is_list = bool(block.points)
        if is_list and follows_a_list:
            rows[-1].append(block)
        else:
            rows.append([block])
        follows_a_list = is_list
    return rows


def _block(paragraph: str) -> Block:
    heading, *lines = paragraph.split("\n")
    only_points_follow = bool(lines) and all(line.startswith(_BULLET) for line in lines)
    if only_points_follow and not heading.startswith(_BULLET):
        return Block(heading, tuple(line.removeprefix(_BULLET) for line in lines))
    return Block(paragraph)
