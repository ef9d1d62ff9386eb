"""What a study's `group` keys come to for one item, condition and set of factor levels."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from biaslab.agents import subject
from biaslab.core.answers import AnswerType, UnreadAnswerError
from biaslab.core.base import paragraphs
from biaslab.core.group_keys import GroupKeys
from biaslab.core.items import Item
from biaslab.core.members import MAX_MEMBERS, Member, members_by_name, numbered_roles
from biaslab.core.network_keys import Network
from biaslab.core.step_keys import ByPart, Step
from biaslab.core.study import Study
from biaslab.core.template_values import printed_value, without_rounding_error
from biaslab.core.templates import render
from biaslab.core.translating import in_each_language
from biaslab.errors import InputError
from biaslab.graphs.groups import variables

_TRUTH = {"true": True, "yes": True, "false": False, "no": False, "": False}


class Setting:
    """All that is known of a group before anyone has answered."""

    def __init__(self, study: Study, item: Item, condition: str, factors: dict[str, str]) -> None:
        assert study.group is not None  # only a group study has a setting
        self.study = study
        self.keys: GroupKeys = study.group
        self.item = item
        self.condition = condition
        self.levels = factors
        """Of the factors."""
        self.study_fields = study.fields(item, factors)
        self.fields = {"settings": study.settings} | self.study_fields | {"condition": condition}
        """What every template can use."""
        self.counts = {part: self._count_of(part) for part in self.keys.members}
        self.size = sum(self.counts.values())
        if not 1 <= self.size <= MAX_MEMBERS:
            raise self.fault(
                "group.members",
                f"there are {self.size:,}, and a group has from 1 to {MAX_MEMBERS:,}",
            )
        self.fields["group_size"] = self.size

    @cached_property
    def members(self) -> list[Member]:
        members: list[Member] = []
        for part, count in self.counts.items():
            roles = numbered_roles(part, count) if self.keys.is_numbered(part) else [part]
            for role in roles:
                members.append(Member(role, part, number=len(members) + 1))
        return members

    @cached_property
    def members_by_name(self) -> dict[str, list[Member]]:
        return members_by_name(self.members)

    @cached_property
    def network(self) -> Network:
        name = self.fill(self.keys.network.type, "group.network")
        return self.keys.network.model_copy(update={"type": name})

    def brief_of(self, member: Member) -> str:
        """The condition's text, and then what the member alone is told."""
        place = f"conditions.{self.condition}"
        told_to_all = self.fill(self.study.conditions[self.condition], place, member)
        return paragraphs(told_to_all, self._by_part(self.keys.brief, "brief", member))

    def system_of(self, member: Member) -> str:
        return self._by_part(self.keys.system, "system", member)

    def name_of(self, member: Member) -> str:
        return self._by_part(self.keys.names, "names", member)

    def members_in(self, step: Step) -> list[Member]:
        """In the order of the step's `roles`. A scripted member needs a script to take part."""
        members = self.members
        if step.roles:
            named = [member for name in step.roles for member in self.members_by_name.get(name, [])]
            members = list(dict.fromkeys(named))
        if step.script:
            return members
        return [member for member in members if member.part not in self.keys.scripted]

    def rounds_of(self, step: Step) -> int:
        return self._whole_number(step.rounds, self.place_of(step, "rounds"))

    def answer_type_of(self, step: Step, order: subject.Order) -> AnswerType:
        """It is the same for all members, so that they can speak of one option by one label."""
        # The options are also filled for the other conditions, to see which of them all have.
        fields = {name: value for name, value in self.fields.items() if name != "condition"}
        return subject.answer_type_for(
            step.answer, self.study, self.item, self.condition, fields, order
        )

    def place_of(self, step: Step, key: str) -> str:
        """Where a key of this step is in the study file, counted from 1."""
        names = [each.name for each in self.keys.steps]
        return f"group.steps.{names.index(step.name) + 1}.{key}"

    def fill(
        self,
        template: str,
        place: str,
        member: Member | None = None,
        further: Mapping[str, Any] | None = None,
    ) -> str:
        if not template:
            return ""
        fields = self.fields | dict(further or {})
        whose = ""
        if member:
            fields |= {"member": member.number, "role": member.role, "part": member.part}
            whose = f" for {member.role}"
        return render(template, fields, what=f"{place} of {self.study.name}{whose} ({self._where})")

    def fill_from_answers(
        self,
        template: str,
        place: str,
        member: Member | None,
        fields: Mapping[str, Any],
        lazy: variables.Lazy,
    ) -> str:
        """Raises UnreadAnswerError if it needs an answer that could not be read."""
        needed = {name: lazy[name]() for name in sorted(variables.used_by(template) & lazy.keys())}
        try:
            return self.fill(template, place, member, {**fields, **needed})
        except InputError:
            # A template that takes the second entry of a list fails if that one was left out.
            for value in needed.values():
                if isinstance(value, variables.Readable) and value.left_out:
                    raise UnreadAnswerError(value.left_out) from None
            raise

    def as_truth(self, text: str, place: str) -> bool:
        if text.lower() not in _TRUTH:
            raise self.fault(place, f"it gives '{text[:40]}', and must give true or false")
        return _TRUTH[text.lower()]

    def as_number(self, text: str, place: str) -> float:
        value = printed_value(text)
        if not isinstance(value, float):
            raise self.fault(place, f"it gives '{text[:40]}', and must give a number")
        return without_rounding_error(value)

    def fault(self, place: str, cause: str) -> InputError:
        return InputError(f"{self.study.name}: {place} ({self._where}): {cause.rstrip('.')}.")

    @property
    def _where(self) -> str:
        return f"item '{self.item.id}', condition '{self.condition}'"

    def _count_of(self, part: str) -> int:
        return self._whole_number(self.keys.members[part], f"group.members.{part}")

    def _whole_number(self, stated: int | str, place: str) -> int:
        if isinstance(stated, int):
            return stated
        number = self.as_number(self.fill(stated, place), place)
        if number < 0 or not number.is_integer():
            raise self.fault(place, f"it gives {number:g}, and must give a whole number from 0")
        return int(number)

    def _by_part(self, templates: ByPart, key: str, member: Member) -> str:
        return self.fill(member.entry_in(templates), f"group.{key}", member)


def each_setting(study: Study, conditions: Sequence[str] = ()) -> Iterator[Setting]:
    """One for each trial of one repeat, in these conditions or else in all."""
    for worded in in_each_language(study):
        for item, levels in product(worded.items, product(*worded.factors.values())):
            factors = dict(zip(worded.factors, levels, strict=True))
            for condition in conditions or worded.conditions:
                if worded.applies(item, condition):
                    yield Setting(worded, item, condition, factors)
