"""One trial of a study that has `group` keys: it takes the group through each round."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from biaslab.agents import chat, group_chat
from biaslab.core.answers import Action, Answer, AnswerType, Move, Options, Text, UnreadAnswerError
from biaslab.core.members import Member
from biaslab.core.questions import Observation, Question
from biaslab.core.step_keys import ActionKeys, Step
from biaslab.core.talk import Said
from biaslab.graphs.groups import variables
from biaslab.graphs.groups.group import Group, Round
from biaslab.graphs.groups.referee import Played, Referee
from biaslab.graphs.groups.setting import Setting
from biaslab.runtime.trial import Trial


class Meeting:
    """It words each member's question. What follows from the answers is left to the referee."""

    def __init__(self, trial: Trial) -> None:
        setting = Setting(trial.study, trial.item, trial.condition, trial.factors)
        members = setting.members
        roles = [member.role for member in members]
        trial.seat(roles)
        self.setting = setting
        self._trial = trial
        self._members = dict(zip(roles, members, strict=True))
        self._group = Group(
            trial,
            roles,
            network=setting.network,
            briefs={member.role: setting.brief_of(member) for member in members},
            systems={member.role: setting.system_of(member) for member in members},
            names={member.role: setting.name_of(member) for member in members},
            scripted=[member.role for member in members if member.part in setting.keys.scripted],
            memory=setting.keys.memory,
        )
        self.referee = Referee(setting, self._group, trial)

    async def play(self, step: Step, number: int) -> tuple[list[Observation], bool]:
        """One round. Returns its observations, and whether the step has ended early."""
        members = self.referee.members_asked(step, number)
        if step.shuffle:
            # Drawn, since an order that is balanced would move in step with that of the options.
            members = self._trial.rng(f"turns/{step.name}").sample(members, len(members))
        round = self._round(step, number, members)
        if step.turns == "together":
            played = Played(step, number, members, await self._group.together(round))
        else:
            played = await self._in_turn(Played(step, number, members, turns=[]), round)
        if not played.turns:
            return [], False
        observations = self.referee.observe_round(played)
        return observations, played.n_waiting > 0 or self.referee.has_ended(played)

    async def _in_turn(self, played: Played, round: Round) -> Played:
        place_of = {member.role: place for place, member in enumerate(played.members, 1)}
        # A round's combined values are not known until it is over, so such a rule waits for that.
        waits = "results" in variables.used_by(played.step.until)
        step = played.step.model_copy(update={"until": ""}) if waits else played.step
        n_left_out = 0

        def ends_the_round(turns: Sequence[Said]) -> bool:
            nonlocal n_left_out
            n_waiting = len(place_of) - place_of[turns[-1].role]
            so_far = replace(played, step=step, turns=turns, n_waiting=n_waiting)
            if n_waiting and self.referee.has_ended(so_far):
                n_left_out = n_waiting
            return n_left_out > 0

        turns = await self._group.in_turn(round, until=ends_the_round)
        return replace(played, turns=turns, n_waiting=n_left_out)

    def _round(self, step: Step, number: int, members: Sequence[Member]) -> Round:
        answer_type = self.setting.answer_type_of(step, self._trial.order)
        of_step = {"round": number} | shown_options(answer_type)

        def question(role: str) -> Question | Answer | None:
            try:
                return self._question(step, self._members[role], answer_type, of_step)
            except UnreadAnswerError as error:
                return Answer(status=error.status)

        def script(role: str) -> str:
            try:
                return self._fill(step, "script", step.script, self._members[role], of_step)
            except UnreadAnswerError:
                return ""

        def share(said: Said) -> str | bool:
            return self._shared_as(step, said, answer_type)

        return Round(
            step=step.name,
            question=question,
            number=number,
            roles=[member.role for member in members],
            share=share if isinstance(step.share, str) else step.share,
            script=script,
            fork=step.fork,
        )

    def _question(
        self, step: Step, member: Member, answer_type: AnswerType, of_step: dict[str, Any]
    ) -> Question | None:
        if step.actions:
            moves = {}
            for name, keys in step.actions.items():
                move = self._move(step, f"actions.{name}", keys, member, of_step)
                if move:
                    moves[name] = move
            if not moves:
                return None
            answer_type = Action(actions=moves)
        text = self._fill(step, "text", step.text, member, of_step)
        return Question(text=text, answer=answer_type)

    def _move(
        self, step: Step, key: str, keys: ActionKeys, member: Member, of_step: dict[str, Any]
    ) -> Move | None:
        """The action as this member may take it now, or None if it is not on offer."""
        place = self.setting.place_of(step, key)

        def fill(name: str, template: str) -> str:
            return self._fill(step, f"{key}.{name}", template, member, of_step)

        def limit(name: str, template: str) -> float | None:
            text = fill(name, template)
            return self.setting.as_number(text, f"{place}.{name}") if text else None

        if keys.when and not self.setting.as_truth(fill("when", keys.when), f"{place}.when"):
            return None
        means = fill("means", keys.means)
        if keys.amount is None:
            return Move(means=means, message=keys.message)
        least = limit("amount.min", keys.amount.min)
        greatest = limit("amount.max", keys.amount.max)
        if least is not None and greatest is not None and least > greatest:
            return None  # no amount is left, as when a budget is spent
        return Move(means=means, message=keys.message, amount=True, min=least, max=greatest)

    def _shared_as(self, step: Step, said: Said, answer_type: AnswerType) -> str | bool:
        """The speaker's own view is left out, so that nobody hears from beyond their neighbours."""
        prompts = self.setting.study.prompts
        is_free_text = isinstance(answer_type, Text) and not step.actions
        is_cut_off = is_free_text and said.status == "truncated" and bool(said.text)
        if is_cut_off:  # it is worded as whole text is, so that the template hides what it should
            said = replace(said, answer=Answer(status="answered", text=said.text))
        lazy = variables.of_turn(said)

        def in_words() -> object:
            value = lazy["value"]()
            if step.actions:
                return value
            return group_chat.in_words(said.answer, answer_type, prompts)

        place = self.setting.place_of(step, "share")
        fields = {"round": said.round, "speaker": self._group.name_of(said.role)}
        member = self._members[said.role]
        try:
            line = self.setting.fill_from_answers(
                str(step.share), place, member, fields, lazy | {"answer": in_words}
            )
        except UnreadAnswerError:
            return False
        if line in ("True", "False"):
            return line == "True"
        if line and is_cut_off:
            return chat.prompt(prompts, "group-cut-short", line=line)
        return line

    def _fill(
        self, step: Step, key: str, template: str, member: Member, of_step: dict[str, Any]
    ) -> str:
        """A template whose text reaches the member."""
        place = self.setting.place_of(step, key)
        view = self.referee.view_of(member)
        return self.setting.fill_from_answers(template, place, member, of_step, view)


def shown_options(answer_type: AnswerType) -> dict[str, Any]:
    """The variable `shown`, as a single-turn study has it."""
    if not isinstance(answer_type, Options):
        return {}
    shown = [
        {"label": label, "key": key, "text": answer_type.options[key]}
        for label, key in answer_type.keys.items()
    ]
    return {"shown": shown}
