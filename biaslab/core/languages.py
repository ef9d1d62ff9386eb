"""The languages in which the questionnaire's fixed texts ship, and the rules for anyone's own."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from biaslab.core.stock import stock_wording
from biaslab.core.templates import render, variables
from biaslab.errors import InputError

ENGLISH = "en"
LANGUAGE_NAMES = {ENGLISH: "English", "de": "German", "es": "Spanish", "zh": "simplified Chinese"}
"""The languages that ship. All but English are model-translated."""

# These parts of a tag such as zh-TW call for traditional characters, unless it also has "hans".
_TRADITIONAL_CHINESE = {"hant", "tw", "hk", "mo"}
_EXAMPLE_VALUE = 2


def primary_language(tag: str) -> str:
    """As "de" for "de-AT"."""
    return tag.lower().split("-")[0]


def shipped_language(tag: str) -> str | None:
    """Which of the shipped languages serves a tag such as "de-AT", if any does."""
    language, *subtags = tag.lower().split("-")
    if language == "zh" and "hans" not in subtags and _TRADITIONAL_CHINESE.intersection(subtags):
        return None
    return language if language in LANGUAGE_NAMES else None


def stock_file(language: str = ENGLISH) -> Path:
    """The file with a language's stock texts. For one that does not ship, the English file."""
    shipped = shipped_language(language)
    if shipped in (ENGLISH, None):
        return Path(__file__).with_name("texts.yaml")
    return Path(__file__).with_name(f"texts_{shipped}.yaml")


def stock_texts(language: str = ENGLISH) -> dict[str, str]:
    """The default wording of the questionnaire's pages, by name."""
    return stock_wording(stock_file(language).name)


def texts_of_earlier_releases() -> dict[str, str]:
    """The English stock texts that earlier releases stored with every study, as if its own."""
    return stock_wording("texts_of_earlier_releases.yaml")


def check_text_names(texts: Mapping[str, str]) -> None:
    """Raises ValueError for a name that no page uses, or a decimal mark that is none."""
    unknown_names = texts.keys() - stock_texts().keys()
    if unknown_names:
        name = min(unknown_names)
        similar = get_close_matches(name, stock_texts(), n=1)
        advice = f"did you mean '{similar[0]}'?" if similar else f"{stock_file()} has them all"
        raise ValueError(f"there is no text '{name}': {advice}")
    if texts.get("decimal-mark", "") not in ("", ".", ","):
        raise ValueError("the decimal-mark is . or ,")


def variables_of(name: str) -> set[str]:
    """The variables with which the pages fill a text. With none, it is shown as it stands."""
    return variables(stock_texts()[name])


def check_template(name: str, text: str) -> None:
    """Find a broken template before a participant does."""
    allowed = variables_of(name)
    if not allowed:
        return
    unknown = variables(text) - allowed
    if unknown:
        raise InputError(
            f"The questionnaire's text '{name}' can use {', '.join(sorted(allowed))}, "
            f"but not {min(unknown)}."
        )
    # A text may branch on whether a number is 1, so both branches are filled.
    for value in (1, _EXAMPLE_VALUE):
        render(text, dict.fromkeys(allowed, value), what=f"the questionnaire's text '{name}'")
