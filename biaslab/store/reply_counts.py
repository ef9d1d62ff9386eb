"""How many replies the finished trials have, how each was asked for, and what became of it.

A turn that several trials of one study version share is counted once.
"""

import json
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from biaslab.core.participants import PERSON
from biaslab.store.reads import Scope
from biaslab.store.store import Store
from biaslab.store.trial_counts import FINISHED_IN_SCOPE, StudyKey, flags_of

# The outcomes of a model's turn, besides the statuses of a reply that gives no answer.
READ = "read"
FREE_TEXT = "free text"
ASKED_AGAIN = "asked again"
REJECTED = "rejected"
"""The provider refused the request, so there is no reply."""

# With `max`, SQLite takes the other columns from the row that has the maximum. So a shared turn
# has a later reading if any of its trials has one.
_TAKEN = f"""
    select casts.study, trial_turns.turn, trials.id as trial, count(*) as uses,
        count(trials.participant) as uses_with_people,
        max(readings.status = 'answered'),
        readings.status as later_status, readings.value as later_value, readings.formatter
    from trials
    join casts on casts.id = trials.cast_id
    join trial_turns on trial_turns.trial = trials.id
    left join readings on readings.trial = trials.id and readings.turn = trial_turns.turn
    where {FINISHED_IN_SCOPE}
    group by casts.study, trial_turns.turn
"""
_FURTHER_ATTEMPTS = """
    select trial, role, step, attempt
    from trial_turns
    join turns on turns.id = trial_turns.turn
    where attempt > 1
"""
_OUTCOME = f"""
    case
        when json_extract(details, '$.error') is not null and finish != 'length' then '{REJECTED}'
        when status != 'answered' and (trial, role, step, attempt + 1) in ({_FURTHER_ATTEMPTS})
            then '{ASKED_AGAIN}'
        when coalesce(later_status, status) != 'answered' then coalesce(later_status, status)
        when coalesce(later_value, value) = 'null' then '{FREE_TEXT}'
        else '{READ}'
    end
"""
# A prompt's token ids and a classifier's text differ in each request, and `n` only says how many
# repeats shared one.
_OF_MODELS = f"""
    select studies.name, studies.version,
        json_remove(requests.sent, '$.prompt_ids', '$.premise', '$.n') as settings,
        coalesce(json_extract(details, '$.not_sent'), '[]') as not_sent,
        respondent, role, step like 'split/%' and role = 'formatter' as is_split,
        attempt > 1 as is_further_attempt, {_OUTCOME} as outcome, formatter,
        json_extract(details, '$.revision') as revision,
        count(*), sum(uses > 1), sum(uses_with_people > 0),
        count(json_extract(details, '$.batch')),
        total(json_extract(details, '$.reasoning_tokens')),
        date(min(created)), date(max(created))
    from ({_TAKEN}) as taken
    join studies on studies.id = taken.study
    join turns on turns.id = taken.turn
    join requests on requests.id = turns.request
    where turns.participant is null and respondent != ?2
    group by studies.id, settings, not_sent, respondent, role, is_split, is_further_attempt,
        outcome, formatter, revision
    order by min(turns.id)
"""
_OF_PEOPLE = f"""
    select studies.name, studies.version, turns.participant,
        sum(status = 'answered'), sum(status != 'answered'), date(min(created)), date(max(created))
    from (
        select distinct casts.study, trial_turns.turn
        from trials
        join casts on casts.id = trials.cast_id
        join trial_turns on trial_turns.trial = trials.id
        where trials.participant is not null and {FINISHED_IN_SCOPE}
    ) as taken
    join studies on studies.id = taken.study
    join turns on turns.id = taken.turn
    where turns.participant is not null
    group by studies.id, turns.participant
"""


class ModelTurns(NamedTuple):
    """Some turns of one model. They are alike in every field above `turns`."""

    settings: dict[str, Any]
    """The request without its messages, in the provider's own terms."""
    not_sent: list[str]
    """The requested settings that the model could not be sent."""
    respondent: str
    role: str
    is_split: bool
    """Whether a formatter cut a reply into one text for each topic."""
    is_further_attempt: bool
    outcome: str
    formatter: str | None
    """The model that was asked to quote the reply's answer."""
    revision: str | None
    turns: int
    shared: int
    """How many of them served several trials."""
    with_people: int
    batched: int
    reasoning_tokens: float
    """In all of them together, as far as the provider counts them."""
    first_day: str
    last_day: str


class PersonTurns(NamedTuple):
    participant: str
    answered: int
    unanswered: int
    first_day: str
    last_day: str


def turns_of_models(store: Store, scope: Scope) -> dict[StudyKey, list[ModelTurns]]:
    decoded = cache(json.loads)  # many rows have the same settings
    by_study = defaultdict(list)
    for row in store.rows(_OF_MODELS, flags_of(scope), PERSON):
        name, version, settings, not_sent, *rest = row
        by_study[name, version].append(ModelTurns(decoded(settings), decoded(not_sent), *rest))
    return dict(by_study)


def turns_of_people(store: Store, scope: Scope) -> dict[StudyKey, list[PersonTurns]]:
    by_study = defaultdict(list)
    for name, version, *rest in store.rows(_OF_PEOPLE, flags_of(scope)):
        by_study[name, version].append(PersonTurns(*rest))
    return dict(by_study)
