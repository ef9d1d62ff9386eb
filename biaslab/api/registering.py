"""`biaslab.register`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from biaslab.errors import InputError, unknown
from biaslab.graphs.designs import one_design
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.report import registration_plan
from biaslab.runtime import seats
from biaslab.runtime.steering_checks import check_names_are_steerable
from biaslab.runtime.stored_designs import one_as_stored
from biaslab.store.paths import DEFAULT_DB


def register(
    study: Source,
    *,
    out: str | Path | None = None,
    primary: Sequence[str] = (),
    margin: float | Mapping[str, float] | None = None,
    participants: int | None = None,
    model: str | Sequence[str] = (),
    cast: Mapping[str, str] | None = None,
    scorer: str | None = None,
    items: str | Path | None = None,
    n: int | None = None,
    repeats: int | None = None,
    conditions: str | Sequence[str] | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
    db: str | Path = DEFAULT_DB,
) -> Path:
    """Freeze a study's plan in `db`, and write it as a Markdown document to deposit.

    Args:
        out: By default NAME-registration.md.
        primary: The contrasts that the conclusions will rest on. By default those that the study
            marks so, or else all.
        margin: For the test of equivalence: one for all contrasts, or by name.
        participants: The number of valid participants. By default the questionnaire's target.
        model: The models that will be run.
    """
    db_path = user_path(db)
    source, _ = one_as_stored(study, db_path)
    design = one_design(source, conditions, set, items=items, n=n, repeats=repeats, seed=seed)
    if participants is not None and participants < 1:
        raise InputError("The number of participants must be 1 or more.")
    cast = cast or {}
    for key in cast:
        if not seats.keys_in_cast(key, design.study, design.protocol):
            raise unknown("role", key, design.protocol.parts)
    cast = seats.spelt_out(cast, design.study, design.protocol)
    models = [model] if isinstance(model, str) else model
    check_names_are_steerable(design, models, cast)

    plan = registration_plan.freeze(
        design.study,
        design.protocol,
        design.conditions,
        contrasts=registration_plan.planned_contrasts(design.study, primary, margin),
        participants=participants,
        models=models,
        cast=cast,
        scorer=scorer,
    )
    document_path = Path(out or f"{design.study.name}-registration.md")
    registration_plan.save(plan, design.study, db=db_path, out=document_path)
    return document_path
