"""Taking out of published tables whatever could name a participant or a machine."""

import json
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence

from biaslab.analysis.grouping import cell_names
from biaslab.core.live_groups import (
    DISCLOSURE_TAG,
    LIVE_GROUP_TAG,
    MISSED_TAG,
    PERSON_TAG,
    PLAYER_TAG,
    STAND_IN_TAG,
)
from biaslab.core.study import Study
from biaslab.report import roster
from biaslab.report.analysis import Analysis
from biaslab.store import reads
from biaslab.store.reads import Row, Table
from biaslab.store.store import Store

_PRIVATE_TURN_COLUMNS = ("sent", "details", "participant", "group")
_COLUMNS_THAT_NAME_MODELS = (
    "respondent",
    "scorer",
    "formatter",
    *reads.JSON_TEXT,
    PLAYER_TAG,
    f"tags.{PLAYER_TAG}",
    "doubt",
    "finding",
)
_TAGS_SET_BY_BIASLAB = {"order", "label", "option", "cleaned"}
_TAGS_OF_A_GROUP = {"round", "member", "role", "part", "action"}
_TAGS_OF_A_LIVE_GROUP = {
    *_TAGS_OF_A_GROUP,
    *("turn", "hears", "asked", "answered", "invalid", "cast_as"),
    *(LIVE_GROUP_TAG, PLAYER_TAG, STAND_IN_TAG, MISSED_TAG, DISCLOSURE_TAG),
}

# The "@http://10.0.0.5/v1" of "openai:llama@http://10.0.0.5/v1".
_SERVER_ADDRESS = re.compile(r"@\w+://.*")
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


def turns(store: Store) -> Table:
    """The transcripts of the trials with no person in them."""
    columns = [name for name in reads.TURN_COLUMNS if name not in _PRIVATE_TURN_COLUMNS]
    return columns, reads.turns(store, people=False)


def observations(store: Store, analysis: Analysis, *, keep_text: bool) -> Table:
    """Models' rows as they are, and then people's under random numbers, without private tags."""
    exclusions = roster.exclusions(analysis.people)
    columns, rows = reads.flat_observations(store, reads.EVERYTHING, exclusions)
    tag_by_column = {}
    for column, (holder, name) in reads.flat_columns(store).items():
        if holder == "tags":
            tag_by_column[column] = name
    public_tags = {key: _public_tags(study) for key, study in analysis.studies.items()}

    def public_rows() -> Iterator[Row]:
        for row in _renumbered(rows, tag_by_column):
            if row["participant"] is not None or _is_live(row):
                kept_tags = public_tags[row["study"], row["version"]]
                if _is_live(row):
                    kept_tags = (kept_tags | _TAGS_OF_A_LIVE_GROUP) - {PERSON_TAG}
                _drop_other_tags(row, kept_tags, tag_by_column)
                if not keep_text:
                    row["text"] = ""
            yield row

    return columns, public_rows()


def _is_live(row: Row) -> bool:
    return LIVE_GROUP_TAG in row["tags"]


def _renumbered(rows: Iterable[Row], tag_by_column: Mapping[str, str]) -> Iterator[Row]:
    """Models' rows, and then people's with the ids p1, p2 and so on. Live groups get g1, g2."""
    rows_by_source: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        if _is_live(row):
            rows_by_source.setdefault(("", row["tags"][LIVE_GROUP_TAG]), []).append(row)
        elif row["participant"] is not None:
            rows_by_source.setdefault((row["respondent"], row["participant"]), []).append(row)
        else:
            yield row

    # The shuffle has no seed, and the rows follow it, so that nothing tells who came when.
    sources = list(rows_by_source.values())
    secrets.SystemRandom().shuffle(sources)
    group_columns = [column for column, tag in tag_by_column.items() if tag == LIVE_GROUP_TAG]
    new_ids: dict[tuple[str, str], str] = {}
    n_groups = 0
    for rows_of_source in sources:
        if _is_live(rows_of_source[0]):
            n_groups += 1
        for row in rows_of_source:
            if row["participant"] is not None:
                person = (row["respondent"], row["participant"])
                row["participant"] = new_ids.setdefault(person, f"p{len(new_ids) + 1}")
            if _is_live(row):
                row["tags"][LIVE_GROUP_TAG] = f"g{n_groups}"
                row.update(dict.fromkeys(group_columns, f"g{n_groups}"))
            yield row


def _public_tags(study: Study) -> set[str]:
    """The tags that the study or biaslab sets, or that an estimate needs.

    Any other tag was imported with the responses, and may say who the participant is.
    """
    names: set[str | None] = {*study.tags, *_TAGS_SET_BY_BIASLAB}
    if study.group:
        names.update(_TAGS_OF_A_GROUP)
    for quantity in (*study.contrasts, *study.summaries):
        names.update([quantity.tag, quantity.unit], quantity.by, quantity.only)
    for contrast in study.contrasts:
        names.update([*contrast.pools, contrast.slope], cell_names(contrast))
    for summary in study.summaries:
        names.update(summary.where)
    return {name for name in names if name is not None}


def _drop_other_tags(row: Row, kept_tags: set[str], tag_by_column: Mapping[str, str]) -> None:
    """Remove the other tags in both places where a row has them: `tags`, and a column each."""
    row["tags"] = {name: value for name, value in row["tags"].items() if name in kept_tags}
    for column, name in tag_by_column.items():
        if name not in kept_tags:
            row[column] = None


class ModelAliases:
    """Models' names without a server's address or a folder's path. They stay distinct."""

    def __init__(self, names: Sequence[str]) -> None:
        aliases = _distinct_short_names(names)
        # Inside JSON text a name is escaped, so that a Windows path has doubled backslashes.
        escaped = {_as_in_json(name): alias for name, alias in aliases.items()}
        self._aliases = aliases | escaped
        # One name may be the start of another, and must not be replaced inside that one.
        self._names_longest_first = sorted(self._aliases, key=len, reverse=True)

    def in_text(self, text: str) -> str:
        """The text with each model's alias in place of its name."""
        for name in self._names_longest_first:
            text = text.replace(name, self._aliases[name])
        return text

    def in_row(self, row: Row) -> Row:
        """The row with aliases in the columns that name models. Those columns become text."""
        if not self._aliases:
            return row
        renamed_row = dict(row)
        tags = row.get("tags") or {}
        if PLAYER_TAG in tags:
            renamed_row["tags"] = tags | {PLAYER_TAG: self.in_text(tags[PLAYER_TAG])}
        for column in _COLUMNS_THAT_NAME_MODELS:
            value = row.get(column)
            if value:
                text = value if isinstance(value, str) else json.dumps(value)
                renamed_row[column] = self.in_text(text)
        return renamed_row


def _distinct_short_names(names: Sequence[str]) -> dict[str, str]:
    """An alias for each name with an address or a path. An alias that is taken gets a number."""
    aliases: dict[str, str] = {}
    for name in dict.fromkeys(names):
        alias = _SERVER_ADDRESS.sub("", name)
        alias = _FOLDER_PATH.sub("", alias)
        if alias == name:
            continue
        if alias in names or alias in aliases.values():
            alias = f"{alias}#{len(aliases) + 1}"
        aliases[name] = alias
    return aliases


def _as_in_json(text: str) -> str:
    return json.dumps(text).removeprefix('"').removesuffix('"')
