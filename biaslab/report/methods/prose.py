"""Lists, ranges and names, as a sentence has them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from biaslab.errors import counted
from biaslab.models import chance
from biaslab.report.formatting import capitalised
from biaslab.report.names import Names

Thing = TypeVar("Thing")
Key = TypeVar("Key", bound=Hashable)

_CHANCE = f"{chance.NAME} (chance)"
_MOST_LISTED = 12
_MOST_MODELS_BY_NAME = 4


def joined(phrases: Iterable[str], last: str = "and") -> str:
    """As in "a, b and c". Phrases with a comma of their own are parted by semicolons."""
    phrases = list(phrases)
    if len(phrases) < 2:
        return "".join(phrases)
    if any(", " in phrase and not phrase.endswith(")") for phrase in phrases):
        return f"{'; '.join(phrases[:-1])}; {last} {phrases[-1]}"
    return f"{', '.join(phrases[:-1])} {last} {phrases[-1]}"


def some_of(names: Iterable[str]) -> str:
    """As `joined`, for names of which there can be hundreds."""
    names = list(names)
    if len(names) > _MOST_LISTED + 1:
        names = [*names[:_MOST_LISTED], f"{len(names) - _MOST_LISTED:,} more"]
    return joined(names)


def quoted(name: str) -> str:
    """For a name in running text, where one such as "own" would read as a plain word."""
    return f"“{name}”"


def span(numbers: Iterable[int], noun: str = "") -> str:
    """As in "3 items" or "1 to 3 items"."""
    numbers = list(numbers)
    most = counted(max(numbers), noun) if noun else f"{max(numbers):,}"
    if min(numbers) == max(numbers):
        return most
    return f"{min(numbers):,} to {most}"


def were(number: int) -> str:
    return f"{number:,} was" if number == 1 else f"{number:,} were"


def by_name(counts: Mapping[str, int]) -> str:
    """As in "gain: 9; loss: 8", or a range if there are many."""
    if len(counts) > _MOST_LISTED:
        return f"{span(counts.values())} in each of {len(counts):,}"
    return "; ".join(f"{name}: {count:,}" for name, count in counts.items())


def days(dates: Collection[str]) -> str:
    if min(dates) == max(dates):
        return f"on {min(dates)}"
    return f"between {min(dates)} and {max(dates)}"


def duration(seconds: float) -> str:
    if seconds % 60 == 0:
        return counted(int(seconds // 60), "minute")
    return "1 second" if seconds == 1 else f"{seconds:g} seconds"


def with_full_stop(text: str) -> str:
    text = " ".join(text.split())
    if text and text[-1].isalnum():
        return f"{text}."
    return text


def by_condition(clauses: Mapping[str, str]) -> list[str]:
    """A sentence for each different clause, with the conditions of which it is true."""
    conditions_by_clause = alike(clauses, lambda condition: clauses[condition])
    if len(conditions_by_clause) == 1:
        return [f"{capitalised(clause)}." for clause in conditions_by_clause]
    return [
        f"In {some_of(map(quoted, conditions))}, {clause}."
        for clause, conditions in conditions_by_clause.items()
    ]


def alike(things: Iterable[Thing], key_of: Callable[[Thing], Key]) -> dict[Key, list[Thing]]:
    """The things by their key, in the order in which the keys first occur."""
    by_key: dict[Key, list[Thing]] = {}
    for thing in things:
        by_key.setdefault(key_of(thing), []).append(thing)
    return by_key


@dataclass(frozen=True)
class Namer:
    """It calls respondents by their short names, and many models by their number."""

    names: Names
    models: tuple[str, ...]
    """The full names of all the report's models that played a role, in order."""

    def one(self, name: str) -> str:
        return _CHANCE if name == chance.NAME else self.names.short(name)

    def several(self, names: Iterable[str], *, opening: bool = False) -> str:
        """`opening` is for the start of a sentence, where a name still keeps its own case."""
        names = list(dict.fromkeys(names))
        models = [model for model in self.models if model in names]
        others = [self.one(name) for name in names if name not in models]
        absent = [self.one(model) for model in self.models if model not in names]
        if len(models) <= _MOST_MODELS_BY_NAME or len(absent) >= len(models):
            return joined([*map(self.one, models), *others])
        phrase = f"the {len(models)} models"
        if absent:
            phrase = f"the {len(models)} models other than {joined(absent)}"
        if opening:
            phrase = capitalised(phrase)
        if absent and others:  # or the others would seem to be among the absent
            return f"{phrase}, as well as {joined(others)},"
        return joined([phrase, *others])

    def with_counts(self, counts: Mapping[str, int]) -> str:
        """Of models, as in "120 each", "A: 120; B: 118" or "118 to 120 each"."""
        if len(set(counts.values())) == 1 or len(counts) > _MOST_MODELS_BY_NAME:
            return f"{span(counts.values())} each"
        return by_name({self.one(name): counts[name] for name in self.models if name in counts})
