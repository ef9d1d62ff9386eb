"""Storing responses that were collected elsewhere."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from biaslab.core.hashing import canonical
from biaslab.core.items import OUTSIDE
from biaslab.core.questions import Observation
from biaslab.core.recorded import GROUP_TAG
from biaslab.core.trials import Cast, TrialId
from biaslab.errors import InputError
from biaslab.store import erasure
from biaslab.store.definitions import add_cast
from biaslab.store.erasure_marks import mark_of_import
from biaslab.store.store import Store
from biaslab.store.trials import add_trial, finish_trials, observed_in

_LAST_POSITION = 2**31  # after every item of the study's own


class TrialCounts(NamedTuple):
    added: int
    replaced: int
    unchanged: int


class Membership(NamedTuple):
    """An imported person's group in one condition."""

    participant: str
    condition: str
    group: str
    """Its name in the file that was imported."""
    number: int


class _StoredTrial(NamedTuple):
    id: int
    key: str
    participant: str
    item: str
    condition: str


def add(
    store: Store, cast: Cast, trials: Sequence[tuple[TrialId, Sequence[Observation]]], replace: bool
) -> TrialCounts:
    """Store all the trials or none. Without `replace`, contradicting a stored one is an error."""
    imported = [trial for trial, _ in trials]
    added = 0
    replaced = 0
    unchanged = 0
    with store.writing():
        add_cast(store, cast)
        _lift_marks(store, cast, imported)
        for item in dict.fromkeys(trial.item for trial in imported):
            if item.startswith(OUTSIDE):
                _add_outside_item(store, cast, item)

        for stored in _superseded_trials(store, cast, imported):
            if not replace:
                raise _conflict(cast, stored.participant, stored.condition)
            erasure.delete_trials(store, [stored.id])
            replaced += 1

        for trial, observations in trials:
            matches = store.rows("select id from trials where key = ?", trial.key)
            if not matches:
                add_trial(store, trial)
                added += 1
            elif _comparable(observed_in(store, trial)) == _comparable(observations):
                unchanged += 1
                continue
            elif replace:
                [(trial_id,)] = matches
                _reopen(store, trial_id)
                replaced += 1
            else:
                raise _conflict(cast, trial.participant, trial.condition)
            turn_keys = ()  # an imported trial has no turns
            finish_trials(store, [(trial, turn_keys, observations)])
    return TrialCounts(added, replaced, unchanged)


def answers_of_sample(store: Store, study: str, sample: str) -> list[tuple[str, str, str]]:
    """The participant, item and condition of each trial of an imported sample."""
    query = """
        select distinct participant, item, condition
        from trials
        join casts on casts.id = trials.cast_id
        join studies on studies.id = casts.study
        where studies.name = ? and casts.respondent = ? and casts.kind = 'human'
    """
    rows = store.rows(query, study, sample)
    return [(participant, item, condition) for participant, item, condition in rows]


def memberships(store: Store, cast: Cast) -> list[Membership]:
    query = """
        select distinct participant, condition, json_extract(tags, ?2), repeat
        from trials
        join casts on casts.id = trials.cast_id
        join observations on observations.trial = trials.id
        where casts.key = ?1 and json_extract(tags, ?2) is not null
    """
    return [Membership(*row) for row in store.rows(query, cast.key, f"$.{GROUP_TAG}")]


def ids_that_begin_with(store: Store, beginning: str) -> list[str]:
    # As a range, which the index serves. No character sorts after the second value's last.
    query = "select distinct participant from trials where participant between ? and ?"
    rows = store.rows(query, beginning, beginning + chr(sys.maxunicode))
    return [participant for (participant,) in rows]


def _lift_marks(store: Store, cast: Cast, imported: Sequence[TrialId]) -> None:
    """Someone who is imported again is no longer erased, or the next merge would erase them."""
    [(study,)] = store.rows("select name from studies where id = ?", cast.version)
    for participant in {trial.participant for trial in imported if trial.participant}:
        mark = mark_of_import(study, cast.respondent, participant)
        store.execute("delete from erased_imports where mark = ?", mark)


def _add_outside_item(store: Store, cast: Cast, item: str) -> None:
    """Answers that name none of the study's items are filed under an item with no fields."""
    statement = "insert or ignore into items values (?, ?, ?, '{}')"
    store.execute(statement, cast.version, item, _LAST_POSITION)


def _reopen(store: Store, trial_id: int) -> None:
    erasure.empty_trials(store, [trial_id])
    store.execute("update trials set finished = null where id = ?", trial_id)


def _superseded_trials(store: Store, cast: Cast, imported: Sequence[TrialId]) -> list[_StoredTrial]:
    """The stored trials that an import contradicts by leaving them out.

    An import speaks only for its own people, their items and its conditions. For example, it
    contradicts a stored trial if it has the same person and item in another of those conditions.
    """
    keys = {trial.key for trial in imported}
    conditions = {trial.condition for trial in imported}
    items_by_participant: dict[str | None, set[str]] = {}
    for trial in imported:
        items_by_participant.setdefault(trial.participant, set()).add(trial.item)

    superseded = []
    for stored in _stored_trials(store, cast):
        items = items_by_participant.get(stored.participant)
        if not items or stored.key in keys or stored.condition not in conditions:
            continue
        if stored.item in items or any(_may_be_the_same(stored.item, item) for item in items):
            superseded.append(stored)
    return superseded


def _may_be_the_same(item: str, other: str) -> bool:
    """An answer with no item may be about any. A file's own question may be the study's item."""
    if OUTSIDE in (item, other):
        return True
    return item.startswith(OUTSIDE) != other.startswith(OUTSIDE)


def _stored_trials(store: Store, cast: Cast) -> list[_StoredTrial]:
    query = """
        select trials.id, trials.key, participant, item, condition
        from trials
        join casts on casts.id = trials.cast_id
        where casts.key = ?
    """
    return [_StoredTrial(*row) for row in store.rows(query, cast.key)]


def _conflict(cast: Cast, participant: str | None, condition: str) -> InputError:
    return InputError(
        f"{cast.respondent} already has something else from participant {participant}, in "
        f"'{condition}'. Nothing was imported. For another sample add --as NAME, and to correct "
        "this one --replace."
    )


def _comparable(observations: Sequence[Observation]) -> list[str]:
    """A form of the observations in which neither their order nor a value's spelling counts."""
    forms = []
    for observation in observations:
        # Where there is a value, the text is only its spelling.
        text = observation.text if observation.value is None else ""
        fields = [
            observation.measure,
            observation.status,
            observation.value,
            text,
            observation.tags,
        ]
        forms.append(canonical(fields))
    return sorted(forms)
