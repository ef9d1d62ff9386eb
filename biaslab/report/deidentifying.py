"""Taking out of published tables whatever could name a participant."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from biaslab.analysis.grouping import cell_names
from biaslab.analysis.live_groups import are_live
from biaslab.core.answers import holds
from biaslab.core.live_groups import (
    DISCLOSURE_TAG,
    LIVE_GROUP_TAG,
    MISSED_TAG,
    PERSON_TAG,
    PLAYER_TAG,
    STAND_IN_TAG,
)
from biaslab.core.recorded import GROUP_TAG
from biaslab.core.study import Study
from biaslab.report.analysis import Analysis
from biaslab.store import reads
from biaslab.store.reads import Row, Table
from biaslab.store.store import Store

_PRIVATE_TURN_COLUMNS = ("sent", "details", "participant", "group")
_TAGS_SET_BY_BIASLAB = {"order", "label", "option", "cleaned", GROUP_TAG}
_TAGS_OF_A_GROUP = {"round", "member", "role", "part", "action"}
_TAGS_OF_A_LIVE_GROUP = {
    *_TAGS_OF_A_GROUP,
    *("turn", "hears", "asked", "answered", "invalid", "cast_as"),
    *(LIVE_GROUP_TAG, PLAYER_TAG, STAND_IN_TAG, MISSED_TAG, DISCLOSURE_TAG),
}
_WITHHELD = "(withheld)"


def turns(store: Store) -> Table:
    """The transcripts of the trials with no person in them."""
    columns = [name for name in reads.TURN_COLUMNS if name not in _PRIVATE_TURN_COLUMNS]
    return columns, reads.turns(store, people=False)


def has_private_text(rows: pd.DataFrame) -> bool:
    """Whether any of these observations loses its text, unless people's text is kept."""
    return bool(rows["participant"].notna().any() or are_live(rows).any())


class _Source(NamedTuple):
    """A live group or else a participant, whose rows stay together."""

    respondent: str
    name: str


class Deidentifier:
    """Gives people the ids p1, p2 and so on, and their groups g1, g2, the same in every table."""

    def __init__(self, analysis: Analysis, *, keep_text: bool) -> None:
        self._studies = analysis.studies
        self._keep_text = keep_text
        self._public_tags = {key: _public_tags(study) for key, study in analysis.studies.items()}
        self._person_ids: dict[tuple[str, str], str] = {}
        self._group_ids: dict[str, str] = {}

    def stored(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Models' rows as they are, and then people's at random, without anything private."""
        for row in _people_last_and_shuffled(rows):
            yield self._public(row) if _is_of_people(row) else row

    def derived(self, rows: Iterable[Row]) -> Iterator[Row]:
        """As `stored`. A study's code may also have put a person's words into a value."""
        for row in self.stored(rows):
            study = self._studies[row["study"], row["version"]]
            is_private = _is_of_people(row) and not self._keep_text
            if is_private and _could_be_free_text(row, study):
                row["value"] = _WITHHELD
            yield row

    def _public(self, row: Row) -> Row:
        public_row = row | {"tags": self._tags_to_publish(row)}
        if row["participant"] is not None:
            person = (row["respondent"], row["participant"])
            new_id = f"p{len(self._person_ids) + 1}"
            public_row["participant"] = self._person_ids.setdefault(person, new_id)
        if not self._keep_text:
            public_row["text"] = ""
        return public_row

    def _tags_to_publish(self, row: Row) -> Mapping[str, str]:
        kept_names = self._public_tags[row["study"], row["version"]]
        if LIVE_GROUP_TAG in row["tags"]:
            kept_names = (kept_names | _TAGS_OF_A_LIVE_GROUP) - {PERSON_TAG}
        tags = {name: value for name, value in row["tags"].items() if name in kept_names}
        for name in (LIVE_GROUP_TAG, GROUP_TAG):
            if name in tags:
                new_id = f"g{len(self._group_ids) + 1}"
                tags[name] = self._group_ids.setdefault(tags[name], new_id)
        return tags


def _is_of_people(row: Row) -> bool:
    return _source_of(row) is not None


def _source_of(row: Row) -> _Source | None:
    tags = row["tags"]
    if LIVE_GROUP_TAG in tags:
        return _Source("", tags[LIVE_GROUP_TAG])
    if row["participant"] is not None:
        return _Source(row["respondent"], row["participant"])
    if GROUP_TAG in tags:  # a value of a whole imported group
        return _Source(row["respondent"], tags[GROUP_TAG])
    return None


def _people_last_and_shuffled(rows: Iterable[Row]) -> Iterator[Row]:
    rows_by_source: dict[_Source, list[Row]] = {}
    for row in rows:
        source = _source_of(row)
        if source is None:
            yield row
        else:
            rows_by_source.setdefault(source, []).append(row)

    # The shuffle has no seed, and the ids follow it, so that nothing tells who came when.
    sources = list(rows_by_source.values())
    secrets.SystemRandom().shuffle(sources)
    for rows_of_source in sources:
        yield from rows_of_source


def _could_be_free_text(row: Row, study: Study) -> bool:
    """Any text but yes, no, an option of a group's step, and an outcome that the study counts."""
    value = row["value"]
    if not isinstance(value, str) or value in ("yes", "no"):
        return False
    if study.group and study.group.outcomes_of(row["measure"]):
        return False
    quantities = (*study.contrasts, *study.summaries)
    return not any(holds(value, each.outcome) for each in quantities if each.outcome)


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
