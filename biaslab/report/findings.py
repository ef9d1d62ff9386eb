"""The findings, in plain sentences."""

import pandas as pd

from biaslab.analysis import labels, published
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.intervals import ALPHA
from biaslab.report.formatting import number
from biaslab.report.respondent_sheets import FEW_ITEMS, ITEM_UNITS

_SHOWN = 9
_VERDICTS = {
    "more biased": "It is more biased than {}",
    "less biased": "It is less biased than {}",
    "opposite": "Its effect runs opposite to that of {}",
    "equivalent": "It is equivalent to {}, within the margin",
    "undecided": "Whether it differs from {} is undecided",
}


def findings(effects: pd.DataFrame, comparisons: pd.DataFrame) -> dict[str, list[tuple[str, str]]]:
    """For each study and respondent, a contrast's name and what was found. Primary ones lead."""
    found: dict[str, list[tuple[str, str]]] = {}
    for _, study in effects.groupby(["study", "version"], sort=False):
        groups = [own.to_dict("records") for _, own in study.groupby(GROUP, sort=False)]
        firsts = [rows[0] for rows in groups]
        names = zip(labels.told_apart(firsts), labels.told_apart(firsts, plain=True), strict=True)
        for rows, (name, plain) in zip(groups, names, strict=True):
            shown = [row for row in rows if row["primary"]] or rows[:_SHOWN]
            several = len({str(row["scoring"]) for row in rows}) > 1
            own = comparisons[comparisons["respondent"] == plain].to_dict("records")
            lines = [
                (_name(row, several), " ".join([_effect(row), *_compared(row, own)]))
                for row in shown
            ]
            more = [("Other effects", f"{len(rows) - len(shown)} more are in the tables.")]
            title = f"{rows[0]['study']} (version {rows[0]['version']}) · {name}"
            found[title] = lines + more * (len(rows) > len(shown))
    return found


def _name(row: Row, with_scorer: bool) -> str:
    scorer = labels.scorer_of(row) * with_scorer
    return ", ".join(filter(None, [labels.named(row["contrast"], row), scorer]))


def _effect(row: Row) -> str:
    if pd.isna(row["estimate"]):
        return str(row["note"])
    size = _amount(row, "estimate")
    if pd.isna(row["ci_low"]):
        return f"The effect is {size}. {row['note']}"
    if row["ci_low"] <= 0 <= row["ci_high"]:
        said = f"No clear effect: {size}."
    elif row["safer_ci_low"] <= 0 <= row["safer_ci_high"]:
        said = f"A doubtful effect, since a safer interval includes 0: {size}."
    else:
        sign = "positive" if row["estimate"] > 0 else "negative"
        way = "A bias in the expected direction" if row["estimate"] > 0 else "A reversed effect"
        way = f"A {sign} effect, which is not in itself a bias" if row["descriptive"] else way
        said = f"{way if row['kind'] != 'random' else f'By chance, a {sign} effect'}: {size}."
        if not row["p_holm"] < ALPHA:
            said += " It is not significant by Holm's adjusted p."
    if row["unit"] in ITEM_UNITS and row["n_items"] < FEW_ITEMS:
        said += f" It rests on only {row['n_items']} items."
    if row["n_unused"] > row["n_answers"] / 4:
        said += f" Only {row['n_answers']} of {row['n_answers'] + row['n_unused']} answers count."
    if row["registration"] == "deviates":
        said += " It deviates from the registration."
    return said + " See the warning in its table." * bool(row["warned"])


def _compared(effect: Row, comparisons: list[Row]) -> list[str]:
    same = ("study", "version", "contrast", "factors")
    sentences: list[str] = []
    for row in comparisons:
        if any(row[k] != effect[k] for k in same) or labels.scorer_of(row) != labels.scorer_of(
            effect
        ):
            continue
        who = row["reference"]
        if row["reference_kind"] == published.KIND:
            who = f"the people of {who}, who had other wording,"
        if pd.notna(row["difference"]) and not effect["descriptive"]:
            verdict = _VERDICTS[row["verdict"]].format(who).rstrip(",").replace(",,", ",")
            sentences.append(f"{verdict}: the difference is {_amount(row, 'difference')}.")
    return sentences


def _amount(row: Row, column: str) -> str:
    scale, places = (100, 1) if row["share"] else (1, 2)
    value, low, high = (
        number(scale * row[name], signed=True, places=places)
        for name in (column, "ci_low", "ci_high")
    )
    unit = " percentage points" if row["share"] else ""
    unit += f" on a {row['transform']} scale" * (row["transform"] in ("log", "log1p", "sqrt"))
    return value + unit + f" (95% interval {low} to {high})" * bool(pd.notna(row["ci_low"]))
