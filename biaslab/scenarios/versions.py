"""Which edits make a new version of a study."""

from pathlib import PurePath
from typing import Any

from biaslab.scenarios.base import Frozen, digest
from biaslab.scenarios.study import Study, shared_prompts


def parts(study: Study, revision: int) -> dict[str, str]:
    """A hash for each part of the study that shapes what is asked or how it is read.

    Two definitions are one version when no part that both have differs. So an item, a
    condition or a level can be added, but not changed.
    """
    answer: dict[str, Any] = (
        study.answer.model_dump() if isinstance(study.answer, Frozen) else {"type": study.answer}
    )
    core = digest(
        PurePath(study.protocol).name,  # moving the protocol's file changes nothing
        revision,
        study.settings,
        study.attempts,
        answer,
        list(answer.get("options", ())),
        sorted(study.rubrics),
        study.tags,
        study.measures,
        study.probabilities,
        sorted(study.prompts.keys() - shared_prompts().keys()),
    )
    named = {
        "item": {item.id: item.fields for item in study.items},
        "condition": study.conditions,
        "prompt": study.prompts,
        "mitigation": {name: each.model_dump() for name, each in study.mitigations.items()},
        "persona": study.personas,
        "rubric": {name: rubric.model_dump() for name, rubric in study.rubrics.items()},
        **{f"factor/{name}": levels for name, levels in study.factors.items()},
    }
    return {"core": core} | {
        f"{kind}/{name}": digest(content)
        for kind, group in named.items()
        for name, content in group.items()  # type: ignore[attr-defined]
    }


def same_version(stored: dict[str, str], new: dict[str, str]) -> bool:
    return all(stored.get(name, content) == content for name, content in new.items())


def merged(stored: Study, new: Study) -> Study:
    """The newer definition of one version, with all that was run under the older one."""
    factors = {
        name: stored.factors.get(name, {}) | new.factors.get(name, {})
        for name in stored.factors | new.factors
    }
    # A contrast is only ever removed on purpose, unless its conditions left with it.
    levels = {"condition": new.conditions} | {name: new.factors.get(name, {}) for name in factors}
    names = {contrast.name for contrast in new.contrasts}
    orphans = [
        contrast
        for contrast in stored.contrasts
        if contrast.name not in names
        and any(
            name in levels and level not in levels[name]
            for cell in contrast.cells
            for name, level in cell.where.items()
        )
    ]
    return new.model_copy(
        update={
            "items": tuple({item.id: item for item in (*stored.items, *new.items)}.values()),
            "conditions": stored.conditions | new.conditions,
            "mitigations": stored.mitigations | new.mitigations,
            "personas": stored.personas | new.personas,
            "baseline": new.baseline or stored.baseline,
            "needs": stored.needs | new.needs,
            "factors": factors,
            "contrasts": (*new.contrasts, *orphans),
        }
    )
