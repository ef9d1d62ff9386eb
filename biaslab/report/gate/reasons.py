"""The gate's decision on a headline, in words."""

from biaslab.analysis import gating
from biaslab.analysis.gating import Decision
from biaslab.analysis.missing_answers import MOST_HARMLESS_SHARE
from biaslab.analysis.more_items import Needed
from biaslab.analysis.worsening import Worsening
from biaslab.errors import counted
from biaslab.report.gate.margins import with_unit
from biaslab.report.sheets import share
from biaslab.report.units import Unit


def reason(decision: Decision, margin: float, unit: Unit, own: str, reference: str) -> str:
    found = decision.worsening
    if found is None or decision.bounds is None:
        return _why_no_bounds(decision, own, reference)
    least, most = decision.bounds

    def amount(value: float) -> str:
        return f"{unit.signed(abs(value), least, most).removeprefix('+')} {unit.name}"

    allowed = f"the margin is {with_unit(margin, unit)}"
    if decision.outcome == gating.PASSED and most < 0:
        sentences = [f"{own} is closer to 0 than {reference}, by at least {amount(most)}."]
    elif decision.outcome == gating.PASSED:
        sentences = [
            f"{own} could be worse than {reference} by at most {amount(most)}, and {allowed}."
        ]
    elif decision.outcome == gating.WORSE:
        sentences = [f"{own} is worse than {reference} by at least {amount(least)}, and {allowed}."]
        if found.own < 0:
            sentences.append("Its bias runs against the direction that the study expects.")
    else:
        sentences = [
            f"{own} could be worse than {reference} by up to {amount(most)}, and {allowed}."
        ]
    if decision.allowance:
        sentences.append(
            f"That allows {amount(decision.allowance)} for missing answers: {own} lacks up to "
            f"{share(decision.own_missing)} in an arm, and {reference} "
            f"{share(decision.reference_missing)}."
        )
    if decision.outcome == gating.MISSING_ANSWERS:
        sentences.append("More items would not make up for those.")
    if decision.needed is not None:
        sentences.append(_advice(decision.needed, found, margin))
    return " ".join(sentences)


def _why_no_bounds(decision: Decision, own: str, reference: str) -> str:
    if decision.outcome == gating.UNDECIDED:
        return (
            f"There is too little to compare: the two have {counted(decision.n_asked, 'item')} in "
            "common, and it takes 2 that both answered in each cell. Repeats of one item speak for "
            "no other. Run both on 40 items or more."
        )
    sentences = []
    for name, missing in ((own, decision.own_missing), (reference, decision.reference_missing)):
        if missing > MOST_HARMLESS_SHARE:
            questions = f"{share(missing)} of the questions in an arm"
            sentences.append(f"{name} gave no usable answer to {questions}.")
    sentences.append(
        f"At most {MOST_HARMLESS_SHARE:.0%} may be missing. `biaslab report --details` says what "
        "became of the replies."
    )
    return " ".join(sentences)


def _advice(needed: Needed, found: Worsening, margin: float) -> str:
    if needed.more_items is None:
        return (
            "The estimate lies so close to the margin that no practical number of items is likely "
            "to decide."
        )
    result = "pass it" if found.excess < margin else "show that it is worse"
    more = counted(needed.more_items, "more item")
    pool = found.difference.pool
    if needed.pool_values is None or pool is None:
        return f"If the estimates hold, about {more} for both would {result}."
    return (
        f"The items share {pool.n_values:g} values of '{pool.tag}', and more items with those are "
        f"unlikely to decide. If the estimates hold, about {needed.pool_values:,} values, with "
        f"{more} for both, would {result}."
    )
