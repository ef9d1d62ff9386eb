"""From the points that participants have earned to the money that is still due to each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation

from biaslab.analysis.participation import Standing
from biaslab.core.participants import Participant
from biaslab.errors import InputError, counted, listed, unknown
from biaslab.human_study.earnings import Earnings, earnings
from biaslab.report import roster
from biaslab.store.store import Store

_CENT = Decimal("0.01")
_FINEST_POINTS = Decimal("1e-9")
"""Points are stored as floats, in which three thirds need not come to 1."""
_HIGHEST_RATE = 10**6
_MOST_POINTS = 10**12
_MOST_NAMES = 5


@dataclass(frozen=True)
class Bonuses:
    """What is still due. Every amount is above 0, and in whole cents."""

    prolific: dict[str, Decimal]
    """By Prolific id."""
    others: dict[str, Decimal]
    """For people who came another way, by completion code."""
    notes: list[str]
    """Who has no line, and why."""


def as_rate(rate: str | float | Decimal) -> Decimal:
    """The money for one point."""
    try:
        number = Decimal(str(rate))
    except InvalidOperation:
        number = Decimal(0)
    if not (number.is_finite() and 0 < number <= _HIGHEST_RATE):
        raise InputError(
            f"The rate is the money for one point, a number above 0 such as 0.05, and not '{rate}'."
        )
    return number


def bonuses(
    store: Store, rate: Decimal, only_study: str | None, paid: Mapping[str, Decimal]
) -> Bonuses:
    """`paid` has what each Prolific id or completion code has had already."""
    standings_by_study = roster.standings_by_study(store)
    if only_study is not None and only_study not in standings_by_study:
        raise unknown("questionnaire in this file", only_study, standings_by_study)
    earned = earnings(store, only_study)
    if not earned.points:
        raise InputError(
            f"No participant in {store.path} has a payoff yet. It takes a study with a step that "
            "has `pay`, or with the measure `payoff`, and a trial that is finished."
        )
    standings: dict[str, Standing] = {}
    for of_study in standings_by_study.values():
        standings |= {each.person.id: each for each in of_study if each.person.id in earned.points}

    # What someone who is under way has earned may still go down.
    done = [each.person for each in standings.values() if each.excluded != "in-progress"]
    points: dict[str, Decimal] = {}
    for person in done:
        if name := _paid_as(person):
            points[name] = points.get(name, Decimal(0)) + earned.points[person.id]
    totals = {name: _as_money(name, amount, rate) for name, amount in points.items()}
    already = _by_known_spelling(paid, totals)
    due = {name: total - already.get(name, 0) for name, total in totals.items()}

    from_prolific = [person for person in done if person.link.channel == "prolific"]
    prolific_ids = {_paid_as(person) for person in from_prolific}
    payable = {name: amount for name, amount in due.items() if amount > 0}
    return Bonuses(
        prolific={name: amount for name, amount in payable.items() if name in prolific_ids},
        others={name: amount for name, amount in payable.items() if name not in prolific_ids},
        notes=[
            *_notes_on_people(len(standings) - len(done), done, earned),
            *_notes_on_amounts(totals, already),
            *_notes_on_studies(from_prolific, earned),
        ],
    )


def _paid_as(person: Participant) -> str | None:
    """Their Prolific id, or else their completion code if they have got one."""
    if person.link.channel == "prolific":
        return person.link.recruiter_id
    return person.code


def _as_money(name: str, points: Decimal, rate: Decimal) -> Decimal:
    """A person's total is rounded once, and half a cent goes up."""
    if abs(points) > _MOST_POINTS:
        raise InputError(f"{name} has {points:.3g} points, which cannot be meant. Check the pay.")
    money = points.quantize(_FINEST_POINTS) * rate
    return money.quantize(_CENT, ROUND_HALF_UP)


def _by_known_spelling(
    paid: Mapping[str, Decimal], totals: Mapping[str, Decimal]
) -> dict[str, Decimal]:
    """An id whose case was changed in a paid list would otherwise be paid again."""
    spelling = {name.lower(): name for name in totals}
    amounts: dict[str, Decimal] = {}
    for written, amount in paid.items():
        name = written if written in totals else spelling.get(written.lower(), written)
        amounts[name] = amounts.get(name, Decimal(0)) + amount
    return amounts


def _notes_on_people(n_under_way: int, done: list[Participant], earned: Earnings) -> Iterator[str]:
    if n_under_way:
        yield f"{counted(n_under_way, 'participant', 'are')} still under way, and not listed yet."
    n_nameless = sum(_paid_as(person) is None for person in done)
    if n_nameless:
        yield (
            f"{counted(n_nameless, 'participant')} dropped out with neither a Prolific id nor a "
            "completion code, and cannot be listed."
        )
    incomplete = [_paid_as(person) for person in done if earned.unknown[person.id]]
    if names := [name for name in incomplete if name]:
        yield (
            f"Some pay rests on an answer that is missing, and counts as 0, for {_named(names)}."
        )


def _notes_on_amounts(totals: Mapping[str, Decimal], paid: Mapping[str, Decimal]) -> Iterator[str]:
    if nothing := [name for name, total in totals.items() if total <= 0]:
        yield f"The total is 0 or less, so there is no line, for {_named(nothing)}."
    if settled := [name for name, amount in paid.items() if totals.get(name) == amount]:
        yield f"{counted(len(settled), 'participant', 'were')} paid in full already."
    overpaid = [name for name in paid if name in totals and paid[name] > totals[name]]
    if overpaid:
        yield f"More was paid than is earned at this rate, to {_named(overpaid)}."
    if strangers := [name for name in paid if name not in totals]:
        yield (
            f"Nothing is earned here by {_named(strangers)}, though they are listed as paid. They "
            "may have been erased, or the list may be another study's."
        )


def _notes_on_studies(from_prolific: list[Participant], earned: Earnings) -> Iterator[str]:
    if len(earned.studies) > 1:
        names = listed(sorted(earned.studies))
        yield f"The points of {names} are added up at one rate. --study takes one study alone."
    on_prolific = {person.link.details.get("study_id") for person in from_prolific} - {None}
    if len(on_prolific) > 1:
        yield (
            f"These people came from {len(on_prolific)} studies on Prolific, where a bulk payment "
            "is for one. `biaslab export --table participants` has each one's study_id."
        )


def _named(names: list[str]) -> str:
    return f"{counted(len(names), 'participant')} ({listed(names, _MOST_NAMES)})"
