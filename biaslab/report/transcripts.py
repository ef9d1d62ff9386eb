"""A sample of transcripts, with each item's conditions side by side."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row

# Rough sizes of the HTML that the page puts around the text.
_LINE_MARKUP_BYTES = 70
_CARD_MARKUP_BYTES = 3 * _LINE_MARKUP_BYTES
# Escaping makes each of these characters up to four bytes longer, as when & becomes &amp;
_ESCAPED_CHARACTERS = "<>&\"'"
_ESCAPE_BYTES = 4

CardKey = tuple[object, ...]


@dataclass(frozen=True)
class Line:
    """One message of a transcript."""

    kind: Literal["prompt", "reply"]
    label: str
    text: str


@dataclass
class Card:
    """One respondent on one item, with a column for each condition."""

    title: str
    columns: dict[str, list[Line]] = field(default_factory=dict)


@dataclass(frozen=True)
class Sample:
    cards: dict[CardKey, Card]
    trials: int
    """How many trials the cards hold."""
    cut: bool
    """Whether some trials were left out to keep the file small."""


def sample(trials: Iterable[tuple[Row, list[Row]]], budget: int) -> Sample:
    """Take trials, each with its turns, until they fill about `budget` bytes.

    The cards are in the order of the casts, and for each cast in the order of its items.
    """
    cards: dict[CardKey, Card] = {}
    sort_keys: dict[CardKey, tuple[int, int]] = {}
    trials_taken = 0
    bytes_used = 0
    cut = False
    for trial, turns in trials:
        key = _card_key(trial)
        if key in cards:
            card = cards[key]
        else:
            card = Card(_card_title(trial))
            bytes_used += len(card.title) + _CARD_MARKUP_BYTES
        column = card.columns.get(trial["condition"], [])
        new_lines = _lines(turns, earlier=column)
        bytes_used += sum(_bytes_on_page(line) for line in new_lines)
        # Trials come in an order of which any beginning is a fair sample, so none is skipped to
        # make room for a shorter one.
        if bytes_used > budget:
            cut = True
            break
        column.extend(new_lines)
        card.columns[trial["condition"]] = column
        cards[key] = card
        item_position = trial["position"]
        sort_keys[key] = (trial["cast_id"], item_position)
        trials_taken += 1

    ordered_keys = sorted(cards, key=lambda key: sort_keys[key])
    return Sample(cards={key: cards[key] for key in ordered_keys}, trials=trials_taken, cut=cut)


def _card_key(trial: Row) -> CardKey:
    group = [trial[column] for column in GROUP]
    return (*group, trial["item"], labels.key_values(trial["factors"]))


def _card_title(trial: Row) -> str:
    title = f"{labels.title_of(trial)} · {labels.with_factors(trial['item'], trial)}"
    setting = labels.setting_of(trial)
    if setting:
        title += f" · {setting}"
    return title


def _lines(turns: list[Row], earlier: list[Line]) -> list[Line]:
    """A trial's prompts and replies. A message that the column already shows is not repeated."""
    lines = []
    shown_texts = {line.text for line in earlier}
    for turn in turns:
        for message in turn["messages"]:
            if message["content"] not in shown_texts:
                lines.append(Line("prompt", f"to {turn['role']}", message["content"]))
                shown_texts.add(message["content"])
        lines.append(Line("reply", f"{turn['role']}, {_reading(turn)}", turn["reply"]))
        shown_texts.add(turn["reply"])
    return lines


def _reading(turn: Row) -> str:
    """The value that was read from the reply, or the turn's status if it has no value."""
    value = turn["value"]
    if value is None:
        return str(turn["status"])
    if isinstance(value, float):
        return f"read as {value:.10g}"
    return f"read as {value}"


def _bytes_on_page(line: Line) -> int:
    text = line.label + line.text
    escapes = sum(text.count(character) for character in _ESCAPED_CHARACTERS)
    return len(text.encode()) + _ESCAPE_BYTES * escapes + _LINE_MARKUP_BYTES
