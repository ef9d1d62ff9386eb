"""`biaslab.run`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from biaslab.api.results import Results, of_run
from biaslab.core.releases import checked_release, made_up_release
from biaslab.errors import InputError, StoppedError
from biaslab.graphs.designs import designs
from biaslab.graphs.lazy_measuring import measure
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.models.local.options import Hardware
from biaslab.models.names import DEFAULT_CODER, DEFAULT_MODEL, Model
from biaslab.models.prices import Prices
from biaslab.report.old_answers import notes_on_old_answers
from biaslab.runtime.budget import Budget
from biaslab.runtime.limits import limits_from
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.run_steps import Run, RunOutcome
from biaslab.runtime.stored_designs import as_stored
from biaslab.store import answer_history
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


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
    batch: bool = False,
    ray: str | None = None,
    device: str | None = None,
    dtype: str | None = None,
    budget: str | None = None,
    price: Prices = None,
    release: str | None = None,
    afresh: bool = False,
    db: str | Path = DEFAULT_DB,
    progress: bool = True,
) -> Results:
    """Run each study on each model, and return the results of just those trials.

    What `db` already holds is not asked again, so the same call resumes a run that stopped.

    Args:
        study: A built-in name, a YAML or Python file, a study's folder or a `Study`; or a list
            of them.
        model: A name such as "openai:NAME", a LangChain chat model or runnable, or a
            compiled LangGraph agent; or a list of them.
        scorer: Who plays the measuring roles. The default is a local classifier.
        cast: Another model for some roles: by name, as in {"judge": "openai:NAME"}, by a pattern
            such as "member-[12]", or by a share such as "member:1/3".
        items: A table of items, in place of the study's own.
        n: Use the first n items.
        conditions: Run only these.
        set: Changes to the study by dotted key, as in {"sampling.top_p": 0.9}.
        concurrency: The most calls that one model has in flight.
        timeout: Seconds to wait for one reply from a server.
        retries: How often a call that failed in passing is made again.
        per_request: The most repeats of a prompt that one request asks for.
        batch: Use OpenAI's and Anthropic's batch interfaces, which take up to a day for each
            step of the protocol, and charge half.
        ray: The address of a Ray cluster, on which the `hf:` models then run.
        device: Where the local models run: "cpu", "cuda", "cuda:1", "mps", or "auto" to spread
            them over several GPUs. By default the fastest that there is.
        dtype: The number format of the `hf:` models: "float32", "bfloat16", "float16" or
            "int8". By default that of a model's replies in `db`, or else what suits the device.
            In "int8" a model is another respondent, `hf:NAME@int8`.
        budget: The most that this call may spend: "5usd", "1000calls" or "2000000tokens".
        price: "IN,OUT" in dollars a million tokens, for hosted models; or that by model.
        release: A name for this release of the model, such as "v2", as `--as` gives it. Stored
            replies are found by the name, so under a new one everything is asked afresh.
        afresh: Make up such a name. The notes give it, so that the run can be resumed.

    Raises:
        InputError: Something given is wrong.
        StoppedError: The run cannot go on, as when a key is refused or the budget is spent.
            Trials that fail singly raise nothing: see `Results.complete`.
    """
    limits = limits_from(
        concurrency=concurrency, timeout=timeout, retries=retries, per_request=per_request
    )
    hardware = Hardware(device, dtype)
    release = _release_name(release, afresh=afresh)
    path = user_path(db)
    sources, design_notes = as_stored(study, path)
    all_designs = designs(sources, conditions, set, items=items, n=n, repeats=repeats, seed=seed)
    for design in all_designs:
        design.check_size()
    models = _models_in(model)
    this_run = Run(
        all_designs, models, cast=cast, scorer=scorer, hardware=hardware, release=release
    )
    this_run.use_ray(ray)
    unbatched = this_run.hosted_without_batches() if batch else []
    allowance = None if budget is None else Budget(budget, this_run.player_names, price)

    how_to_resume = (
        f"This run is stored as {release}. To resume it, give --as {release} in place of "
        "--afresh, which would start again."
    )
    opening_notes = [*design_notes, how_to_resume] if afresh else design_notes

    def read_results(store: Store, outcome: RunOutcome) -> Results:
        results = of_run(store, path, outcome.plans, outcome.calls, outcome.failures)
        reuses = answer_history.reuse(store, results._analysis.scope, outcome.last_turn_before)
        subjects = [plan.cast.respondent for plan in outcome.plans if plan.cast.kind == "model"]
        notes = opening_notes + outcome.warnings + notes_on_old_answers(reuses, subjects)
        notes += results.notes
        if afresh and not results.complete:
            notes[-1] += f" Give it --as {release} in place of --afresh."
        return replace(results, notes=notes)

    with ProgressBar(visible=progress) as bar:
        for note in (*opening_notes, *this_run.cautions):
            bar.say(note)
        uses_default = any(name.startswith(DEFAULT_MODEL) for name in this_run.player_names)
        if model is None and uses_default:
            bar.say(f"No model was named, so a small local one is used: {DEFAULT_MODEL}")
        for name in unbatched:
            bar.say(f"{name} takes no batches, so it is called as usual.")
        if this_run.casting.chose_default_coder:
            bar.say(
                f"The model is too small to code replies, so {DEFAULT_CODER} does. It takes 5 GB "
                "to download, and 12 GB of memory on a CPU. --scorer names another."
            )
        try:
            return this_run.execute(
                path,
                measure=measure,
                limits=limits,
                budget=allowance,
                prices=price,
                batch=batch,
                bar=bar,
                read_results=read_results,
            )
        except (StoppedError, KeyboardInterrupt):
            if afresh:
                bar.say(how_to_resume)  # again, since the first may have scrolled away
            raise


def _release_name(release: str | None, *, afresh: bool) -> str | None:
    if afresh and release is not None:
        raise InputError("Give --as or --afresh, and not both. A new name is asked afresh anyway.")
    if afresh:
        return made_up_release()
    return None if release is None else checked_release(release)


def _models_in(argument: "Model | Sequence[Model] | None") -> Sequence[Model]:
    if argument is None:
        return [DEFAULT_MODEL]
    if isinstance(argument, str) or not isinstance(argument, Sequence):
        return [argument]
    if not argument:
        raise InputError("Name at least one model.")
    return argument
