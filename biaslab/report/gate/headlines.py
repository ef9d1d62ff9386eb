"""Each headline's outcome at the gate, with its reason."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from biaslab.analysis import gating, labels, verdicts
from biaslab.analysis.gating import Asked, Decision
from biaslab.analysis.grouping import Effect, Row
from biaslab.analysis.more_items import Needed
from biaslab.report.gate import reasons
from biaslab.report.gate.margins import margin_of
from biaslab.report.gate.matching import NOT_COMPARABLE, Match
from biaslab.report.gate.releases import Release
from biaslab.report.units import Unit, unit_of

# docs/gate.md describes the columns.
FLOAT_COLUMNS = ["margin", "own", "other", "excess", "excess_low", "excess_high"]
COUNT_COLUMNS = ["n_items", "more_items", "pool_values"]
COLUMNS = [
    "study", "contrast", "factors", "scorer", "setting", "outcome", "passed", "reason", "unit",
    *FLOAT_COLUMNS, *COUNT_COLUMNS,
]  # fmt: skip


@dataclass(frozen=True)
class Headline:
    match: Match
    margin: float
    outcome: str
    reason: str
    decision: Decision | None = None

    @property
    def passed(self) -> bool:
        return self.outcome == gating.PASSED

    @property
    def unit(self) -> Unit:
        return unit_of(self.match.study, self.match.contrast)

    @property
    def about(self) -> Row:
        effect = self.match.own or self.match.reference
        return effect.about if effect else {"factors": {}, "scorer": None}

    @property
    def name(self) -> str:
        """What tells it from the study's other headlines."""
        name = labels.with_factors(self.match.contrast.name, self.about)
        if self.match.setting:
            name += f" ({self.match.setting})"
        return name

    def row(self) -> Row:
        row = {
            "study": self.match.study.name,
            "contrast": self.match.contrast.name,
            "factors": self.about["factors"],
            "scorer": self.about["scorer"],
            "setting": self.match.setting,
            "outcome": self.outcome,
            "passed": self.passed,
            "reason": self.reason,
            "unit": self.unit.name,
            "margin": self.margin,
        }
        decision = self.decision
        if decision and decision.worsening and decision.bounds:
            found = decision.worsening
            row |= {"own": found.own, "other": found.reference, "excess": found.excess}
            row["excess_low"], row["excess_high"] = decision.bounds
            row["n_items"] = found.n_items
            if self.outcome == gating.UNDECIDED:
                row |= (decision.needed or Needed())._asdict()
        return row


def judged(
    match: Match, own: Release, reference: Release, margins: Mapping[str, float]
) -> Headline:
    margin = margin_of(match.study, match.contrast, margins)
    if match.obstacle:
        return Headline(match, margin, *match.obstacle)
    assert match.own and match.reference  # or there would be an obstacle
    own_side = _asked(own, match.own)
    reference_side = _asked(reference, match.reference)
    if own_side.items.isdisjoint(reference_side.items):
        return Headline(match, margin, NOT_COMPARABLE, "The two have no item in common.")

    decision = gating.decide(own_side, reference_side, margin)
    doubts = _doubts(own, match.own, reference, match.reference)
    if doubts and decision.outcome != gating.MISSING_ANSWERS:
        return Headline(match, margin, verdicts.DOUBTFUL, " ".join(doubts), decision)
    unit = unit_of(match.study, match.contrast)
    reason = reasons.reason(decision, margin, unit, own.shown, reference.shown)
    return Headline(match, margin, decision.outcome, reason, decision)


def _asked(release: Release, effect: Effect) -> Asked:
    key = effect.about["study"], effect.about["version"]
    # A contrast with `by` has several effects, and an answer may decide which has an item.
    observed: set[str] = set()
    for sibling in release.effects(key):
        if sibling.contrast.name == effect.contrast.name:
            observed.update(sibling.rows["item"].unique())
    return Asked(effect, release.items[key], frozenset(observed))


def _doubts(
    own: Release, own_effect: Effect, reference: Release, reference_effect: Effect
) -> list[str]:
    """The checks that make a comparison doubtful, as they do for `compare`."""
    own_row = own.headlines[own_effect]
    reference_row = reference.headlines[reference_effect]
    checked = [(own, own_row)]
    if reference_row["kind"] != "random":  # nobody expects comprehension of chance
        checked.append((reference, reference_row))
    doubts = []
    for release, row in checked:
        if checks := verdicts.failed_checks_on_answers(row):
            names = ", ".join(checks)
            doubts.append(f"The effect of {release.shown} fails a check ({names}). {row['doubt']}")
    if math.isnan(own_row["comprehension"]) and not math.isnan(reference_row["comprehension"]):
        doubts.append(
            f"{own.shown} was not asked the comprehension items, as {reference.shown} was. "
            "One that cannot do the task shows no bias."
        )
    return doubts
