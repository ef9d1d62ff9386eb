"""A person as a respondent: replay the trial up to the first page that they have not answered."""

from collections.abc import Sequence

from biaslab.agents import chat
from biaslab.core.answers import Answer
from biaslab.core.participants import PERSON
from biaslab.core.trials import TrialId
from biaslab.core.turns import Reply, Turn
from biaslab.runtime import playing
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.trial import Page, WaitingForPerson


async def next_page(plan: Plan, trial: TrialId, calls: Calls) -> Page | None:
    """The page to show, or None once the trial is finished and stored."""
    try:
        failures = await playing.play(plan, [trial], calls)
    except WaitingForPerson as waiting:
        return waiting.page
    if failures:
        raise failures[0]
    return None


def turns(page: Page, answers: Sequence[Answer]) -> list[Turn]:
    """The turns to store for an answered page. A form's answers need no reading."""
    answered = zip(page.keys, page.steps, page.questions, answers, strict=True)
    return [
        Turn(
            key=key,
            role=page.role,
            step=step,
            attempt=1,
            respondent=PERSON,
            participant=page.trial.participant,
            messages=chat.as_seen(question),
            spans={},
            reply=Reply(answer.text),
            answer=answer,
            seconds=None,
        )
        for key, step, question, answer in answered
    ]
