"""Models' names for publishing, without a server's address or a folder's path."""

import json
import re
from collections.abc import Sequence
from functools import cache

from biaslab.core.live_groups import PLAYER_TAG
from biaslab.core.releases import as_release, release_in, without_release
from biaslab.report.names import SERVER_ADDRESS, Names
from biaslab.store import reads
from biaslab.store.reads import Row

_COLUMNS_THAT_NAME_MODELS = ("respondent", "scorer", "formatter", *reads.JSON_TEXT)
# The "/data/models/" of "hf:/data/models/llama", or the "C:\models\" of "hf:C:\models\llama".
_FOLDER_PATH = re.compile(
    r"""
    (?<=:)          # after the provider
    (?:[A-Za-z]:)?  # a Windows drive
    [/\\]           # the root
    (?:.*[/\\])?    # every folder but the last
    """,
    re.VERBOSE,
)


class ModelAliases:
    """The aliases stay distinct."""

    def __init__(self, full_names: Sequence[str], shown_names: Names) -> None:
        aliases = _distinct_short_names(full_names)
        # Inside JSON text a name is escaped, so that a Windows path has doubled backslashes.
        escaped = {_as_in_json(name): alias for name, alias in aliases.items()}
        self._aliases = aliases | escaped
        # One name may be the start of another, and must not be replaced inside that one.
        self._names_longest_first = sorted(self._aliases, key=len, reverse=True)

        # To tell two models apart, a report may show one as NAME@HOST or as FOLDER/NAME.
        alias_by_shown_name = {}
        for name, alias in aliases.items():
            shown_name = shown_names.short(name)
            if shown_name not in alias:
                alias_by_shown_name[shown_name] = alias
        self._shown_names = Names(alias_by_shown_name)
        # A table's rows hold the same few names, which need not each be searched for every model.
        self._in_cell = cache(self.in_text)

    def in_text(self, text: str) -> str:
        """The text with each model's alias in place of its full name."""
        for name in self._names_longest_first:
            text = text.replace(name, self._aliases[name])
        return text

    def in_prose(self, text: str) -> str:
        """For the report's sentences, which may also have a model's short name."""
        return self._shown_names.in_label(self.in_text(text))

    def in_row(self, row: Row) -> Row:
        """The row with aliases in the columns that name models. Those columns become text."""
        if not self._aliases:
            return row
        renamed_row = dict(row)
        for holder in ("tags", "factors"):  # an effect has the tags that it is split by as factors
            levels = row.get(holder) or {}
            if PLAYER_TAG in levels:
                renamed_row[holder] = levels | {PLAYER_TAG: self._in_cell(levels[PLAYER_TAG])}
        for column in _COLUMNS_THAT_NAME_MODELS:
            value = row.get(column)
            if value:
                text = value if isinstance(value, str) else json.dumps(value)
                renamed_row[column] = self._in_cell(text)
        return renamed_row


def _distinct_short_names(names: Sequence[str]) -> dict[str, str]:
    """An alias for each name with an address or a path. An alias that is taken gets a number."""
    aliases: dict[str, str] = {}
    for name in dict.fromkeys(names):
        alias = SERVER_ADDRESS.sub("", without_release(name))
        alias = as_release(_FOLDER_PATH.sub("", alias), release_in(name))
        if alias == name:
            continue
        if alias in names or alias in aliases.values():
            alias = f"{alias}#{len(aliases) + 1}"
        aliases[name] = alias
    return aliases


def _as_in_json(text: str) -> str:
    return json.dumps(text).removeprefix('"').removesuffix('"')
