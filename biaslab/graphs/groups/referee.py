"""What follows from a group's answers: who is asked, when a step ends, payoffs and measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from biaslab.core.answers import Answer, Status, UnreadAnswerError
from biaslab.core.combining import combine
from biaslab.core.group_keys import PAYOFF
from biaslab.core.members import Member
from biaslab.core.questions import Observation
from biaslab.core.step_keys import Step
from biaslab.core.talk import Said, View
from biaslab.core.template_values import printed_value
from biaslab.graphs.groups import networks, variables
from biaslab.graphs.groups.group import Group, plain_answer
from biaslab.graphs.groups.ledger import Ledger
from biaslab.graphs.groups.setting import Setting
from biaslab.graphs.groups.variables import Known, Lazy, once
from biaslab.runtime.trial import Trial


@dataclass(frozen=True)
class Played:
    """One round of a step, so far or in full."""

    step: Step
    number: int
    members: Sequence[Member]
    """Who is asked in it, in order."""
    turns: Sequence[Said]
    n_waiting: int = 0
    """How many members' turns have not come: not yet, or because the step ended first."""

    def variables(self, turns: Sequence[Said]) -> Lazy:
        return variables.of_round(turns, is_complete=self.n_waiting == 0)


class _Results:
    """The latest value of each STEP/RULE."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._unread: dict[str, Status] = {}

    def add(self, played: Played, turns: Sequence[Said]) -> dict[str, Answer]:
        """Combine a round. Scripted members have no say, since the value is a respondent's."""
        answers = [plain_answer(said) for said in turns if not said.scripted]
        if not answers:
            return {}
        unread = [answer.status for answer in answers if not answer.answered]
        # A majority is of the whole round, also if the step ended before all had spoken.
        answers += [Answer(status="ambiguous")] * played.n_waiting
        combined = {}
        for rule in played.step.combine:
            measure = f"{played.step.name}/{rule}"
            combined[measure] = combine(rule, answers)
            self._values[measure] = combined[measure].value
            self._unread.pop(measure, None)
            if unread and not combined[measure].answered:  # so it is no true tie
                self._unread[measure] = unread[-1]
        return combined

    def known(self) -> Known:
        return Known(self._values, dict(self._unread))


class Referee:
    """It sees the whole talk. Nothing that it works out reaches a member, but for its own pay."""

    def __init__(self, setting: Setting, group: Group, trial: Trial) -> None:
        self._trial = trial
        self._setting = setting
        self._group = group
        self._talk = group.talk
        self._members = {member.role: member for member in setting.members}
        self._cast_members = [
            member for member in setting.members if member.part not in setting.keys.scripted
        ]
        self._ledger = Ledger([member.role for member in self._cast_members])
        self._results = _Results()
        """As the group acted on its answers."""
        self._measured_results = _Results()
        """With the readings that were made after the trial."""
        self._member_tags: dict[str, dict[str, str]] = {}

    def view_of(self, member: Member) -> Lazy:
        earned = self._ledger.earned(member.role)
        return variables.of_view(lambda: self._talk.view(member.role), earned)

    def members_asked(self, step: Step, number: int) -> list[Member]:
        members = self._setting.members_in(step)
        if not step.when:
            return members
        of_talk = once(self._of_talk())
        return [
            member
            for member in members
            if self._holds(step, "when", member, number, of_talk | self.view_of(member))
        ]

    def has_ended(self, played: Played) -> bool:
        """Whether the latest turn, or any of those that were taken together, ends the step."""
        step = played.step
        latest = played.turns if step.turns == "together" else played.turns[-1:]
        for said in latest:
            if step.actions and said.answered and step.actions[said.value].ends:
                return True
        if not step.until:
            return False
        lazy = self._of_talk() | played.variables(played.turns)
        return self._holds(step, "until", None, played.number, lazy)

    def observe_round(self, played: Played) -> list[Observation]:
        """The answers with their measures, then the combined values, and then the pay."""
        measured = [said.as_measured() for said in played.turns]
        self._results.add(played, played.turns)
        combined = self._measured_results.add(played, measured)

        of_round = once(self._of_measured_talk() | played.variables(measured))
        observations = []
        for place, said in enumerate(played.turns, 1):
            if not said.scripted:
                observations += self._of_turn(played.step, said, place, of_round)
        counted = [said for said in measured if not said.scripted]
        for measure, answer in combined.items():
            observations.append(_observed(measure, answer, self._tags_of_round(played, counted)))
        return observations + self._pay(played)

    def observe_end(self) -> list[Observation]:
        """Each member's total pay, and the study's own measures of the whole group."""
        observations = []
        if any(step.pay for step in self._setting.keys.steps):
            for role, total in self._ledger.totals().items():
                observations.append(_observed(PAYOFF, total, self._tags_of(role)))

        turns = [said.as_measured() for said in self._talk.said if not said.scripted]
        lazy = once(self._of_measured_talk() | {"missing": lambda: variables.count_unread(turns)})
        nothing_was_read = bool(turns) and variables.count_unread(turns) == len(turns)
        for name, template in self._setting.study.measures.items():
            if nothing_was_read and "log" in variables.used_by(template):
                answer: Answer | None = Answer(status=turns[-1].status)
            else:
                answer = self._measure(template, f"measures.{name}", None, {}, lazy)
            if answer:
                observations.append(_observed(name, answer, self._study_tags(None)))
        return observations

    def _of_turn(self, step: Step, turn: Said, place: int, of_round: Lazy) -> list[Observation]:
        said = turn.as_measured()
        tags = self._tags_of(said.role) | {"round": str(said.round)}
        if step.shuffle:
            tags["turn"] = str(place)
        observations = []
        for observation in self._group.observations([turn]):
            rubric = step.rubric if observation.measure == step.name else None
            changes = {"tags": tags | observation.tags, "rubric": rubric}
            observations.append(observation.model_copy(update=changes))

        def view() -> View:
            known = self._talk.view_before(turn).known
            return View(said.role, [earlier.as_measured() for earlier in known])

        of_view = variables.of_view(view, self._ledger.earned(said.role))
        lazy = of_round | of_view | variables.of_turn(said)
        member = self._members[said.role]
        for name, template in step.measures.items():
            answer: Answer | None = Answer(status=said.status)
            if said.answered:
                where = self._setting.place_of(step, f"measures.{name}")
                answer = self._measure(template, where, member, {"round": said.round}, lazy)
            if answer:
                observations.append(_observed(f"{step.name}/{name}", answer, tags))
        return observations

    def _measure(
        self, template: str, place: str, member: Member | None, fields: dict[str, Any], lazy: Lazy
    ) -> Answer | None:
        """None if the template gives no text."""
        try:
            text = self._setting.fill_from_answers(template, place, member, fields, lazy)
        except UnreadAnswerError as error:
            return Answer(status=error.status)
        if text == "None":  # as the result of a tied vote prints
            return Answer(status="ambiguous")
        return Answer(status="answered", value=printed_value(text)) if text else None

    def _pay(self, played: Played) -> list[Observation]:
        """One template pays the round's members. A mapping pays those whom it names."""
        step = played.step
        if not step.pay:
            return []
        place = self._setting.place_of(step, "pay")
        of_round = once(self._of_talk() | played.variables(played.turns))
        turn_of = {said.role: said for said in played.turns}
        in_round = set(played.members)
        pay_by_role = {}
        for member in self._cast_members:
            if isinstance(step.pay, str) and member not in in_round:
                continue
            lazy = of_round | self.view_of(member)
            if member.role in turn_of:
                lazy |= variables.of_turn(turn_of[member.role])
            template = member.entry_in(step.pay)
            pay = self._measure(template, place, member, {"round": played.number}, lazy)
            if pay and pay.answered:
                amount = self._setting.as_number(str(pay.value), place)
                pay = Answer(status="answered", value=amount)
            if pay:
                pay_by_role[member.role] = pay

        observations = []
        for role, pay in self._trial.as_settled(step.name, played.number, pay_by_role).items():
            self._ledger.add(role, pay)
            tags = self._tags_of(role) | {"round": str(played.number)}
            observations.append(_observed(f"{step.name}/pay", pay, tags))
        return observations

    def _holds(self, step: Step, key: str, member: Member | None, number: int, lazy: Lazy) -> bool:
        """A condition that rests on an unreadable answer does not hold."""
        place = self._setting.place_of(step, key)
        fields = {"round": number}
        try:
            text = self._setting.fill_from_answers(getattr(step, key), place, member, fields, lazy)
        except UnreadAnswerError:
            return False
        return self._setting.as_truth(text, place)

    def _of_talk(self) -> Lazy:
        return {
            "log": lambda: variables.readable(self._talk.said),
            "results": self._results.known,
            "payoffs": self._ledger.payoffs,
        }

    def _of_measured_talk(self) -> Lazy:
        return self._of_talk() | {
            "log": lambda: variables.readable(said.as_measured() for said in self._talk.said),
            "results": self._measured_results.known,
        }

    def _tags_of(self, role: str) -> dict[str, str]:
        if role not in self._member_tags:
            tags = self._study_tags(self._members[role]) | self._group.tags_of(role)
            if self._setting.network.type in networks.DRAWN:  # the study alone does not tell it
                numbers = [self._members[other].number for other in self._group.network.adj[role]]
                tags["hears"] = ",".join(map(str, sorted(numbers)))
            self._member_tags[role] = tags
        return self._member_tags[role]

    def _tags_of_round(self, played: Played, counted: Sequence[Said]) -> dict[str, str]:
        tags = self._study_tags(None) | {
            "round": str(played.number),
            "asked": str(len(counted)),
            "answered": str(len(counted) - variables.count_unread(counted)),
        }
        players = {self._tags_of(said.role).get("player", "") for said in counted}
        if any(players):
            tags["player"] = " and ".join(sorted(players))
        return tags

    def _study_tags(self, member: Member | None) -> dict[str, str]:
        """A value of the whole group has no tag that depends on the member."""
        tags = {}
        for name, template in self._setting.study.tags.items():
            if member or variables.OF_A_MEMBER.isdisjoint(variables.used_by(template)):
                tags[name] = self._setting.fill(template, f"tags.{name}", member)
        return {name: tag for name, tag in tags.items() if tag}


def _observed(measure: str, answer: Answer, tags: Mapping[str, str]) -> Observation:
    return Observation.of(measure, answer).model_copy(update={"tags": dict(tags)})
