"""What the members of a group heard of each step, with lines from the stored trials."""

import json
import textwrap
from collections.abc import Mapping, Sequence

from biaslab.core.step_keys import Step
from biaslab.core.talk import Said, Talk
from biaslab.graphs.groups import variables
from biaslab.graphs.groups.setting import Setting
from biaslab.report.methods.group_steps import takes_place
from biaslab.report.methods.prose import alike, by_condition, joined, quoted, some_of

_LONGEST_LINE = 200
_MOST_EXAMPLES = 6


def sentences(step: Step, settings: Sequence[Setting], talks: Mapping[str, Talk]) -> list[str]:
    """`talks` has one trial for each condition that was run without people."""
    held = [setting for setting in settings if takes_place(step, setting)]
    if not held:
        return []
    if not step.share or not any(map(_has_listeners, held)):
        return ["The answers are private."] if any(each.size > 1 for each in held) else []
    if isinstance(step.share, str):
        return _examples(step, talks)
    by_name = alike(held, lambda setting: setting.condition)
    return by_condition({condition: _audience(own) for condition, own in by_name.items()})


def _has_listeners(setting: Setting) -> bool:
    return setting.size > 1 and setting.network.type != "none"


def _audience(settings: Sequence[Setting]) -> str:
    if not any(map(_has_listeners, settings)):
        return "the answers are private"
    if all(setting.network.type == "complete" for setting in settings):
        return "the whole group hears each answer"
    return "each member hears the answers of its neighbours in the network"


def _examples(step: Step, talks: Mapping[str, Talk]) -> list[str]:
    """One for each part that speaks, and for each condition if the wording depends on that."""
    depends_on_condition = "condition" in variables.used_by(str(step.share))
    line_by_kind: dict[tuple[str, str], str] = {}
    conditions_by_line: dict[str, list[str]] = {}
    for condition, talk in talks.items():
        if said := _first_heard(step, talk):
            kind = (said.part, condition if depends_on_condition else "")
            if kind not in line_by_kind:
                line_by_kind[kind] = _shortened(said)
                conditions_by_line.setdefault(line_by_kind[kind], []).append(condition)
    if not conditions_by_line:
        return []
    examples = [
        f"{quoted(line)} (in {some_of(map(quoted, conditions))})"
        for line, conditions in conditions_by_line.items()
    ]
    return [f"A listener hears a line such as {joined(examples[:_MOST_EXAMPLES], 'or')}."]


def _first_heard(step: Step, talk: Talk) -> Said | None:
    for role in dict.fromkeys(said.role for said in talk.said):
        for said in talk.view(role).heard:
            if said.step == step.name:
                return said
    return None


def _shortened(said: Said) -> str:
    """A member's own words are no part of the method."""
    line = said.line.replace(json.dumps(said.text, ensure_ascii=False), '"…"')
    return textwrap.shorten(line, _LONGEST_LINE, placeholder=" …")
