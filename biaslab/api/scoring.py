"""`biaslab.score`."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from biaslab.api import setup
from biaslab.api.results import Results, report
from biaslab.errors import InputError, unknown
from biaslab.graphs import measuring
from biaslab.loading import study_files
from biaslab.loading.files import user_path
from biaslab.models.names import Model
from biaslab.models.prices import Prices
from biaslab.report.gathering import notes_on_failures
from biaslab.runtime.budget import Budget
from biaslab.runtime.calls import Calls
from biaslab.runtime.continuity import check_weights
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.protocol import MEASURING_ROLES, Protocol
from biaslab.runtime.runner import score_plans
from biaslab.store.connection import sole_runner
from biaslab.store.definitions import all_casts, positions_of, study_of
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store
from biaslab.store.trials import needs_formatter


def score(
    db: str | Path = DEFAULT_DB,
    scorer: "Model | None" = None,
    *,
    study: str | None = None,
    cast: Mapping[str, Model] | None = None,
    set: Mapping[str, Any] | None = None,
    concurrency: int | None = None,
    timeout: float | None = None,
    retries: int | None = None,
    budget: str | None = None,
    price: Prices = None,
    progress: bool = True,
) -> Results:
    """Score each stored text, of people and models, that this scorer has not. Returns the report.

    It needs the file alone, works while a questionnaire is being served from it, and resumes.

    Args:
        scorer: As for `run`. The default is a local classifier.
        study: Score only this one.
        cast: Another model for the formatter, the scorer or the coder.
        set: Their sampling, as in {"roles.scorer.max_tokens": 4000}.
    """
    limits, path = setup.limits(concurrency, timeout, retries), user_path(db)
    for key in set or {}:
        if not key.startswith(tuple(f"roles.{role}." for role in MEASURING_ROLES)):
            raise InputError(
                f"Scoring cannot change {key}, only keys like roles.scorer.max_tokens."
            )
    casting = setup.Casting([], cast, scorer)

    async def work(interrupted: asyncio.Event) -> Results:
        with Store.open(path) as store, sole_runner(path):
            plans = _plans(store, casting, study, set or {}, bar.say)
            if not plans:
                bar.say(f"No study in {path} has text to score.")
            check_weights(store, (player for plan in plans for player in plan.players.values()))
            playing = {player.name for plan in plans for player in plan.players.values()}
            limit = None if budget is None else Budget(budget, playing, price)
            calls = Calls(store, limits, bar.say, limit)
            with calls.stopped_by(interrupted):
                failures = await score_plans(plans, measuring.measure, calls, bar)
        found = report(path)
        notes = found.notes + notes_on_failures(failures)
        return replace(found, notes=notes, complete=not failures, calls=calls.made)

    with ProgressBar(visible=progress) as bar:
        return run_to_end(work)


def _plans(
    store: Store,
    casting: setup.Casting,
    only: str | None,
    changes: Mapping[str, Any],
    say: Callable[[str], None],
) -> list[Plan]:
    casts, plans, skipped = all_casts(store), [], []
    studies = {cast.version: study_of(store, cast.version) for cast in casts}
    names = dict.fromkeys(study.name for study in studies.values())
    if only and only not in names:
        raise unknown("study in this file", only, names)
    for cast in casts:
        study = studies[cast.version]
        if not study.rubrics or only not in (None, study.name):
            continue
        study = study_files.load(study, {**changes, "n": None})
        try:
            players = casting.measurers(study, None, splits=needs_formatter(store, cast))
        except setup.NeedsChatModelError as error:
            skipped.append(f"{study.name} · {cast.respondent} was not scored. {error}")
            continue
        # The study's own protocol is not loaded, so its file need not be at hand.
        positions = positions_of(store, cast.version)
        plans.append(Plan(study, Protocol(measuring.graph), players, (), cast, positions))
    if skipped and not plans:
        raise InputError(skipped[0])
    for line in skipped:
        say(line)
    return plans
