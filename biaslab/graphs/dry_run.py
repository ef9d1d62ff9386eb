"""A dry run: one repeat of a study, answered at random and stored in memory."""

import asyncio

from biaslab.errors import InputError
from biaslab.graphs import measuring
from biaslab.models import chance
from biaslab.models.caller import Limits
from biaslab.runtime.calls import Calls
from biaslab.runtime.casting import Casting
from biaslab.runtime.design import Design
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.preview import Preview, preview_of
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.rehearsal import rehearse
from biaslab.runtime.runner import run_plans
from biaslab.store import reads
from biaslab.store.store import Store


def dry_run(design: Design) -> Preview:
    """What a real run of the design would ask."""
    players = Casting([design], cast=None, scorer=None).players(design, chance.NAME)
    one_repeat = design.study.model_copy(update={"repeats": 1})

    async def steps(interrupted: asyncio.Event) -> Preview:
        await rehearse(design.study, design.protocol)
        with Store.open(None, create=True) as store:
            plan = Plan.register(store, one_repeat, design.protocol, players, design.conditions)
            calls = Calls(store, Limits(concurrency=1))
            no_bar = ProgressBar(visible=False)
            with calls.stopped_by(interrupted):
                failures = await run_plans([plan], measuring.measure, calls, no_bar)
            if failures:
                [(commonest_cause, _)] = failures.most_common(1)
                raise InputError(f"The protocol fails: {commonest_cause}")
            return preview_of(plan, reads.turns(store), design.study.repeats)

    return run_to_end(steps)
