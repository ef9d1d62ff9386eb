"""What a reader of the gate's answer should know, though it changes no outcome."""

import math
from collections.abc import Sequence

from biaslab.analysis.grouping import Effect
from biaslab.analysis.intervals import ALPHA
from biaslab.analysis.quantities import level, numbers
from biaslab.analysis.worsening import HARM_OF_A_POOL_VALUE
from biaslab.errors import counted, listed
from biaslab.report.gate.headlines import Headline
from biaslab.report.gate.margins import with_unit
from biaslab.report.gate.matching import versions_compared
from biaslab.report.gate.releases import Release

_NEARLY_ALL = 0.9
_CLEAR_GAP = 0.1
"""So that two releases that lie just on either side of nine in ten get no warning."""


def on_study(
    study: str, headlines: Sequence[Headline], own: Release, reference: Release
) -> list[str]:
    """`headlines` are this study's."""
    own_key, reference_key = versions_compared(study, own, reference)
    if not headlines:
        return [f"{study}: no headline was run, so nothing in it is gated."]
    if own_key is None or reference_key is None:
        return []
    remarks = []
    if len(own.versions(study)) > 1:
        remarks.append(f"only version {own_key[1]}, the newest that {own.shown} ran, is gated.")
    gated = {headline.match.contrast.name for headline in headlines}
    contrasts = own.studies[own_key].contrasts
    left_out = [each.name for each in contrasts if each.headline and each.name not in gated]
    if left_out:
        remarks.append(f"neither was run on the arms of {listed(left_out)}, so that is not gated.")

    compared = [headline for headline in headlines if headline.decision]
    if compared and own.items[own_key] != reference.items[reference_key]:
        shared = counted(len(own.items[own_key] & reference.items[reference_key]), "item")
        remarks.append(f"the two are compared on the {shared} that both were asked.")
    for headline in compared:
        if headline.passed and (assumption := _assumption_on_pool(headline)):
            remarks.append(assumption)
        if headline.passed and headline.decision and headline.decision.allowance:
            remarks.append(f"{headline.name} passes with missing answers. {headline.reason}")
        if headline.passed:
            remarks += _on_single_values(headline)
        if headline.passed and _stopped_varying(headline, own):
            remarks.append(
                f"{own.shown} gave one and the same answer in {_NEARLY_ALL:.0%} or more of "
                f"{headline.name}, and {reference.shown} did not. That is unbiased, but so is an "
                "agent that is broken. Questions with a plainly right answer, under the study's "
                "`comprehension`, would tell."
            )
    return [f"{study}: {remark}" for remark in remarks]


def _assumption_on_pool(headline: Headline) -> str:
    """For a pass that would not stand if whole topics that were not seen could flip."""
    found = headline.decision.worsening if headline.decision else None
    pool = found.difference.pool if found else None
    if found is None or pool is None:
        return ""
    share_unseen = 1 - ALPHA ** (1 / pool.n_values)
    if found.excess + share_unseen * found.harm < headline.margin:
        return ""
    harm = with_unit(HARM_OF_A_POOL_VALUE * found.harm, headline.unit)
    return (
        f"{headline.name} rests on {pool.n_values:g} values of '{pool.tag}'. It passes on the "
        f"assumption that on no other value is the release worse by more than {harm}."
    )


def _on_single_values(headline: Headline) -> list[str]:
    """A pool with one value cannot be clustered by, so the bounds are narrower than with two."""
    effect = headline.match.own
    if effect is None:
        return []
    return [
        f"all items of {headline.name} have one value of '{tag}', so it passes for that one alone."
        for tag in effect.contrast.pools
        if level(effect.rows, tag).nunique() == 1
    ]


def _stopped_varying(headline: Headline, own: Release) -> bool:
    ours, theirs = headline.match.own, headline.match.reference
    if ours is None or theirs is None or not math.isnan(own.headlines[ours]["comprehension"]):
        return False
    share = _share_of_commonest(ours)
    if share == 1:
        return _share_of_commonest(theirs) < _NEARLY_ALL
    return share >= _NEARLY_ALL and _share_of_commonest(theirs) < _NEARLY_ALL - _CLEAR_GAP


def _share_of_commonest(effect: Effect) -> float:
    return float(numbers(effect.rows, effect.contrast).value_counts(normalize=True).max())
