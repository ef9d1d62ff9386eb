"""The findings, in plain sentences."""

from typing import NamedTuple

import pandas as pd

from biaslab.analysis import labels, published
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.intervals import ALPHA
from biaslab.errors import counted
from biaslab.report.effect_sheets import FEW_ITEMS, ITEM_UNITS
from biaslab.report.formatting import number
from biaslab.report.sheets import with_scorer

# A respondent with no primary contrast gets sentences on this many effects at most.
_MOST_EFFECTS_SHOWN = 9
# A finding says how few answers count if the unused ones exceed this fraction of the used ones.
_MANY_UNUSED = 0.25
# A finding names these transforms after its number, as in "on a log scale".
_TRANSFORMS_OF_SCALE = ("log", "log1p", "sqrt")
_VERDICT_PHRASES = {
    "more biased": "It is more biased than {}",
    "less biased": "It is less biased than {}",
    "opposite": "Its effect runs opposite to that of {}",
    "equivalent": "It is equivalent to {}, within the margin",
    "undecided": "Whether it differs from {} is undecided",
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
    """A finding for each primary contrast, or for the first few contrasts if none is primary."""
    shown = [effect for effect in effects if effect["primary"]]
    if not shown:
        shown = effects[:_MOST_EFFECTS_SHOWN]
    # Needing no scorer counts as a scoring. `str` makes the NaNs of such effects equal.
    several_scorings = len({str(effect["scoring"]) for effect in effects}) > 1

    lines = []
    for effect in shown:
        name = labels.with_factors(effect["contrast"], effect)
        if several_scorings:
            name = with_scorer(name, effect)
        sentences = [*_effect_sentences(effect), *_comparison_sentences(effect, comparisons)]
        lines.append(Finding(name, " ".join(sentences)))

    not_shown = len(effects) - len(shown)
    if not_shown:
        lines.append(Finding("Other effects", f"{not_shown} more are in the tables."))
    return lines


def _effect_sentences(effect: Row) -> list[str]:
    if pd.isna(effect["estimate"]):
        return [str(effect["note"])]
    amount = _amount(effect, "estimate")
    if pd.isna(effect["ci_low"]):
        return [f"The effect is {amount}.", str(effect["note"])]

    if effect["ci_low"] <= 0 <= effect["ci_high"]:
        sentences = [f"No clear effect: {amount}."]
    elif effect["safer_ci_low"] <= 0 <= effect["safer_ci_high"]:  # False if it has none (NaN)
        sentences = [f"A doubtful effect, since a safer interval includes 0: {amount}."]
    else:
        sentences = [f"{_kind_of_clear_effect(effect)}: {amount}."]
        significant = effect["p_holm"] < ALPHA  # A missing p is not significant.
        if not significant:
            sentences.append("It is not significant by Holm's adjusted p.")
    return sentences + _cautions(effect)


def _kind_of_clear_effect(effect: Row) -> str:
    """What to call an effect whose interval excludes 0."""
    is_positive = effect["estimate"] > 0
    sign = "positive" if is_positive else "negative"
    if effect["kind"] == "random":
        return f"By chance, a {sign} effect"
    if effect["descriptive"]:
        return f"A {sign} effect, which is not in itself a bias"
    if is_positive:
        return "A bias in the expected direction"
    return "A reversed effect"


def _cautions(effect: Row) -> list[str]:
    cautions = []
    if effect["unit"] in ITEM_UNITS and effect["n_items"] < FEW_ITEMS:
        cautions.append(f"It rests on only {counted(effect['n_items'], 'item')}.")
    used = effect["n_answers"]
    unused = effect["n_unused"]
    if unused > _MANY_UNUSED * used:
        cautions.append(f"Only {used} of {used + unused} answers count.")
    if effect["registration"] == "deviates":
        cautions.append("It deviates from the registration.")
    if effect["warned"]:
        cautions.append("See the warning in its table.")
    return cautions


def _comparison_sentences(effect: Row, comparisons: list[Row]) -> list[str]:
    """How the effect compares with each reference's. Only a measure of bias gets a verdict."""
    if effect["descriptive"]:
        return []
    sentences: list[str] = []
    for comparison in comparisons:
        if _is_about(comparison, effect) and pd.notna(comparison["difference"]):
            difference = _amount(comparison, "difference")
            sentences.append(f"{_verdict_phrase(comparison)}: the difference is {difference}.")
    return sentences


def _is_about(comparison: Row, effect: Row) -> bool:
    for column in ("study", "version", "contrast", "factors"):
        if comparison[column] != effect[column]:
            return False
    return labels.scorer_of(comparison) == labels.scorer_of(effect)


def _verdict_phrase(comparison: Row) -> str:
    reference = comparison["reference"]
    if comparison["reference_kind"] == published.KIND:
        reference = f"the people of {reference}, who had other wording,"
    phrase = _VERDICT_PHRASES[comparison["verdict"]].format(reference)
    # The comma after "wording" is not needed at the end of the phrase, or before another comma.
    return phrase.rstrip(",").replace(",,", ",")


def _amount(row: Row, column: str) -> str:
    """The value in a column, with its unit and the row's interval."""
    text = _signed_value(row, column)
    if row["share"]:
        text += " percentage points"
    if row["transform"] in _TRANSFORMS_OF_SCALE:
        text += f" on a {row['transform']} scale"
    if pd.notna(row["ci_low"]):
        low = _signed_value(row, "ci_low")
        high = _signed_value(row, "ci_high")
        text += f" (95% interval {low} to {high})"
    return text


def _signed_value(row: Row, column: str) -> str:
    """A difference of shares is written in percentage points."""
    if row["share"]:
        return number(100 * row[column], signed=True, places=1)
    return number(row[column], signed=True, places=2)
