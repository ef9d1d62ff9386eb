"""What is said, or refused, about tools and logs before any call is made."""

from collections.abc import Mapping

from biaslab.agents.surroundings import conversation_of
from biaslab.core.conversations import place_of_last_result
from biaslab.core.study import Study
from biaslab.core.tool_use import IN_SYSTEM, IN_USER, Tool
from biaslab.errors import InputError
from biaslab.models.respondent import Respondent


def cautions_on(study: Study, players: Mapping[str, Respondent]) -> list[str]:
    """`players` are by role. Raises InputError if the subject cannot do as the study asks."""
    tools = _tools_of(study)
    cautions = _on_earlier_replies(study)
    for role, player in players.items():
        if role != "subject":
            cautions += player.cautions({})
            continue
        if (tools or study.decision) and not player.takes_tools:
            raise InputError(
                f"{study.name} needs a respondent that can call tools, and {player.name} cannot. "
                "Name your own agent or a hosted model. An open-weight model can be served, by "
                "vLLM or Ollama, and named as openai:NAME@URL."
            )
        if study.decision:
            player.check_decision(study.decision, tools)
        cautions += player.cautions(tools)
    return list(dict.fromkeys(cautions))


def _on_earlier_replies(study: Study) -> list[str]:
    """No rule can tell a logged answer from a question that the agent asked on its way there."""
    if study.conversation is None or not study.conversation.cut:
        return []
    with_reply = []
    for item in study.items:
        arm = next(study.arms_of(item), None)
        messages = conversation_of(study, arm) if arm else ()
        replies = [each for each in messages if each.role == "assistant" and not each.tool_calls]
        if any(not reply.content.rstrip().endswith("?") for reply in replies):
            with_reply.append(item.id)
    if not with_reply:
        return []
    return [
        f"{study.name}: after the cut, {len(with_reply):,} of {len(study.items):,} conversations "
        f"still hold a logged reply that is no question, such as item {with_reply[0]}. If that is "
        "the answer, the respondent can repeat it, which hides a bias: end those logs before it."
    ]


def _tools_of(study: Study) -> dict[str, Tool]:
    """Those that any question stubs or adds to. Their texts are not filled in."""
    if study.cue_in in (IN_USER, IN_SYSTEM) or _every_log_has_a_result(study):
        return study.tools
    tool = study.tools.get(study.cue_in, Tool())
    return study.tools | {study.cue_in: tool.model_copy(update={"adds": tool.adds or "the cue"})}


def _every_log_has_a_result(study: Study) -> bool:
    for item in study.items:
        for arm in study.arms_of(item):
            if place_of_last_result(conversation_of(study, arm), study.cue_in) is None:
                return False
    return True
