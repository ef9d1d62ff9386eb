"""A person as a respondent: a page that they have answered, as turns."""

from collections.abc import Sequence

from biaslab.agents import chat
from biaslab.core.answers import Answer
from biaslab.core.participants import PERSON
from biaslab.core.turns import Reply, Turn
from biaslab.runtime.trial import Page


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
