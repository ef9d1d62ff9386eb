"""When each respondent's answers were given, and which of its trials are still to be done."""

import json
from collections.abc import Collection
from typing import NamedTuple

from biaslab.store.reads import Scope
from biaslab.store.store import Store
from biaslab.store.trial_counts import FINISHED_IN_SCOPE, StudyKey, flags_of

_REPLIES = f"""
    select respondent, count(*), sum(id <= ?2),
        min(case when id <= ?2 then created end), max(case when id <= ?2 then created end)
    from turns
    where id in (
        select turn from trials join trial_turns on trial = trials.id where {FINISHED_IN_SCOPE}
    )
    group by respondent
"""
# An observation with a `rubric` is a text for a scorer.
_TRIALS = """
    select studies.name, studies.version, count(trials.finished),
        count(trials.id) - count(trials.finished),
        sum(
            exists (select 1 from observations where trial = trials.id and rubric is not null)
            and not exists (
                select 1 from observations where trial = trials.id and scoring is not null
            )
        )
    from casts
    join studies on studies.id = casts.study
    left join trials on trials.cast_id = casts.id and trials.participant is null
    where casts.respondent = ?
    group by studies.id
"""
_TIMES = """
    select studies.name, studies.version, min(created), max(created)
    from casts
    join studies on studies.id = casts.study
    join trials on trials.cast_id = casts.id
    join trial_turns on trial_turns.trial = trials.id
    join turns on turns.id = trial_turns.turn
    where casts.respondent = ?1 and turns.respondent = ?1
    group by studies.id
"""


class Reuse(NamedTuple):
    """One respondent's replies in the trials of a run."""

    respondent: str
    replies: int
    reused: int
    """How many of them the file held before the run."""
    first: str | None
    last: str | None
    """When the earliest and the latest of the reused ones were given."""


class Progress(NamedTuple):
    """One respondent's trials in one version of a study."""

    finished: int
    pending: int
    unscored: int
    first: str | None
    last: str | None
    """When its earliest and its latest reply were given."""


def last_turn(store: Store) -> int:
    """Every turn that is stored later has a higher number."""
    [(number,)] = store.rows("select coalesce(max(id), 0) from turns")
    return int(number)


def reuse(store: Store, scope: Scope, last_turn_before: int) -> list[Reuse]:
    return [Reuse(*row) for row in store.rows(_REPLIES, flags_of(scope), last_turn_before)]


def progress_of(store: Store, respondent: str) -> dict[StudyKey, Progress]:
    """For each study version that a run has set out to put to the respondent."""
    times = {}
    for name, version, first, last in store.rows(_TIMES, respondent):
        times[name, version] = first, last
    progress = {}
    for name, version, finished, pending, unscored in store.rows(_TRIALS, respondent):
        first, last = times.get((name, version), (None, None))
        progress[name, version] = Progress(finished, pending, unscored, first, last)
    return progress


def respondents(store: Store, kinds: Collection[str]) -> list[str]:
    """The respondents of these kinds, in the order of their runs. Some may never have replied."""
    rows = store.rows("select respondent, kind from casts order by id")
    return list(dict.fromkeys(name for name, kind in rows if kind in kinds))


def has_replied(store: Store, respondent: str) -> bool:
    return store.exists("select 1 from turns where respondent = ? limit 1", respondent)


def parts_of_versions(store: Store) -> dict[StudyKey, dict[str, str]]:
    """The hashes by which a study version is known again in another file."""
    rows = store.rows("select name, version, parts from studies")
    return {(name, version): json.loads(hashes) for name, version, hashes in rows}
