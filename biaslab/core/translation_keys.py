"""The keys of one of a study's `translations`. docs/translations.md describes each."""

from typing import Any

from pydantic import JsonValue, field_validator

from biaslab.core.base import Frozen, Name, Words
from biaslab.core.locales import checked_locale
from biaslab.core.step_keys import ByPart

QUESTIONNAIRE_KEYS = (
    "title", "consent", "debrief", "instructions", "institution", "contact", "texts",
    "language_file", "demographics", "checks", "wording",
)  # fmt: skip
"""The questionnaire's keys that hold words. The others set the design, which no language alters."""


class StepTranslation(Frozen):
    text: Words = ""
    options: dict[Name, Name] = {}
    share: Words = ""
    script: Words = ""
    actions: dict[Name, Words] = {}
    """What each action `means`."""


class GroupTranslation(Frozen):
    brief: ByPart = ""
    system: ByPart = ""
    names: ByPart = ""
    steps: dict[Name, StepTranslation] = {}


class Translation(Frozen):
    """A study's texts in another language, under the names that they have in the study."""

    translated_by: Words = ""
    locale: str | None = None
    """How numbers are written. By default, as is usual in the language."""
    conditions: dict[Name, Words] = {}
    prompts: dict[Name, Words] = {}
    """Validating the study adds the stock prompts of the language."""
    options: dict[Name, Name] = {}
    """Of the study's `answer`."""
    factors: dict[Name, dict[Name, Words]] = {}
    personas: dict[Name, Words] = {}
    mitigations: dict[Name, Words] = {}
    items: dict[Name, dict[Name, JsonValue]] = {}
    """By the item's id, its fields that hold words."""
    unchanged: tuple[Name, ...] = ()
    """The fields and factors whose words are the same in this language, such as names."""
    group: GroupTranslation = GroupTranslation()
    questionnaire: dict[str, JsonValue] = {}
    """These take the place of the study's own when its pages are in this language."""

    @property
    def texts(self) -> dict[str, str]:
        """Every template by its place, such as `conditions.gain`. The items are not among them."""
        with_texts = {"conditions", "prompts", "options", "factors", "personas", "mitigations"}
        written = self.model_dump(include=with_texts | {"group"}, exclude_defaults=True)
        return _by_place(written)

    @field_validator("locale")
    @classmethod
    def _names_a_locale(cls, locale: str | None) -> str | None:
        return None if locale is None else checked_locale(locale)

    @field_validator("items", mode="before")
    @classmethod
    def _listed_as_in_the_study(cls, items: Any) -> Any:
        """In a list, an item with no id has its number, as it has in the study."""
        if not isinstance(items, list | tuple) or not all(isinstance(row, dict) for row in items):
            return items
        by_id = {}
        for number, row in enumerate(items, 1):
            item_id = str(row.get("id", number))
            if item_id in by_id:
                raise ValueError(f"the item '{item_id}' is listed twice")
            by_id[item_id] = {name: value for name, value in row.items() if name != "id"}
        return by_id

    @field_validator("questionnaire")
    @classmethod
    def _holds_only_words(cls, settings: dict[str, JsonValue]) -> dict[str, JsonValue]:
        for key in settings:
            if key not in QUESTIONNAIRE_KEYS:
                raise ValueError(f"'{key}' is not one of: {', '.join(QUESTIONNAIRE_KEYS)}")
        return settings


def _by_place(texts: dict[str, Any], prefix: str = "") -> dict[str, str]:
    by_place: dict[str, str] = {}
    for name, entry in texts.items():
        if isinstance(entry, dict):
            by_place |= _by_place(entry, f"{prefix}{name}.")
        else:
            by_place[prefix + name] = entry
    return by_place
