"""A group in one trial: its members take turns, together or one after another."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from biaslab.agents import chat, group_chat
from biaslab.core.answers import UNREAD, Action, Answer, Choice, Options
from biaslab.core.base import paragraphs
from biaslab.core.live_groups import ERASED, NoAnswer
from biaslab.core.members import PLAIN_PART, Member, part_of
from biaslab.core.network_keys import Network
from biaslab.core.questions import Observation, Question
from biaslab.core.study_keys import group_prompts
from biaslab.core.talk import Said, Talk, View
from biaslab.core.validation import validated
from biaslab.errors import InputError, unknown
from biaslab.graphs.groups.networks import Graph, network_of
from biaslab.graphs.groups.scripts import scripted_answer
from biaslab.runtime.at_once import at_once
from biaslab.runtime.trial import Trial


@dataclass(frozen=True)
class Round:
    """What the members are asked in one round of a step.

    Args:
        step: The name of the step, and of the measure that its answers become.
        question: One for all, or a function that gives a role's. The function may give None to
            pass the member over, or an `Answer` whose status says why it cannot be asked.
        number: Counted from 1. A step takes each number once.
        roles: Who is asked, in this order. By default all are.
        share: Whether the neighbours hear each answer. A function of the turn may give the words.
        script: Gives the reply of a scripted role, such as an option's key. With "" it is silent.
        fork: A turn whose prompt is the same in several conditions is asked only once.
    """

    step: str
    question: Question | Callable[[str], Question | Answer | None]
    number: int = 1
    roles: Sequence[str] | None = None
    share: bool | Callable[[Said], str | bool] = False
    script: Callable[[str], str] | None = None
    fork: bool = False


class Group:
    """Members on a network. Make one in a protocol's first node, and keep it in the state.

    Args:
        trial: The node's `runtime.context`.
        roles: The members, in order.
        network: A name or a mapping, as in a study file; or a networkx graph whose nodes are the
            roles. Along a directed edge, the second member hears the first.
        briefs: By role, what that member alone is told.
        systems: By role, a system prompt.
        names: By role, what the others call it. By default `member-2` is "Member 2".
        scripted: The roles that follow a script. No respondent plays them, and none is measured.
        memory: How many earlier rounds a prompt holds. By default it holds all.
    """

    def __init__(
        self,
        trial: Trial,
        roles: Sequence[str],
        *,
        network: Any = "complete",
        briefs: Mapping[str, str] | None = None,
        systems: Mapping[str, str] | None = None,
        names: Mapping[str, str] | None = None,
        scripted: Collection[str] = (),
        memory: int | None = None,
    ) -> None:
        self.roles = tuple(roles)
        self._members = {
            role: Member(role, trial.part_of(role) or part_of(role), number)
            for number, role in enumerate(roles, 1)
        }
        if len(self._members) < len(self.roles):
            raise InputError("A group cannot have a role twice.")
        self._trial = trial
        self._briefs = briefs or {}
        self._systems = systems or {}
        self._names = names or {}
        self._scripted = frozenset(scripted)
        self._check_roles([*self._briefs, *self._systems, *self._names, *self._scripted])
        self._memory = memory
        self._prompts = group_prompts() | trial.study.prompts
        self._has_parts = len({member.part for member in self._members.values()}) > 1
        self._moment = 0
        self.network: Graph = self._as_graph(network)
        self.talk = Talk({role: self._listeners_of(role) for role in self.roles})
        trial.talks.append(self.talk)
        trial.note_group(self)

    async def together(self, round: Round) -> list[Said]:
        """Ask the members at the same time. None hears another's answer until all are in."""
        roles = self._begin(round)
        taken = await at_once(self._turn(role, round) for role in roles)
        turns = [said for said in taken if said is not None]
        self.talk.add(turns)
        return turns

    async def in_turn(
        self, round: Round, until: Callable[[list[Said]], bool] | None = None
    ) -> list[Said]:
        """Ask the members one after another. `until` gets the turns so far, and can end it."""
        turns: list[Said] = []
        for role in self._begin(round):
            said = await self._turn(role, round)
            if said is None:
                continue
            self.talk.add([said])
            turns.append(said)
            if until and until(turns):
                break
        return turns

    def share(self, role: str, text: str, *, step: str, round: int = 1) -> None:
        """Have a member's neighbours hear a text that the protocol has made of its own asks."""
        self._check_roles([role])
        answer = Answer(status="answered", text=text)
        self.talk.add([replace(self._said(role, step, round, answer), line=text)])

    def view(self, role: str) -> View:
        """All that this member knows of the talk."""
        self._check_roles([role])
        return self.talk.view(role)

    def name_of(self, role: str) -> str:
        if self._names.get(role):
            return self._names[role]
        part, _, number = role.rpartition("-")
        if part == PLAIN_PART and number.isdecimal():
            return chat.prompt(self._prompts, "group-member", number=number)
        return role.replace("-", " ").replace("_", " ").capitalize()

    def is_scripted(self, role: str) -> bool:
        return role in self._scripted

    def brief_of(self, role: str) -> str:
        """Who the member is, and what it alone is told."""
        introduction = chat.prompt(self._prompts, "group-you", speaker=self.name_of(role))
        return paragraphs(introduction, self._briefs.get(role, ""))

    def system_of(self, role: str) -> str:
        return self._systems.get(role, "")

    def remembered(self, role: str) -> Sequence[Said]:
        """What the member knows of the talk, as far back as the group's memory goes."""
        return group_chat.said_since(self.talk.view(role).known, self._first_moment_remembered)

    def tags_of(self, role: str) -> dict[str, str]:
        """What tells a member's observations from the others'."""
        member = self._members[role]
        tags = {"member": str(member.number), "role": role}
        if self._has_parts:
            tags["part"] = member.part
        if self._trial.has_mixed_cast:
            tags["player"] = self._trial.name_of_player(role)
            tags["cast_as"] = self._trial.key_in_cast(role)
        return tags

    def observations(self, turns: Iterable[Said]) -> list[Observation]:
        """One for each turn, and one more for an action's amount. Scripted turns give none."""
        observations = []
        for turn in turns:
            if turn.scripted:
                continue
            said = turn.as_measured()
            tags = self.tags_of(said.role) | {"round": str(said.round)}
            tags |= _tags_of_answer(said)
            answer = plain_answer(said)
            observations.append(Observation.of(said.step, answer, rubric=None, topic=None, **tags))
            if said.amount is not None:
                tags = tags | {"action": said.value}
                measure = f"{said.step}/amount"
                observations.append(Observation(measure=measure, value=said.amount, tags=tags))
        return observations

    def _begin(self, round: Round) -> Sequence[str]:
        """Count the round, and return who is asked in it."""
        self._moment += 1
        if round.roles is not None:
            self._check_roles(round.roles)
            return round.roles
        if round.script is None:
            return [role for role in self.roles if role not in self._scripted]
        return self.roles

    async def _turn(self, role: str, round: Round) -> Said | None:
        question = round.question(role) if callable(round.question) else round.question
        if question is None:
            return None
        if isinstance(question, Answer):
            if question.answered:
                raise InputError("Only a scripted role can be given an answer. Return a question.")
            said = self._said(role, round.step, round.number, question)
        elif role in self._scripted:
            reply = round.script(role) if round.script else ""
            if not reply:
                return None
            answer = scripted_answer(reply, question.answer, f"{role} in step '{round.step}'")
            said = replace(self._said(role, round.step, round.number, answer), question=question)
        else:
            said = await self._ask(role, question, round)
        line = self._line_of(said, round)
        if line:
            self._trial.note_shared(role, step_of_turn(said), line)
        return replace(said, line=line)

    async def _ask(self, role: str, question: Question, round: Round) -> Said:
        step = f"{round.step}/{round.number}/{role}"
        posed = self._in_conversation(role, question)
        [latest_reading] = await self._trial.ask(role, posed, step=step, shared=round.fork)
        # The neighbours heard the first reading, so a replay must give them that one too.
        answer = self._trial.as_first_read(latest_reading)
        reread = None if answer is latest_reading else latest_reading
        said = self._said(role, round.step, round.number, answer)
        return replace(said, question=question, reread=reread)

    def _in_conversation(self, role: str, question: Question) -> Question:
        brief = self.brief_of(role)
        since = self._first_moment_remembered
        question = question.model_copy(update={"system": self._systems.get(role, question.system)})
        view = self.talk.view(role)
        return group_chat.in_conversation(question, view, self._prompts, brief=brief, since=since)

    @property
    def _first_moment_remembered(self) -> int:
        return 0 if self._memory is None else self._moment - self._memory

    def _line_of(self, said: Said, round: Round) -> str:
        shared = round.share(said) if callable(round.share) else round.share
        if not shared:
            return ""
        if isinstance(said.answer, NoAnswer) and said.answer.why == "erased":
            return ERASED  # to say that they did not answer would be false
        if isinstance(shared, str):
            return shared
        return group_chat.line_of(said, self.name_of(said.role), self._prompts)

    def _said(self, role: str, step: str, round: int, answer: Answer) -> Said:
        member = self._members[role]
        return Said(
            role=role,
            member=member.number,
            part=member.part,
            step=step,
            round=round,
            answer=answer,
            scripted=role in self._scripted,
            moment=self._moment,
        )

    def _as_graph(self, network: Any) -> Graph:
        if hasattr(network, "adj"):  # a networkx graph
            self._check_roles(network.nodes)
            return network
        if not isinstance(network, Network):
            network = validated(Network, network, "The group's network")
        members = list(self._members.values())
        return network_of(self._trial.id, network, members)

    def _listeners_of(self, role: str) -> tuple[str, ...]:
        return tuple(self.network.adj[role]) if role in self.network else ()

    def _check_roles(self, roles: Iterable[str]) -> None:
        for role in roles:
            if role not in self._members:
                raise unknown("member of the group", role, self.roles)


def step_of_turn(said: Said) -> str:
    """The step under which the turn is stored."""
    return f"{said.step}/{said.round}/{said.role}"


def _tags_of_answer(said: Said) -> dict[str, str]:
    answer_type = said.question.answer if said.question else None
    tags = {}
    if isinstance(answer_type, Action) and said.status in UNREAD:
        tags["invalid"] = "yes"
    if isinstance(answer_type, Options):
        tags["order"] = ",".join(answer_type.options)
    if isinstance(answer_type, Choice) and said.answered:
        tags["label"] = answer_type.label(said.value)
    return tags


def plain_answer(said: Said) -> Answer:
    """The turn's answer, with an action's name in place of the whole action."""
    if isinstance(said.answer.value, dict):
        return said.answer.model_copy(update={"value": said.value})
    return said.answer
