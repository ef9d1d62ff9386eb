"""`biaslab.register`."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from biaslab.analysis import labels
from biaslab.analysis.comparison import EVERY_CONTRAST, by_contrast
from biaslab.api import setup
from biaslab.core import versions
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.core.registration import Registration, sha256
from biaslab.core.study import Study
from biaslab.errors import InputError, unknown
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.models.names import public_name
from biaslab.report.files import replacing
from biaslab.report.markup import markdown, markdown_text
from biaslab.report.sheets import Sheet
from biaslab.store import records
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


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
    design = setup.one_design(study, conditions, set, items=items, n=n, repeats=repeats, seed=seed)
    own, path = design.study, user_path(db)
    if participants is not None and participants < 1:
        raise InputError("The number of participants must be 1 or more.")
    for role in {*(cast or ())} - {*design.protocol.roles}:
        raise unknown("role", role, design.protocol.roles)
    unset = dict.fromkeys(own.swept)
    plan = Registration(
        study=own.name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        release=version("biaslab"),
        parts=versions.parts(own, design.protocol.revision),
        stimuli_sha256=sha256(own.model_dump(mode="json", include=_STIMULI)),
        items=tuple(item.id for item in own.items),
        conditions=tuple(design.conditions),
        repeats=own.repeats,
        seed=own.seed,
        sampling={
            role: own.sampling_of(role, {}).model_copy(update=unset).requested
            for role in design.protocol.roles
        },
        contrasts=_contrasts(own, primary, margin),
        exclusions=own.questionnaire.exclusions,
        participants=participants or own.questionnaire.target or None,
        models=tuple(map(public_name, [model] if isinstance(model, str) else model)),
        cast={role: public_name(who) for role, who in (cast or {}).items()},
        scorer=scorer and public_name(scorer),
    )
    out = Path(out or f"{own.name}-registration.md")
    with Store.open(path, create=True) as store, store.writing():
        if records.has_data(store, own.name):
            raise InputError(
                f"{path} already has answers to {own.name}, and a plan comes before its data. "
                "Keep that file as the pilot, and register into a new one with --db."
            )
        records.register(store, plan)
        with replacing(out, path) as file:
            file.write(_document(plan, own).encode())
    return out


_STIMULI = {"items", "conditions", "factors", "prompts", "answer", "rubrics"}


def _contrasts(
    study: Study, primary: Sequence[str], margin: float | Mapping[str, float] | None
) -> tuple[Contrast, ...]:
    margins = by_contrast(margin)
    names = [contrast.name for contrast in study.contrasts]
    if not names:
        raise InputError(f"{study.name} has no contrast to register. Add `contrasts` to it.")
    for name in {*primary, *margins} - {EVERY_CONTRAST, *names}:
        raise unknown("contrast", name, names)
    primary = primary or [c.name for c in study.contrasts if c.primary] or names
    return tuple(
        c.model_copy(
            update={
                "primary": c.name in primary,
                "margin": margins.get(c.name, margins.get(EVERY_CONTRAST, c.margin)),
            }
        )
        for c in study.contrasts
    )


def _document(plan: Registration, study: Study) -> str:
    facts = {
        "Items": str(len(plan.items)),
        "Conditions": ", ".join(plan.conditions),
        "Factors": "; ".join(f"{name}: {', '.join(own)}" for name, own in study.factors.items()),
        "Repeats for a model": str(plan.repeats),
        "Seed": str(plan.seed),
        "Models": ", ".join(plan.models) or "not fixed",
        "Other roles": labels.pairs(plan.cast),
        "Sampling": "; ".join(
            f"{r}: {labels.pairs(s) or 'neutral'}" for r, s in plan.sampling.items()
        ),
        "Scorer": (plan.scorer or "not fixed") * bool(study.rubrics),
        "Valid participants": str(plan.participants or "none planned"),
        "Exclusions": labels.pairs(plan.exclusions.model_dump(exclude_defaults=True)) or "none",
        "Stimuli, SHA-256": plan.stimuli_sha256,
    }
    contrasts = [
        [
            c.name,
            _formula(c),
            "primary" if c.primary else "secondary",
            f"±{c.margin:g}" if c.margin else "none",
        ]
        for c in plan.contrasts
    ]
    analysis = (
        "Only readable answers count. The unit of inference is the item for a model, and the "
        "participant, crossed with the item, for people. Intervals are 95% and two-sided. Holm's "
        "adjustment takes a respondent's primary contrasts as one family. Equivalence is tested by "
        "two one-sided tests at 0.05, and only where there is a margin."
    )
    sheets = [
        Sheet(
            "plan", "Design and sample", ["term", "plan"], [[k, v] for k, v in facts.items() if v]
        ),
        Sheet(
            "plan", "Contrasts", ["contrast", "measure", "plan", "margin"], contrasts, [analysis]
        ),
    ]
    frozen = canonical(plan.model_dump(mode="json", exclude_defaults=True))
    return "\n\n".join(
        [
            f"# Registration of {markdown_text(plan.study)}",
            *filter(None, [markdown_text(study.description)]),
            f"Frozen on {plan.created} with biaslab {plan.release}. Reports cite it by the SHA-256 "
            f"{plan.sha256}, which is that of the JSON below, in UTF-8.",
            markdown(sheets).strip(),
            f"### The frozen plan\n\n    {frozen}\n",
        ]
    )


def _formula(contrast: Contrast) -> str:
    rule = contrast.model_dump(
        include={"measure", "outcome", "transform", "null"}, exclude_defaults=True
    )
    cells = " ".join(f"{cell.weight:+g} × ({labels.pairs(cell.where)})" for cell in contrast.cells)
    return "; ".join(filter(None, [labels.pairs(rule), cells]))
