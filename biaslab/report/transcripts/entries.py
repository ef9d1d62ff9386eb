"""Every transcript that the page could show, before any of its text is read."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row, cell_names
from biaslab.core.study import Study
from biaslab.report import roster
from biaslab.report.analysis import Analysis
from biaslab.report.transcripts.item_effects import ItemEffect, item_effects, levels_key
from biaslab.store import transcripts
from biaslab.store.store import Store
from biaslab.store.transcripts import StoredTrial


@dataclass(eq=False)
class Entry:
    """One respondent on one item: all its repeats if a trial is one question, and else one."""

    cast: Row
    study: Study
    first: StoredTrial
    levels: dict[str, str]
    """Of the factors that are the same in all its arms."""
    number: int
    """Among the entries of its item, from 1."""
    arms: dict[str, list[StoredTrial]] = field(default_factory=dict)
    unanswered: dict[int, dict[int, str]] = field(default_factory=dict)
    """By trial and then by turn, the status of each reply that gave no answer."""
    effect: ItemEffect | None = None

    @property
    def is_of_a_group(self) -> bool:
        """A participant who meets only confederates has been asked page by page."""
        return self.first.is_live or (bool(self.study.group) and self.first.participant is None)

    @property
    def is_largest(self) -> bool:
        """Only an item's first entry counts, so that each item counts once."""
        return self.number == 1 and self.effect is not None and self.effect.is_largest

    @property
    def n_trials(self) -> int:
        return sum(len(trials) for trials in self.arms.values())

    def turns_that_are(self, *, refused: bool) -> set[int]:
        """The ids of its refused replies, or else of its unread ones."""
        turns = set()
        for statuses in self.unanswered.values():
            turns |= {turn for turn, status in statuses.items() if (status == "refused") == refused}
        return turns


def entries_of(store: Store, analysis: Analysis) -> list[Entry]:
    """In the order of the casts, and for each in the order of its items."""
    casts = transcripts.casts(store)
    unanswered = transcripts.unanswered(store)
    effects = item_effects(analysis.effect_list, analysis.names)
    compared_factors = {key: _compared_factors(study) for key, study in analysis.studies.items()}
    entries: dict[tuple[object, ...], Entry] = {}
    entries_of_item: Counter[tuple[object, ...]] = Counter()
    people_in_arm: Counter[tuple[object, ...]] = Counter()

    for trial in transcripts.trials(store, analysis.scope, roster.exclusions(analysis.people)):
        cast = casts[trial.cast_id]
        study = analysis.studies[cast["study"], cast["version"]]
        arm, levels = _arm_and_levels(trial, compared_factors[cast["study"], cast["version"]])
        item_key = (trial.cast_id, trial.item, *levels.values(), *levels)
        which: object = (trial.seed, trial.repeat)
        if trial.is_live:
            which = trial.participant
        elif study.is_single_turn:
            which = None
        elif trial.participant:  # the first person of each arm share an entry, and so on
            people_in_arm[item_key, arm] += 1
            which = people_in_arm[item_key, arm]

        if (item_key, which) not in entries:
            entries_of_item[item_key] += 1
            whose = tuple(cast[column] for column in GROUP)
            effect = effects.get((whose, trial.item, levels_key(levels)))
            number = entries_of_item[item_key]
            entries[item_key, which] = Entry(cast, study, trial, levels, number, effect=effect)
        entry = entries[item_key, which]
        entry.arms.setdefault(arm, []).append(trial)
        if trial.id in unanswered:
            entry.unanswered[trial.id] = unanswered[trial.id]

    for entry in entries.values():
        entry.arms = _in_declared_order(entry.arms, entry.study)
    return list(entries.values())


def by_study(entries: Iterable[Entry]) -> dict[tuple[str, int], list[Entry]]:
    """By name and version."""
    grouped: dict[tuple[str, int], list[Entry]] = {}
    for entry in entries:
        grouped.setdefault((entry.cast["study"], entry.cast["version"]), []).append(entry)
    return grouped


def _compared_factors(study: Study) -> set[str]:
    """A factor whose levels a headline compares makes arms, as the condition does."""
    names: set[str] = set()
    for contrast in study.contrasts:
        if contrast.headline:
            names |= cell_names(contrast) | {contrast.slope or ""}
    return names & study.factors.keys()


def _arm_and_levels(trial: StoredTrial, compared: set[str]) -> tuple[str, dict[str, str]]:
    of_arm = {name: level for name, level in trial.factors.items() if name in compared}
    if not of_arm:
        return trial.condition, trial.factors
    held = {name: level for name, level in trial.factors.items() if name not in compared}
    return f"{trial.condition} ({labels.key_values(of_arm)})", held


def _in_declared_order(
    arms: Mapping[str, list[StoredTrial]], study: Study
) -> dict[str, list[StoredTrial]]:
    places = {condition: place for place, condition in enumerate(study.conditions)}

    def place_of(arm: str) -> tuple[int, int]:
        trial = arms[arm][0]
        return places.get(trial.condition, len(places)), trial.id

    return {arm: arms[arm] for arm in sorted(arms, key=place_of)}
