"""Who counts as a valid participant, and the flow from recruited to valid."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from biaslab.core.participants import AnsweredPage, Participant
from biaslab.core.questionnaire import Exclusions, Questionnaire

_PASTED_CHARACTERS = 200
"""A page with less text than this is never flagged as pasted."""
_PASTED_PER_SECOND = 20
"""Text that comes faster was pasted: a fast typist manages about 10 characters a second."""
_DUPLICATE_CHARACTERS = 80
"""A shorter text does not mark a duplicate, since two people may well both write "no idea"."""
_NO_ARM = "(none)"
_CHECK_PAGE_PREFIX = "check "
"""The questionnaire names the pages of its attention checks "check 1", "check 2" and so on."""

_UNFINISHED = (
    "no-consent",
    "screened-out",
    "withdrawn",
    "in-progress",
    "dropped-out",
    "unmatched",
    "left",
    "cut-short",
)
"""The reasons for which someone has not finished."""
_RULES = ("age", "education", "attention", "too-fast", "too-slow", "duplicate", "pasted")
"""The rules that can exclude someone who has finished, in the order in which they are applied."""

_Trace = tuple[str, str]
"""Something that two entries by one person would share, as its kind and its value."""


@dataclass(frozen=True)
class Standing:
    """Whether a participant's answers are analysed, and if not, why."""

    person: Participant
    excluded: str
    """The first reason that applies. It is empty for a valid participant."""
    flags: tuple[str, ...]
    """Every rule that flags them, whether or not the study excludes anyone by that rule."""
    group: str | None = None
    """The id of their live group, if they were in one."""
    role: str | None = None
    """Their role in it."""

    @property
    def arm(self) -> str:
        return self.person.seat.arm if self.person.seat else _NO_ARM


@dataclass(frozen=True)
class PageFlow:
    """How many people answered one page of the questionnaire, are on it, or left at it."""

    name: str
    answered: int
    here_now: int
    dropped_out: int
    median_seconds: float | None


def seconds(person: Participant) -> float | None:
    """The time from consent to the last answer, less any wait for a group. None if unfinished."""
    if person.outcome != "finished":
        return None
    return person.active - person.started - person.waited


def failed_checks(person: Participant) -> int:
    """The number of attention checks that they failed."""
    failures = 0
    for page in person.pages.values():
        if page.name.startswith(_CHECK_PAGE_PREFIX) and not page.answers["passed"]:
            failures += 1
    return failures


def standings(
    people: Sequence[Participant],
    texts: Mapping[str, Sequence[str]],
    settings: Questionnaire,
    now: float,
) -> list[Standing]:
    """Each person's standing. `texts` holds their free-text answers, by participant id.

    `people` must be in the order of arrival, since the later of two duplicates is flagged.
    """
    all_standings = []
    earlier_traces: set[_Trace] = set()
    for person in people:
        traces = _traces(person, texts.get(person.id, ()))
        is_duplicate = not traces.isdisjoint(earlier_traces)
        earlier_traces |= traces
        flags = _flags(person, settings.exclusions, is_duplicate=is_duplicate)
        reason = _exclusion_reason(person, flags, settings, now)
        all_standings.append(Standing(person=person, excluded=reason, flags=flags))
    return all_standings


def _traces(person: Participant, texts: Sequence[str]) -> set[_Trace]:
    """Their browser and their long texts, singly and joined, without case or extra spaces."""
    traces = set()
    if person.browser:
        traces.add(("browser", person.browser))
    for text in (*texts, " ".join(texts)):
        normalised = " ".join(text.casefold().split())
        if len(normalised) >= _DUPLICATE_CHARACTERS:
            traces.add(("words", normalised))
    return traces


def _flags(person: Participant, rules: Exclusions, *, is_duplicate: bool) -> tuple[str, ...]:
    flags = set(rules.broken_rules(person.profile))
    if failed_checks(person) > 0:
        flags.add("attention")
    duration = seconds(person)
    if duration is not None:
        if duration < (rules.min_seconds or 0):
            flags.add("too-fast")
        if rules.max_seconds is not None and duration > rules.max_seconds:
            flags.add("too-slow")
    if is_duplicate:
        flags.add("duplicate")
    if any(_is_pasted(page) for page in person.pages.values()):
        flags.add("pasted")
    return tuple(rule for rule in _RULES if rule in flags)


def _is_pasted(page: AnsweredPage) -> bool:
    is_long = page.characters >= _PASTED_CHARACTERS
    return is_long and page.characters > _PASTED_PER_SECOND * page.seconds


def _exclusion_reason(
    person: Participant, flags: Sequence[str], settings: Questionnaire, now: float
) -> str:
    """One of `_UNFINISHED` or of `_RULES`, or "" for a valid participant."""
    if person.outcome == "started":
        is_idle = now - person.active > settings.idle_minutes * 60
        return "dropped-out" if is_idle else "in-progress"
    if person.outcome != "finished":
        return person.outcome
    for flag in flags:
        if _flag_excludes(flag, person, settings.exclusions):
            return flag
    return ""


def _flag_excludes(flag: str, person: Participant, rules: Exclusions) -> bool:
    """Three flags are raised in every study, but exclude only where its rules say so."""
    if flag == "attention":
        allowed = rules.max_failed_checks
        return allowed is not None and failed_checks(person) > allowed
    if flag == "duplicate":
        return rules.duplicates
    if flag == "pasted":
        return rules.pasted
    return True


def counts(people: Sequence[Standing], arms: Sequence[str] = ()) -> dict[str, dict[str, int]]:
    """The number of people at each stage, in each arm.

    The stages are "recruited", each reason that excludes anyone, and "valid". Everyone who was
    recruited is in exactly one of the later stages. The `arms` are shown even if they are empty.
    """
    arm_names = _arm_names(people, arms)
    recruited = Counter(standing.arm for standing in people)
    by_reason = Counter((standing.excluded, standing.arm) for standing in people)

    stages = {"recruited": {arm: recruited[arm] for arm in arm_names}}
    for reason in (*_UNFINISHED, *_RULES):
        excluded = {arm: by_reason[reason, arm] for arm in arm_names}
        if any(excluded.values()):
            stages[reason] = excluded
    stages["valid"] = {arm: by_reason["", arm] for arm in arm_names}
    return stages


def _arm_names(people: Sequence[Standing], first_arms: Sequence[str]) -> list[str]:
    """The first arms, then any others by name, and last a column for people without an arm."""
    occupied = {standing.arm for standing in people}
    other_arms = occupied - {*first_arms, _NO_ARM}
    names = [*first_arms, *sorted(other_arms)]
    if _NO_ARM in occupied:
        names.append(_NO_ARM)
    return names


def pages(people: Sequence[Standing]) -> list[PageFlow]:
    """The flow through each page, in the order in which people meet the pages."""
    seconds_by_page: dict[str, list[float]] = {}
    for standing in people:
        for page in standing.person.pages.values():
            seconds_by_page.setdefault(page.name, []).append(page.seconds)
    on_page = Counter((standing.person.page, standing.excluded) for standing in people)

    flows = []
    for name in _page_order(people):
        durations = seconds_by_page.get(name, [])
        flow = PageFlow(
            name=name,
            answered=len(durations),
            here_now=on_page[name, "in-progress"],
            dropped_out=on_page[name, "dropped-out"],
            median_seconds=median(durations) if durations else None,
        )
        flows.append(flow)
    return flows


def _page_order(people: Sequence[Standing]) -> list[str]:
    """People's paths differ, so the pages are sorted by their mean position in those paths."""
    positions: dict[str, list[int]] = {}
    for standing in people:
        person = standing.person
        # Their answered pages, then the one that they are on, which is "" if there is none.
        visited = dict.fromkeys([*person.pages, person.page])
        path = [name for name in visited if name]
        for position, name in enumerate(path):
            positions.setdefault(name, []).append(position)
    return sorted(positions, key=lambda name: sum(positions[name]) / len(positions[name]))


def median_seconds(people: Sequence[Standing]) -> float | None:
    """The median time of those who have finished, or None if nobody has."""
    durations = []
    for standing in people:
        duration = seconds(standing.person)
        if duration is not None:
            durations.append(duration)
    return median(durations) if durations else None
