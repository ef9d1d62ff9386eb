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
    OTHER = 2


Queue = deque[tuple[_Urgency, Entry]]


def sample(entries: Sequence[Entry], maker: CardMaker, budget: int) -> list[Card]:
    """Cards of `budget` bytes at most, in the order of the entries.

    The most urgent card is taken next. Among equals it is that of the study with the fewest bytes.
    """
    if not entries or budget == 0:
        return []
    queues = [_queue(own, start) for start, own in enumerate(by_study(entries).values())]
    n_firsts = sum(len(_by_respondent(own)) for own in by_study(entries).values())
    fair_share = budget // n_firsts
    waiting = [(queue[0][0], 0, number) for number, queue in enumerate(queues)]
    heapq.heapify(waiting)

    cards: dict[Entry, Card] = {}
    brief_studies: set[int] = set()
    bytes_left = budget
    while waiting:
        urgency, bytes_of_study, number = heapq.heappop(waiting)
        _, entry = queues[number].popleft()
        is_first = urgency == _Urgency.FIRST_OF_RESPONDENT
        if not is_first and entry.is_of_a_group and maker.turns_replayed >= _MOST_TURNS_REPLAYED:
            continue

        # Until every respondent has a card, a study whose cards are large gets brief ones.
        is_brief = is_first and number in brief_studies
        card = maker.card(entry, brief=is_brief)
        is_too_large = card.size > bytes_left or (is_first and card.size > fair_share)
        if is_too_large and not is_brief:
            brief_studies.add(number)
            card = maker.card(entry, brief=True)
        size = card.size + _FRAME_BYTES if is_first else card.size
        if size > bytes_left:
            continue  # The study gets no more, since looking for a small card would read them all.

        cards[entry] = card
        bytes_left -= size
        if queues[number]:
            next_urgency, _ = queues[number][0]
            heapq.heappush(waiting, (next_urgency, bytes_of_study + size, number))
    return [cards[entry] for entry in entries if entry in cards]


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
    if not first.cast["study"].endswith(comprehension.SUFFIX):  # those only accompany a study
        urgencies[first] = _Urgency.FIRST_OF_RESPONDENT
    return [(urgency, entry) for entry, urgency in urgencies.items()]
