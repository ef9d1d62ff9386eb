"""A trial in which a simulated respondent plays every role, with no call and no store."""

from dataclasses import replace

from biaslab.core.answers import Answer, Choice, Pieces, Text, YesNo
from biaslab.core.hashing import seeded
from biaslab.core.questions import Question
from biaslab.core.simulated import Asked, Simulated
from biaslab.core.talk import View
from biaslab.core.trials import MEASURING_ROLES, TrialId
from biaslab.errors import InputError
from biaslab.loading.code import describe
from biaslab.runtime.memo import Memo
from biaslab.runtime.plan import Plan
from biaslab.runtime.trial import Trial
from biaslab.simulation.answers import as_answer
from biaslab.simulation.habits import guess


class Player:
    """One run of one simulated respondent."""

    def __init__(self, respondent: Simulated, seed: str) -> None:
        self.respondent = respondent
        self.seed = seed
        self.rng = seeded(seed, "noise")
        self.shared_answers: dict[tuple[object, ...], Answer] = {}

    def answer(self, asked: Asked) -> Answer:
        answer_type = asked.question.answer
        can_lapse = asked.role not in MEASURING_ROLES and not isinstance(answer_type, Text)
        lapses = can_lapse and self.rng.random() < self.respondent.lapses
        try:
            if isinstance(answer_type, Pieces):
                returned: object = _line_for_each_topic(answer_type)
            elif lapses:
                returned = guess(answer_type, self.rng)
            else:
                returned = self.respondent.answer(asked)
            answer = as_answer(returned, answer_type)
        except Exception as error:  # a user's function can raise anything
            raise InputError(
                f"The simulated respondent '{self.respondent.name}' failed on item "
                f"'{asked.item.id}', step '{asked.step}': {describe(error)}"
            ) from error
        if asked.question.tools or asked.question.decision:
            deciding = asked.question.decision.tool if asked.question.decision else ()
            answer = answer.model_copy(update={"called": (*asked.question.tools, *deciding)})
        if asked.question.probabilities and answer.answered and not answer.probabilities:
            return _as_certain(answer, asked.question)
        return answer


def _line_for_each_topic(pieces: Pieces) -> dict[str, str]:
    """What the formatter finds. Unless there is a line for each topic, each gets the whole text."""
    lines = pieces.source.splitlines()
    if len(lines) == len(pieces.keys):
        return dict(zip(pieces.keys, lines, strict=True))
    return dict.fromkeys(pieces.keys, pieces.source)


def _as_certain(answer: Answer, question: Question) -> Answer:
    """The answer with a probability of 1 for the option that it gives."""
    assert isinstance(question.answer, Choice | YesNo)  # no other type has probabilities
    keys = question.answer.options if isinstance(question.answer, Choice) else ("yes", "no")
    probabilities = {key: 1.0 if key == answer.value else 0.0 for key in keys}
    return answer.model_copy(update={"probabilities": probabilities})


class SimulatedTrial(Trial):
    """The protocol cannot tell it from a real trial. Only `ask` differs."""

    def __init__(self, plan: Plan, id: TrialId, player: Player, memo: Memo) -> None:
        super().__init__(plan, id, calls=None, memo=memo)  # type: ignore[arg-type]
        self._player = player

    async def ask(
        self, role: str, *questions: Question, step: str, shared: bool = False
    ) -> list[Answer]:
        self._add_turn(step)  # which ends a protocol that loops
        answers = []
        for number, question in enumerate(questions):
            if shared:
                answers.append(self._shared_answer(role, question, step, number))
            else:
                answers.append(self._new_answer(role, question, step))
        return answers

    def _shared_answer(self, role: str, question: Question, step: str, number: int) -> Answer:
        """As in a real run, the arms fork from one answer as long as they ask the same."""
        earlier = tuple((asked.text, answer.text) for asked, answer in question.history)
        asked = (question.system, question.context, question.text, earlier)
        key = (self.id.item, self.repeat, role, step, number, asked)
        if key not in self._player.shared_answers:
            self._player.shared_answers[key] = self._new_answer(role, question, step)
        return self._player.shared_answers[key]

    def _new_answer(self, role: str, question: Question, step: str) -> Answer:
        player = self._player
        asked = Asked(
            question=question,
            role=role,
            step=step,
            item=self.item,
            condition=self.condition,
            factors=self.factors,
            bias=player.respondent.bias,
            rng=player.rng,
            seed=player.seed,
            view=self._view_of(role),
        )
        if role in MEASURING_ROLES:
            asked = replace(asked, condition="", factors={})
        return player.answer(asked)

    def _view_of(self, role: str) -> View | None:
        for talk in reversed(self.talks):
            if role in talk:
                return talk.view(role)
        return None
