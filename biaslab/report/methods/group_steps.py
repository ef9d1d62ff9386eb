"""Each step of a group study as it went: who was asked for what, and for how many rounds."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from biaslab.core.answers import AnswerType, Choice, MultiChoice, Number, Ranking, Scale, YesNo
from biaslab.core.members import Member
from biaslab.core.step_keys import Step
from biaslab.graphs.groups.setting import Setting
from biaslab.report.methods.prose import alike, by_condition, joined, quoted, some_of, span
from biaslab.store.group_steps import StepTaken


class Meetings(NamedTuple):
    """The finished trials of one item, condition and set of factor levels."""

    setting: Setting
    number: int
    taken: Mapping[str, Sequence[StepTaken]]
    """By the name of the step, one for each meeting in which anyone was asked."""


def sentences(number: int, step: Step, all_meetings: Sequence[Meetings]) -> list[str]:
    name = f"step {number} ({quoted(step.name)})"
    clauses = {}
    for condition, own in alike(all_meetings, lambda each: each.setting.condition).items():
        clauses[condition] = f"{name} {_what_it_does(step, own)}"
    held = [each for each in all_meetings if _members_asked(step, each.setting)]
    return [*by_condition(clauses), *_rounds(step, held), *_not_reached(step, held)]


def takes_place(step: Step, setting: Setting) -> bool:
    return bool(setting.rounds_of(step) and setting.members_in(step))


def _members_asked(step: Step, setting: Setting) -> list[Member]:
    """Without the confederates, and before any `when` has passed some over."""
    if not takes_place(step, setting):
        return []
    return [each for each in setting.members_in(step) if each.part not in setting.keys.scripted]


def _what_it_does(step: Step, all_meetings: Sequence[Meetings]) -> str:
    held = [each for each in all_meetings if takes_place(step, each.setting)]
    if not held:
        return "is skipped"
    asked = [_roles_asked(step, each) for each in held]
    confederates_speak = any(
        member.part in each.setting.keys.scripted
        for each in held
        for member in each.setting.members_in(step)
    )
    most_asked = max((len(roles) for own in asked for roles in own), default=0)
    if not most_asked:
        return "has only the confederates' scripted answers" if confederates_speak else "is skipped"

    phrase = f"asks {_who(step, held)} for {_answer(step, [each.setting for each in held])}"
    if most_asked > 1 or confederates_speak:
        phrase += f", {_order(step)}"
    if confederates_speak:
        phrase += ", and the confederates give their scripted answers"
    return phrase


def _roles_asked(step: Step, meetings: Meetings) -> set[frozenset[str]]:
    """The different sets of members. Only the stored turns show who met a step's `when`."""
    if step.when:
        return {each.roles for each in meetings.taken.get(step.name, ())}
    roles = frozenset(member.role for member in _members_asked(step, meetings.setting))
    return {roles} if roles else set()


def _who(step: Step, held: Sequence[Meetings]) -> str:
    phrases = set()
    sizes = []
    for meetings in held:
        for roles in _roles_asked(step, meetings):
            phrases.add(_members_phrase(step, roles, meetings.setting))
            sizes.append(len(roles))
    if len(phrases) == 1:
        return phrases.pop()
    return f"{span(sizes)} of the members"


def _members_phrase(step: Step, roles: frozenset[str], setting: Setting) -> str:
    keys = setting.keys
    if len(roles) == setting.size and not (step.roles or step.when):
        return "each member"
    phrases = []
    for part, members in alike(setting.members, lambda member: member.part).items():
        own_roles = [member.role for member in members if member.role in roles]
        is_picked = bool(step.when) or any(name not in keys.members for name in step.roles)
        if own_roles and not keys.is_numbered(part):
            phrases.append(f"the {part}")
        elif len(own_roles) == len(members) and (len(members) > 1 or not is_picked):
            phrases.append(f"each {part}")
        else:
            phrases += own_roles
    return some_of(phrases)


def _order(step: Step) -> str:
    if step.turns == "together":
        return "all at the same time"
    if step.shuffle:
        return "one after another in a random order"
    return "one after another"


def _answer(step: Step, settings: Sequence[Setting]) -> str:
    if step.actions:
        return f"an action ({joined(step.actions, 'or')})"
    if not isinstance(step.answer, str):
        return _answers_phrase([step.answer])
    # The order of the options does not matter here.
    answers = [setting.answer_type_of(step, lambda keys: list(keys)) for setting in settings]
    by_type = alike(answers, lambda answer: answer.type)
    phrase = joined(map(_answers_phrase, by_type.values()), "or")
    return f"{phrase} (depending on the item)" if len(by_type) > 1 else phrase


def _answers_phrase(answers: Sequence[AnswerType]) -> str:
    """They are of one type."""
    first = answers[0]
    sizes = [
        len(each.options) for each in answers if isinstance(each, Choice | MultiChoice | Ranking)
    ]
    if isinstance(first, Choice):
        word = "between" if max(sizes) == 2 else "among"
        return f"a choice {word} {span(sizes, 'option')}"
    if isinstance(first, MultiChoice):
        return f"one or more of {span(sizes, 'option')}"
    if isinstance(first, Ranking):
        return f"a ranking of {span(sizes, 'option')}"
    if isinstance(first, Number):
        noun = "a rating" if isinstance(first, Scale) else "a number"
        if first.min is None or first.max is None or any(each != first for each in answers):
            return noun
        return f"{noun} from {first.min:.15g} to {first.max:.15g}"
    return "a yes or a no" if isinstance(first, YesNo) else "free text"


def _rounds(step: Step, held: Sequence[Meetings]) -> list[str]:
    taken = [each for meetings in held for each in meetings.taken.get(step.name, ())]
    allowed = [meetings.setting.rounds_of(step) for meetings in held]
    if not taken or max(allowed) == 1:
        return []
    rounds = [each.rounds for each in taken]
    spans = {
        condition: span([each.rounds for each in own], "round")
        for condition, own in alike(taken, lambda each: each.condition).items()
    }
    endings = [quoted(name) for name, action in step.actions.items() if action.ends]
    if len(set(spans.values())) > 1 and not (endings or step.until):
        return by_condition({name: f"it ran for {phrase}" for name, phrase in spans.items()})

    sentence = f"It ran for {span(rounds, 'round')}"
    if min(rounds) < max(rounds):
        sentence += f" (median {median(rounds):g})"
    if endings or step.until:
        sentence += f", of the {span(allowed)} allowed"
    if endings:
        sentence += f"; it ends as soon as a member chooses {joined(endings, 'or')}"
    return [f"{sentence}."]


def _not_reached(step: Step, held: Sequence[Meetings]) -> list[str]:
    """As when its question needs an earlier answer that could not be read."""
    n_meetings = sum(each.number for each in held)
    n_reached = sum(len(each.taken.get(step.name, ())) for each in held)
    if n_reached in (0, n_meetings):
        return []
    return [f"In {n_meetings - n_reached:,} of {n_meetings:,} meetings it was put to nobody."]
