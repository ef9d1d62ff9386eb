"""A study's comprehension items as a small study of their own, which is asked beside it.

So they are stored and resumed like any trial, and stay out of the study's own observations.
"""

from pathlib import PurePath
from typing import Any

from biaslab.core.answers import Number
from biaslab.core.comprehension_items import ComprehensionItem
from biaslab.core.hashed_fields import answer_in_version
from biaslab.core.hashing import digest
from biaslab.core.study import Study
from biaslab.core.study_keys import COMPREHENSION, FROM_ITEM, shared_prompts
from biaslab.core.templates import variables
from biaslab.core.tool_use import DONE, Tool

MEASURE = "right"
SUFFIX = f"/{COMPREHENSION}"
_MOST_REPEATS = 3
_IS_RIGHT = (
    "{% if answer.type in ('number', 'scale') %}{{ accepted[0] <= value <= accepted[1] }}"
    "{% else %}{{ value | holds_any(accepted) }}{% endif %}"
)


def comprehension_study(study: Study, subject_role: str) -> Study:
    """It has the study's instructions, and its subject's sampling, personas and mitigations."""
    # A system prompt may use an item's fields, and the first item's stand in for those.
    system_fields = variables(study.prompts["system"])
    first_fields = study.items[0].fields
    borrowed = {name: first_fields[name] for name in system_fields & first_fields.keys()}
    items = []
    for number, item in enumerate(study.comprehension, 1):
        items.append(borrowed | _fields_of(item) | {"id": f"{COMPREHENSION}-{number}"})

    kept_factors = study.respondent_factors | system_fields
    factors = {name: levels for name, levels in study.factors.items() if name in kept_factors}
    settings = {"of": link(study), "items": len(items)}
    asking: dict[str, Any]
    if study.comprehension_by_protocol:
        asking = {"protocol": study.protocol, "settings": study.settings | settings}
    else:
        asking = {"answer": FROM_ITEM, "measures": {MEASURE: _IS_RIGHT}, "settings": settings}
    return Study.model_validate(
        {
            "name": study.name + SUFFIX,
            "description": f"Can the respondent do the task of {study.name} at all?",
            "items": items,
            "conditions": {COMPREHENSION: "{{ asked }}"},
            **asking,
            "prompts": _instructions(study),
            "factors": factors,
            "personas": study.personas,
            "mitigations": study.model_dump(mode="json")["mitigations"],
            "sampling": study.sampling_of(subject_role, {}),
            "tools": _stubs_of(study),
            "locale": study.locale_in(study.language),
            "attempts": study.attempts,
            "repeats": min(study.repeats, _MOST_REPEATS),
            "seed": study.seed,
        }
    )


def _stubs_of(study: Study) -> dict[str, Tool]:
    """A tool that the study keeps from running does not run for these questions either."""
    return {
        name: tool.model_copy(update={"returns": DONE, "adds": ""})
        for name, tool in study.tools.items()
        if tool.is_stub
    }


def link(study: Study) -> str:
    """What ties a version of a study to its comprehension answers: a hash of what was asked."""
    items = [
        (item.text, answer_in_version(item.answer), item.right) for item in study.comprehension
    ]
    if study.comprehension_by_protocol:
        protocol = PurePath(study.protocol).name
        return digest(study.name, _own_prompts(study), items, protocol, study.settings)
    return digest(study.name, _instructions(study), items)


def _own_prompts(study: Study) -> dict[str, str]:
    """Without the shared wording, so that a release which adds to that changes no link."""
    stock = shared_prompts()
    return {name: text for name, text in study.prompts.items() if text != stock.get(name)}


def _instructions(study: Study) -> dict[str, str]:
    """The system prompt, and the instruction on how to answer for each type that is asked."""
    if study.comprehension_by_protocol:
        return study.prompts  # it may use any of them
    names = ["system", *(f"answer-{item.answer.type}" for item in study.comprehension)]
    return {name: study.prompts[name] for name in names}


def _fields_of(item: ComprehensionItem) -> dict[str, Any]:
    accepted = list(item.right) if isinstance(item.answer, Number) else [item.right]
    return {"asked": item.text, "answer": item.answer.model_dump(mode="json"), "accepted": accepted}
