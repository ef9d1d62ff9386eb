"""The languages of a study's stimuli, and the stock prompts that ship in each."""

from collections.abc import Collection
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from biaslab.core.languages import ENGLISH, primary_language, shipped_language
from biaslab.core.locales import checked_locale
from biaslab.core.stock import stock_wording

LANGUAGE = "language"
"""The name of the factor whose levels are the languages of a study that has translations."""


def _names_a_language(tag: str) -> str:
    checked_locale(tag)
    return tag


Language = Annotated[
    str, StringConstraints(pattern=r"^[a-z]{2,3}(-\w+)*$"), AfterValidator(_names_a_language)
]
"""As in `de` or `pt-BR`."""


def nearest(tag: str, offered: Collection[str]) -> str | None:
    """The language itself if it is offered, or else the first that differs only in its region."""
    for language in offered:
        if language.lower() == tag.lower():
            return language
    for language in offered:
        if primary_language(language) == primary_language(tag):
            return language
    return None


def stock_prompts_in(tag: str) -> dict[str, str]:
    """Those of single turns and of groups that have words. Empty if none ship in this language."""
    language = shipped_language(tag)
    if language is None:
        return {}
    if language == ENGLISH:
        return stock_wording("prompts.yaml") | stock_wording("group_prompts.yaml")
    return stock_wording(f"{language}_prompts.yaml")
