"""How many trials each cast has finished, for the methods."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from biaslab.store.reads import Scope
from biaslab.store.store import Store

StudyKey = tuple[str, int]
"""A study's name and version."""

FINISHED_IN_SCOPE = """
    trials.finished is not null and (?1 is null or substr(?1, trials.id + 1, 1) = x'01')
"""
"""SQL for a trial that counts. The query's parameter is `flags_of(scope)`."""

_CASTS = """
    select casts.id, name, version, respondent, roles, sampling
    from casts
    join studies on studies.id = casts.study
    order by casts.id
"""
# An observation with a `rubric` is a text for a scorer.
_FINISHED = f"""
    select cast_id, item, condition, factors, seed, participant, count(*),
        sum(
            exists (select 1 from observations where trial = trials.id and rubric is not null)
            and not exists (
                select 1 from observations where trial = trials.id and scoring is not null
            )
        )
    from trials
    where {FINISHED_IN_SCOPE}
    group by cast_id, item, condition, factors, seed, participant
    order by min(trials.id)
"""
_UNFINISHED = """
    select cast_id, seed, count(*)
    from trials
    where finished is null and participant is null
    group by cast_id, seed
"""


class Repeats(NamedTuple):
    """The finished trials that differ in nothing but their repeat."""

    item: str
    condition: str
    factors: dict[str, str]
    seed: int
    participant: str | None
    """For a live group, the id of the group."""
    trials: int
    unscored: int
    """How many of them have a text for a scorer, and no score."""


@dataclass
class CastTrials:
    respondent: str
    roles: dict[str, str]
    sampling: dict[str, dict[str, Any]]
    """The requested settings, by role."""
    finished: list[Repeats] = field(default_factory=list)
    unfinished: int = 0
    """The trials that any run with no person in it has planned, and not finished."""

    @property
    def has_people(self) -> bool:
        return self.finished[0].participant is not None


def flags_of(scope: Scope) -> bytes | None:
    """A byte for each trial's id, which is 1 if the scope has the trial. None stands for all."""
    if scope.trials is None:
        return None
    return bytes(scope.trials.get(None, b""))


def trials_by_study(store: Store, scope: Scope) -> dict[StudyKey, list[CastTrials]]:
    """The casts that have finished a trial of the scope."""
    casts = {}
    study_of_cast = {}
    for cast_id, name, version, respondent, roles, sampling in store.rows(_CASTS):
        casts[cast_id] = CastTrials(respondent, json.loads(roles), json.loads(sampling))
        study_of_cast[cast_id] = name, version

    decoded = cache(json.loads)  # many rows have the same factors
    seeds_run = set()
    for row in store.rows(_FINISHED, flags_of(scope)):
        cast_id, item, condition, factors, seed, *rest = row
        casts[cast_id].finished.append(Repeats(item, condition, decoded(factors), seed, *rest))
        seeds_run.add((cast_id, seed))
    for cast_id, seed, count in store.rows(_UNFINISHED):
        if scope.trials is None or (cast_id, seed) in seeds_run:
            casts[cast_id].unfinished += count

    by_study = defaultdict(list)
    for cast_id, cast in casts.items():
        if cast.finished:
            by_study[study_of_cast[cast_id]].append(cast)
    return dict(by_study)
