"""Storing responses that were collected elsewhere."""

from collections.abc import Sequence

from biaslab.core.hashing import canonical
from biaslab.core.items import OUTSIDE
from biaslab.core.questions import Observation
from biaslab.core.trials import Cast, TrialId
from biaslab.errors import InputError
from biaslab.store import erasure
from biaslab.store.definitions import add_cast
from biaslab.store.store import Store
from biaslab.store.trials import add_trial, finish_trials, observed_in

_LAST = 2**31


def add(
    store: Store, cast: Cast, trials: Sequence[tuple[TrialId, Sequence[Observation]]], replace: bool
) -> tuple[int, int, int]:
    """All or none. Returns how many trials are new, replaced and unchanged."""
    added = replaced = same = 0
    with store.writing():
        add_cast(store, cast)
        if any(trial.item == OUTSIDE for trial, _ in trials):
            store.rows(
                "insert or ignore into items values (?, ?, ?, '{}')", cast.version, OUTSIDE, _LAST
            )
        for id_, who, was in _superseded(store, cast, [trial for trial, _ in trials]):
            if not replace:
                raise _conflict(cast, who, was)
            erasure.drop_contents(store, [id_])
            store.rows("delete from trials where id = ?", id_)
            replaced += 1
        for trial, observations in trials:
            known = store.rows("select id from trials where key = ?", trial.key)
            if not known:
                add_trial(store, trial)
                added += 1
            elif _contents(observed_in(store, trial)) == _contents(observations):
                same += 1
                continue
            elif replace:
                erasure.drop_contents(store, [known[0][0]])
                store.rows("update trials set finished = null where id = ?", known[0][0])
                replaced += 1
            else:
                raise _conflict(cast, trial.participant, trial.condition)
            finish_trials(store, [(trial, (), observations)])
    return added, replaced, same


def _superseded(store: Store, cast: Cast, trials: Sequence[TrialId]) -> list[tuple[int, str, str]]:
    """Stored trials of these people which the file covers, and so denies by not having them."""
    keys, conditions = {trial.key for trial in trials}, {trial.condition for trial in trials}
    items: dict[str | None, set[str]] = {}
    for trial in trials:
        items.setdefault(trial.participant, set()).add(trial.item)
    query = """select trials.id, trials.key, participant, item, condition from trials
        join casts on casts.id = cast_id where casts.key = ?"""
    return [
        (id_, who, condition)
        for id_, key, who, item, condition in store.rows(query, cast.key)
        if who in items and key not in keys and condition in conditions
        if item in items[who] or OUTSIDE in (item, *items[who])
    ]


def _conflict(cast: Cast, participant: str | None, condition: str) -> InputError:
    return InputError(
        f"{cast.respondent} already has something else from participant {participant}, in "
        f"'{condition}'. Nothing was imported. For another sample add --as NAME, and to correct "
        "this one --replace."
    )


def _contents(observations: Sequence[Observation]) -> list[str]:
    """A value is the same however it was spelt."""
    return sorted(
        canonical([s.measure, s.status, s.value, s.text * (s.value is None), s.tags])
        for s in observations
    )
