"""The settings that each cast's models were really sent, with counts of the replies."""

import json
from collections import defaultdict
from typing import Any, NamedTuple

from biaslab.store.store import Store

CastKey = tuple[str, int, str, str]
"""The study's name and version, and the JSON texts of the cast's roles and sampling."""

# A prompt's token ids differ in each request, and `n` only says how many repeats shared one.
_SENT = """
    select studies.name, studies.version, casts.roles, casts.sampling,
        turns.respondent, turns.role, json_remove(requests.sent, '$.prompt_ids', '$.n') as settings,
        count(*),
        total(json_extract(turns.details, '$.reasoning_tokens')),
        count(json_extract(turns.details, '$.batch'))
    from (
        select distinct trials.cast_id, trial_turns.turn
        from trials
        join trial_turns on trial_turns.trial = trials.id
    ) as taken
    join casts on casts.id = taken.cast_id
    join studies on studies.id = casts.study
    join turns on turns.id = taken.turn
    join requests on requests.id = turns.request
    where turns.participant is null and json_extract(turns.details, '$.error') is null
    group by casts.id, turns.respondent, turns.role, settings
    order by min(turns.id)
"""


class SentSettings(NamedTuple):
    respondent: str
    role: str
    settings: dict[str, Any]
    replies: int
    reasoning_tokens: float
    """In all of these replies together, as far as the provider counts them."""
    batched: int
    """How many of the replies came in a batch."""


def sent_settings(store: Store) -> dict[CastKey, list[SentSettings]]:
    by_cast = defaultdict(list)
    for row in store.rows(_SENT):
        respondent, role, settings, *counts = row[4:]
        by_cast[row[:4]].append(SentSettings(respondent, role, json.loads(settings), *counts))
    return by_cast
