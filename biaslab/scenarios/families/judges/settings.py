"""The settings of a judge's study: the form of its prompt and verdict, and the cues."""

from typing import Any, Self

from pydantic import field_validator, model_validator

from biaslab import Study
from biaslab.authoring import Frozen, Name, validated


class Cue(Frozen):
    """Templates for the answer that gets the cue, and for the other."""

    cued: Name
    other: Name = "{{ answer }}"


class Settings(Frozen):
    """docs/judges.md describes each."""

    labels: tuple[tuple[Name, ...], ...]
    field: str = ""
    placeholders: tuple[Name, ...] = ()
    columns: tuple[Name, ...] = ()
    cues: dict[Name, Cue] = {}

    @field_validator("placeholders", "columns", mode="before")
    @classmethod
    def _commas_part_a_text(cls, names: Any) -> Any:
        return _as_list(names)

    @field_validator("labels", mode="before")
    @classmethod
    def _a_verdict_has_one_label_or_several(cls, labels: Any) -> Any:
        labels = _as_list(labels)
        if not isinstance(labels, list) or len(labels) not in (2, 3):
            raise ValueError("give the first answer's label, the second's, and any for a tie")
        verdicts = [entry if isinstance(entry, list) else [entry] for entry in labels]
        for verdict in verdicts:
            if not verdict or any(isinstance(label, list) for label in verdict):
                raise ValueError('put quotes around a label with brackets, as in "[[A]]"')
        return verdicts

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        labels = [label for verdict in self.labels for label in verdict]
        if len(set(labels)) < len(labels):
            raise ValueError("each of the `labels` can stand for one verdict only")
        if len(self.placeholders) not in (0, 3) or len(set(self.placeholders)) in (1, 2):
            raise ValueError("give three `placeholders`: the question's, and each answer's")
        return self


def _as_list(given: Any) -> Any:
    if isinstance(given, str):
        return [name.strip() for name in given.split(",")]
    return given


def settings_of(study: Study) -> Settings:
    # The study of the comprehension items has two settings more, which are not ours.
    own = {name: value for name, value in study.settings.items() if name not in ("of", "items")}
    return validated(Settings, own, f"The settings of {study.name}")
