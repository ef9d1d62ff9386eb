"""Who is compared with whom, and which of their effects are too unlike to be compared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from biaslab.analysis import labels
from biaslab.analysis.differences import has_outside_items
from biaslab.analysis.grouping import GROUP, Effect, Row, scoring_key
from biaslab.analysis.live_groups import SAME_CAST
from biaslab.core.live_filing import MIXED

_RANK_AS_REFERENCE = {"human": 0, MIXED: 1, "random": 2, "model": 3}
"""Of two kinds of respondent, the one with the lower rank is the reference."""

Pairs = Literal["all", "main", "people"]
"""Every two respondents; as many as a reader can take in; or each with people alone."""
MOST_MODELS_IN_ALL_PAIRS = 6
"""With more in a study, the main pairs have people, chance or the first model as the reference."""


@dataclass(frozen=True, eq=False)
class Side:
    """One side of a comparison: one respondent's effects in one study version."""

    name: str
    """The respondent, with its setting if the study has that respondent in several."""
    group: Row
    effects: list[Effect]
    contrasts_of_others: frozenset[str] = frozenset()
    """In live groups, those that only the other players or the whole group have."""

    def is_called(self, name: str | None) -> bool:
        return name in (self.name, self.group["respondent"])

    def effects_of(self, contrast_name: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.contrast.name == contrast_name]


class Matching(NamedTuple):
    pairs: list[tuple[Effect, Effect]]
    """The effects that can be compared. The reference's is the second of each pair."""
    refusals: list[str]
    """Sentences that say why a contrast has no pair at all."""


def sides_of(effects: Sequence[Effect]) -> list[Side]:
    """A side for each group, study by study."""
    by_study: dict[str, dict[tuple[object, ...], list[Effect]]] = {}
    for effect in effects:
        group_key = tuple(effect.about[name] for name in GROUP)
        by_group = by_study.setdefault(effect.study.name, {})
        by_group.setdefault(group_key, []).append(effect)

    sides = []
    for by_group in by_study.values():
        groups = [group_effects[0].about for group_effects in by_group.values()]
        names = labels.told_apart(groups, plain=True)
        contrasts_by_cast = _contrasts_by_cast(by_group.values())
        for name, group, group_effects in zip(names, groups, by_group.values(), strict=True):
            own_contrasts = {effect.contrast.name for effect in group_effects}
            of_others = contrasts_by_cast[_cast_of(group)] - own_contrasts
            sides.append(Side(name, group, group_effects, frozenset(of_others)))
    return sides


def _contrasts_by_cast(everyones: Iterable[list[Effect]]) -> dict[tuple[object, ...], set[str]]:
    names: dict[tuple[object, ...], set[str]] = {}
    for effects in everyones:
        for effect in effects:
            names.setdefault(_cast_of(effect.about), set()).add(effect.contrast.name)
    return names


def _cast_of(about: Row) -> tuple[object, ...]:
    return tuple(about[column] for column in SAME_CAST)


def paired_sides(
    sides: list[Side], reference: str | None, pairs: Pairs
) -> tuple[list[tuple[Side, Side]], bool]:
    """Pairs of sides in one study, each with its reference second, and whether those are all.

    If `reference` names a respondent, the others are compared with it alone. Otherwise the
    reference of two is people, or else chance, or else the model that ran first.
    """
    # The sides are put in order of their claim to be the reference. The sort is stable, so models
    # stay in the order in which they ran.
    by_kind = sorted(sides, key=lambda side: _RANK_AS_REFERENCE[side.group["kind"]])
    named = [side for side in by_kind if side.is_called(reference)]
    unnamed = [side for side in by_kind if not side.is_called(reference)]
    by_study: dict[str, list[Side]] = {}
    for side in [*named, *unnamed]:
        by_study.setdefault(side.group["study"], []).append(side)
    all_pairs = []
    for reference_side in [*named, *unnamed]:
        of_study = by_study[reference_side.group["study"]]
        later_sides = of_study[of_study.index(reference_side) + 1 :]
        if reference is None or reference_side.is_called(reference):
            all_pairs += [(side, reference_side) for side in later_sides]

    if reference is not None or pairs == "all":
        return all_pairs, True
    if pairs == "people":
        taken = [pair for pair in all_pairs if pair[1].group["kind"] == "human"]
    else:
        taken = _main_pairs(all_pairs, by_study)
    return taken, len(taken) == len(all_pairs)


def _main_pairs(
    all_pairs: list[tuple[Side, Side]], by_study: Mapping[str, list[Side]]
) -> list[tuple[Side, Side]]:
    """Without the pairs of later models in a study that has many."""
    models_by_study = {}
    for study, sides in by_study.items():
        models_by_study[study] = [side for side in sides if side.group["kind"] == "model"]
    wanted = set()
    for side, reference in all_pairs:
        models = models_by_study[side.group["study"]]
        is_later_model = reference.group["kind"] == "model" and reference is not models[0]
        if not is_later_model or len(models) <= MOST_MODELS_IN_ALL_PAIRS:
            wanted.add((side.name, reference.name))
    # A pair's tests are adjusted over all studies, so one that is wanted in any is taken in all.
    return [pair for pair in all_pairs if (pair[0].name, pair[1].name) in wanted]


def match_effects(side: Side, reference: Side) -> Matching:
    """Pair the two sides' effects, contrast by contrast."""
    refusal = f"{side.group['study']}: {side.name} is not compared with {reference.name}"
    if side.group["version"] != reference.group["version"]:
        if side.group["respondent"] == reference.group["respondent"]:
            # Nobody expects a respondent to be compared with itself, so no reason is given.
            return Matching(pairs=[], refusals=[])
        versions = f"{side.group['version']} and {reference.group['version']}"
        reason = f"they answered different versions of the study ({versions})"
        return Matching(pairs=[], refusals=[f"{refusal}, since {reason}."])

    pairs = []
    contrasts_by_reason: dict[str, list[str]] = {}
    all_effects = [*side.effects, *reference.effects]
    for name in dict.fromkeys(effect.contrast.name for effect in all_effects):
        if name in side.contrasts_of_others | reference.contrasts_of_others:
            continue  # it is compared under those who have it
        # A contrast has an effect for each scoring, and for each level at which a factor is held.
        candidates = list(product(side.effects_of(name), reference.effects_of(name)))
        comparable = [pair for pair in candidates if why_unlike(*pair) == ""]
        if comparable:
            pairs += comparable
            continue
        contrasts_by_reason.setdefault(_why_no_pair(candidates), []).append(name)

    refusals = []
    for reason, names in contrasts_by_reason.items():
        refusals.append(f"{refusal} on {', '.join(names)}, since {reason}.")
    return Matching(pairs, refusals)


def _why_no_pair(candidates: list[tuple[Effect, Effect]]) -> str:
    if not candidates:
        return "only one of them has those arms"
    # If two effects are at the same levels, it would be untrue to blame the levels.
    for first, second in candidates:
        if _differing_factor(first, second) is None:
            return why_unlike(first, second)
    return why_unlike(*candidates[0])


def why_unlike(first: Effect, second: Effect) -> str:
    """Why two effects of one contrast cannot be compared, or "" if they can."""
    if scoring_key(first.about) != scoring_key(second.about):
        scorers = f"{_scorer_name(first)}; {_scorer_name(second)}"
        return f"their scorers or scorer settings differ ({scorers}). Run `biaslab score`"
    factor = _differing_factor(first, second)
    if factor is not None:
        return f"they have different levels of {factor}"
    if _pool_different_conditions(first, second):
        return "they were in different arms"
    if _share_no_item(first, second):
        return "they have no item in common"
    return ""


def _scorer_name(effect: Effect) -> str:
    return str(effect.about["scorer"]) if scoring_key(effect.about) else "none"


def _differing_factor(first: Effect, second: Effect) -> str | None:
    """A factor that the two effects hold at different levels, if there is one."""
    first_levels = first.about["factors"]
    second_levels = second.about["factors"]
    factors: set[str] = first_levels.keys() | second_levels.keys()
    for factor in sorted(factors):
        if first_levels.get(factor) == second_levels.get(factor):
            continue
        # People have no temperature or persona, so they are compared with a model at any level.
        both_have_it = factor in first_levels and factor in second_levels
        if both_have_it or factor not in first.study.model_factors:
            return factor
    return None


def _pool_different_conditions(first: Effect, second: Effect) -> bool:
    """A cell that names no condition pools all that were run, so both must have run the same."""
    if all("condition" in cell.where for cell in first.contrast.cells):
        return False
    return set(first.rows["condition"].unique()) != set(second.rows["condition"].unique())


def _share_no_item(first: Effect, second: Effect) -> bool:
    """Whether the two are known to rest on different items. Imported answers may name no item."""
    first_items = first.result.items
    second_items = second.result.items
    if not first_items or not second_items:
        return False
    if has_outside_items(first_items | second_items):
        return False
    return first_items.isdisjoint(second_items)
