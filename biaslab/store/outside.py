"""Storing responses that were collected elsewhere."""

import json
from collections.abc import Sequence

from biaslab.errors import InputError
from biaslab.scenarios.base import canonical
from biaslab.scenarios.items import OUTSIDE
from biaslab.scenarios.questions import Observation
from biaslab.scenarios.trials import Cast, TrialId
from biaslab.store.store import Store

_LAST = 2**31


def add(
    store: Store, cast: Cast, trials: Sequence[tuple[TrialId, Sequence[Observation]]], replace: bool
) -> tuple[int, int]:
    """All or none. Returns how many trials are new, and how many were replaced."""
    added = replaced = 0
    with store.writing():
        store.add_cast(cast)
        if any(trial.item == OUTSIDE for trial, _ in trials):
            store.rows(
                "insert or ignore into items values (?, ?, ?, '{}')", cast.version, OUTSIDE, _LAST
            )
        for trial, observations in trials:
            known = store.rows("select id from trials where key = ?", trial.key)
            if not known:
                store.add_trial(trial)
                added += 1
            elif _stored(store, known[0][0]) == sorted(map(_content, observations)):
                continue
            elif replace:
                for table in ("observations", "trial_turns"):
                    store.rows(f"delete from {table} where trial = ?", known[0][0])
                store.rows("update trials set finished = null where id = ?", known[0][0])
                replaced += 1
            else:
                raise InputError(
                    f"{cast.respondent} already has another answer, or other tags, from "
                    f"participant {trial.participant} in '{trial.condition}'. Nothing was "
                    "imported. For another sample add --as NAME, and to correct it --replace."
                )
            store.finish([(trial, (), observations)])
    return added, replaced


def _stored(store: Store, trial: int) -> list[str]:
    query = """select measure, status, value, text, tags from observations
        where trial = ? and scoring is null"""
    return sorted(
        _content(
            Observation(measure=m, status=s, value=json.loads(v), text=t, tags=json.loads(tags))
        )
        for m, s, v, t, tags in store.rows(query, trial)
    )


def _content(seen: Observation) -> str:
    """A value is the same however it was spelt."""
    return canonical(
        [seen.measure, seen.status, seen.value, seen.text * (seen.value is None), seen.tags]
    )
