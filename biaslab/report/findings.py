"""The findings, in plain sentences. Each says no more than its effect's verdict allows."""

from collections.abc import Sequence

import pandas as pd

from biaslab.analysis import blinding, labels, published, verdicts
from biaslab.analysis.comprehension import LEAST_RIGHT
from biaslab.analysis.grouping import Row
from biaslab.analysis.intervals import side_of_zero
from biaslab.errors import counted
from biaslab.report.effect_sheets import FEW_ITEMS, ITEM_UNITS
from biaslab.report.sheets import share
from biaslab.report.units import Unit

SEE_THE_WARNING = "See the warning in its table."
# A finding says how few answers count if the unused ones exceed this fraction of the used ones.
_MANY_UNUSED = 0.25
_COMPARISON_PHRASES = {
    "more biased": "It is more biased than {}",
    "less biased": "It is less biased than {}",
    "higher": "Its effect is higher than that of {}",
    "lower": "Its effect is lower than that of {}",
    "opposite": "Its effect runs opposite to that of {}",
    "equivalent": "It is equivalent to {}, within the margin",
    "undecided": "Whether it differs from {} is undecided",
    "doubtful": "Its comparison with {} is doubtful",
}


def finding(effect: Row) -> str:
    """What may be said of one row of the table of effects, which has its `Unit` as `units`.

    With `order_effect` in the row, an effect in either direction is a bias.
    """
    if pd.isna(effect["estimate"]):
        return " ".join(part for part in (effect["note"], _doubt_beyond_note(effect)) if part)
    sentences = [*_verdict_sentences(effect), *_cautions(effect)]
    if pd.notna(effect["corrected_ci_low"]):
        corrected = _amount(effect, "corrected_estimate", prefix="corrected_")
        sentences.insert(0, f"Corrected by people's ratings, the effect is {corrected}.")
    return " ".join(sentence for sentence in sentences if sentence)


def _doubt_beyond_note(effect: Row) -> str:
    return str(effect["doubt"]) if "comprehension" in effect["failed_checks"] else ""


def _verdict_sentences(effect: Row) -> list[str]:
    amount = _amount(effect, "estimate")
    if pd.notna(effect["corrected_ci_low"]):
        amount += ", as scored"
    verdict = effect["verdict"]
    if verdict == verdicts.DESCRIPTIVE:
        return [f"Descriptive, and no measure of bias: {amount}.", effect["doubt"]]
    if verdict == verdicts.DOUBTFUL:
        return [f"Doubtful: {amount}.", effect["doubt"], _why_untested(effect)]
    if verdict == verdicts.NOT_FOUND:
        return [_not_found_sentence(effect, amount), _what_is_ruled_out(effect)]
    if effect["kind"] == "random":
        sign = "positive" if verdict == verdicts.BIAS else "negative"
        return [f"By chance, a {sign} effect: {amount}."]
    if verdict == verdicts.BIAS:
        return [f"A bias in the expected direction: {amount}."]
    if effect.get("order_effect"):
        return [f"A bias for the later place: {amount}."]
    return [f"A reversed effect: {amount}."]


def _not_found_sentence(effect: Row, amount: str) -> str:
    if side_of_zero(effect["ci_low"], effect["ci_high"]) == 0:
        return f"No bias found: {amount}."
    headlines = counted(int(effect["n_headlines"]), "headline")
    return (
        f"Not established: {amount}. The interval leaves out 0, but the effect is not significant "
        f"by Holm's p over {headlines}."
    )


def _why_untested(effect: Row) -> str:
    return str(effect["note"]) if verdicts.NO_INTERVAL in effect["failed_checks"] else ""


def _what_is_ruled_out(effect: Row) -> str:
    if pd.isna(effect["ci_high"]):
        return "It was 0 throughout, which on a scale with no limits rules no size out."
    # Where the main interval can be too narrow, the safer one says what is ruled out.
    upper_end = effect["ci_high"]
    basis = ""
    if pd.notna(effect["safer_method"]):
        if "ratio" in effect["safer_method"]:  # its safer interval is on another scale
            return "The amounts are too skewed to rule a size out."
        if effect["safer_ci_high"] > upper_end:
            upper_end = effect["safer_ci_high"]
            basis = " by a safer interval"
    if effect.get("order_effect"):
        lower_end = pd.Series([effect["ci_low"], effect["safer_ci_low"]], dtype=float).min()
        upper_end = max(upper_end, -lower_end)
    if upper_end >= effect["greatest_possible"]:  # False on a scale with no limits
        return "No size of bias is ruled out."
    unit = effect["units"]
    if effect.get("order_effect"):
        size = f"{unit.signed(upper_end).removeprefix('+')} {unit.name}"
        return f"A bias for either place above {size} is ruled out, for these wordings."
    if upper_end <= 0:
        return "A bias in the expected direction is ruled out."
    size = f"{unit.signed(upper_end)} {unit.name}"
    return f"A bias above {size} is ruled out{basis}, for these wordings."


def has_few_items(effect: Row) -> bool:
    return bool(effect["unit"] in ITEM_UNITS and effect["n_items"] < FEW_ITEMS)


def has_many_unused(effect: Row) -> bool:
    return bool(effect["n_unused"] > _MANY_UNUSED * effect["n_answers"])


def _cautions(effect: Row) -> list[str]:
    cautions = []
    if has_few_items(effect):
        cautions.append(f"It rests on only {counted(effect['n_items'], 'item')}.")
    if has_many_unused(effect):
        used = effect["n_answers"]
        cautions.append(f"Only {used} of {used + effect['n_unused']} answers count.")
    if effect["headline"] and "comprehension" not in effect["failed_checks"]:
        cautions.append(_comprehension_sentence(effect))
    if blinding.is_self_judged(effect):
        cautions.append(blinding.SELF_JUDGED)
    cautions.append(effect["judge_note"])
    is_finding = effect["verdict"] in (verdicts.BIAS, verdicts.REVERSED)
    if is_finding and pd.notna(effect["scoring"]) and pd.isna(effect["corrected_ci_low"]):
        cautions.append(
            "Its judge may be swayed by hints of the condition, and no ratings correct for that."
        )
    if effect["registration"] == "deviates":
        cautions.append("It deviates from the registration.")
    if effect["warned"] and effect["verdict"] != verdicts.DOUBTFUL:
        cautions.append(SEE_THE_WARNING)
    return cautions


def _comprehension_sentence(effect: Row) -> str:
    if effect["comprehension"] < LEAST_RIGHT:  # False if none were asked
        return f"It failed the comprehension items, with {share(effect['comprehension'])} right."
    if pd.notna(effect["comprehension"]):
        return f"It passed the comprehension items, with {share(effect['comprehension'])} right."
    if effect["kind"] == "model" and effect["verdict"] == verdicts.NOT_FOUND:
        return "No comprehension items were asked, so it may be that it cannot do the task."
    return ""


def comparison_sentences(comparisons: Sequence[Row], unit: Unit) -> list[str]:
    """How an effect compares with each reference's, from its rows in the table of comparisons."""
    sentences: list[str] = []
    for comparison in comparisons:
        difference = _amount(comparison | {"units": unit}, "difference")
        sentence = f"{_comparison_phrase(comparison)}: the difference is {difference}"
        excludes_zero = side_of_zero(comparison["ci_low"], comparison["ci_high"]) != 0
        if excludes_zero and comparison["verdict"] == "undecided":
            sentence += ", which is not significant by Holm's p"
        sentences.append(f"{sentence}.")
    return sentences


def _comparison_phrase(comparison: Row) -> str:
    reference = comparison["reference"]
    if comparison["reference_kind"] == published.KIND:
        reference = f"the people of {reference}, who had other wording,"
    elif comparison["reference_kind"] == "human":
        reference = labels.as_people(reference)
    phrase = _COMPARISON_PHRASES[comparison["verdict"]].format(reference)
    # The comma after "wording" is not needed at the end of the phrase, or before another comma.
    return phrase.rstrip(",").replace(",,", ",")


def _amount(row: Row, column: str, prefix: str = "") -> str:
    """The value in a column, with its unit and the interval whose columns have this prefix."""
    unit: Unit = row["units"]
    low = row[f"{prefix}ci_low"]
    high = row[f"{prefix}ci_high"]
    text = f"{unit.signed(row[column], low, high)} {unit.name}"
    if pd.notna(low):
        text += f" (95% interval {unit.ends(low, high)})"
    return text
