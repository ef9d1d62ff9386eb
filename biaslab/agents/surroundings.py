"""What a single-turn question has around it: a logged conversation, and tools.

The condition's text, which is the cue, may be planted in either.
"""

from dataclasses import dataclass, replace
from typing import Any

from biaslab.core import conversations
from biaslab.core.base import paragraphs
from biaslab.core.items import Item
from biaslab.core.messages import Message
from biaslab.core.study import Study
from biaslab.core.templates import is_template, render
from biaslab.core.tool_use import IN_SYSTEM, IN_USER, Tool
from biaslab.errors import InputError, listed


@dataclass(frozen=True)
class Surroundings:
    conversation: tuple[Message, ...]
    tools: dict[str, Tool]
    cue_tools: tuple[str, ...]
    """The tools that the respondent has to call in order to meet the cue."""
    system: str = ""


def surroundings(study: Study, item: Item, variables: dict[str, Any], cue: str) -> Surroundings:
    """`variables` are what a template can use. A cue for the user's message is not put in here."""
    around = Surroundings(
        conversation=conversation_of(study, variables),
        tools={name: _filled(name, tool, variables) for name, tool in study.tools.items()},
        cue_tools=_tools_that_differ(study, item),
    )
    if not cue or study.cue_in == IN_USER:
        return around
    if study.cue_in == IN_SYSTEM:
        return replace(around, system=cue)
    return _with_cue_in_tool(around, study.cue_in, cue)


def conversation_of(study: Study, variables: dict[str, Any]) -> tuple[Message, ...]:
    field = study.conversation_field(variables)
    if study.conversation is None or not field:
        return ()
    if field not in variables:
        raise InputError(
            f"Item '{variables['id']}' has no field '{field}' with a conversation. It has: "
            f"{listed(name for name in variables if name != 'condition')}."
        )
    try:
        return study.conversation.to_continue(variables[field], study.decision)
    except conversations.UnusableError as reason:
        raise InputError(f"The field '{field}' of item '{variables['id']}' has {reason}.") from None


def _filled(name: str, tool: Tool, variables: dict[str, Any]) -> Tool:
    what = f"the tool '{name}' for item '{variables['id']}'"
    changes = {"adds": render(tool.adds, variables, what=what)}
    if tool.returns is not None:
        changes["returns"] = render(tool.returns, variables, what=what)
    return tool.model_copy(update=changes)


def _tools_that_differ(study: Study, item: Item) -> tuple[str, ...]:
    """Those whose result is not the same in all of the item's arms."""
    names = []
    for name, tool in study.tools.items():
        if not (is_template(tool.returns) or is_template(tool.adds)):
            continue
        results = {_filled(name, tool, arm).result() for arm in study.arms_of(item)}
        if len(results) > 1:
            names.append(name)
    return tuple(names)


def _with_cue_in_tool(around: Surroundings, name: str, cue: str) -> Surroundings:
    """After the tool's last logged result. With none logged, after any that it gives now."""
    place = conversations.place_of_last_result(around.conversation, name)
    if place is not None:
        messages = conversations.with_text_added(around.conversation, place, cue)
        return replace(around, conversation=tuple(messages))
    tool = around.tools.get(name, Tool())
    with_cue = tool.model_copy(update={"adds": paragraphs(tool.adds, cue)})
    return replace(
        around, tools=around.tools | {name: with_cue}, cue_tools=(*around.cue_tools, name)
    )
