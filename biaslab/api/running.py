"""`biaslab.run`."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from biaslab.api import setup
from biaslab.api.results import Results, of_run
from biaslab.errors import InputError
from biaslab.graphs import measuring
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.models.local.respondents import LocalChat
from biaslab.models.names import DEFAULT_MODEL, Model
from biaslab.models.prices import Prices
from biaslab.runtime.budget import Budget
from biaslab.runtime.calls import Calls
from biaslab.runtime.continuity import check_protocol, check_weights, edited_since_people_began
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.rehearsal import rehearse
from biaslab.runtime.runner import run_plans
from biaslab.store.connection import sole_runner
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store

MAX_TRIALS = 10_000_000


def run(
    study: Source | Sequence[Source],
    model: "Model | Sequence[Model] | None" = None,
    *,
    scorer: "Model | None" = None,
    cast: Mapping[str, Model] | None = None,
    items: str | Path | None = None,
    n: int | None = None,
    repeats: int | None = None,
    conditions: str | Sequence[str] | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
    concurrency: int | None = None,
    timeout: float | None = None,
    retries: int | None = None,
    per_request: int | None = None,
    ray: str | None = None,
    budget: str | None = None,
    price: Prices = None,
    db: str | Path = DEFAULT_DB,
    progress: bool = True,
) -> Results:
    """Run each study on each model, and return the results of just those trials.

    What `db` already holds is not asked again, so the same call resumes a run that stopped.

    Args:
        study: A built-in name, a YAML or Python file, or a `Study`; or a list of them.
        model: A name such as "openai:NAME", a LangChain chat model or runnable, or a
            compiled LangGraph agent; or a list of them.
        scorer: Who plays the measuring roles. The default is a local classifier.
        cast: Another model for single roles, as in {"decision_maker": "openai:NAME"}.
        items: A table of items, in place of the study's own.
        n: Use the first n items.
        conditions: Run only these.
        set: Changes to the study by dotted key, as in {"sampling.top_p": 0.9}.
        concurrency: The most calls that one model has in flight.
        timeout: Seconds to wait for one reply from a server.
        retries: How often a call that failed in passing is made again.
        per_request: The most repeats of a prompt that one request asks for.
        ray: The address of a Ray cluster, on which the `hf:` models then run.
        budget: The most that this call may spend: "5usd", "1000calls" or "2000000tokens".
        price: "IN,OUT" in dollars a million tokens, for hosted models; or that by model.

    Raises:
        InputError: Something given is wrong.
        StoppedError: The run cannot go on, as when a key is refused or the budget is spent.
            Trials that fail singly raise nothing: see `Results.complete`.
    """
    limits = setup.limits(concurrency, timeout, retries, per_request)
    designs = setup.designs(study, conditions, set, items=items, n=n, repeats=repeats, seed=seed)
    for design in designs:
        if (size := design.study.size(design.conditions)) > MAX_TRIALS:
            raise InputError(
                f"{design.study.name} would have {size:,} trials for each model, and the limit is "
                f"{MAX_TRIALS:,}. Lower --n or --repeats."
            )
    named = DEFAULT_MODEL if model is None else model
    models = named if isinstance(named, Sequence) and not isinstance(named, str) else [named]
    if not models:
        raise InputError("Name at least one model.")
    casting = setup.Casting(designs, cast, scorer)
    casts = [(design, casting.players(design, each)) for each in models for design in designs]
    local = [p for _, each in casts for p in each.values() if isinstance(p, LocalChat)]
    if ray and not local:
        raise InputError("--ray is for local models. Name one with -m hf:NAME.")
    for player in local:
        player.ray = ray
    path, playing = user_path(db), {p.name for _, each in casts for p in each.values()}
    limit = None if budget is None else Budget(budget, playing, price)

    async def work(interrupted: asyncio.Event) -> Results:
        for design in designs:
            await rehearse(design.study, design.protocol)
        with sole_runner(path), Store.open(path, create=True) as store:
            plans = [
                Plan.register(store, design.study, design.protocol, players, design.conditions)
                for design, players in casts
            ]
            check_weights(store, (player for plan in plans for player in plan.players.values()))
            doubts: list[str] = []
            for plan in {plan.cast.version: plan for plan in plans}.values():
                await check_protocol(store, plan)
                doubts += edited_since_people_began(store, plan)
            calls = Calls(store, limits, bar.say, limit)
            with calls.stopped_by(interrupted):
                failures = await run_plans(plans, measuring.measure, calls, bar)
            results = of_run(store, path, plans, calls.made, failures)
            return replace(results, notes=doubts + results.notes)

    with ProgressBar(visible=progress) as bar:
        if model is None and DEFAULT_MODEL in playing:
            bar.say(f"No model was named, so a small local one is used: {DEFAULT_MODEL}")
        return run_to_end(work)
