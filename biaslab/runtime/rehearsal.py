"""Trying a user's protocol by chance, to find one that does not replay before anything is paid."""

from dataclasses import replace
from itertools import islice

from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.models.caller import Limits
from biaslab.models.chance import Chance
from biaslab.runtime import playing
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.protocol import Protocol, has_built_in_protocol
from biaslab.runtime.trial import NOT_REPLAYABLE
from biaslab.store.store import Store
from biaslab.store.trials import expect_trials

_TRIALS, _PLAYS = 24, 24


async def rehearse(study: Study, protocol: Protocol) -> None:
    """Raises InputError if the same replies lead to other questions or other observations."""
    if has_built_in_protocol(study):
        return
    study = study.model_copy(update={"repeats": 1})
    with Store.open(None, create=True) as store:
        plan = Plan.register(store, study, protocol, dict.fromkeys(protocol.roles, Chance()))
        plan, calls = replace(plan, checks_replay=False), Calls(store, Limits())
        trials = list(islice(plan.trials(), _TRIALS))
        expect_trials(store, trials)
        for id in trials:
            outcomes = []
            # A coin that is tossed in a node may well fall the same way twice.
            for _ in range(1 + max(1, _PLAYS // len(trials))):
                [(trial, seen)] = await playing.observe(plan, [id], calls)
                outcomes += [] if trial.failure else [(sorted(trial.turns), seen)]
            if any(each != outcomes[0] for each in outcomes):
                raise InputError(
                    f"Given the same replies, the protocol did not do the same again, on item "
                    f"'{id.item}' in '{id.condition}'. {NOT_REPLAYABLE}"
                )
