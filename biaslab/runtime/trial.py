"""`ask`: look a turn up, and if it is not there, get a reply and store it first."""

import asyncio
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from biaslab.agents import chat
from biaslab.agents.mitigating import THINKING, mitigated
from biaslab.core import mitigations
from biaslab.core.answers import Answer, Options
from biaslab.core.hashed_fields import answer_in_turn_key
from biaslab.core.hashing import digest, numbered, seeded, unnumbered
from biaslab.core.items import Item, balanced_order
from biaslab.core.questions import Message, Question
from biaslab.core.sampling import Sampling
from biaslab.core.study import Study
from biaslab.core.study_keys import PERSONA
from biaslab.core.templates import render
from biaslab.core.trials import TrialId
from biaslab.core.turns import Request
from biaslab.errors import InputError, unknown
from biaslab.runtime.calls import Call, Calls
from biaslab.runtime.memo import Memo
from biaslab.runtime.plan import Plan
from biaslab.runtime.protocol import MEASURING_ROLES
from biaslab.store.turns import has_turns, steps_asked, stored_answer

T = TypeVar("T")
Shown = TypeVar("Shown", bound=Options)

MEASURING_ATTEMPTS = 3
THINKING_TOKENS = 300
NOT_REPLAYABLE = (
    "A node must be deterministic: draw from trial.rng, and use no clock, counter or other model."
)
_UNREADABLE = ("unparsed", "ambiguous", "truncated")


@dataclass(frozen=True)
class Page:
    """The questions of one `ask` that a participant has yet to answer."""

    trial: TrialId
    role: str
    steps: tuple[str, ...]
    keys: tuple[str, ...]
    questions: tuple[Question, ...]


class WaitingForPerson(BaseException):
    """Stops the graph. Not an Exception, so that a node's `except Exception` lets it pass."""

    def __init__(self, page: Page) -> None:
        self.page = page


@dataclass(init=False, eq=False)  # LangGraph wants its context to be a dataclass
class Trial:
    """One pass through a protocol. Nodes get it as `runtime.context`."""

    study: Study
    item: Item
    condition: str
    factors: dict[str, str]
    repeat: int

    def __init__(self, plan: Plan, id: TrialId, calls: Calls, memo: Memo | None = None) -> None:
        self.id = id
        self.study = plan.study
        self.item = plan.items[id.item]
        self.condition = id.condition
        self.factors = id.factors
        self.repeat = id.repeat
        self.turns: list[str] = []
        self.failure: Exception | None = None
        """Set when an ask fails. The trial then stays pending, even if a node catches it."""
        self._plan = plan
        self._calls = calls
        self._memo = memo or Memo()
        self._steps: set[str] = set()
        self._stored = steps_asked(calls.store, id) if plan.checks_replay else set()

    async def ask(
        self, role: str, *questions: Question, step: str, shared: bool = False
    ) -> list[Answer]:
        """Put questions to a role: one page for a person, separate calls for a model.

        `step` names this ask within the trial. A `shared` turn is the same in every condition
        and at every level of a factor, as long as its messages and sampling are.
        """

        async def put(asked: Sequence[Question], part: str) -> list[Answer]:
            steps = self._claim(role, step + part, len(asked))
            if self.is_person(role):
                return self._from_person(role, steps, tuple(asked), shared)
            pairs, thinks = zip(steps, asked, strict=True), part == THINKING
            asks = [self._from_model(role, name, each, shared, thinks) for name, each in pairs]
            return [await asks[0]] if len(asks) == 1 else list(await asyncio.gather(*asks))

        try:
            how = self.study.mitigations.get(self.factors.get(mitigations.FACTOR, ""))
            if not (how and how.text and self._is_measured(role)):
                return await put(questions, "")
            return await mitigated(
                put, questions, how, self.study.prompts, person=self.is_person(role)
            )
        except Exception as error:
            self.failure = self.failure or error
            raise

    def rng(self, name: str) -> random.Random:
        """A fresh generator for this item and repeat. It draws the same in every condition."""
        return seeded(self.id.seed, self.id.item, self.repeat, self.id.participant, name)

    def order(self, things: Sequence[T], name: str = "options") -> list[T]:
        """An order that is balanced over items, and the same in every condition."""
        alone = len(self.study.items) == 1  # then its repeats take the place of other items
        index = self._plan.positions[self.id.item] + self.repeat * alone
        return balanced_order(things, index, seed=self.id.seed, name=name)

    def balanced(self, answer: Shown) -> Shown:
        """The options in this trial's order, unless the study says `shuffle: false`."""
        return answer.reordered(self.order(list(answer.options))) if answer.shuffle else answer

    def fill(self, template: str, **fields: object) -> str:
        """Render a template over the item's fields, the factors' levels and `fields`."""
        what = f"a prompt of condition '{self.condition}' for item '{self.item.id}'"
        return render(template, self.fields | fields, what=what)

    def is_person(self, role: str) -> bool:
        return role not in self._plan.players

    def same_respondent(self, role: str, other: str) -> bool:
        return self._plan.cast.roles[role] == self._plan.cast.roles[other]

    @property
    def fields(self) -> dict[str, Any]:
        return self._memo.once("fields", lambda: self.study.fields(self.item, self.factors))

    def _is_measured(self, role: str) -> bool:
        return role in (self._plan.protocol.subject, *self._plan.protocol.peers)

    def _system(self, role: str) -> str:
        system, persona = self.study.prompts["system"], self.factors.get(PERSONA, "")
        persona = self.study.personas.get(persona, "") * self._is_measured(role)
        return chat.paragraphs(system and self.fill(system), persona)

    def _claim(self, role: str, step: str, count: int) -> list[str]:
        if role not in self._plan.protocol.roles and role not in self._plan.players:
            raise unknown("role", role, self._plan.protocol.roles)
        steps = [step] if count == 1 else [f"{step}/{n}" for n in range(1, count + 1)]
        if twice := self._steps.intersection([step, *steps]):
            raise InputError(
                f"The protocol uses the step name '{min(twice)}' twice in one trial. "
                "Give each ask its own, as in step=f'vote/{number}'."
            )
        self._steps.update([step, *steps])
        return steps

    def _key(self, role: str, step: str, shared: bool, content: str = "") -> str:
        trial = self.id
        arm = None if shared else (trial.condition, trial.factors)
        place = (
            self.study.name,
            trial.seed,
            trial.item,
            arm,
            trial.participant,
            role,
            step,
            content,
        )
        if len(self.turns) >= self.study.max_turns:
            raise InputError(
                f"A trial passed its cap of {self.study.max_turns} turns. "
                "End the protocol's loop, or raise max_turns."
            )
        prompt = self._memo.once((role, step, shared, content), lambda: digest(*place))
        self.turns.append(numbered(prompt, trial.repeat))
        return self.turns[-1]

    def _from_person(
        self, role: str, steps: list[str], questions: tuple[Question, ...], shared: bool
    ) -> list[Answer]:
        keys = [self._key(role, step, shared) for step in steps]
        answers = [found for key in keys if (found := stored_answer(self._calls.store, key))]
        if len(answers) < len(keys):
            raise WaitingForPerson(Page(self.id, role, tuple(steps), tuple(keys), questions))
        return answers

    async def _from_model(
        self, role: str, step: str, question: Question, shared: bool, thinks: bool
    ) -> Answer:
        study, respondent, measuring = self.study, self._plan.players[role], role in MEASURING_ROLES
        prepared = self._memo.once(
            (role, thinks, id(question)), lambda: self._prepared(role, question, thinks)
        )
        _, messages, sampling, content = prepared
        own_cap = measuring or (role in study.roles and study.roles[role].max_tokens)
        cap_key = f"roles.{role}.max_tokens" if own_cap else "sampling.max_tokens"
        manipulated = frozenset() if measuring else self._memo.once("swept", lambda: study.swept)
        attempt, last = 1, MEASURING_ATTEMPTS if measuring else 1 if thinks else study.attempts
        while True:
            key = self._key(role, step, shared, content)
            answer = self._looked_up(key)
            if answer is None:
                if not measuring and (role, step, attempt) in self._stored:
                    raise InputError(
                        f"The step '{step}' asks something else than it did before. If you have "
                        f"changed the protocol, raise its revision. Otherwise: {NOT_REPLAYABLE}"
                    )
                request = Request(question, messages, sampling, int(key, 16), manipulated)
                call = Call(key, self.id, respondent, role, step, attempt, request, cap_key)
                answer = await self._calls.answer(call)
            if answer.status not in _UNREADABLE or attempt == last:
                return answer
            again = chat.again(question, answer, study.prompts)
            messages, attempt = messages + again, attempt + 1
            content = digest(content, [message.content for message in again])

    def _looked_up(self, key: str) -> Answer | None:
        """One query tells all repeats that none is stored, which holds until the next reply."""
        store, prompt = self._calls.store, unnumbered(key)
        begun = self._memo.once((prompt, self._calls.made), lambda: has_turns(store, prompt))
        return stored_answer(store, key) if begun else None

    def _prepared(
        self, role: str, question: Question, thinks: bool
    ) -> tuple[Question, tuple[Message, ...], Sampling, str]:
        """The question is kept too, so that no other gets its id."""
        sampling = self._plan.sampling(role, self.factors)
        if thinks:  # a study's cap is for its answers, and may be a few tokens
            cap = max(THINKING_TOKENS, int(sampling.complete["max_tokens"]))
            sampling = sampling.model_copy(update={"max_tokens": cap})
        system = "" if role in MEASURING_ROLES else self._system(role)
        messages = chat.messages(question, self.study.prompts, system)
        said = [(message.role, message.content) for message in messages]
        # The answer type is in the key too, since the turn keeps its reading.
        expected = answer_in_turn_key(question.answer)
        who = (self._plan.players[role].name, sampling.requested)
        return question, messages, sampling, digest(*who, said, expected, question.probabilities)
