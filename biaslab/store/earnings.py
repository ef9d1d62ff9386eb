"""The observations that say what participants have earned."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from biaslab.core.group_keys import PAYOFF
from biaslab.core.participants import PERSON
from biaslab.store.store import Store

# Imported people are in none of these casts, since a sample cannot have the name of `PERSON`.
_PAY = """
    select studies.name, studies.version, casts.roles, casts.kind, trials.participant,
        trials.participant in (select id from live_groups),
        measure, status, value, tags
    from trials
    join casts on casts.id = trials.cast_id
    join studies on studies.id = casts.study
    join observations on observations.trial = trials.id
    where trials.participant is not null
        and ? in (select value from json_each(casts.roles))
        and observations.scoring is null
        and (measure = ? or measure like '%/pay')
"""


class StoredPay(NamedTuple):
    """An observation of `payoff` or of a step's pay, in a trial that people were in."""

    study: str
    version: int
    cast: dict[str, str]
    kind: str
    """Of whoever played the subject's role."""
    participant: str
    """The trial's, which for a live group is the group's id."""
    is_live: bool
    measure: str
    status: str
    value: Any
    tags: dict[str, str]


def stored_pay(store: Store, only_group: str | None = None) -> Iterator[StoredPay]:
    if only_group is None:
        rows = store.rows(f"{_PAY} order by observations.id", PERSON, PAYOFF)
    else:
        rows = store.rows(f"{_PAY} and trials.participant = ?", PERSON, PAYOFF, only_group)
    for row in rows:
        study, version, cast, kind, participant, is_live, measure, status, value, tags = row
        yield StoredPay(
            study=study,
            version=version,
            cast=json.loads(cast),
            kind=kind,
            participant=participant,
            is_live=bool(is_live),
            measure=measure,
            status=status,
            value=json.loads(value),
            tags=json.loads(tags),
        )
