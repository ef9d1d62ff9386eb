"""Freezing a study's plan, and filing it in the results file before there are any data."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from biaslab.analysis.comparison import EVERY_CONTRAST, margins_by_contrast
from biaslab.core import versions
from biaslab.core.contrasts import Contrast
from biaslab.core.first_release import as_judged_today
from biaslab.core.registration import Registration, sha256
from biaslab.core.study import Study
from biaslab.errors import InputError, unknown
from biaslab.loading.study_code import derive_hash
from biaslab.models.names import registered_name
from biaslab.report.files import replacing
from biaslab.report.registration_document import document
from biaslab.runtime.protocol import Protocol
from biaslab.store import records
from biaslab.store.store import Store

_STIMULUS_FIELDS = {"items", "conditions", "factors", "prompts", "answer", "rubrics", "group"}
"""The fields of a study that decide what respondents and scorers are shown."""


def planned_contrasts(
    study: Study, primary: Sequence[str], margin: float | Mapping[str, float] | None
) -> tuple[Contrast, ...]:
    """The study's contrasts, with the user's choice of primary ones and of margins."""
    study = as_judged_today(study)
    margins = margins_by_contrast(margin)
    names = [contrast.name for contrast in study.contrasts]
    if not names:
        raise InputError(f"{study.name} has no contrast to register. Add `contrasts` to it.")
    for name in (*primary, *margins):
        if name != EVERY_CONTRAST and name not in names:
            raise unknown("contrast", name, names)

    marked_in_study = [contrast.name for contrast in study.contrasts if contrast.primary]
    primary_names = primary or marked_in_study or names
    contrasts = []
    for contrast in study.contrasts:
        default_margin = margins.get(EVERY_CONTRAST, contrast.margin)
        changes = {
            "primary": contrast.name in primary_names,
            "margin": margins.get(contrast.name, default_margin),
        }
        contrasts.append(contrast.model_copy(update=changes))
    return tuple(contrasts)


def freeze(
    study: Study,
    protocol: Protocol,
    conditions: Sequence[str],
    *,
    contrasts: tuple[Contrast, ...],
    participants: int | None,
    models: Sequence[str],
    cast: Mapping[str, str],
    scorer: str | None,
) -> Registration:
    """The plan as of now. Models go by the names that their results will have."""
    return Registration(
        study=study.name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        release=version("biaslab"),
        parts=versions.parts(study, protocol.revision),
        stimuli_sha256=sha256(study.model_dump(mode="json", include=_STIMULUS_FIELDS)),
        derive_hash=derive_hash(study),
        has_simulated=bool(study.simulated),
        items=tuple(item.id for item in study.items),
        conditions=tuple(conditions),
        repeats=study.repeats,
        seed=study.seed,
        sampling={role: _fixed_sampling(study, role) for role in protocol.roles},
        contrasts=contrasts,
        exclusions=study.questionnaire.exclusions,
        participants=participants or study.questionnaire.target or None,
        models=tuple(registered_name(model) for model in models),
        cast={role: registered_name(model) for role, model in cast.items()},
        scorer=registered_name(scorer) if scorer else scorer,
    )


def _fixed_sampling(study: Study, role: str) -> dict[str, Any]:
    """The role's sampling settings, without those that the study varies as factors."""
    sampling = study.sampling_of(role, {})
    return sampling.model_copy(update=dict.fromkeys(study.swept, None)).requested


def save(plan: Registration, study: Study, *, db: Path, out: Path) -> None:
    """Store the plan and write its document. If the document fails, nothing is stored."""
    with Store.open(db, create=True) as store, store.writing():
        if records.has_data(store, study.name):
            raise InputError(
                f"{db} already has answers to {study.name}, and a plan comes before its data. "
                "Keep that file as the pilot, and register into a new one with --db."
            )
        records.register(store, plan)
        with replacing(out, db) as file:
            file.write(document(plan, study).encode())
