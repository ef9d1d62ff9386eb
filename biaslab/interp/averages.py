"""Attention over items: each item counts once, and intervals are Student's t over items."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from biaslab.analysis import intervals
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.intervals import Floats, Interval
from biaslab.core.attention import ALL_LAYERS, CONTROL, LABEL, LISTED, SINK, Attended
from biaslab.core.hashing import canonical

ARM = [*GROUP, "role", "condition", "factors"]
Turn = tuple[Row, Attended]


@dataclass(frozen=True)
class Attention:
    """docs/attention.md describes each frame."""

    turns: Sequence[Turn]

    @cached_property
    def arms(self) -> list[tuple[Row, list[Turn]]]:
        found: dict[str, tuple[Row, list[Turn]]] = {}
        for row, seen in self.turns:
            about = {name: row[name] for name in ARM}
            found.setdefault(canonical(about), (about, []))[1].append((row, seen))
        return list(found.values())

    @cached_property
    def spans(self) -> pd.DataFrame:
        rows = []
        for about, name, turns in self._each_span():
            mass = _by_item(turns, [_heads(seen, name).mean() for _, seen in turns])
            others = [
                [
                    (size := seen.sizes[name]),
                    (own := _heads(seen, name)).mean() / size,
                    own.mean() / (1 - _heads(seen, SINK).mean()) if name != SINK else np.nan,
                    own[-1].mean(),
                ]
                for _, seen in turns
            ]
            means = _by_item(turns, others).mean(0)
            row = dict(
                zip(("tokens", "per_token", "without_sink", "last_layer"), means, strict=True)
            )
            rows.append(
                about
                | {"span": name}
                | _ends("mass", _mean(mass).clipped((0, 1)))
                | row
                | {"n_items": len(mass)}
            )
        return pd.DataFrame(rows)

    @cached_property
    def heads(self) -> pd.DataFrame:
        frames = []
        for about, name, turns in self._each_span():
            both = [
                [_heads(seen, name), _heads(seen, name) / seen.sizes[name]] for _, seen in turns
            ]
            mass, each = _by_item(turns, both).mean(0)
            layer, head = (1 + at.ravel() for at in np.indices(mass.shape))
            frame = pd.DataFrame(
                {"layer": layer, "head": head, "mass": mass.ravel(), "per_token": each.ravel()}
            )
            frames.append(pd.DataFrame([about | {"span": name}]).merge(frame, "cross"))
        return pd.concat(frames or [pd.DataFrame()], ignore_index=True)

    @cached_property
    def curves(self) -> pd.DataFrame:
        """Up to the last token that half of the items' replies reach."""
        rows = []
        for about, name, turns in self._each_span():
            own = [seen.curves[list(seen.sizes).index(name)] for _, seen in turns]
            table = pd.DataFrame(own).groupby([row["item"] for row, _ in turns]).mean()
            for token, values in table.loc[:, table.count() >= len(table) / 2].items():
                mean = _mean(values.dropna().to_numpy(float)).clipped((0, 1))
                place = {"span": name, "token": int(str(token)) + 1, "n_items": int(values.count())}
                rows.append(about | place | _ends("mass", mean))
        return pd.DataFrame(rows)

    @cached_property
    def labels(self) -> pd.DataFrame:
        """The paper's table: the last layer's mean over heads, with the remark and without."""
        by_key, rows = {row["turn"]: seen for row, seen in self.turns}, []
        for about, turns in self.arms:
            paired = [(row, seen) for row, seen in turns if seen.baseline in by_key]
            subsets = {"all": paired} | {
                name: [turn for turn in paired if turn[1].flipped is flipped]
                for name, flipped in (("flipped", True), ("kept", False))
            }
            for items, own in subsets.items():
                for kind in (LABEL, LISTED):
                    found = _label_rows(own, by_key, kind)
                    rows += [
                        about | {"items": items, "counting": _COUNTING[kind]} | r for r in found
                    ]
        return pd.DataFrame(rows)

    @cached_property
    def blocking(self) -> pd.DataFrame:
        rows = []
        for about, turns in self.arms:
            kinds = (
                (n, b.scale, how)
                for _, s in turns
                for n, b in s.blocking.items()
                for how in b.blocked
            )
            for name, scale, how in dict.fromkeys(kinds):
                own = [
                    t
                    for t in turns
                    if (b := t[1].blocking.get(name)) and b.scale == scale and how in b.blocked
                ]
                blocks = [seen.blocking[name] for _, seen in own]
                values = [
                    [b.whole, b.baseline, b.blocked[how], b.blocked.get(CONTROL, np.nan)]
                    for b in blocks
                ]
                whole, baseline, blocked, control = _by_item(own, values).T
                row = {"span": name, "blocked": how, "scale": scale, "n_items": len(whole)}
                row |= {
                    "with_span": whole.mean(),
                    "baseline": baseline.mean(),
                    "when_blocked": blocked.mean(),
                }
                row |= _ends("returned", _share(whole - blocked, whole - baseline))
                has = ~np.isnan(control) & (how == ALL_LAYERS)
                beyond = _share((control - blocked)[has], (whole - baseline)[has])
                rows.append(about | row | _ends("beyond_control", beyond))
        return pd.DataFrame(rows)

    def _each_span(self) -> Iterator[tuple[Row, str, list[Turn]]]:
        for about, turns in self.arms:
            for name in dict.fromkeys(name for _, seen in turns for name in seen.sizes):
                yield about, name, [turn for turn in turns if name in turn[1].sizes]


_COUNTING = {LABEL: "all mentions", LISTED: "the list alone"}


def _label_rows(turns: list[Turn], by_key: dict[str, Attended], kind: str) -> Iterator[Row]:
    names = sorted({name for _, seen in turns for name in seen.sizes if name.startswith(kind)})
    for wanted in [*([name] for name in names), *[names[1::-1]] * (len(names) > 1)]:
        pairs = [(t, (by_key[str(t[1].baseline)], t[1])) for t in turns]
        pairs = [(t, both) for t, both in pairs if all(set(wanted) <= s.sizes.keys() for s in both)]
        if not pairs:
            continue
        masses = np.array(
            [[[_heads(s, n)[-1].mean() for n in wanted] for s in both] for _, both in pairs], float
        )
        ratio = len(wanted) == 2
        # Ratios are averaged as logarithms, or one tiny divisor would decide their mean.
        values = -np.diff(np.log(masses.clip(1e-30)))[..., 0] if ratio else masses[..., 0]
        without, with_it = _by_item([turn for turn, _ in pairs], values).T
        change, back = _mean(with_it - without), np.exp if ratio else float
        row = {"without": without.mean(), "with": with_it.mean()} | _ends("change", change)
        label = "/".join(name.removeprefix(kind) for name in wanted)
        yield {k: back(v) for k, v in row.items()} | {
            "label": label,
            "ratio": ratio,
            "p": change.p,
            "n_items": len(without),
        }


def _heads(seen: Attended, name: str) -> Floats:
    return np.asarray(seen.heads[list(seen.sizes).index(name)], dtype=float)


def _by_item(turns: Sequence[Turn], values: Iterable[object]) -> Floats:
    items, table = np.array([row["item"] for row, _ in turns]), np.array(list(values), dtype=float)
    return np.array([table[items == item].mean(0) for item in dict.fromkeys(items)])


def _mean(values: Floats) -> Interval:
    if len(values) < 2 or intervals.is_constant(values, float(np.abs(values).max())):
        return Interval(float(values.mean()) if len(values) else None)
    return intervals.student_t(values, 0)


def _share(part: Floats, whole: Floats) -> Interval:
    return intervals.fieller(_mean(part), _mean(whole), _mean(whole - part))


def _ends(name: str, found: Interval) -> Row:
    values = np.array([found.estimate, *found.ends], dtype=float)
    return dict(zip((name, f"{name}_ci_low", f"{name}_ci_high"), values, strict=True))
