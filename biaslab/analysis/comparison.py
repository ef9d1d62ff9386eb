"""Who is compared with whom, and which pairs are too unlike to be compared."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import pandas as pd

from biaslab.analysis import differences, labels, published
from biaslab.analysis.differences import Difference
from biaslab.analysis.grouping import GROUP, Effect, Row, scoring_key
from biaslab.analysis.tables import holm
from biaslab.core.items import OUTSIDE
from biaslab.errors import InputError, unknown

_FIGURES = [
    *("difference", "ci_low", "ci_high", "p", "margin", "p_equivalence"),
    *(f"{side}{end}" for side in ("own", "other") for end in ("", "_ci_low", "_ci_high")),
]
_COLUMNS = [
    *("study", "contrast", "respondent", "reference", *_FIGURES[:4], "verdict"),
    *_FIGURES[4:],
    *("method", "note", "n_items", "kind", "reference_kind", "version", "scorer", "factors"),
    *("share", "transform", "primary"),
]
_REFERENCE_FIRST = {"human": 0, "random": 1, "model": 2}
EVERY_CONTRAST = "*"


@dataclass(frozen=True)
class _Side:
    """One respondent's effects in one study version."""

    name: str
    group: Row
    effects: list[Effect]


def compare(
    effects: Sequence[Effect],
    reference: str | None,
    margins: Mapping[str, float],
    deviating: Collection[Effect] = (),
) -> tuple[pd.DataFrame, list[str]]:
    """The comparisons, and why each of the others is refused."""

    def row(own: _Side, found: Difference, *compared: Effect) -> Row:
        if any(each in deviating for each in compared):
            found = replace(found, notes=(*found.notes, "It deviates from the registration."))
        return _row(own, compared[0], found, margins)

    sides = _sides(effects)
    _check_names(effects, sides, reference, margins)
    rows: list[Row] = []
    refused: list[str] = []
    for own, other in _pairs(sides, reference):
        found, why = _matched(own, other)
        whose = {"reference": other.name, "reference_kind": other.group["kind"]}
        rows += [row(own, differences.between(a, b), a, b) | whose for a, b in found]
        pair = f"{own.group['study']}: {own.name} is not compared with {other.name}"
        refused += [f"{pair}{reason}." for reason in why]
    for own in (side for side in sides if side.group["kind"] != "human" or reference):
        rows += [
            row(own, differences.from_published(effect, figures), effect)
            | {"reference": figures.source, "reference_kind": published.KIND}
            for effect in own.effects
            for figures in effect.contrast.published
            if reference in (None, published.KIND, figures.source)
        ]
    frame = pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(_FIGURES, float))
    return holm(frame, ["respondent", "reference", "primary"]), refused


def by_contrast(margin: float | Mapping[str, float] | None) -> dict[str, float]:
    """Margins as a user gives them: one for every contrast, or by name."""
    margins = {EVERY_CONTRAST: margin} if isinstance(margin, int | float) else dict(margin or {})
    if not all(0 < value < math.inf for value in margins.values()):
        raise InputError("A margin must be a number above 0.")
    return margins


def _sides(effects: Sequence[Effect]) -> list[_Side]:
    found: dict[tuple[object, ...], list[Effect]] = {}
    for effect in effects:
        found.setdefault(tuple(effect.about[name] for name in GROUP), []).append(effect)
    sides = []
    for study in dict.fromkeys(effect.study.name for effect in effects):
        own = [each for each in found.values() if each[0].study.name == study]
        names = labels.told_apart([each[0].about for each in own], plain=True)
        sides += [_Side(name, each[0].about, each) for name, each in zip(names, own, strict=True)]
    return sides


def _check_names(
    effects: Sequence[Effect],
    sides: list[_Side],
    reference: str | None,
    margins: Mapping[str, float],
) -> None:
    sources = [figures.source for effect in effects for figures in effect.contrast.published]
    known = [name for side in sides for name in (side.group["respondent"], side.name)]
    known += [published.KIND, *sources] if sources else []
    if reference is not None and reference not in known:
        raise unknown("reference", reference, dict.fromkeys(known))
    contrasts = dict.fromkeys(effect.contrast.name for effect in effects)
    for name in margins.keys() - {EVERY_CONTRAST, *contrasts}:
        raise unknown("contrast", name, contrasts)


def _pairs(sides: list[_Side], reference: str | None) -> Iterator[tuple[_Side, _Side]]:
    """The reference is the one named, or else people, chance or the model that ran first."""

    def named(side: _Side) -> bool:
        return reference in (side.name, side.group["respondent"])

    ranked = sorted(sides, key=lambda side: (not named(side), _REFERENCE_FIRST[side.group["kind"]]))
    for other, own in combinations(ranked, 2):
        if own.group["study"] == other.group["study"] and (reference is None or named(other)):
            yield own, other


def _matched(own: _Side, other: _Side) -> tuple[list[tuple[Effect, Effect]], list[str]]:
    if own.group["version"] != other.group["version"]:
        alike = own.group["respondent"] == other.group["respondent"]
        return [], [", since they answered different versions of the study"] * (not alike)
    pairs: list[tuple[Effect, Effect]] = []
    reasons: dict[str, list[str]] = {}
    for name in dict.fromkeys(effect.contrast.name for effect in (*own.effects, *other.effects)):
        mine, theirs = ([e for e in s.effects if e.contrast.name == name] for s in (own, other))
        tried = [(a, b, _unlike(a, b)) for a in mine for b in theirs]
        if alike_pairs := [(a, b) for a, b, why in tried if not why]:
            pairs += alike_pairs
        else:
            why = tried[0][2] if tried else "only one of them has those arms"
            reasons.setdefault(why, []).append(name)
    return pairs, [f" on {', '.join(names)}, since {why}" for why, names in reasons.items()]


def _unlike(a: Effect, b: Effect) -> str:
    if scoring_key(a.about) != scoring_key(b.about):
        first, second = (e.about["scorer"] if scoring_key(e.about) else "none" for e in (a, b))
        return f"their scorers or scorer settings differ ({first}; {second}). Run `biaslab score`"
    mine, theirs = a.about["factors"], b.about["factors"]
    for name in mine.keys() | theirs.keys():
        if mine.get(name) != theirs.get(name) and not (
            name in a.study.model_factors and (name in mine) != (name in theirs)
        ):
            return f"they have different levels of {name}"
    spans_arms = not all("condition" in cell.where for cell in a.contrast.cells)
    if spans_arms and set(a.rows["condition"].unique()) != set(b.rows["condition"].unique()):
        return "they were in different arms"
    first_items, second_items = a.found.items, b.found.items
    both = first_items and second_items and OUTSIDE not in first_items | second_items
    return "they have no item in common" if both and not first_items & second_items else ""


def _row(side: _Side, effect: Effect, found: Difference, margins: Mapping[str, float]) -> Row:
    contrast, interval, notes = effect.contrast, found.interval, list(found.notes)
    margin = margins.get(contrast.name, margins.get(EVERY_CONTRAST, contrast.margin))
    notes += ["This contrast can differ from 0 without any bias."] * contrast.descriptive
    if margin != contrast.margin:
        notes.append("The margin was given at analysis, and not declared with the study.")
    row = {name: effect.about[name] for name in ("study", "version", "kind", "scorer", "factors")}
    for name, each in (("own", found.own), ("other", found.reference)):
        row |= {name: each.estimate, f"{name}_ci_low": each.ci_low, f"{name}_ci_high": each.ci_high}
    return row | {
        "contrast": contrast.name,
        "respondent": side.name,
        "difference": interval.estimate,
        "ci_low": interval.ci_low,
        "ci_high": interval.ci_high,
        "p": interval.p,
        "verdict": found.verdict(margin, descriptive=contrast.descriptive),
        "margin": margin,
        "p_equivalence": interval.p_within(margin) if margin else None,
        "method": interval.method,
        "note": " ".join(dict.fromkeys(filter(None, notes))),
        "n_items": found.n_items,
        "share": contrast.binary,
        "transform": contrast.transform,
        "primary": contrast.primary,
    }
