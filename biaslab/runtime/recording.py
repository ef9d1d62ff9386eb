"""Reading a model's replies, and making of each the turn that is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from biaslab.agents.reading import read
from biaslab.agents.reading.decisions import read_decision
from biaslab.agents.reading.probabilities import option_probabilities
from biaslab.agents.spans import spans_in
from biaslab.core.answers import Answer
from biaslab.core.trials import TrialId
from biaslab.core.turns import Finish, Reply, Turn
from biaslab.runtime.prepared_prompt import PreparedPrompt


@dataclass(slots=True)
class Call:
    """A turn that a model has yet to take."""

    key: str
    trial: TrialId
    step: str
    prompt: PreparedPrompt


def turns_of(calls: Sequence[Call], replies: Sequence[Reply], seconds: float | None) -> list[Turn]:
    """A turn for each reply. The calls share one prompt, and the last few may have no reply."""
    prompt = calls[0].prompt
    spans = spans_in(prompt.question, prompt.messages)
    answers = _read_replies(prompt, replies)
    return [
        Turn(
            key=call.key,
            role=prompt.role,
            step=call.step,
            attempt=prompt.attempt,
            respondent=prompt.respondent.name,
            participant=None,
            messages=prompt.messages,
            spans=spans,
            reply=_with_words_kept(reply, answer, prompt),
            answer=answer,
            seconds=seconds,
        )
        for call, reply, answer in zip(calls, replies, answers, strict=False)
    ]


def _with_words_kept(reply: Reply, answer: Answer, prompt: PreparedPrompt) -> Reply:
    """Where a tool's argument is stored as the answer's text, the reply's own goes beside it."""
    if prompt.question.decision and answer.text != reply.text:
        return replace(reply, details=reply.details | {"said": reply.text})
    return reply


def _read_replies(prompt: PreparedPrompt, replies: Sequence[Reply]) -> list[Answer]:
    question = prompt.question
    asked = prompt.asked
    # Many repeats get the same reply, which needs reading only once.
    readings: dict[tuple[str, Finish], Answer] = {}
    answers = []
    for reply in replies:
        answer = readings.get((reply.text, reply.finish))
        if question.decision:
            answer = read_decision(reply, question.decision, question.answer)
        elif answer is None:
            answer = read(
                reply.text, question.answer, finish=reply.finish, prompt=asked, locale=prompt.locale
            )
            readings[reply.text, reply.finish] = answer
        if question.probabilities:
            first_tokens = reply.details.get("first_tokens", ())
            probabilities = option_probabilities(first_tokens, question.answer)
            answer = answer.model_copy(update={"probabilities": probabilities})
        if "tools" in reply.details:
            answer = answer.model_copy(update={"called": tuple(reply.details["tools"])})
        answers.append(answer)
    return answers
