"""Who counts as a valid participant, and the flow from recruited to valid."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from biaslab.core.participants import Participant
from biaslab.core.questionnaire import Questionnaire

PASTED_CHARACTERS, PASTED_PER_SECOND = 200, 20
"""A fast typist manages about 10 characters a second."""
_DUPLICATE_CHARACTERS = 80
"""Two people may well both write "no idea"."""
NO_ARM = "(none)"

_LEFT = ("no-consent", "screened-out", "withdrawn", "in-progress", "dropped-out")
_RULES = ("age", "education", "attention", "too-fast", "too-slow", "duplicate", "pasted")


@dataclass(frozen=True)
class Standing:
    person: Participant
    excluded: str
    """The first reason that applies. Empty for a valid participant."""
    flags: tuple[str, ...]
    """Everything that a rule finds or could find, whether or not it excludes them."""

    @property
    def arm(self) -> str:
        return self.person.seat.arm if self.person.seat else NO_ARM


@dataclass(frozen=True)
class PageFlow:
    name: str
    answered: int
    here_now: int
    dropped_out: int
    median_seconds: float | None


def seconds(person: Participant) -> float | None:
    """From consent to the last answer."""
    return person.active - person.started if person.outcome == "finished" else None


def failed_checks(person: Participant) -> int:
    checks = (page for page in person.pages.values() if page.name.startswith("check "))
    return sum(not page.answers["passed"] for page in checks)


def standings(
    people: Sequence[Participant],
    texts: Mapping[str, Sequence[str]],
    settings: Questionnaire,
    now: float,
) -> list[Standing]:
    """`people` are in the order of arrival: of two duplicates, the later one is flagged."""
    rules, found = settings.exclusions, []
    earlier: set[object] = set()
    for person in people:
        marks = _marks(person, texts.get(person.id, ()))
        took, failed = seconds(person), failed_checks(person)
        flags = dict.fromkeys(rules.broken(person.profile), True) | {
            "attention": failed > 0,
            "too-fast": took is not None and took < (rules.min_seconds or 0),
            "too-slow": took is not None and took > (rules.max_seconds or took),
            "duplicate": bool(marks & earlier),
            "pasted": any(_is_pasted(p.characters, p.seconds) for p in person.pages.values()),
        }
        earlier |= marks
        excuses = {
            "attention": rules.max_failed_checks is None or failed <= rules.max_failed_checks,
            "duplicate": not rules.duplicates,
            "pasted": not rules.pasted,
        }
        raised = tuple(name for name in _RULES if flags.get(name))
        reason: str = person.outcome
        if person.outcome == "finished":
            reason = next((name for name in raised if not excuses.get(name)), "")
        elif person.outcome == "started":
            idle = now - person.active > settings.idle_minutes * 60
            reason = "dropped-out" if idle else "in-progress"
        found.append(Standing(person, reason, raised))
    return found


def counts(people: Sequence[Standing], arms: Sequence[str] = ()) -> dict[str, dict[str, int]]:
    """For each stage, the number in each arm. Everyone recruited is in exactly one later row."""
    tally = Counter((each.excluded or "valid", each.arm) for each in people)
    names = list(dict.fromkeys([*arms, *sorted({arm for _, arm in tally} - {NO_ARM})]))
    names += [NO_ARM] * any(arm == NO_ARM for _, arm in tally)
    stages = [s for s in (*_LEFT, *_RULES) if any(tally[s, arm] for arm in names)]
    rows = {stage: {arm: tally[stage, arm] for arm in names} for stage in (*stages, "valid")}
    return {"recruited": {arm: sum(row[arm] for row in rows.values()) for arm in names}} | rows


def pages(people: Sequence[Standing]) -> list[PageFlow]:
    """In the order in which people meet them."""
    times: dict[str, list[float]] = {}
    places: dict[str, list[int]] = {}
    for person in (each.person for each in people):
        for place, name in enumerate(filter(None, dict.fromkeys([*person.pages, person.page]))):
            places.setdefault(name, []).append(place)
        for page in person.pages.values():
            times.setdefault(page.name, []).append(page.seconds)
    waiting = Counter((each.person.page, each.excluded) for each in people)
    return [
        PageFlow(
            name,
            len(times.get(name, ())),
            waiting[name, "in-progress"],
            waiting[name, "dropped-out"],
            median(times[name]) if name in times else None,
        )
        for name in sorted(places, key=lambda name: sum(places[name]) / len(places[name]))
    ]


def median_seconds(people: Sequence[Standing]) -> float | None:
    times = [took for each in people if (took := seconds(each.person)) is not None]
    return median(times) if times else None


def _marks(person: Participant, texts: Sequence[str]) -> set[object]:
    """What two entries by one person would share."""
    passages = (" ".join(text.casefold().split()) for text in (*texts, " ".join(texts)))
    marks: set[object] = {("browser", person.browser)} if person.browser else set()
    return marks | {("words", text) for text in passages if len(text) >= _DUPLICATE_CHARACTERS}


def _is_pasted(characters: int, seconds: float) -> bool:
    return characters >= PASTED_CHARACTERS and characters > PASTED_PER_SECOND * seconds
