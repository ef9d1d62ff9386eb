"""The causal check: how far blocking attention to a span returns the answer to the baseline."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from biaslab.analysis import intervals
from biaslab.analysis.grouping import Row
from biaslab.analysis.intervals import Floats, Interval
from biaslab.core.attention import ALL_LAYERS, CONTROL
from biaslab.interp.arms import Arm, Turn, interval_columns, item_means, mean_interval


class _Check(NamedTuple):
    """One way of blocking one span. Turns that were scored on different scales are not pooled."""

    span: str
    scale: str
    way: str
    """`ALL_LAYERS`, `CONTROL` or the name of a band of layers."""


def blocking_frame(arms: Iterable[Arm]) -> pd.DataFrame:
    rows = []
    for arm in arms:
        for check, turns in _turns_by_check(arm).items():
            rows.append(arm.identity | _check_columns(check, turns))
    return pd.DataFrame(rows)


def _turns_by_check(arm: Arm) -> dict[_Check, list[Turn]]:
    by_check: dict[_Check, list[Turn]] = {}
    for row, attended in arm.turns:
        for span, outcome in attended.blocking.items():
            for way in outcome.blocked:
                check = _Check(span, outcome.scale, way)
                by_check.setdefault(check, []).append((row, attended))
    return by_check


def _check_columns(check: _Check, turns: list[Turn]) -> Row:
    """The answer's mean values, and two shares of the span's effect, with means taken over items.

    returned = mean(with span - blocked) / mean(with span - baseline)
    beyond_control = mean(control blocked - blocked) / mean(with span - baseline)

    The second is for blocking in all layers, and for the items that have a control span.
    """
    values = []
    for _, attended in turns:
        outcome = attended.blocking[check.span]
        control_value = outcome.blocked.get(CONTROL, np.nan)
        values.append([outcome.whole, outcome.baseline, outcome.blocked[check.way], control_value])
    with_span, baseline, blocked, control = item_means(turns, values).T

    effect = with_span - baseline
    returned = _share(with_span - blocked, effect)
    if check.way == ALL_LAYERS:
        has_control = ~np.isnan(control)
        beyond_control = _share((control - blocked)[has_control], effect[has_control])
    else:
        beyond_control = Interval()
    return {
        "span": check.span,
        "blocked": check.way,
        "scale": check.scale,
        "n_items": len(with_span),
        "with_span": with_span.mean(),
        "baseline": baseline.mean(),
        "when_blocked": blocked.mean(),
        **interval_columns("returned", returned),
        **interval_columns("beyond_control", beyond_control),
    }


def _share(part: Floats, effect: Floats) -> Interval:
    """mean(part) / mean(effect), with Fieller's (1954) interval."""
    rest = effect - part
    return intervals.fieller(mean_interval(part), mean_interval(effect), mean_interval(rest))
