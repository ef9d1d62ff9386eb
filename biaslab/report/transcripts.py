"""A sample of transcripts, with each item's conditions side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row, Studies
from biaslab.report import live_conversations
from biaslab.report.transcript_lines import LINE_MARKUP_BYTES, Line, cut_to, reading_of
from biaslab.store.store import Store
from biaslab.store.transcripts import turns_of

if TYPE_CHECKING:
    from biaslab.report.group_replays import GroupReplays

MOST_TURNS_REPLAYED = 3_000
"""Of one trial. A longer one would take too long to replay, and is shown as prompts and replies."""

_CARD_MARKUP_BYTES = 3 * LINE_MARKUP_BYTES
_MOST_TURNS_IN_ALL = 6_000
"""Once the groups that were taken have had so many turns, no further card of a group is begun."""
_SHARE_OF_A_LONG_TRIAL = 8
"""One group, or one long trial, takes at most one part in so many of the budget."""
_LONG_TRIAL = 500
_ROLES_OF_A_LONG_TRIAL = 5

CardKey = tuple[object, ...]


@dataclass
class Card:
    """One respondent on one item, with a column for each condition. Each group has its own."""

    title: str
    columns: dict[str, list[Line]] = field(default_factory=dict)


@dataclass(frozen=True)
class Sample:
    cards: dict[CardKey, Card]
    trials: int
    """How many trials the cards hold."""
    cut: bool
    """Whether some trials were left out to keep the file small."""


class _Transcriber:
    """Makes the lines of one stored trial after another."""

    def __init__(self, store: Store, budget: int) -> None:
        self._store = store
        self._bytes_of_a_long_trial = budget // _SHARE_OF_A_LONG_TRIAL

    def of_group(self, trial: Row) -> list[Line]:
        conversation = None
        cause = "is too long to be shown as one conversation"
        if trial["n_turns"] <= MOST_TURNS_REPLAYED:
            conversation = self._replays.conversation(trial, turns_of(self._store, trial["id"]))
            cause = "could not be replayed as one conversation"
        if conversation:
            return cut_to(conversation.lines(), self._bytes_of_a_long_trial)
        note = f"This trial {cause}. Any scripted lines stand only within the prompts."
        lines = [Line("note", "", note), *self._as_sent(trial, earlier=[])]
        return cut_to(lines, self._bytes_of_a_long_trial)

    def of_live_group(self, trial: Row) -> list[Line]:
        lines = live_conversations.lines(turns_of(self._store, trial["id"]))
        return cut_to(lines, self._bytes_of_a_long_trial)

    def of_other(self, trial: Row, earlier: list[Line]) -> list[Line]:
        lines = self._as_sent(trial, earlier)
        if trial["n_turns"] > _LONG_TRIAL:
            return cut_to(lines, self._bytes_of_a_long_trial)
        return list(lines)

    def _as_sent(self, trial: Row, earlier: list[Line]) -> Iterator[Line]:
        """Its prompts and replies. A message that the column already shows is not repeated."""
        most_roles = _ROLES_OF_A_LONG_TRIAL if trial["n_turns"] > _LONG_TRIAL else None
        turns = turns_of(self._store, trial["id"], most_roles)
        if len(turns) < trial["n_turns"]:
            yield Line(
                "note",
                "",
                f"Of its {trial['n_turns']:,} turns, only those of the first {most_roles} roles "
                "are shown.",
            )
        shown_texts = {line.text for line in earlier}
        for turn in turns:
            for message in turn["messages"]:
                if message["content"] not in shown_texts:
                    yield Line("prompt", f"to {turn['role']}", message["content"])
                    shown_texts.add(message["content"])
            reading = reading_of(turn["status"], turn["value"])
            yield Line("reply", f"{turn['role']}, {reading}", turn["reply"])
            shown_texts.add(turn["reply"])

    @cached_property
    def _replays(self) -> "GroupReplays":
        from biaslab.report.group_replays import GroupReplays  # it loads LangGraph

        return GroupReplays(self._store)


def sample(store: Store, trials: Iterable[Row], studies: Studies, budget: int) -> Sample:
    """Take trials until they fill about `budget` bytes.

    The cards are in the order of the casts, and for each cast in the order of its items.
    """
    transcriber = _Transcriber(store, budget)
    cards: dict[CardKey, Card] = {}
    sort_keys: dict[CardKey, tuple[int, int]] = {}
    trials_taken = 0
    bytes_used = 0
    turns_of_groups = 0
    cut = False
    for trial in trials:
        study = studies.get((trial["study"], trial["version"]))
        is_group = bool(study and study.group) and trial["participant"] is None
        key = _card_key(trial, is_group=is_group)
        if key in cards:
            card = cards[key]
        elif is_group and turns_of_groups >= _MOST_TURNS_IN_ALL:
            cut = True
            continue
        else:
            card = Card(_card_title(trial, is_group=is_group))
            bytes_used += len(card.title) + _CARD_MARKUP_BYTES
        column = card.columns.get(trial["condition"], [])
        if trial["is_live"]:
            new_lines = transcriber.of_live_group(trial)
        elif is_group:
            new_lines = transcriber.of_group(trial)
            turns_of_groups += min(trial["n_turns"], MOST_TURNS_REPLAYED)
        else:
            new_lines = transcriber.of_other(trial, earlier=column)
        bytes_used += sum(line.bytes_on_page for line in new_lines)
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


def _card_key(trial: Row, *, is_group: bool) -> CardKey:
    whose = [trial[column] for column in GROUP]
    which_group: CardKey = ()
    if trial["is_live"]:
        which_group = (trial["participant"],)
    elif is_group:
        which_group = (trial["seed"], trial["repeat"])
    return (*whose, trial["item"], labels.key_values(trial["factors"]), *which_group)


def _card_title(trial: Row, *, is_group: bool) -> str:
    title = f"{labels.title_of(trial)} · {labels.with_factors(trial['item'], trial)}"
    if trial["is_live"]:
        title += f" · live group {trial['participant']}"
    elif is_group:
        title += f" · group {trial['repeat'] + 1} of seed {trial['seed']}"
    setting = labels.setting_of(trial)
    if setting:
        title += f" · {setting}"
    return title
