"""Who was asked in each step of a group study's trials, and for how many rounds."""

import json
from typing import NamedTuple

from biaslab.store.reads import Scope
from biaslab.store.store import Store
from biaslab.store.transcripts import StoredTrial
from biaslab.store.trial_counts import FINISHED_IN_SCOPE, StudyKey, flags_of

_OF_THE_STUDY = f"""
    {FINISHED_IN_SCOPE}
    and trials.cast_id in (
        select casts.id
        from casts
        join studies on studies.id = casts.study
        where name = ?2 and version = ?3
    )
"""
# A member's turn has the step NAME/ROUND/ROLE. A cast to an integer reads the leading digits.
_STEPS_TAKEN = f"""
    select item, condition, factors, substr(step, 1, instr(step, '/') - 1) as step_name,
        max(cast(substr(step, instr(step, '/') + 1) as integer)), json_group_array(distinct role)
    from trials
    join trial_turns on trial_turns.trial = trials.id
    join turns on turns.id = trial_turns.turn
    where {_OF_THE_STUDY} and role not in ('formatter', 'scorer', 'coder')
    group by trials.id, step_name
"""
# With `min`, SQLite takes the other columns from the row that has the minimum.
_FIRST_TRIALS = f"""
    select min(trials.id), cast_id, item, position, condition, factors, seed, repeat
    from trials
    join casts on casts.id = trials.cast_id
    join items on items.study = casts.study and items.id = trials.item
    where {_OF_THE_STUDY} and participant is null
    group by condition
"""


class StepTaken(NamedTuple):
    """One step of one trial. Confederates have no stored turns, so they are not in it."""

    item: str
    condition: str
    factors: dict[str, str]
    step: str
    rounds: int
    roles: frozenset[str]


def steps_taken(store: Store, scope: Scope, study: StudyKey) -> list[StepTaken]:
    taken = []
    for row in store.rows(_STEPS_TAKEN, flags_of(scope), *study):
        item, condition, factors, step, rounds, roles = row
        asked = frozenset(json.loads(roles))
        taken.append(StepTaken(item, condition, json.loads(factors), step, rounds, asked))
    return taken


def first_trials(store: Store, scope: Scope, study: StudyKey) -> list[StoredTrial]:
    """Each condition's first trial that has no person in it."""
    trials = []
    for row in store.rows(_FIRST_TRIALS, flags_of(scope), *study):
        trial_id, cast_id, item, position, condition, factors, seed, repeat = row
        levels = json.loads(factors)
        trials.append(
            StoredTrial(
                trial_id, cast_id, item, position, condition, levels, seed, repeat, None, False
            )
        )
    return trials
