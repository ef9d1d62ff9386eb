"""A sample of transcripts, with each item's conditions side by side."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row

_MARKUP_BYTES = 70


@dataclass(frozen=True)
class Line:
    kind: str
    """`prompt` or `reply`."""
    label: str
    text: str


@dataclass
class Card:
    """One respondent on one item."""

    title: str
    columns: dict[str, list[Line]] = field(default_factory=dict)


@dataclass
class Sample:
    cards: dict[tuple[object, ...], Card] = field(default_factory=dict)
    trials: int = 0
    cut: bool = False
    """Some were left out to keep the file small."""


def sample(trials: Iterable[tuple[Row, list[Row]]], budget: int) -> Sample:
    """Take trials, each with its turns, until they fill about `budget` bytes."""
    found, places = Sample(), {}
    for trial, turns in trials:
        key = (*(trial[name] for name in GROUP), trial["item"], labels.pairs(trial["factors"]))
        setting = labels.setting_of(trial)
        title = f"{labels.whose(trial)} · {labels.named(trial['item'], trial)}"
        card = found.cards.get(key) or Card(title + f" · {setting}" * bool(setting))
        lines = _lines(turns, card.columns.get(trial["condition"], []))
        budget -= sum(map(_size, lines)) + (len(card.title) + 3 * _MARKUP_BYTES) * (
            not card.columns
        )
        if budget < 0:
            found.cut = True
            break
        found.cards[key], places[key] = card, (trial["cast_id"], trial["position"])
        card.columns.setdefault(trial["condition"], []).extend(lines)
        found.trials += 1
    found.cards = {key: found.cards[key] for key in sorted(places, key=places.__getitem__)}
    return found


def _lines(turns: list[Row], earlier: list[Line]) -> list[Line]:
    """A passage that the column already shows is not shown again."""
    lines, shown = [], {line.text for line in earlier}
    for turn in turns:
        for message in turn["messages"]:
            if message["content"] not in shown:
                lines.append(Line("prompt", f"to {turn['role']}", message["content"]))
                shown.add(message["content"])
        value = f"{turn['value']:.10g}" if isinstance(turn["value"], float) else turn["value"]
        read = turn["status"] if value is None else f"read as {value}"
        lines.append(Line("reply", f"{turn['role']}, {read}", turn["reply"]))
        shown.add(turn["reply"])
    return lines


def _size(line: Line) -> int:
    text = line.label + line.text
    return len(text.encode()) + 4 * sum(map(text.count, "<>&\"'")) + _MARKUP_BYTES
