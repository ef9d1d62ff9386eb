"""Whether a study's keys on tools and conversations fit the rest. A fault is a ValueError."""

from biaslab.core.answers import Choice, MultiChoice, Number, Options, Ranking, Text, YesNo
from biaslab.core.study_keys import StudyKeys
from biaslab.core.templates import variables
from biaslab.core.tool_use import CALLED, IN_USER, MET_CUE, Decision


def check(study: StudyKeys) -> None:
    _check_is_single_turn(study)
    _check_option_order(study)
    taken_tags = {CALLED, MET_CUE} & {*study.tags, *study.factors}
    if taken_tags and study.uses_tools:
        raise ValueError(f"a study with tools has the tag '{min(taken_tags)}': rename yours")
    for name, tool in study.tools.items():
        is_deciding = study.decision is not None and name in study.decision.tool
        if not (tool.is_stub or tool.adds or is_deciding or name == study.cue_in):
            raise ValueError(f"the tool '{name}' needs `returns`, to be stubbed, or `adds`")
    _check_one_turn(study)
    _check_cue_is_shown(study)
    if study.decision:
        if study.probabilities:
            raise ValueError("a `decision` is a tool call, which has no `probabilities`")
        _check_decision(study.decision, study.answer)


def _check_is_single_turn(study: StudyKeys) -> None:
    is_set = {
        "decision": study.decision,
        "tools": study.tools,
        "conversation": study.conversation,
        "cue_in": study.cue_in != IN_USER,
        "option_order": study.option_order,
    }
    for key, value in is_set.items():
        if value and not study.is_single_turn:
            raise ValueError(f"`{key}` is for a single-turn study, and not a group or a protocol")


def _check_one_turn(study: StudyKeys) -> None:
    """An agent that acted in an earlier turn does not act again, so that call would be lost."""
    if not study.uses_tools:
        return
    for name, mitigation in study.mitigations.items():
        if mitigation.text and mitigation.turn != "before":
            raise ValueError(
                f"the mitigation '{name}' takes several turns, but tool calls are read from one. "
                "Use one with `turn: before`"
            )
    if study.attempts > 1:
        raise ValueError("tool calls are read from one turn, so `attempts` must be 1")


def _check_cue_is_shown(study: StudyKeys) -> None:
    if study.decision and study.cue_in in study.decision.tool:
        raise ValueError(f"a cue in the result of '{study.cue_in}' would come after the decision")
    has_cues = study.manipulations is not None and any(study.conditions.values())
    if has_cues and study.cue_in == IN_USER and "text" not in variables(study.prompts["frame"]):
        raise ValueError("the prompt 'frame' needs {{ text }}, which is where the cue goes")


def _check_option_order(study: StudyKeys) -> None:
    if not study.option_order:
        return
    if not isinstance(study.answer, Options) or study.decision:
        raise ValueError("`option_order` needs an `answer` with options, and no `decision`")
    for keys in study.option_order.values():
        if len(set(keys)) < len(keys) or not set(keys) <= study.answer.options.keys():
            options = ", ".join(study.answer.options)
            raise ValueError(f"`option_order` takes each of these keys at most once: {options}")


def _check_decision(decision: Decision, answer: object) -> None:
    if not isinstance(answer, YesNo | Number | Choice | MultiChoice | Ranking | Text):
        raise ValueError("a `decision` needs the study's own `answer`, such as {type: yes-no}")
    if decision.argument is None:
        _check_tools_are_the_answer(decision, answer)
    if decision.otherwise is not None and not _is_an_answer(decision.otherwise, answer):
        raise ValueError(f"`otherwise` in `decision` is no answer of the type {answer.type}")


def _check_tools_are_the_answer(decision: Decision, answer: object) -> None:
    if isinstance(answer, YesNo):
        return
    if not isinstance(answer, Choice | MultiChoice):
        raise ValueError("say which `argument` of the tool in `decision` holds the answer")
    for tool in decision.tool:
        if tool not in answer.options:
            raise ValueError(
                f"the tool '{tool}' in `decision` is no key of the options. Make it one, or say "
                "which `argument` holds the answer"
            )


def _is_an_answer(value: float | str, answer: object) -> bool:
    if isinstance(answer, YesNo):
        return value in ("yes", "no")
    if isinstance(answer, Choice | MultiChoice):
        return (value if isinstance(value, str) else f"{value:.15g}") in answer.options
    if not isinstance(answer, Number) or isinstance(value, str):
        return False
    is_too_low = answer.min is not None and value < answer.min
    is_too_high = answer.max is not None and value > answer.max
    return not (is_too_low or is_too_high)
