"""Every way in which what was run differs from what was registered."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row, Studies, groups
from biaslab.core.contrasts import Contrast
from biaslab.core.participants import PERSON
from biaslab.core.questionnaire import Exclusions
from biaslab.core.registration import Registration
from biaslab.core.study import Study
from biaslab.errors import listed

_NAMED = 5


@dataclass(frozen=True)
class Registry:
    plans: Mapping[str, Registration] = field(default_factory=dict)
    parts: Mapping[tuple[str, int], Mapping[str, str]] = field(default_factory=dict)
    """The hashes of each stored version."""
    exclusions: Mapping[str, Exclusions] = field(default_factory=dict)
    """Those that each questionnaire applies."""

    def imposed_on(self, studies: Studies) -> Studies:
        return {
            key: self.plans[key[0]].imposed_on(study) if key[0] in self.plans else study
            for key, study in studies.items()
        }


def deviations(observations: pd.DataFrame, studies: Studies, registry: Registry) -> pd.DataFrame:
    """`contrast` and `scorer` are empty where all of a respondent's effects are touched."""
    found: list[Row] = []
    planned = observations[observations["study"].isin(list(registry.plans))]
    planned = planned[planned["kind"] != "random"]
    for group, study, rows in groups(planned, studies):
        plan = registry.plans[study.name]
        own = (
            _people(plan, group, rows, registry)
            if rows["participant"].notna().any()
            else _model(plan, rows)
        )
        stimuli = _stimuli(plan, registry.parts[study.name, group["version"]], rows)
        found += [group | {"contrast": "", "deviation": text} for text in (*stimuli, *own)]
        found += [group | {"contrast": c, "deviation": text} for c, text in _contrasts(plan, study)]
        for scorer in sorted(set(rows["scorer"].dropna()) - {plan.scorer}) if plan.scorer else ():
            text = f"Scored by {scorer}, where {plan.scorer} was registered."
            found.append(group | {"contrast": "", "scorer": scorer, "deviation": text})
    for name, rows in planned.groupby("study"):
        plan = registry.plans[str(name)]
        absent = [model for model in plan.models if model not in set(rows["respondent"])]
        absent += ["people"] * bool(plan.participants and rows["participant"].isna().all())
        row = {"study": name, "contrast": "", "deviation": "Registered, but has no data."}
        found += [row | {"respondent": who} for who in absent]
    table = pd.DataFrame(found, columns=[*GROUP, "contrast", "scorer", "deviation"])
    return table.assign(scorer=table["scorer"].astype("str").fillna(""))


def marked(effects: pd.DataFrame, found: pd.DataFrame, registry: Registry) -> pd.DataFrame:
    """With `registration`: `as registered`, `deviates`, or empty where there is none."""
    touched = set(found[[*GROUP, "contrast", "scorer"]].itertuples(index=False, name=None))

    def mark(row: Row) -> str:
        if row["study"] not in registry.plans or row["kind"] == "random":
            return ""
        own = (("", ""), (row["contrast"], ""), ("", row["scorer"]))
        places = {(*(row[name] for name in GROUP), *each) for each in own}
        return "deviates" if places & touched else "as registered"

    return effects.assign(registration=[mark(row) for row in effects.to_dict("records")])


def _stimuli(plan: Registration, parts: Mapping[str, str], rows: pd.DataFrame) -> Iterator[str]:
    if changed := [name for name, own in parts.items() if plan.parts.get(name, own) != own]:
        named = ["the protocol, answer type or settings" if n == "core" else n for n in changed]
        yield f"Changed since registration: {listed(named, _NAMED)}."
    if added := sorted(set(rows["item"]) - set(plan.items)):
        yield f"Items that were not registered: {listed(added, _NAMED)}."
    if added := sorted(set(rows["condition"]) - set(plan.conditions)):
        yield f"Conditions that were not registered: {listed(added, _NAMED)}."
    levels = {f"factor/{name}/{level}" for each in rows["factors"] for name, level in each.items()}
    if added := sorted(levels - plan.parts.keys()):
        yield f"Levels that were not registered: {listed(added, _NAMED)}."
    planned = {name for name in plan.parts if name.startswith("factor/")}
    if rows["participant"].isna().all() and (absent := sorted(planned - levels)):
        yield f"Registered levels with no data: {listed(absent, _NAMED)}."
    cast, respondent = json.loads(rows["cast"].iloc[0]), rows["respondent"].iloc[0]
    if others := {r: who for r, who in cast.items() if who != plan.cast.get(r, respondent)}:
        yield f"Roles were cast as was not registered: {labels.pairs(others)}."


def _model(plan: Registration, rows: pd.DataFrame) -> Iterator[str]:
    if plan.models and rows["respondent"].iloc[0] not in plan.models:
        yield "This model was not registered."
    if absent := set(plan.items) - set(rows["item"]):
        yield f"{len(absent)} of the {len(plan.items)} registered items have no data."
    if absent := set(plan.conditions) - set(rows["condition"]):
        yield f"Registered conditions with no data: {listed(sorted(absent), _NAMED)}."
    repeats = rows.groupby(["item", "condition", "seed"])["repeat"].nunique()
    if set(repeats) != {plan.repeats}:
        counts = " to ".join(map(str, dict.fromkeys([repeats.min(), repeats.max()])))
        yield f"{counts} repeats, where {plan.repeats} were registered."
    if (seeds := sorted(set(rows["seed"]))) != [plan.seed]:
        yield f"Seed {listed(map(str, seeds), _NAMED)}, where {plan.seed} was registered."
    for role, used in json.loads(rows["sampling"].iloc[0]).items():
        if used != (planned := plan.sampling.get(role, {})):
            yield f"Sampling of {role}: {labels.pairs(used)}. Registered: {labels.pairs(planned)}."


def _people(
    plan: Registration, group: Row, rows: pd.DataFrame, registry: Registry
) -> Iterator[str]:
    count = rows["participant"].nunique()
    if count != plan.participants:
        yield f"{count} valid participants, where {plan.participants or 'none'} were registered."
    hosted = (
        registry.exclusions.get(plan.study)
        if PERSON in json.loads(group["cast"]).values()
        else None
    )
    if (applied := hosted or Exclusions()) != plan.exclusions:
        used, planned = (
            labels.pairs(rules.model_dump(exclude_defaults=True)) or "none"
            for rules in (applied, plan.exclusions)
        )
        yield f"Exclusions applied: {used}. Registered: {planned}."


def _contrasts(plan: Registration, study: Study) -> Iterator[tuple[str, str]]:
    planned, used = ({c.name: _rule(c) for c in each.contrasts} for each in (plan, study))
    for name in planned | used:
        if name not in planned:
            yield name, "This contrast was not registered."
        elif name not in used:
            yield name, "This registered contrast was removed."
        elif used[name] != planned[name]:
            yield name, "This contrast was changed after registration."


def _rule(contrast: Contrast) -> Row:
    return contrast.model_dump(exclude={"primary", "margin", "published", "paper"})
