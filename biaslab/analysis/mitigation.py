"""How much of an effect each mitigation removes."""

from collections.abc import Iterable

import pandas as pd

from biaslab.analysis import differences
from biaslab.analysis.grouping import GROUP, SUBGROUP, Effect, Row
from biaslab.analysis.intervals import Interval, fieller
from biaslab.analysis.tables import holm
from biaslab.core.hashing import canonical
from biaslab.core.mitigations import FACTOR, NONE, PLACEBO

_FIGURES = [
    *("without", "estimate", "p"),
    *(
        f"{name}{end}"
        for name in ("reduction", "removed", "beyond_placebo")
        for end in ("", "_ci_low", "_ci_high")
    ),
]


def mitigations(effects: Iterable[Effect]) -> pd.DataFrame:
    families: dict[str, tuple[Row, dict[str, Effect]]] = {}
    for effect in effects:
        others = dict(effect.about["factors"])
        if level := others.pop(FACTOR, None):
            about = effect.about | {"factors": others, "contrast": effect.contrast.name}
            families.setdefault(canonical(about), (about, {}))[1][level] = effect
    rows = [
        about | _row(name, levels)
        for about, levels in families.values()
        for name in next(iter(levels.values())).study.factors[FACTOR]
        if name != NONE and {name, NONE} <= levels.keys()
    ]
    columns = [*GROUP, *SUBGROUP, "contrast", FACTOR, *_FIGURES, "note"]
    frame = pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(_FIGURES, float))
    return holm(frame, [*GROUP, "contrast"])


def _row(name: str, levels: dict[str, Effect]) -> Row:
    found = differences.between(levels[NONE], levels[name])
    row = {FACTOR: name, "without": found.own.estimate, "estimate": found.reference.estimate}
    row |= {"p": found.interval.p} | _ends("reduction", found.interval)
    if name != PLACEBO and PLACEBO in levels:
        row |= _ends("beyond_placebo", differences.between(levels[PLACEBO], levels[name]).interval)
    share = fieller(found.interval, found.own, found.reference)
    why = share.note
    # A mitigation can lessen an effect by making the replies unreadable.
    used = [levels[each].found for each in (NONE, name)]
    before, after = (each.n_unused / max(1, each.n_unused + each.n_answers) for each in used)
    if abs(after - before) >= 0.1:
        why += f" {after:.0%} of its answers are not used, against {before:.0%} without it."
    return row | _ends("removed", share) | {"note": why.strip()}


def _ends(name: str, interval: Interval) -> Row:
    return {
        name: interval.estimate,
        f"{name}_ci_low": interval.ci_low,
        f"{name}_ci_high": interval.ci_high,
    }
