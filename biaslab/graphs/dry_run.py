"""A dry run: a study answered at random and stored in memory."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from biaslab.errors import InputError
from biaslab.graphs import measuring
from biaslab.models import chance
from biaslab.models.caller import Limits
from biaslab.runtime.calls import Calls
from biaslab.runtime.casting import Casting
from biaslab.runtime.design import Design
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.preview import Preview, preview_of, with_comprehension
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.rehearsal import rehearse
from biaslab.runtime.runner import run_plans
from biaslab.store import reads
from biaslab.store.store import Store

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


def dry_run(design: Design) -> Preview:
    """What a real run of the design would ask."""
    one_repeat = replace(design, study=design.study.model_copy(update={"repeats": 1}))

    def read(store: Store, plan: Plan) -> Preview:
        return preview_of(plan, reads.turns(store), design.study.repeats)

    preview = _by_chance(one_repeat, read)
    if design.comprehension:
        return with_comprehension(preview, dry_run(design.comprehension))
    return preview


def chance_observations(design: Design) -> "pd.DataFrame":
    from biaslab.store import frames  # `show` need not wait for pandas

    return _by_chance(design, lambda store, _: frames.observations(store, reads.EVERYTHING, {}))


def _by_chance(design: Design, read: Callable[[Store, Plan], T]) -> T:
    players = Casting([design], cast=None, scorer=None).players(design, chance.NAME)

    async def steps(interrupted: asyncio.Event) -> T:
        await rehearse(design.study, design.protocol)
        with Store.open(None, create=True) as store:
            plan = Plan.register(store, design.study, design.protocol, players, design.conditions)
            calls = Calls(store, Limits(concurrency=1))
            no_bar = ProgressBar(visible=False)
            with calls.stopped_by(interrupted):
                failures = await run_plans([plan], measuring.measure, calls, no_bar)
            if failures:
                [(commonest_cause, _)] = failures.most_common(1)
                raise InputError(f"The protocol fails: {commonest_cause}")
            return read(store, plan)

    return run_to_end(steps)
