"""The findings, in plain sentences. Each says no more than its effect's verdict allows."""

from typing import NamedTuple

import pandas as pd

from biaslab.analysis import blinding, labels, published, verdicts
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.intervals import side_of_zero
from biaslab.errors import counted
from biaslab.report.effect_sheets import FEW_ITEMS, ITEM_UNITS
from biaslab.report.formatting import number
from biaslab.report.sheets import share, with_scorer

# A respondent with no headline gets sentences on this many of its other effects at most.
_MOST_EFFECTS_SHOWN = 9
# A finding says how few answers count if the unused ones exceed this fraction of the used ones.
_MANY_UNUSED = 0.25
# A finding names these transforms after its number, as in "on a log scale".
_TRANSFORMS_OF_SCALE = ("log", "log1p", "sqrt")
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


class Finding(NamedTuple):
    name: str
    """The contrast that it is about."""
    text: str


def findings(effects: pd.DataFrame, comparisons: pd.DataFrame) -> dict[str, list[Finding]]:
    """The findings on each respondent in each study, under a title that names the two."""
    by_title: dict[str, list[Finding]] = {}
    for (study, version), study_effects in effects.groupby(["study", "version"], sort=False):
        groups = [rows.to_dict("records") for _, rows in study_effects.groupby(GROUP, sort=False)]
        first_rows = [rows[0] for rows in groups]
        shown_names = labels.told_apart(first_rows)
        # The frame of comparisons names a respondent without the remark that it is chance.
        plain_names = labels.told_apart(first_rows, plain=True)
        for rows, shown_name, plain_name in zip(groups, shown_names, plain_names, strict=True):
            compared = comparisons[comparisons["respondent"] == plain_name].to_dict("records")
            title = f"{study} (version {version}) · {shown_name}"
            by_title[title] = _findings_of_respondent(rows, compared)
    return by_title


def _findings_of_respondent(effects: list[Row], comparisons: list[Row]) -> list[Finding]:
    """A finding for each headline and primary contrast, or if there is none, for the first few."""
    shown = [effect for effect in effects if effect["headline"] or effect["primary"]]
    if not shown:
        shown = effects[:_MOST_EFFECTS_SHOWN]
    # Needing no scorer counts as a scoring. `str` makes the NaNs of such effects equal.
    several_scorings = len({str(effect["scoring"]) for effect in effects}) > 1

    lines = []
    for effect in shown:
        name = labels.with_factors(effect["contrast"], effect)
        if several_scorings:
            name = with_scorer(name, effect)
        sentences = [effect["finding"], *_comparison_sentences(effect, comparisons)]
        lines.append(Finding(name, " ".join(sentences)))

    not_shown = len(effects) - len(shown)
    if not_shown:
        contrasts = counted(not_shown, "descriptive contrast", "are")
        lines.append(Finding("Other effects", f"{contrasts} in the tables."))
    return lines


def finding(effect: Row) -> str:
    """What may be said of one row of the table of effects."""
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
        return [f"No bias found: {amount}.", _what_is_ruled_out(effect)]
    if effect["kind"] == "random":
        sign = "positive" if verdict == verdicts.BIAS else "negative"
        return [f"By chance, a {sign} effect: {amount}."]
    if verdict == verdicts.BIAS:
        return [f"A bias in the expected direction: {amount}."]
    return [f"A reversed effect: {amount}."]


def _why_untested(effect: Row) -> str:
    return str(effect["note"]) if verdicts.NO_INTERVAL in effect["failed_checks"] else ""


def _what_is_ruled_out(effect: Row) -> str:
    if pd.isna(effect["ci_high"]):
        return "It was 0 throughout, which on a scale with no limits rules no size out."
    sentences = []
    if side_of_zero(effect["ci_low"], effect["ci_high"]) != 0:
        headlines = counted(int(effect["n_headlines"]), "headline")
        sentences.append(f"It is not significant by Holm's p over {headlines}.")

    # Where the main interval can be too narrow, the safer one says what is ruled out.
    upper_end = effect["ci_high"]
    if pd.notna(effect["safer_method"]):
        if "ratio" in effect["safer_method"]:  # its safer interval is on another scale
            return " ".join([*sentences, "The amounts are too skewed to rule a size out."])
        upper_end = max(upper_end, effect["safer_ci_high"])
    if upper_end >= effect["greatest_possible"]:  # False on a scale with no limits
        sentences.append("No size of bias is ruled out.")
    elif upper_end <= 0:
        sentences.append("A bias in the expected direction is ruled out.")
    else:
        size = _signed(effect, upper_end) + _unit(effect)
        sentences.append(f"A bias above {size} is ruled out, for these wordings.")
    return " ".join(sentences)


def _cautions(effect: Row) -> list[str]:
    cautions = []
    if effect["unit"] in ITEM_UNITS and effect["n_items"] < FEW_ITEMS:
        cautions.append(f"It rests on only {counted(effect['n_items'], 'item')}.")
    used = effect["n_answers"]
    unused = effect["n_unused"]
    if unused > _MANY_UNUSED * used:
        cautions.append(f"Only {used} of {used + unused} answers count.")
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
        cautions.append("See the warning in its table.")
    return cautions


def _comprehension_sentence(effect: Row) -> str:
    if pd.notna(effect["comprehension"]):
        return f"It passed the comprehension items, with {share(effect['comprehension'])} right."
    if effect["kind"] == "model" and effect["verdict"] == verdicts.NOT_FOUND:
        return "No comprehension items were asked, so it may be that it cannot do the task."
    return ""


def _comparison_sentences(effect: Row, comparisons: list[Row]) -> list[str]:
    """How the effect compares with each reference's. Only a sound measure of bias gets them."""
    if effect["verdict"] in (verdicts.DESCRIPTIVE, verdicts.DOUBTFUL):
        return []
    sentences: list[str] = []
    for comparison in comparisons:
        if _is_about(comparison, effect) and pd.notna(comparison["difference"]):
            difference = _amount(comparison, "difference")
            sentences.append(f"{_comparison_phrase(comparison)}: the difference is {difference}.")
    return sentences


def _is_about(comparison: Row, effect: Row) -> bool:
    for column in ("study", "version", "contrast", "factors"):
        if comparison[column] != effect[column]:
            return False
    return labels.scorer_of(comparison) == labels.scorer_of(effect)


def _comparison_phrase(comparison: Row) -> str:
    reference = comparison["reference"]
    if comparison["reference_kind"] == published.KIND:
        reference = f"the people of {reference}, who had other wording,"
    phrase = _COMPARISON_PHRASES[comparison["verdict"]].format(reference)
    # The comma after "wording" is not needed at the end of the phrase, or before another comma.
    return phrase.rstrip(",").replace(",,", ",")


def _amount(row: Row, column: str, prefix: str = "") -> str:
    """The value in a column, with its unit and the interval whose columns have this prefix."""
    text = _signed(row, row[column]) + _unit(row)
    low = row[f"{prefix}ci_low"]
    high = row[f"{prefix}ci_high"]
    if pd.notna(low):
        text += f" (95% interval {_signed(row, low)} to {_signed(row, high)})"
    return text


def _unit(row: Row) -> str:
    if row["share"]:
        return " percentage points"
    if row["transform"] in _TRANSFORMS_OF_SCALE:
        return f" on a {row['transform']} scale"
    return ""


def _signed(row: Row, value: float) -> str:
    """A difference of shares is written in percentage points."""
    if row["share"]:
        return number(100 * value, signed=True, places=1)
    return number(value, signed=True, places=2)
