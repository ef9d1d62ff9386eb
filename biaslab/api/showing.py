"""`biaslab.show`: what a run would ask, found by a dry run in memory."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biaslab.agents.mitigating import THINKING
from biaslab.api import setup
from biaslab.core.questions import Message
from biaslab.errors import InputError
from biaslab.graphs import measuring
from biaslab.loading.definitions import Source
from biaslab.models import chance
from biaslab.models.caller import Limits
from biaslab.runtime.calls import Calls
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.rehearsal import rehearse
from biaslab.runtime.runner import run_plans
from biaslab.runtime.trial import THINKING_TOKENS
from biaslab.store import reads
from biaslab.store.store import Store

_CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Prompt:
    item: str
    condition: str
    factors: dict[str, str]
    role: str
    step: str
    messages: tuple[Message, ...]


@dataclass(frozen=True)
class Preview:
    """What one model would be asked, if every reply can be read and none is stored yet."""

    study: str
    items: int
    skipped: dict[str, int]
    """Rows of the items file that were left out, by reason."""
    trials: int
    calls: dict[str, int]
    """By role."""
    input_tokens: dict[str, int]
    """By role, at four characters a token. Earlier replies in a prompt are not counted in full."""
    max_output_tokens: dict[str, int]
    prompts: list[Prompt]
    """Those of the first repeat. Where one holds an earlier reply, chance stands in for it."""
    graph: str = ""
    """The protocol, as Mermaid."""


def show(
    study: Source,
    *,
    items: str | Path | None = None,
    n: int | None = None,
    repeats: int | None = None,
    conditions: str | Sequence[str] | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> list[Preview]:
    """The prompts, calls and tokens of each study's run. It calls no model and writes no file."""
    designs = setup.designs(study, conditions, set, items=items, n=n, repeats=repeats, seed=seed)
    return [dry_run(design) for design in designs]


def dry_run(design: setup.Design) -> Preview:
    players = setup.Casting([design], None, None).players(design, chance.NAME)
    once = design.study.model_copy(update={"repeats": 1})

    async def work(interrupted: asyncio.Event) -> Preview:
        await rehearse(design.study, design.protocol)
        with Store.open(None, create=True) as store:
            plan = Plan.register(store, once, design.protocol, players, design.conditions)
            calls = Calls(store, Limits(concurrency=1))
            with calls.stopped_by(interrupted):
                failures = await run_plans(
                    [plan], measuring.measure, calls, ProgressBar(visible=False)
                )
            if failures:
                raise InputError(f"The protocol fails: {failures.most_common(1)[0][0]}")
            return _preview(plan, list(reads.turns(store)), design.study.repeats)

    return run_to_end(work)


def _preview(plan: Plan, turns: list[reads.Row], repeats: int) -> Preview:
    calls: Counter[str] = Counter()
    characters: Counter[str] = Counter()
    caps: Counter[str] = Counter()
    prompts: dict[str, Prompt] = {}
    for turn in turns:
        if turn["turn"] in prompts:  # shared with an earlier condition
            continue
        role, messages = turn["role"], tuple(Message(**each) for each in turn["messages"])
        place = (turn["item"], turn["condition"], turn["factors"])
        prompts[turn["turn"]] = Prompt(*place, role, turn["step"], messages)
        calls[role] += repeats
        characters[role] += repeats * sum(len(message.content) for message in messages)
        cap = int(plan.sampling(role, turn["factors"]).complete["max_tokens"])
        caps[role] += repeats * max(cap, THINKING_TOKENS * (THINKING in turn["step"]))
    return Preview(
        study=plan.study.name,
        items=len(plan.items),
        skipped=plan.study.skipped,
        trials=plan.size * repeats,
        calls=dict(calls),
        input_tokens={role: count // _CHARACTERS_PER_TOKEN for role, count in characters.items()},
        max_output_tokens=dict(caps),
        prompts=list(prompts.values()),
        graph=plan.protocol.compiled.get_graph().draw_mermaid(),
    )
