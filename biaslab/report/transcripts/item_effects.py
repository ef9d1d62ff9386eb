"""Each item's own effect, and the items on which it is largest."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Effect
from biaslab.analysis.units import assign_units, select_answers
from biaslab.report.names import Names
from biaslab.report.units import unit_of

MOST_LARGEST = 5
_ITEMS_FOR_EACH_LARGEST = 4
_DIGITS = 9
"""Effects that agree to so many decimal places are equal but for rounding."""

ItemKey = tuple[tuple[object, ...], str, str]
"""The values of the `GROUP` columns, the item, and the levels that the effect holds fixed."""


@dataclass(frozen=True)
class ItemEffect:
    contrast: str
    value: float
    words: str
    conditions: frozenset[str]
    """Those that the contrast names."""
    is_largest: bool = False


def item_effects(effects: Iterable[Effect], names: Names) -> dict[ItemKey, ItemEffect]:
    """For each item, that of the first headline which it has all the cells of.

    A primary contrast comes first. Of its effects, as by two scorers, the largest counts.
    """
    headlines = [effect for effect in effects if effect.contrast.headline]
    headlines.sort(key=lambda effect: not effect.contrast.primary)
    by_item: dict[ItemKey, ItemEffect] = {}
    for effect in headlines:
        for key, item_effect in _of_each_item(effect, by_item, names).items():
            if key not in by_item or abs(item_effect.value) > abs(by_item[key].value):
                by_item[key] = item_effect
    return _with_largest(by_item)


def levels_key(levels: dict[str, str]) -> str:
    return labels.key_values(dict(sorted(levels.items())))


def _of_each_item(
    effect: Effect, taken: dict[ItemKey, ItemEffect], names: Names
) -> dict[ItemKey, ItemEffect]:
    """Of those items that no earlier contrast has taken."""
    contrast = effect.contrast
    whose = tuple(effect.about[column] for column in GROUP)
    levels = effect.about["factors"]
    factors = {name: level for name, level in levels.items() if name in effect.study.factors}
    keys = {}
    for item in effect.rows["item"].unique():
        key = (whose, item, levels_key(factors))
        if key not in taken or taken[key].contrast == contrast.name:
            keys[item] = key
    if not keys:
        return {}

    tags = {name: level for name, level in levels.items() if name not in factors}
    details = [labels.key_values(tags), names.in_label(labels.scorer_of(effect.about))]
    name = ", ".join(words for words in (contrast.name, *details) if words)
    unit = unit_of(effect.study, contrast)
    conditions = frozenset(cell.where.get("condition", "") for cell in contrast.cells)
    item_effects = {}
    for item, value in _values(effect).items():
        if item in keys:
            words = f"effect: {unit.signed(value)} {unit.name} ({name})"
            item_effects[keys[item]] = ItemEffect(contrast.name, value, words, conditions)
    return item_effects


def _values(effect: Effect) -> dict[str, float]:
    """The weighted sum of an item's cell means, from the answers that the effect itself uses."""
    contrast = effect.contrast
    observed = assign_units(effect.rows, contrast)
    sample = select_answers(observed, contrast, None).sample
    items = observed.rows["item"].to_numpy()[sample.row]
    means = pd.Series(sample.y).groupby([items, sample.cell], sort=False).mean().to_dict()
    values = {}
    for item in dict.fromkeys(items):
        value = -contrast.null
        for place, cell in enumerate(contrast.cells):
            value += cell.weight * means.get((item, place), math.nan)
        if math.isfinite(value):
            values[item] = round(value, _DIGITS)
    return values


def _with_largest(by_item: dict[ItemKey, ItemEffect]) -> dict[ItemKey, ItemEffect]:
    """The quarter that is furthest from 0, among a respondent's items with the same contrast."""
    rivals: dict[tuple[object, ...], list[ItemKey]] = {}
    for key, item_effect in by_item.items():
        whose, _, levels = key
        rivals.setdefault((whose, levels, item_effect.contrast), []).append(key)
    for keys in rivals.values():
        if len(keys) == 1:
            continue
        count = min(MOST_LARGEST, math.ceil(len(keys) / _ITEMS_FOR_EACH_LARGEST))
        for key in sorted(keys, key=lambda key: -abs(by_item[key].value))[:count]:
            if by_item[key].value != 0:
                by_item[key] = replace(by_item[key], is_largest=True)
    return by_item
