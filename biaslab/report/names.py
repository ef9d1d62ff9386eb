"""The short names under which a report shows respondents. The data keep the full ones."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from biaslab.analysis.grouping import Row
from biaslab.core.live_filing import MIXED
from biaslab.core.releases import as_release, release_in, without_release
from biaslab.core.trials import UNBLINDED
from biaslab.errors import InputError, unknown

_CHANCE = "random"
_COLUMNS_OF_NAMES = ("respondent", "reference", "scorer", "formatter")
_COLUMNS_OF_JSON = ("cast", "scoring")
_COLUMNS_OF_PROSE = ("note", "doubt", "finding", "judge_note", "deviation")
# The "@http://10.0.0.5/v1" of "openai:llama@http://10.0.0.5/v1".
SERVER_ADDRESS = re.compile(r"@\w+://.*")
_FOLDER_SEPARATOR = re.compile(r"[/\\]")
_LONGEST_CHOSEN_NAME = 60


@dataclass(frozen=True)
class Names:
    """A name that has no short form stays as it is."""

    short_by_full: Mapping[str, str] = field(default_factory=dict)
    unchanged: Sequence[str] = ()
    """The other names, inside which a shorter one must not be replaced."""

    def short(self, name: str) -> str:
        return self.short_by_full.get(name, name)

    def full(self, name: str) -> str:
        """The full name of the respondent that is shown under this one."""
        for full_name, short_name in self.short_by_full.items():
            if short_name == name:
                return full_name
        return name

    def in_label(self, label: str) -> str:
        """For a text that is made of names, such as "people with hf:ORG/NAME"."""
        return self._any_name.sub(lambda match: self.short(match.group()), label)

    def in_text(self, text: str) -> str:
        """For sentences. A plain word, such as "people", counts as a name only before a colon."""
        return self._name_in_prose.sub(lambda match: self.short(match.group()), text)

    def in_row(self, row: Mapping[Any, Any]) -> Row:
        """A row of any frame of the results, with short names wherever it has full ones."""
        return {column: self._in_cell(column, value) for column, value in row.items()}

    def in_frame(self, frame: pd.DataFrame) -> pd.DataFrame:
        """As `in_row`, for every row."""
        if not self.short_by_full or frame.empty:
            return frame
        renamed = {}
        for column in (*_COLUMNS_OF_NAMES, *_COLUMNS_OF_JSON, *_COLUMNS_OF_PROSE):
            if column in frame:
                texts = frame[column].dropna().unique()
                shown = {text: self._in_cell(column, text) for text in texts}
                renamed[column] = frame[column].map(shown).astype(frame[column].dtype)
        if "respondents" in frame:  # an ANOVA's
            renamed["respondents"] = frame["respondents"].map(self._in_labels)
        return frame.assign(**renamed)

    def _in_labels(self, labels: Iterable[str]) -> list[str]:
        return [self.in_label(label) for label in labels]

    def _in_cell(self, column: str, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if column in _COLUMNS_OF_NAMES:
            return self.in_label(value)
        if column in _COLUMNS_OF_JSON:
            return json.dumps(self._in_json(json.loads(value)))
        if column in _COLUMNS_OF_PROSE:
            return self.in_text(value)
        return value

    def _in_json(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._in_json(entry) for key, entry in value.items()}
        if isinstance(value, str):
            return self.short(value)
        return value

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        names = [*self.short_by_full, *self.unchanged]
        return _pattern_of({name: re.escape(name) for name in names})

    @cached_property
    def _name_in_prose(self) -> re.Pattern[str]:
        patterns = {}
        for name in [*self.short_by_full, *self.unchanged]:
            patterns[name] = f"{name}(?=:)" if name.isalpha() else re.escape(name)
        return _pattern_of(patterns)


def _pattern_of(pattern_by_name: Mapping[str, str]) -> re.Pattern[str]:
    """It finds any of the names, but not as a part of a longer one."""
    if not pattern_by_name:
        return re.compile(r"(?!)")  # finds nothing
    longest_first = sorted(pattern_by_name, key=len, reverse=True)
    any_name = "|".join(pattern_by_name[name] for name in longest_first)
    return re.compile(rf"(?<![\w:/.-])(?:{any_name})(?![\w@/-]|[.:]\w)")


def players_in(observations: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The full names of all who played a role or scored, and those of people among them."""
    names = list(observations["respondent"].unique())
    for cast in observations["cast"].unique():
        names += json.loads(cast).values()
    for scoring in observations["scoring"].dropna().unique():
        names += [name for role, name in json.loads(scoring)["roles"].items() if role != UNBLINDED]
    names += list(observations["formatter"].dropna().unique())
    of_groups = set(observations.loc[observations["kind"] == MIXED, "respondent"])
    people = list(observations.loc[observations["kind"] == "human", "respondent"].unique())
    return [name for name in dict.fromkeys(names) if name not in of_groups], people


def named(observations: pd.DataFrame, chosen: Mapping[str, str] | None = None) -> Names:
    """The shortest names that tell all apart. `chosen` maps a full or short name to the user's."""
    full_names, people = players_in(observations)
    models = [name for name in full_names if name not in people]
    names = Names(_shortest_distinct(models, taken=people))
    short_by_full = {name: names.short(name) for name in full_names}
    for old_name, new_name in (chosen or {}).items():
        full_name = old_name if old_name in full_names else names.full(old_name)
        if full_name not in full_names:
            raise unknown("respondent", old_name, short_by_full.values())
        short_by_full[full_name] = _checked(new_name, full_name)
    for name, uses in Counter(short_by_full.values()).items():
        if uses > 1:
            raise InputError(f"Two respondents would be called '{name}'. Give each its own name.")
    changed = {full: short for full, short in short_by_full.items() if short != full}
    return Names(changed, unchanged=[name for name in full_names if name not in changed])


def _checked(new_name: str, full_name: str) -> str:
    name = " ".join(str(new_name).split())
    if _CHANCE in (name, full_name):
        raise InputError(f"The name '{_CHANCE}' marks answers by chance, and cannot be changed.")
    if not 0 < len(name) <= _LONGEST_CHOSEN_NAME:
        raise InputError(f"A name must have from 1 to {_LONGEST_CHOSEN_NAME} characters.")
    return name


def _shortest_distinct(full_names: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """For each model the first of its forms that nobody else has."""
    forms_by_name = {name: _forms_of(name) for name in full_names}
    uses = Counter([*taken, _CHANCE])
    for forms in forms_by_name.values():
        uses.update(set(forms))
    shortest = {}
    for name, forms in forms_by_name.items():
        shortest[name] = next((form for form in forms if uses[form] == 1), name)
    return shortest


def _forms_of(full_name: str) -> list[str]:
    """From short to long: NAME, ORG/NAME, PROVIDER:NAME and NAME@SERVER. Or the release."""
    if release := release_in(full_name):
        forms_of_model = _forms_of(without_release(full_name))
        return [release, *(as_release(form, release) for form in forms_of_model)]
    provider, colon, model = full_name.partition(":")
    if not colon:
        return [full_name]
    without_server = SERVER_ADDRESS.sub("", model)
    folders = [folder for folder in _FOLDER_SEPARATOR.split(without_server) if folder]
    if not folders:
        return [full_name]
    name = folders[-1]
    forms = [name, "/".join(folders[-2:]), f"{provider}:{name}"]
    _, has_server, address = model.partition("://")
    if has_server:
        forms.append(f"{name}@{address.split('/')[0]}")
    return forms
