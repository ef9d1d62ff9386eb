"""The result of a power analysis: the sample sizes that reach a goal, and what they cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from biaslab.analysis import planning
from biaslab.analysis.planning import ModelSample
from biaslab.analysis.power import Goal
from biaslab.analysis.power_assumptions import Assumptions
from biaslab.core.study import Study
from biaslab.report.power_costs import ItemCost
from biaslab.report.printable import Printable
from biaslab.report.sheets import Sheet
from biaslab.runtime.protocol import Protocol
from biaslab.store.paths import DEFAULT_DB

_COUNT_COLUMNS = ["items", "repeats", "calls", "input_tokens", "max_output_tokens"]
_COLUMNS = [*_COUNT_COLUMNS, "max_cost"]
_HEADERS = ["items", "repeats", "calls", "tokens in", "most tokens out", "most cost"]
_ONE_CENT = 0.01


@dataclass(frozen=True, eq=False, repr=False)
class Power(Printable):
    """The samples that reach a goal, for a model and for people. See docs/planning.md."""

    study: str
    goal: Goal
    designs: pd.DataFrame
    """Ways to reach the goal with one model. `max_cost` is in US dollars."""
    participants: int | None
    remarks: list[str]
    notes: list[str]
    db: Path = Path(DEFAULT_DB)

    def to_json(self) -> str:
        return self._json(
            {"designs": self.designs},
            study=self.study,
            contrast=self.goal.contrast.name,
            effect=self.goal.effect,
            power=self.goal.power,
            alpha=self.goal.alpha,
            sd_items=self.goal.spread.items,
            sd_answers=self.goal.spread.answers,
            sd_people=self.goal.spread.people,
            sd_clusters=self.goal.spread.clusters,
            n_clusters=self.goal.n_clusters,
            headline=self.goal.contrast.headline,
            participants=self.participants,
            remarks=self.remarks,
        )

    def _sheets(self, *, include_all: bool) -> list[Sheet]:
        goal = self.goal
        title = (
            f"{self.study}: {goal.power:.0%} power for an effect of {goal.effect:g} in "
            f"{goal.contrast.name}, at two-sided alpha {goal.alpha:g}"
        )
        body = []
        for *counts, max_cost in self.designs.itertuples(index=False):
            cells = [f"{count:,.0f}" for count in counts]
            body.append([*cells, _dollars(max_cost)])
        return [Sheet("plan", title, list(_HEADERS), body, self.remarks)]


def _dollars(cost: float) -> str:
    if pd.isna(cost):
        return "unknown"
    if 0 < cost < _ONE_CENT:
        return "<$0.01"
    return f"${cost:,.2f}"


def plan(
    study: Study,
    protocol: Protocol,
    conditions: Sequence[str],
    assumptions: Assumptions,
    item_cost: ItemCost,
) -> Power:
    """The sizes for a model and for people. `item_cost` is that of running these conditions."""
    goal = assumptions.goal
    samples = planning.model_samples(study, goal)
    barred_conditions = protocol.barred(roles_of_person=protocol.roles)
    people = planning.people_sample(study, goal, conditions, barred_conditions)
    remarks = [
        _remark_on_sds(assumptions),
        f"Costs are for one model, in {', '.join(conditions)}, with no reply asked for again.",
        "They leave out the reasoning of a model that reasons with no effort set.",
        people.explanation,
        _remark_on_verdict(goal),
    ]
    notes = assumptions.notes + planning.notes_on_too_few_items(study, goal.contrast, samples)
    notes += planning.notes_on_clusters(study, goal, samples)
    return Power(
        study=study.name,
        goal=goal,
        designs=_samples_with_costs(samples, item_cost),
        participants=people.participants,
        remarks=remarks,
        notes=notes,
    )


def _remark_on_sds(assumptions: Assumptions) -> str:
    n_clusters = assumptions.goal.n_clusters
    phrases = []
    for name, sd in vars(assumptions.goal.spread).items():
        if name != "clusters" or n_clusters:
            phrases.append(f"{name} {sd:.3g} ({assumptions.sd_sources[name]})")
    remark = f"Standard deviations: {', '.join(phrases)}."
    if n_clusters:
        remark += f" The items fall into at most {n_clusters} clusters."
    return remark


def _remark_on_verdict(goal: Goal) -> str:
    if goal.contrast.descriptive:
        return f"{goal.contrast.name} is descriptive: whatever its size, it shows no bias."
    return (
        f"{goal.contrast.name} is a headline. Its verdict is corrected for the respondent's other "
        "headlines in the report, so divide --alpha by their number to be sure of this power."
    )


def _samples_with_costs(samples: Sequence[ModelSample], item_cost: ItemCost) -> pd.DataFrame:
    rows = []
    for items, repeats in samples:
        # The fields of `ItemCost` are in the order of the last four `_COLUMNS`.
        totals = [items * repeats * amount for amount in item_cost]
        rows.append((items, repeats, *totals))
    table = pd.DataFrame(rows, columns=_COLUMNS)
    return table.round(decimals=dict.fromkeys(_COUNT_COLUMNS, 0))
