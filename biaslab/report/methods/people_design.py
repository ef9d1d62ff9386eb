"""The design as people met it: between or within subjects, and how many items each had."""

from collections.abc import Sequence

from biaslab.core.items import OUTSIDE
from biaslab.errors import counted
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.model_trials import factor_name, levels_in
from biaslab.report.methods.prose import alike, some_of, span
from biaslab.store.trial_counts import Repeats

Trials = Sequence[Repeats]


def sentences(finished: Trials, facts: StudyFacts, noun: str = "participant") -> list[str]:
    """`finished` are the trials of those who are analysed, each a participant or a group."""
    if not finished:
        return []
    by_person = list(alike(finished, lambda repeats: repeats.participant).values())
    varies = "groups" if noun == "group" else "subjects"
    conditions = facts.in_order([repeats.condition for repeats in finished])
    met = [len({repeats.condition for repeats in trials}) for trials in by_person]
    listing = f"the {len(conditions)} conditions ({some_of(conditions)})"
    items = _items(by_person, finished)

    if len(conditions) == 1:
        design = f"Each {noun} had {items}, in one condition ({conditions[0]})."
    elif max(met) == 1:
        design = f"The design was between {varies}: each {noun} had {items}, in one of {listing}."
    elif min(met) == len(conditions):
        design = (
            f"The design was within {varies}: each {noun} had {items}, and met each of {listing}"
            f"{_how_items_recur(by_person)}."
        )
    else:
        design = (
            f"The design was partly within {varies}: each {noun} had {items}, and met "
            f"{span(met)} of {listing}."
        )

    all_sentences = [design]
    for factor, levels in levels_in(finished, facts).items():
        name = factor_name(factor)
        if len(levels) == 1:
            all_sentences.append(f"The factor {name} was held at one level ({levels[0]}).")
            continue
        most_met = max(len({each.factors.get(factor) for each in trials}) for trials in by_person)
        where = "between" if most_met == 1 else "within"
        all_sentences.append(f"The factor {name} ({some_of(levels)}) varied {where} {varies}.")
    return all_sentences


def _items(by_person: Sequence[Trials], finished: Trials) -> str:
    """As in "1 of 9 items"."""
    pool = {repeats.item for repeats in finished}
    if pool == {OUTSIDE}:
        return "material that was not matched to the study's items"
    counts = [len({repeats.item for repeats in trials}) for trials in by_person]
    noun = "item"
    if all(item.startswith(OUTSIDE) for item in pool):
        noun = "imported question"
    if min(counts) < len(pool):
        return f"{span(counts, noun)} ({len(pool):,} different ones in all)"
    if len(pool) == 1:
        return f"the same {noun}"
    return f"the same {counted(len(pool), noun)}"


def _how_items_recur(by_person: Sequence[Trials]) -> str:
    phrases = set()
    for trials in by_person:
        items = {repeats.item for repeats in trials}
        conditions = {repeats.condition for repeats in trials}
        pairs = {(repeats.item, repeats.condition) for repeats in trials}
        if len(items) == 1:
            return ""
        if len(pairs) == len(items) * len(conditions):
            phrases.add(" with every item")
        elif len(pairs) == len(items):
            phrases.add(", with each item in only one")
        else:
            return ""
    return phrases.pop() if len(phrases) == 1 else ""
