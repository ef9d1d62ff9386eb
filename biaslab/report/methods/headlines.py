"""What each headline is, and on how many of the items that were run it rests."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import Effect
from biaslab.analysis.quantities import within
from biaslab.core.study import Study
from biaslab.report.meanings import meaning_of
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import alike, quoted, span, with_full_stop

_WHOSE = ["respondent", "kind", "cast", "sampling"]
_MOST_ONE_BY_ONE = 4


class _Items(NamedTuple):
    """What became of a respondent's items in one contrast."""

    whose: str
    run: int
    used: int
    without_measure: int
    """They were run in the contrast's conditions, and have no observation of its measure."""
    of_another_kind: int


def sentences(facts: StudyFacts) -> list[str]:
    effects = alike(facts.effects, lambda effect: effect.contrast.name)
    headlines = [each for each in facts.study.contrasts if each.headline and each.name in effects]
    if not headlines:
        return []
    rows = facts.observations(*_WHOSE, "item", "condition", "factors", "tags", "excluded")
    rows = rows[rows["excluded"] == ""]
    rows_by_whose = {tuple(whose): own for whose, own in rows.groupby(_WHOSE)}

    all_sentences = []
    for contrast in headlines:
        meaning = with_full_stop(meaning_of(contrast)).removesuffix(".")
        all_sentences.append(f"The headline {quoted(contrast.name)} is {meaning}.")
        counts = []
        for whose, parts in alike(effects[contrast.name], _whose).items():
            if whose in rows_by_whose:
                counts.append(_items_of(parts, rows_by_whose[whose], facts))
        all_sentences += _coverage(counts, contrast.measure, facts.study)
    return all_sentences


def _whose(effect: Effect) -> tuple[object, ...]:
    return tuple(effect.about[column] for column in _WHOSE)


def _items_of(parts: Sequence[Effect], rows: pd.DataFrame, facts: StudyFacts) -> _Items:
    """For one respondent and contrast. `rows` has its observations of every measure."""
    contrast = parts[0].contrast
    n_run = rows["item"].nunique()
    rows = within(rows, contrast.only)
    conditions = [cell.where.get("condition") for cell in contrast.cells]
    if all(isinstance(condition, str) for condition in conditions):
        rows = rows[rows["condition"].isin(conditions)]
    without_measure = set(rows["item"])
    for effect in parts:
        measured = effect.rows[effect.rows["condition"].isin(rows["condition"].unique())]
        without_measure -= set(measured["item"])

    return _Items(
        whose=facts.namer.names.in_label(labels.respondent_of(parts[0].about)),
        run=n_run,
        used=len({item for effect in parts for item in effect.result.items}),
        without_measure=len(without_measure),
        of_another_kind=n_run - len(without_measure) - _n_compared(parts),
    )


def _n_compared(parts: Sequence[Effect]) -> int:
    """The items that the contrast is about, whether or not their answers could be used."""
    result = parts[0].result
    if len(parts) == 1 and result.unit.endswith("item"):
        return result.n_items + result.n_dropped
    items: set[str] = set()
    for effect in parts:
        if not effect.rows.empty:
            for cell in effect.contrast.cells:
                items.update(within(effect.rows, cell.where)["item"])
    return len(items)


def _coverage(counts: Sequence[_Items], measure: str, study: Study) -> list[str]:
    """Items that lack a usable answer are told with the other contrasts' losses."""
    if not any(each.without_measure or each.of_another_kind > 0 for each in counts):
        return []
    used = span(each.used for each in counts)
    run = span((each.run for each in counts), "item")
    sentence = f"It rests on {used} of the {run} that a respondent was given"
    if any(each.of_another_kind > 0 for each in counts):
        sentence += ", as some are not of the kind that it compares"
    sentences = [f"{sentence}."]
    if any(each.without_measure for each in counts):
        amounts = _amounts_without_measure(counts)
        if _is_worked_out(measure, study):
            sentences.append(
                f"Its measure, {quoted(measure)}, is taken only in trials that qualify, and no "
                f"trial did for {amounts}."
            )
        else:
            sentences.append(f"Its measure, {quoted(measure)}, is missing for {amounts}.")
    return sentences


def _amounts_without_measure(counts: Sequence[_Items]) -> str:
    numbers = {(each.whose, each.without_measure): None for each in counts}
    is_alike = len({number for _, number in numbers}) == 1
    amount = span((number for _, number in numbers), "item")
    if is_alike or len(numbers) > _MOST_ONE_BY_ONE:
        return amount if len(numbers) == 1 else f"{amount} of each respondent"
    by_respondent = "; ".join(f"{whose}: {number:,}" for whose, number in numbers)
    return f"{amount} ({by_respondent})"


def _is_worked_out(measure: str, study: Study) -> bool:
    """Such a measure is a template, which gives no text in a trial that does not qualify."""
    steps = study.group.steps if study.group else ()
    of_steps = [f"{step.name}/{name}" for step in steps for name in step.measures]
    return measure in study.measures or measure in of_steps
