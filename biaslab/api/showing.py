"""`biaslab.show`: what a run would ask, found by a dry run in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from biaslab.core.turns import AS_SHIPPED
from biaslab.errors import InputError
from biaslab.graphs.designs import designs
from biaslab.graphs.dry_run import dry_run
from biaslab.loading.definitions import Source
from biaslab.models.names import Model, public_name, respondent
from biaslab.runtime.casting import Casting
from biaslab.runtime.cautions import cautions_on
from biaslab.runtime.design import Design
from biaslab.runtime.preview import Preview
from biaslab.runtime.steering_checks import cautions_on_steering


def show(
    study: Source,
    *,
    items: str | Path | None = None,
    n: int | None = None,
    repeats: int | None = None,
    conditions: str | Sequence[str] | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
    cast: Mapping[str, str] | None = None,
    member: str | int | None = None,
    model: "Model | Sequence[Model] | None" = None,
    graph: bool = True,
) -> list[Preview]:
    """The prompts, calls and tokens of each study's run. It calls no model and writes no file.

    `member` is a role, or a number in a group, and keeps only its prompts. `cast` is as for `run`,
    with the models' names, and has a group's description say who plays how many. For a `model` that
    is your own agent or service, the `cautions` say which real tools would run. `graph=False`
    leaves each preview's `graph` empty, which spares a single-turn study the import of LangGraph.
    """
    all_designs = designs(study, conditions, set, items=items, n=n, repeats=repeats, seed=seed)
    names = {}
    if cast and any(design.study.group for design in all_designs):
        Casting(all_designs, cast, scorer=None)  # it refuses a key that fits no role
        names = {key: public_name(model) for key, model in cast.items()}
    name_of_member = None if member is None else str(member)
    previews = []
    for design in all_designs:
        preview = dry_run(design, cast=names, member=name_of_member)
        if graph:
            preview = replace(preview, graph=design.protocol.compiled.get_graph().draw_mermaid())
        previews.append(replace(preview, cautions=_cautions(design, model)))
    if all(design.cut_from for design in all_designs):
        return _with_detectable_effects(previews, all_designs)
    return previews


def _with_detectable_effects(previews: list[Preview], all_designs: list[Design]) -> list[Preview]:
    # Imported here, since it needs pandas and scipy, for which one study's preview need not wait.
    from biaslab.report.detectable import detectable_by_study

    by_study = detectable_by_study([design.study for design in all_designs])
    pairs = zip(previews, by_study, strict=True)
    return [replace(preview, detectable=headlines) for preview, headlines in pairs]


def _cautions(design: Design, models: "Model | Sequence[Model] | None") -> list[str]:
    """What `run` would refuse is only said, since a preview needs no key and no working agent."""
    if models is None:
        models = []
    if isinstance(models, str) or not isinstance(models, Sequence):
        models = [models]
    cautions = cautions_on(design.study, {}) + cautions_on_steering(design.study)
    for name, direction in design.study.directions.items():
        cautions.append(
            f"'{name}' changes no prompt. It steers {direction.model} at layer "
            f"{direction.layer}, and a run refuses any other model."
        )
    for model in models:
        if isinstance(model, str) and not model.startswith(AS_SHIPPED):
            continue
        try:
            cautions += cautions_on(design.study, {design.protocol.subject: respondent(model)})
        except InputError as error:
            cautions.append(f"A run would be refused: {error}")
    return list(dict.fromkeys(cautions))
