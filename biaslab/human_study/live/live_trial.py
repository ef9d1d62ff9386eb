"""A trial in which people and models play at the same time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from biaslab.core.answers import Answer
from biaslab.core.base import paragraphs
from biaslab.core.live_groups import OTHER_SEATS, STAND_IN, Missed, NoAnswer, Program
from biaslab.core.questions import Question
from biaslab.core.trials import MEASURING_ROLES, TrialId
from biaslab.graphs.groups.group import Group
from biaslab.runtime import turn_keys
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.recording import Call
from biaslab.runtime.trial import Page, Trial
from biaslab.store import payments


class SentTurn(NamedTuple):
    step: str
    question: Question
    answer: Answer


class Play(Protocol):
    """What a trial needs of the group that plays it. `GroupPlay` describes each."""

    roles_of_people: dict[str, str | None]
    gone: frozenset[str]

    @property
    def is_stopped(self) -> bool: ...
    async def answers_to(self, page: Page, questions: Sequence[Question]) -> list[Answer]: ...
    async def reply_to(self, call: Call) -> Answer: ...
    def note_programs(self, programs: Iterable[tuple[str, Program]]) -> None: ...
    def note_shared(self, turn_key: str, line: str) -> None: ...
    def note_pay(self, trial: TrialId, step: str, round: int, pay: dict[str, Answer]) -> None: ...


@dataclass(init=False, eq=False)  # LangGraph wants its context to be a dataclass
class LiveTrial(Trial):
    """Where a trial of the questionnaire stops for a person, this one waits for them."""

    def __init__(self, plan: Plan, id: TrialId, calls: Calls, play: Play) -> None:
        super().__init__(plan, id, calls)
        self.groups: list[Group] = []
        self.missed: dict[tuple[str, str], Missed] = {}
        """By role and step, why a turn has no answer of the member's own."""
        self.answered_in_person: set[str] = set()
        """The roles whose person has taken a turn of this trial."""
        self.stood_in: set[str] = set()
        """The roles in which a model has taken the place of a person."""
        self.players: set[str] = set()
        """The name of each model that has been asked."""
        self.last_sent: dict[str, SentTurn] = {}
        """By role, the person's latest turn."""
        self._play = play
        self._turn_keys: dict[str, str] = {}
        """By step, the key of each turn that a person has answered."""
        self._attempts: dict[str, int] = {}
        self._settled: dict[tuple[str, int], dict[str, Answer]] = {}
        """By step and round, the pay that was stored before this play began."""
        for payment in payments.of_trial(calls.store, id):
            self._settled.setdefault((payment.step, payment.round), {})[payment.role] = payment.pay
        if not plan.protocol.members and not self.study.group:  # so every role takes part
            models = [role for role in plan.protocol.roles if not self.is_person(role)]
            play.note_programs([(self.name_of(role), self._kind_of_model(role)) for role in models])

    def is_person(self, role: str) -> bool:
        return role in self._play.roles_of_people

    def key_in_cast(self, role: str) -> str:
        if role in MEASURING_ROLES:
            return role
        if role in self.stood_in:
            return STAND_IN
        part = self.part_of(role) or role
        if self.is_person(role):
            return part
        for key in (role, part):
            if key in self._plan.players:
                return key
        return OTHER_SEATS

    def group_of(self, role: str) -> Group | None:
        """The latest `Group` that has this member. A protocol need not make any."""
        return next((group for group in reversed(self.groups) if role in group.talk), None)

    def name_of(self, role: str) -> str:
        group = self.group_of(role)
        return group.name_of(role) if group else role.replace("_", " ").capitalize()

    def brief_of(self, role: str) -> str:
        """As a person reads it, with their role's system prompt in front."""
        group = self.group_of(role)
        if group is None:
            return ""
        brief = paragraphs(group.system_of(role), group.brief_of(role))
        return self.study.questionnaire.wording.reworded(brief)

    def newly_heard(self, role: str) -> list[str]:
        """The lines that the others have shared since the member was last asked."""
        group = self.group_of(role)
        lines = []
        for said in reversed(group.remembered(role) if group else []):
            if said.role != role:
                lines.append(said.line)
            elif said.question is not None:
                break
        return lines[::-1]

    def note_group(self, group: Any) -> None:
        self.groups.append(group)
        programs: list[tuple[str, Program]] = []
        for role in group.roles:
            if group.is_scripted(role):
                programs.append((group.name_of(role), "scripted"))
            elif not self.is_person(role):
                programs.append((group.name_of(role), self._kind_of_model(role)))
        self._play.note_programs(programs)

    def has_reached(self, step: str) -> bool:
        return step in self._used_steps

    def as_settled(self, step: str, round: int, pay: dict[str, Answer]) -> dict[str, Answer]:
        if (step, round) in self._settled:
            return pay | self._settled[step, round]
        due = dict(pay)
        for role in pay.keys() & (self._play.gone - self.stood_in):
            has_answered = f"{step}/{round}/{role}" in self._turn_keys
            if not has_answered:  # a step may pay members whom it does not ask
                due[role] = Answer(status="refused")
                self.missed.setdefault((role, f"{step}/{round}/{role}"), "left")
        self._play.note_pay(self.id, step, round, due)
        return due

    def note_shared(self, role: str, step: str, line: str) -> None:
        if step in self._turn_keys:
            self._play.note_shared(self._turn_keys[step], line)

    async def _ask_by_pages(
        self,
        role: str,
        steps: Sequence[str],
        questions: Sequence[Question],
        shared: bool,
        *,
        thinking: bool,
    ) -> list[Answer]:
        """Ask the person. If they have left and a model stands in, it gets the models' wording."""
        bare = [self._without_talk(role, question) for question in questions]
        answers = await super()._ask_by_pages(role, steps, bare, shared, thinking=thinking)
        has_left = self.missed.get((role, steps[-1])) == "left"
        if has_left and STAND_IN in self._plan.players:
            self.stood_in.add(role)
            return await self._ask_model(role, steps, questions, shared, thinking=thinking)
        return answers

    async def _ask_person(
        self, role: str, steps: Sequence[str], questions: Sequence[Question], shared: bool
    ) -> list[Answer]:
        keys = self._add_turns_of_person(role, steps, shared)
        as_shown = [self._with_talk(role, question) for question in questions]
        page = Page(self.id, role, tuple(steps), tuple(keys), tuple(as_shown))
        answers = await self._play.answers_to(page, questions)

        first = answers[0]
        if isinstance(first, NoAnswer):
            self.missed |= dict.fromkeys([(role, step) for step in steps], first.why)
        else:
            self.answered_in_person.add(role)
            self.last_sent[role] = SentTurn(steps[0], questions[0], first)
            self._turn_keys |= dict(zip(steps, keys, strict=True))
        return answers

    def _without_talk(self, role: str, question: Question) -> Question:
        """A page shows the brief and the others' lines by themselves, above the question."""
        group = self.group_of(role)
        text = question.text.replace("\n".join(self.newly_heard(role)), "", 1).strip()
        context = question.stimulus
        if group:
            context = context.removeprefix(group.brief_of(role)).strip()
        if not (group and group.system_of(role)):
            context = paragraphs(question.system, context)
        return question.model_copy(update={"text": text, "context": context, "history": ()})

    def _with_talk(self, role: str, question: Question) -> Question:
        """As the turn is stored: with the brief, and the lines that are new on its page."""
        text = paragraphs("\n".join(self.newly_heard(role)), question.text)
        context = paragraphs(self.brief_of(role), question.context)
        return question.model_copy(update={"text": text, "context": context})

    async def _ask_model(
        self,
        role: str,
        steps: Sequence[str],
        questions: Sequence[Question],
        shared: bool,
        *,
        thinking: bool,
    ) -> list[Answer]:
        answers = await super()._ask_model(role, steps, questions, shared, thinking=thinking)
        for step, answer in zip(steps, answers, strict=True):
            if isinstance(answer, NoAnswer):
                self.missed.setdefault((role, step), answer.why)
        return answers

    async def _answer_of_model(
        self, role: str, step: str, question: Question, shared: bool, *, thinking: bool
    ) -> Answer:
        self.players.add(self.name_of_player(role))
        if not self._play.is_stopped:
            self._play.note_programs([(self.name_of(role), self._kind_of_model(role))])
        return await super()._answer_of_model(role, step, question, shared, thinking=thinking)

    async def _answer_by_call(self, call: Call) -> Answer:
        return await self._play.reply_to(call)

    def _kind_of_model(self, role: str) -> Program:
        if role in self.stood_in:
            return "stand-in"
        if self._plan.players[self.key_in_cast(role)].kind == "random":
            return "random"
        return "model"

    def _prompt_key(self, role: str, step: str, shared: bool, content: str) -> str:
        """A model's key has the number of its attempt, and not its messages.

        People have read its reply. So the reply must still be found once the prompt has changed,
        as it does when a member is erased, or when an upgrade rewords something.
        """
        if content != turn_keys.NO_CONTENT:
            self._attempts[step] = self._attempts.get(step, 0) + 1
            content = f"attempt {self._attempts[step]}"
        # A group's turn is shared only if its prompt is the same, which these keys cannot tell.
        return super()._prompt_key(role, step, shared and not self.groups, content)
