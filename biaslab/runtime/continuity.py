"""Refusing to go on from stored trials once the code or the weights that made them have changed.

Finished trials are never run again, so their results would pass for those of the new ones.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from biaslab.core.sampling import Sampling
from biaslab.core.trials import Cast, TrialId
from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError
from biaslab.models.caller import Limits
from biaslab.models.respondent import Respondent
from biaslab.runtime import playing
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.protocol import code_hash, has_built_in_protocol
from biaslab.store.definitions import all_casts
from biaslab.store.people import People, hosted
from biaslab.store.store import Store
from biaslab.store.trials import observed_in, replayable_trials
from biaslab.store.turns import first_revision

_REPLAYED = 60


class _Absent(Respondent):
    """Has the name under which turns were stored, and so is called only for a new question."""

    remote = False

    def __init__(self, name: str) -> None:
        self.name = name

    async def reply(self, request: Request) -> Reply:
        raise InputError("This turn is not stored.")


def check_weights(store: Store, players: Iterable[Respondent]) -> None:
    for player in dict.fromkeys(players):
        if (now := player.revision) and first_revision(store, player.name) not in (None, now):
            raise InputError(
                f"{player.name} has other weights than when it gave the replies in {store.path}. "
                "Put the new weights in a folder of their own, or name another file with --db."
            )


async def check_protocol(store: Store, plan: Plan) -> None:
    """Replay some finished trials of each cast in this version, from their stored turns alone."""
    study = plan.study
    if has_built_in_protocol(study):
        return
    for cast in (each for each in all_casts(store) if each.version == plan.cast.version):
        known = (t for t in replayable_trials(store, cast, study.seed) if _is_in(t, plan))
        for trial in islice(known, _REPLAYED):
            if not await _replays(store, plan, cast, trial):
                raise InputError(
                    f"The protocol of {study.name} has changed since its trials in {store.path} "
                    f"were run, as on item '{trial.item}' in '{trial.condition}'. Write "
                    f"Protocol(..., revision={plan.protocol.revision + 1}), which keeps the two "
                    "apart and reuses the replies to unchanged prompts. Or name another --db."
                )


def edited_since_people_began(store: Store, plan: Plan) -> list[str]:
    """A person's turn is found without its wording, so no replay can tell what an edit did."""
    live = hosted(store).get(plan.study.name)
    if not (live and live.version == plan.cast.version and People(store, live.id).begun()):
        return []
    return [
        f"The code of the protocol of {plan.study.name} has changed since people began to answer. "
        "If it now asks anything else, raise its revision, or they are compared as if it did not."
    ] * (live.protocol != code_hash(plan.study))


def _is_in(trial: TrialId, plan: Plan) -> bool:
    factors = plan.study.factors
    return (
        trial.item in plan.items
        and trial.condition in plan.study.conditions
        and trial.factors.keys() == factors.keys()
        and all(level in factors[name] for name, level in trial.factors.items())
    )


async def _replays(store: Store, plan: Plan, cast: Cast, trial: TrialId) -> bool:
    if cast.roles.keys() != set(plan.protocol.roles):
        return False
    as_it_was = replace(
        plan,
        study=plan.study.model_copy(update={"sampling": Sampling(), "roles": cast.sampling}),
        players={role: _Absent(name) for role, name in cast.roles.items()},
        cast=cast,
    )
    calls = Calls(store, Limits())
    [(played, seen)] = await playing.observe(as_it_was, [trial], calls)
    await calls.drain()
    return played.failure is None and seen == observed_in(store, trial)
