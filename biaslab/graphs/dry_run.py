"""A dry run: a study answered at random and stored in memory."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from biaslab.errors import InputError, unknown
from biaslab.graphs.lazy_measuring import measure
from biaslab.models import chance
from biaslab.models.caller import Limits
from biaslab.runtime.calls import Calls
from biaslab.runtime.casting import Casting
from biaslab.runtime.design import Design
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.preview import LazyPrompts, Preview, Prompt, preview_of, with_comprehension
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.rehearsal import rehearse
from biaslab.runtime.runner import run_plans
from biaslab.store import reads
from biaslab.store.store import Store

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


def dry_run(
    design: Design, *, cast: Mapping[str, str] | None = None, member: str | None = None
) -> Preview:
    """What a real run of the design would ask. With `member`, only that role's prompts are kept.

    `cast` has the names of the models that play some of a group's members.
    """
    if design.study.group:
        preview = _of_group(design, cast or {}, member)
    else:
        preview = _as_played(design)
        if member is not None:
            preview = _of_one_role(preview, member)
    if not design.comprehension:
        return preview
    preview = with_comprehension(preview, dry_run(design.comprehension))
    if member is not None:
        return replace(preview, comprehension_prompts=[])
    return preview


def _of_group(design: Design, cast: Mapping[str, str], member: str | None) -> Preview:
    """Chance ends steps early and writes short replies, so a group's counts are worked out."""
    # Imported here, so that a study with no group need not wait for networkx.
    from biaslab.graphs.groups.preview import group_preview, prompts_of_member

    def all_prompts() -> Sequence[Prompt]:
        prompts = _as_played(design).prompts
        if member is None:
            return prompts
        return prompts_of_member(prompts, member, design)

    return group_preview(design, LazyPrompts(all_prompts), cast, member)


def _of_one_role(preview: Preview, role: str) -> Preview:
    prompts = [prompt for prompt in preview.prompts if prompt.role == role]
    if not prompts:
        roles = dict.fromkeys(prompt.role for prompt in preview.prompts)
        raise unknown(f"role of {preview.study}", role, roles)
    return replace(preview, prompts=prompts)


def _as_played(design: Design) -> Preview:
    one_repeat = replace(design, study=design.study.model_copy(update={"repeats": 1}))

    def read(store: Store, plan: Plan) -> Preview:
        return preview_of(plan, reads.turns(store), design.study.repeats)

    return _by_chance(one_repeat, read)


def chance_observations(design: Design) -> "pd.DataFrame":
    from biaslab.store import frames  # `show` need not wait for pandas

    return _by_chance(design, lambda store, _: frames.observations(store, reads.EVERYTHING, {}))


def _by_chance(design: Design, read: Callable[[Store, Plan], T]) -> T:
    players = Casting([design], cast=None, scorer=None).players(design, chance.NAME)

    async def steps(interrupted: asyncio.Event) -> T:
        await rehearse(design.study, design.protocol)
        with Store.open(None, create=True) as store:
            plan = Plan.of_design(store, design, players)
            calls = Calls(store, Limits(concurrency=1))
            no_bar = ProgressBar(visible=False)
            with calls.stopped_by(interrupted):
                failures = await run_plans([plan], measure, calls, no_bar)
            if failures:
                [(commonest_cause, _)] = failures.most_common(1)
                raise InputError(f"The protocol fails: {commonest_cause}")
            return read(store, plan)

    return run_to_end(steps)
