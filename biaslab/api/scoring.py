"""`biaslab.score`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from biaslab.api.results import Results, report
from biaslab.core.changes import sorted_changes
from biaslab.core.trials import MEASURING_ROLES
from biaslab.errors import BiaslabError, InputError, counted
from biaslab.graphs import measuring
from biaslab.graphs.finding import named_protocol
from biaslab.loading.files import user_path
from biaslab.models.local.options import Hardware
from biaslab.models.names import Model
from biaslab.models.prices import Prices
from biaslab.report.gathering import notes_on_failures
from biaslab.report.reading_notes import lines_on_changes, notes_on_rereading
from biaslab.runtime.casting import Casting
from biaslab.runtime.limits import limits_from
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.rereading import Rereading
from biaslab.runtime.scoring_steps import ScoringRun
from biaslab.store.paths import DEFAULT_DB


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
    device: str | None = None,
    dtype: str | None = None,
    budget: str | None = None,
    price: Prices = None,
    progress: bool = True,
    keep_readings: bool = False,
) -> Results:
    """Read the models' stored replies again, and score each text that this scorer has not.

    It calls no respondent, works while a questionnaire is being served from the file, and resumes.
    Returns the report, whose `changes` lists what was read otherwise than before.

    Args:
        scorer: As for `run`. The default is a local classifier.
        study: Score only this one.
        cast: Another model for the formatter, the scorer or the coder.
        set: Their sampling, as in {"roles.scorer.max_tokens": 4000}, or the scorer's rubric, as
            in {"score_by": "support"}. Or how the replies write numbers: {"locale": "de"}.
        device: As for `run`, and so is `dtype`.
        keep_readings: Read only the replies that are unread, and change no value.
    """
    limits = limits_from(concurrency=concurrency, timeout=timeout, retries=retries)
    path = user_path(db)
    changes = set or {}
    _check_only_measuring_changes(changes)
    rereading = Rereading(only_unread=keep_readings)
    scoring = ScoringRun(
        # With no design, `cast` may name only the measuring roles.
        casting=Casting(designs=[], cast=cast, scorer=scorer, hardware=Hardware(device, dtype)),
        only_study=study,
        changes=changes,
        protocol=measuring.protocol,
        rereading=rereading,
        protocol_of=named_protocol,
    )
    with ProgressBar(visible=progress) as bar:
        try:
            outcome = scoring.execute(
                path, measure=measuring.measure, limits=limits, budget=budget, prices=price, bar=bar
            )
        except BiaslabError:
            # These changes are stored, so the run that resumes this one would not list them.
            if rereading.changes:
                bar.say("\n".join(lines_on_changes(sorted_changes(rereading.changes))))
            raise
    results = report(path)
    notes = outcome.notes + notes_on_rereading(rereading.kept, rereading.not_replayed)
    if outcome.n_unfinished:
        trials = counted(outcome.n_unfinished, "trial", "are")
        notes.append(f"{trials} pending, which only `biaslab run` can finish. Run that again.")
    return replace(
        results,
        notes=results.notes + notes + notes_on_failures(outcome.failures),
        _changes=sorted_changes(rereading.changes),
        complete=not (outcome.failures or outcome.n_unfinished),
        calls=outcome.calls,
    )


def _check_only_measuring_changes(changes: Mapping[str, Any]) -> None:
    allowed_prefixes = tuple(f"roles.{role}." for role in MEASURING_ROLES)
    for key in changes:
        if key not in ("score_by", "locale") and not key.startswith(allowed_prefixes):
            raise InputError(
                f"Scoring cannot change {key}, only keys like roles.scorer.max_tokens, "
                "locale and score_by."
            )
