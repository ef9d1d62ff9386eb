"""Which transcripts the page has room for."""

import heapq
from collections import deque
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import zip_longest

from biaslab.core import comprehension
from biaslab.report.transcripts.cards import Card, CardMaker
from biaslab.report.transcripts.entries import Entry, by_study

MOST_TAKEN_FIRST = 10
"""Of a respondent's entries in a study: so many with a refusal, and with an unread reply."""
_MOST_TURNS_REPLAYED = 6_000
"""Once groups have had so many turns, no respondent gets a further one."""
_FRAME_BYTES = 200
"""Roughly what the page puts around a respondent's cards."""


class _Urgency(IntEnum):
    FIRST_OF_RESPONDENT = 0
    NOTABLE = 1
    COMPLETING_THE_FIRST = 2
    OTHER = 3


Queue = deque[tuple[_Urgency, Entry]]


def sample(entries: Sequence[Entry], maker: CardMaker, budget: int) -> list[Card]:
    """Cards of `budget` bytes at most, in the order of the entries.

    The most urgent card is taken next. Among equals it is that of the study with the fewest bytes.
    """
    if not entries or budget == 0:
        return []
    studies = by_study(entries).values()
    queues = [_queue(own_entries, start) for start, own_entries in enumerate(studies)]
    n_firsts = sum(len(_by_respondent(own_entries)) for own_entries in studies)
    room = _Room(maker, budget, fair_share=budget // n_firsts)
    waiting = [(queue[0][0], 0, number) for number, queue in enumerate(queues)]
    heapq.heapify(waiting)
    while waiting:
        urgency, bytes_of_study, number = heapq.heappop(waiting)
        queue = queues[number]
        _, entry = queue.popleft()
        size = room.take(entry, urgency)
        # After a card that does not fit, its study gets no more: a search would read them all.
        if size is not None and queue:
            next_urgency, _ = queue[0]
            heapq.heappush(waiting, (next_urgency, bytes_of_study + size, number))
    return [room.cards[entry] for entry in entries if entry in room.cards]


class _Room:
    def __init__(self, maker: CardMaker, budget: int, fair_share: int) -> None:
        self.cards: dict[Entry, Card] = {}
        self._maker = maker
        self._bytes_left = budget
        self._fair_share = fair_share
        self._studies_of_large_cards: set[int] = set()

    def take(self, entry: Entry, urgency: _Urgency) -> int | None:
        """Add an entry's card, or complete its brief one. Gives the bytes, or None if it cannot."""
        earlier = self.cards.get(entry)
        if earlier and not earlier.is_brief:
            return 0
        is_first = urgency == _Urgency.FIRST_OF_RESPONDENT
        is_out_of_time = self._maker.turns_replayed >= _MOST_TURNS_REPLAYED
        if entry.is_of_a_group and is_out_of_time and not is_first:
            return None

        card = self._first_card(entry) if is_first else self._maker.card(entry, brief=False)
        size = card.size + _FRAME_BYTES if is_first else card.size
        if earlier:
            size -= earlier.size
        if size > self._bytes_left:
            return None
        self.cards[entry] = card
        self._bytes_left -= size
        return size

    def _first_card(self, entry: Entry) -> Card:
        """Until every respondent has a card, a study whose cards are large gets brief ones."""
        study = entry.cast["study_id"]
        if study not in self._studies_of_large_cards:
            card = self._maker.card(entry, brief=False)
            if card.size + _FRAME_BYTES <= min(self._fair_share, self._bytes_left):
                return card
            self._studies_of_large_cards.add(study)
        return self._maker.card(entry, brief=True)


def _queue(entries: Sequence[Entry], start: int) -> Queue:
    """A study's respondents take turns. Each study has another `start`, so none is favoured."""
    queues = deque(_of_respondent(own) for own in _by_respondent(entries))
    queues.rotate(-start)
    in_turns = [place for lap in zip_longest(*queues) for place in lap if place]
    return deque(sorted(in_turns, key=lambda place: place[0]))


def _by_respondent(entries: Iterable[Entry]) -> list[list[Entry]]:
    by_cast: dict[int, list[Entry]] = {}
    for entry in entries:
        by_cast.setdefault(entry.cast["id"], []).append(entry)
    return list(by_cast.values())


def _of_respondent(entries: list[Entry]) -> list[tuple[_Urgency, Entry]]:
    """The notable entries, one of each kind in turn, and then the others item by item."""
    refused = [entry for entry in entries if entry.turns_that_are(refused=True)]
    unread = [entry for entry in entries if entry.turns_that_are(refused=False)]
    largest = [entry for entry in entries if entry.is_largest]
    largest.sort(key=lambda entry: -abs(entry.effect.value) if entry.effect else 0)
    laps = zip_longest(largest, refused[:MOST_TAKEN_FIRST], unread[:MOST_TAKEN_FIRST])

    urgencies = {entry: _Urgency.NOTABLE for lap in laps for entry in lap if entry}
    for entry in sorted(entries, key=lambda entry: entry.number):
        urgencies.setdefault(entry, _Urgency.OTHER)
    first = next(iter(urgencies))
    urgencies[first] = _Urgency.FIRST_OF_RESPONDENT
    if first.cast["study"].endswith(comprehension.SUFFIX):  # those only accompany a study
        urgencies[first] = _Urgency.NOTABLE
    places = [(urgency, entry) for entry, urgency in urgencies.items()]
    return [*places, (_Urgency.COMPLETING_THE_FIRST, first)]
