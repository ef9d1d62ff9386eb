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
    if decision.outcome == gating.UNDECIDED:
        sentences += _advice(decision, found, margin)
    return " ".join(sentences)


def _why_no_bounds(decision: Decision, own: str, reference: str) -> str:
    if decision.outcome == gating.UNDECIDED:
        return (
            f"There is too little to compare: the two have {counted(decision.n_asked, 'item')} in "
            "common, and it takes 2 that both answered in each cell. Repeats of one item speak for "
            "no other. Run both on more items."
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


def _advice(decision: Decision, found: Worsening, margin: float) -> list[str]:
    needed = decision.needed or Needed()
    if_equal = decision.needed_if_equal or Needed()
    pool = found.difference.pool
    sentences = []
    if pool and (needed.pool_values or if_equal.pool_values):
        sentences.append(
            f"The items share {pool.n_values:g} values of '{pool.tag}', which limits what more "
            "items with the same values can show."
        )
    if needed.more_items is None:
        sentences.append(
            "If the estimates hold, no practical number of items would decide, since they lie so "
            "close to the margin."
        )
    else:
        result = "pass it" if found.excess < margin else "show that it is worse"
        sentences.append(f"If the estimates hold, {_more(needed)} would {result}.")
    if if_equal.more_items and if_equal != needed:
        sentences.append(f"If the two are in truth equal, {_more(if_equal)} would pass it.")
    return sentences


def _more(needed: Needed) -> str:
    phrase = f"about {counted(needed.more_items or 0, 'more item')} for both"
    if needed.pool_values:
        phrase += f", with {needed.pool_values:,} such values in all,"
    return phrase
