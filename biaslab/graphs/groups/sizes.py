"""The most characters that each piece of a member's prompt can have, before anyone has answered."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from biaslab.agents import chat
from biaslab.core import mitigations
from biaslab.core.answers import Action, AnswerType, Move, Options, Text
from biaslab.core.base import paragraphs
from biaslab.core.members import Member
from biaslab.core.questions import Question
from biaslab.core.sampling import Sampling
from biaslab.core.step_keys import Step
from biaslab.core.study_keys import PERSONA, group_prompts
from biaslab.graphs.groups import variables
from biaslab.graphs.groups.meeting import shown_options
from biaslab.graphs.groups.setting import Setting
from biaslab.graphs.groups.variables import needs_answers
from biaslab.runtime.preview import CHARACTERS_PER_TOKEN

_LONG_NUMBER = 123456789012345
"""A number is passed on with 15 digits at most."""
_LINE_BREAKS = 4
"""Around a piece of a message."""


class Sizes:
    """For one item, condition and set of levels. Every reply is taken to be as long as its cap."""

    def __init__(self, setting: Setting, longest_seen: Mapping[str, int]) -> None:
        """`longest_seen` has, by step, the longest question of some trials played by chance."""
        self._setting = setting
        self._study = setting.study
        self._prompts = group_prompts() | self._study.prompts
        self._longest_seen = longest_seen
        self._persona = self._study.personas.get(setting.levels.get(PERSONA, ""), "")
        self._mitigation = self._study.mitigations.get(setting.levels.get(mitigations.FACTOR, ""))
        self._answer_types: dict[str, AnswerType] = {}
        self._questions: dict[tuple[str, Member | None, int], str] = {}
        self.sampling: dict[str, Sampling] = {
            part: self._study.sampling_of(part, setting.levels) for part in setting.keys.cast_parts
        }

    def mitigation_of(self, part: str) -> mitigations.Mitigation | None:
        if self._mitigation and self._mitigation.text and self._is_treated(part):
            return self._mitigation
        return None

    def reply(self, part: str) -> int:
        return self.sampling[part].answer_cap * CHARACTERS_PER_TOKEN

    def opening(self, member: Member) -> str:
        """All that stands before a member's first question."""
        setting = self._setting
        persona = self._persona if self._is_treated(member.part) else ""
        name = setting.name_of(member) or member.role
        return paragraphs(
            self._for_all, setting.system_of(member), persona, name, setting.brief_of(member)
        )

    def question(self, step: Step, member: Member, number: int) -> str:
        """With its options and instruction. One that uses answers gets a filler of its length."""
        used = variables.used_by(step.text)
        # Most questions are the same for all members or in all rounds, and are then filled once.
        whose = None if used.isdisjoint(variables.OF_A_MEMBER) else member
        key = (step.name, whose, number if "round" in used else 1)
        if key not in self._questions:
            question = Question(
                text=self._text_of(step, step.text, member, number), answer=self._answer_type(step)
            )
            [message] = chat.messages(question, self._prompts)
            self._questions[key] = message.content + " " * _LINE_BREAKS
        return self._questions[key]

    def line(self, step: Step, member: Member, number: int) -> int:
        """The words in which the neighbours hear an answer, or that there was none."""
        if not step.share:
            return 0
        speaker = self._setting.name_of(member) or member.role
        said = self._longest_value(step)
        if self._passes_on_text(step):
            if member.part in self.sampling:
                said += self.reply(member.part)
            else:
                said += len(self._text_of(step, step.script, member, number))
        return len(speaker) + max(self._words_around(step) + said, self._unread_line) + 1

    def _is_treated(self, part: str) -> bool:
        return self._setting.keys.subject in (None, part)

    @cached_property
    def _for_all(self) -> str:
        system = self._setting.fill(self._study.prompts["system"], "prompts.system")
        forgotten = "" if self._setting.keys.memory is None else self._words("group-forgotten")
        return paragraphs(system, self._words("group-you"), forgotten)

    @cached_property
    def _unread_line(self) -> int:
        return len(self._words("group-unread"))

    def _words(self, name: str) -> str:
        """One of the group's prompts, with nothing in its gaps."""
        return _with_empty_gaps(name, self._prompts[name])

    def _words_around(self, step: Step) -> int:
        if isinstance(step.share, str):
            return self._length_unfilled(step.share)
        if step.actions:
            return len(self._words("group-acted"))
        if isinstance(self._answer_type(step), Text):
            return max(len(self._words("group-said")), len(self._words("group-cut-off")))
        return len(self._words("group-answered"))

    def _passes_on_text(self, step: Step) -> bool:
        if isinstance(step.share, str) and "text" in variables.used_by(step.share):
            return True
        if step.actions:
            return any(action.message for action in step.actions.values())
        return isinstance(self._answer_type(step), Text)

    def _longest_value(self, step: Step) -> int:
        answer_type = self._answer_type(step)
        if isinstance(answer_type, Text):
            return 0
        if isinstance(answer_type, Options):
            options = chat.listed_options(answer_type, self._prompts)
            if answer_type.type == "choice" and options.count("\n") < len(answer_type.options):
                return max(len(option) for option in options.split("\n"))
            return len(options) + len(answer_type.options)
        longest_action = max((len(name) for name in step.actions), default=0)
        return longest_action + len(str(_LONG_NUMBER))

    def _answer_type(self, step: Step) -> AnswerType:
        if step.name not in self._answer_types:
            if step.actions:
                self._answer_types[step.name] = self._every_action(step)
            else:
                self._answer_types[step.name] = self._setting.answer_type_of(step, order=list)
        return self._answer_types[step.name]

    def _every_action(self, step: Step) -> Action:
        moves = {}
        for name, keys in step.actions.items():
            limit = _LONG_NUMBER if keys.amount else None
            moves[name] = Move(
                means=" " * self._length_unfilled(keys.means),
                message=keys.message,
                amount=keys.amount is not None,
                min=limit,
                max=limit,
            )
        return Action(actions=moves)

    def _text_of(self, step: Step, template: str, member: Member, number: int) -> str:
        if needs_answers(template) or needs_answers(step.when):
            # It cannot be filled, or may be one that is never filled for this member or round.
            return "." * max(self._length_unfilled(template), self._longest_seen.get(step.name, 0))
        fields = {"round": number} | shown_options(self._answer_type(step))
        return self._setting.fill(template, f"step '{step.name}'", member, fields)

    def _length_unfilled(self, template: str) -> int:
        """Of all of a template's branches, and of each field that it uses."""
        fields = self._setting.fields
        used = variables.used_by(template) & fields.keys()
        return len(template) + sum(len(str(fields[name])) for name in used)


@lru_cache(maxsize=64)
def _with_empty_gaps(name: str, template: str) -> str:
    gaps = dict.fromkeys(("speaker", "text", "answer", "action", "amount"), "")
    return chat.prompt({name: template}, name, **gaps, message=" ")
