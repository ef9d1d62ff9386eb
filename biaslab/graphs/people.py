"""A person as a respondent: replay the trial up to the first page that they have not answered."""

from collections.abc import Sequence

from biaslab.agents import chat
from biaslab.agents.reading import read
from biaslab.errors import InputError
from biaslab.graphs import passes
from biaslab.graphs.calls import Calls
from biaslab.graphs.plan import PERSON, Plan
from biaslab.graphs.trial import Page, WaitingForPerson
from biaslab.scenarios.answers import Answer, Text
from biaslab.scenarios.base import storable
from biaslab.scenarios.questions import Question
from biaslab.scenarios.trials import TrialId
from biaslab.scenarios.turns import Reply, Turn
from biaslab.store.store import Store


async def next_page(plan: Plan, trial: TrialId, calls: Calls) -> Page | None:
    """The page to show, or None once the trial is finished and stored."""
    try:
        failures = await passes.play(plan, [trial], calls)
    except WaitingForPerson as waiting:
        return waiting.page
    if failures:
        raise failures[0]
    return None


def submit(plan: Plan, page: Page, replies: Sequence[str], store: Store) -> None:
    """Store a whole page or none of it. If it was answered before, the first answers stay."""
    if len(replies) != len(page.questions):
        raise InputError(f"The page has {len(page.questions)} questions. Answer each one.")
    turns = [
        Turn(
            key=key,
            role=page.role,
            step=step,
            attempt=1,
            respondent=PERSON,
            participant=page.trial.participant,
            messages=chat.messages(question, plan.study.prompts),
            spans={},
            reply=Reply(reply),
            answer=_answer(question, storable(reply).strip()),
            seconds=None,
        )
        for key, step, question, reply in zip(
            page.keys, page.steps, page.questions, replies, strict=True
        )
    ]
    store.add_turns(page.trial, turns)


def _answer(question: Question, reply: str) -> Answer:
    # A person's own words are an answer as they stand: no rule for models' refusals applies.
    if isinstance(question.answer, Text) and reply:
        return Answer(status="answered", text=reply)
    answer = read(reply, question.answer)
    if not answer.answered:
        raise InputError(f"This question needs an answer: {question.text}")
    return answer
