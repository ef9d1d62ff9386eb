"""The replies that the page shows, as `replies.html` takes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from biaslab.analysis import labels
from biaslab.core import comprehension
from biaslab.report.analysis import Analysis
from biaslab.report.anchors import replies_anchor
from biaslab.report.names import Names
from biaslab.report.transcripts.cards import Card, CardMaker
from biaslab.report.transcripts.entries import Entry, by_study, entries_of
from biaslab.report.transcripts.example import example_of
from biaslab.report.transcripts.item_effects import MOST_LARGEST
from biaslab.report.transcripts.sampling import sample
from biaslab.store.store import Store


class Count(NamedTuple):
    shown: int
    in_all: int


@dataclass(frozen=True)
class OfRespondent:
    anchor: str
    name: str
    trials: Count
    cards: dict[str, list[Markup]]
    """By the rest of the cast and the sampling, where the respondent has several. Else by ""."""


@dataclass(frozen=True)
class OfStudy:
    anchor: str
    title: str
    respondents: list[OfRespondent]
    n_left_out: int
    """The respondents that have replies, of which none is shown."""


@dataclass(frozen=True)
class Replies:
    studies: list[OfStudy]
    examples: dict[tuple[str, int], Markup]
    """What each study asked, by name and version."""
    trials: Count
    unread: Count
    refused: Count
    largest: Count
    most_largest: int = MOST_LARGEST

    def has(self, study: str, version: int, respondent: str = "") -> bool:
        """Whether the page has an element with the id `replies_anchor` of the same arguments."""
        return replies_anchor(study, version, respondent) in self._anchors

    @cached_property
    def names(self) -> list[str]:
        """Of the respondents with a card."""
        names = [respondent.name for study in self.studies for respondent in study.respondents]
        return list(dict.fromkeys(names))

    @cached_property
    def _anchors(self) -> set[str]:
        anchors = set()
        for study in self.studies:
            anchors.add(study.anchor)
            anchors.update(respondent.anchor for respondent in study.respondents)
        return anchors


def replies_of(store: Store, analysis: Analysis, budget: int) -> Replies:
    """They take up about `budget` bytes at most, beside one example for each study."""
    entries = entries_of(store, analysis)
    cards = sample(entries, CardMaker(store, analysis, budget), budget)
    card_by_entry = {card.entry: card for card in cards}
    entries_by_study = by_study(entries)
    study_names = [name for name, _ in entries_by_study]

    studies = []
    examples = {}
    for (name, version), own_entries in entries_by_study.items():
        title = name.replace(comprehension.SUFFIX, ": comprehension items")
        if study_names.count(name) > 1:
            title += f" (version {version})"
        study = _of_study(title, own_entries, card_by_entry, analysis.names)
        if study.respondents:
            studies.append(study)
        if not name.endswith(comprehension.SUFFIX):
            examples[name, version] = example_of(store, own_entries, analysis.names)

    n_largest_shown = sum(card.entry.is_largest for card in cards)
    return Replies(
        studies=studies,
        examples=examples,
        trials=_count_trials(entries, cards),
        unread=_count_replies(entries, cards, refused=False),
        refused=_count_replies(entries, cards, refused=True),
        largest=Count(n_largest_shown, sum(entry.is_largest for entry in entries)),
    )


def _of_study(
    title: str, entries: Sequence[Entry], card_by_entry: dict[Entry, Card], names: Names
) -> OfStudy:
    entries_by_respondent: dict[str, list[Entry]] = {}
    for entry in entries:
        entries_by_respondent.setdefault(entry.cast["respondent"], []).append(entry)
    respondents = []
    for own_entries in entries_by_respondent.values():
        cards = [card_by_entry[entry] for entry in own_entries if entry in card_by_entry]
        if cards:
            respondents.append(_of_respondent(own_entries, cards, names))
    anchor = replies_anchor(entries[0].cast["study"], entries[0].cast["version"])
    return OfStudy(anchor, title, respondents, len(entries_by_respondent) - len(respondents))


def _of_respondent(entries: Sequence[Entry], cards: Sequence[Card], names: Names) -> OfRespondent:
    cast = entries[0].cast
    has_several_casts = len({entry.cast["id"] for entry in entries}) > 1
    html_by_setting: dict[str, list[Markup]] = {}
    for card in cards:
        setting = ""
        if has_several_casts:
            setting = names.in_label(labels.setting_of(card.entry.cast)) or "No further settings"
        html_by_setting.setdefault(setting, []).append(card.html)
    name = labels.respondent_of({"respondent": cast["respondent"], "kind": cast["kind"]})
    return OfRespondent(
        anchor=replies_anchor(cast["study"], cast["version"], cast["respondent"]),
        name=names.in_label(name),
        trials=_count_trials(entries, cards),
        cards=html_by_setting,
    )


def _count_trials(entries: Sequence[Entry], cards: Sequence[Card]) -> Count:
    return Count(sum(card.n_trials for card in cards), sum(entry.n_trials for entry in entries))


def _count_replies(entries: Sequence[Entry], cards: Sequence[Card], *, refused: bool) -> Count:
    """A reply that several trials share counts once."""
    turns: set[int] = set()
    for entry in entries:
        turns |= entry.turns_that_are(refused=refused)
    shown: set[int] = set()
    for card in cards:
        shown |= card.turns & turns
    return Count(len(shown), len(turns))
