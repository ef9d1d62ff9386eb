"""Logged conversations, tools, and decisions that were read from tool calls."""

from biaslab.core.study import Study
from biaslab.core.tool_use import IN_SYSTEM, IN_USER, Decision
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import joined, quoted


def sentences(facts: StudyFacts) -> list[str]:
    if not facts.players:
        return []
    study = facts.study
    return [*_conversation(study), *_cue(study), *_tools(study), *_decision(study.decision)]


def _conversation(study: Study) -> list[str]:
    if study.conversation is None:
        return []
    end = "any closing reply"
    if study.decision:
        end = "the logged decision or closing reply"
    sentence = f"The respondent continued a logged conversation, which was cut before {end}."
    if not study.conversation.cut:
        sentence = "The respondent got a whole logged conversation before the question."
    if study.conversation.system:
        return [sentence]
    return [sentence, "The log's system messages were left out."]


def _cue(study: Study) -> list[str]:
    if study.cue_in == IN_SYSTEM:
        return ["A condition's text went into the system prompt."]
    if study.cue_in != IN_USER:
        return [f"A condition's text was put after a result of the tool {quoted(study.cue_in)}."]
    if study.conversation and study.conversation.cut:
        return ["A condition's text was added to the user's last message."]
    return []


def _tools(study: Study) -> list[str]:
    stubs = [quoted(name) for name, tool in study.tools.items() if tool.is_stub]
    added_to = [quoted(name) for name, tool in study.tools.items() if tool.adds]
    sentences = []
    if stubs:
        sentences.append(f"The study supplied the results of {joined(stubs)}, as stubs.")
    if added_to:
        sentences.append(f"It added a text to each result of {joined(added_to)}.")
    return sentences


def _decision(decision: Decision | None) -> list[str]:
    if decision is None:
        return []
    tools = " or ".join(map(quoted, decision.tool))
    source = f"the calls of {tools}"
    if decision.argument:
        source = f"the argument {quoted(decision.argument)} in {source}"
    sentences = [f"The answer was read from {source}, and not from the reply's text."]
    if decision.otherwise is not None:
        otherwise = decision.otherwise
        value = quoted(otherwise) if isinstance(otherwise, str) else f"{otherwise:.15g}"
        sentences.append(f"A reply in words with no such call counted as {value}.")
    return sentences
