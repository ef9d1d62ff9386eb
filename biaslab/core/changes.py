"""What became of a trial's observations when its replies were read again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from biaslab.core.questions import Observation
from biaslab.core.trials import TrialId


class Change(NamedTuple):
    """One observation with another status or value. A status of None means that there is none."""

    study: str
    respondent: str
    item: str
    condition: str
    factors: dict[str, str]
    repeat: int
    measure: str
    status_before: str | None
    value_before: object
    status: str | None
    value: object
    read_by: str | None
    text: str


def changes_between(
    before: Sequence[Observation],
    after: Sequence[tuple[Observation, str | None]],
    study: str,
    respondent: str,
    trial: TrialId,
) -> list[Change]:
    """`after` has each observation with the name of its formatter."""
    old_by_place = dict(zip(_places(before), before, strict=True))
    new_by_place = dict(zip(_places(new for new, _ in after), after, strict=True))
    changes = []
    for place in old_by_place | new_by_place:
        old = old_by_place.get(place)
        new, formatter = new_by_place.get(place, (None, None))
        if _outcome(old) == _outcome(new):
            continue
        read_by = None
        if new and new.status == "answered":
            read_by = "formatter" if formatter else "rules"
        texts = [observation.text for observation in (new, old) if observation]
        where = (study, respondent, trial.item, trial.condition, trial.factors, trial.repeat)
        measure, _ = place
        changes.append(Change(*where, measure, *_outcome(old), *_outcome(new), read_by, texts[0]))
    return changes


def sorted_changes(changes: Iterable[Change]) -> list[Change]:
    """In one order, whichever of the formatter's replies came first."""

    def place(change: Change) -> tuple[str, str, str, str, str, int]:
        study, respondent, item, condition, factors, repeat = change[:6]
        return study, respondent, item, condition, str(factors), repeat

    return sorted(changes, key=place)


def _places(observations: Iterable[Observation]) -> list[tuple[str, int]]:
    """Each observation's measure, and how many of that measure come up to it."""
    counts: Counter[str] = Counter()
    places = []
    for observation in observations:
        counts[observation.measure] += 1
        places.append((observation.measure, counts[observation.measure]))
    return places


def _outcome(observation: Observation | None) -> tuple[str | None, object]:
    if observation is None:
        return None, None
    return observation.status, observation.value
