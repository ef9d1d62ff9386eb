"""What a study asks of a person: which arms have a turn for them, and how long each page takes."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Self

from biaslab.core.answers import AnswerType, Text
from biaslab.human_study.screens import Screen
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.person_rehearsal import pages_by_chance
from biaslab.runtime.plan import Plan
from biaslab.runtime.trial import Page

# These are rough. They only weigh pages against each other in the progress bar.
_SECONDS_FOR_A_PAGE = 3
_SECONDS_TO_CHOOSE = 4
_SECONDS_TO_WRITE = 25
_CHARACTERS_READ_PER_SECOND = 25
_SECONDS_FOR_UNKNOWN_TRIAL = 60
_MOST_CELLS = 200
"""With more combinations of conditions and levels, each condition is rehearsed only once."""

_Cell = tuple[str, tuple[str, ...]]
"""A condition, and the level of each factor."""


@dataclass(frozen=True)
class Workload:
    """With no rehearsal, every trial is taken to ask the person, and to be as long as any other."""

    page_seconds: dict[_Cell, list[float]] = field(default_factory=dict)
    """For each page of a trial. It is empty if the trial has no turn for the person."""
    by_condition_only: bool = False
    separate_roles: tuple[str, ...] = ()
    """Roles that the person plays in one trial, each with a conversation of its own."""

    @classmethod
    def rehearsed(cls, plan: Plan) -> Self:
        study = plan.study
        factors = {
            name: levels
            for name, levels in study.factors.items()
            if name not in study.model_factors
        }
        cell_count = len(plan.conditions) * math.prod(map(len, factors.values()))
        by_condition_only = study.is_single_turn or cell_count > _MOST_CELLS
        combinations = [
            dict(zip(factors, each, strict=True)) for each in product(*factors.values())
        ]
        if by_condition_only:
            combinations = combinations[:1]
        cells = list(product(plan.conditions, combinations))
        rehearsals = run_to_end(lambda _: pages_by_chance(plan, cells))

        page_seconds = {}
        separate_roles: tuple[str, ...] = ()
        for (condition, levels), pages in zip(cells, rehearsals, strict=True):
            if pages is None:
                continue
            if not pages and (by_condition_only or study.questionnaire.keep_all_arms):
                continue
            cell = _cell(condition, {} if by_condition_only else levels)
            page_seconds[cell] = _seconds_of_pages(pages)
            separate_roles = separate_roles or _separate_roles(pages)
        return cls(page_seconds, by_condition_only, separate_roles)

    @property
    def cells_without_person(self) -> list[str]:
        """Each as its condition, followed by its levels."""
        return [
            ", ".join([condition, *levels])
            for (condition, levels), seconds in self.page_seconds.items()
            if not seconds
        ]

    def asks_person(self, condition: str, factors: dict[str, str]) -> bool:
        return bool(self.seconds_by_page(condition, factors))

    def seconds_by_page(self, condition: str, factors: dict[str, str]) -> list[float]:
        cell = _cell(condition, {} if self.by_condition_only else factors)
        return self.page_seconds.get(cell, [_SECONDS_FOR_UNKNOWN_TRIAL])


def warn_of_separate_roles(study_name: str, workload: Workload, say: Callable[[str], None]) -> None:
    if workload.separate_roles:
        roles = workload.separate_roles
        say(
            f"Warning: in {study_name}, one person plays {' and '.join(roles)}, and sees what each "
            f"is told in private. To give them one role, add --person {roles[0]} with -m MODEL, "
            f"or seat a person in each with --people {len(roles)}."
        )


def seconds_of_screen(screen: Screen) -> float:
    characters = len(screen.intro) + sum(len(each.text) for each in screen.fields)
    return _seconds(characters, [each.answer_type for each in screen.fields])


def _cell(condition: str, factors: dict[str, str]) -> _Cell:
    return condition, tuple(factors.values())


def _seconds_of_pages(pages: Sequence[Page]) -> list[float]:
    seconds = []
    stimuli_read = set()
    for page in pages:
        characters = 0
        answer_types: list[AnswerType] = []
        for question in page.questions:
            characters += len(question.text)
            if question.stimulus not in stimuli_read:
                stimuli_read.add(question.stimulus)
                characters += len(question.stimulus)
            answer_types.append(question.answer)
            if question.reasoned:
                answer_types.append(Text())
        seconds.append(_seconds(characters, answer_types))
    return seconds


def _seconds(characters: int, answer_types: Iterable[AnswerType]) -> float:
    seconds = _SECONDS_FOR_A_PAGE + characters / _CHARACTERS_READ_PER_SECOND
    for answer_type in answer_types:
        seconds += _SECONDS_TO_WRITE if isinstance(answer_type, Text) else _SECONDS_TO_CHOOSE
    return seconds


def _separate_roles(pages: Sequence[Page]) -> tuple[str, ...]:
    """A role that takes over another's conversation is meant to know it, and does not count."""
    met = set()
    roles = []
    for page in pages:
        takes_over = any(question.history for question in page.questions)
        if page.role not in met and not takes_over:
            roles.append(page.role)
        met.add(page.role)
    return tuple(roles) if len(roles) > 1 else ()
