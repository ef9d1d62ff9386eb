"""The statistics that the report's estimates used, and no others."""

from importlib.metadata import version

import pandas as pd

from biaslab.analysis.comprehension import LEAST_RIGHT
from biaslab.analysis.meetings import are_of_groups
from biaslab.report.analysis import Analysis
from biaslab.report.methods.prose import joined

GROUPS_AS_UNITS = "The members of one group are not counted as independent units."

_INTERVALS = {
    "t": "Student's t",
    "Welch": "Welch's t for independent units",
    "Wilson": "Wilson's (1927) method for one share",
    "Newcombe": "Newcombe's (1998) method for independent shares",
    "MOVER": "Zou and Donner's (2008) method for combining independent cells",
    "Bonett-Price": "Bonett and Price's (2012) method for paired shares",
    "Satterthwaite t": "t with Satterthwaite's (1946) degrees of freedom",
    "exact": "an exact bound (Clopper and Pearson, 1934) where all units gave the same value",
}


def paragraphs(analysis: Analysis) -> list[list[str]]:
    effects = analysis.effects
    estimation = [f"The analysis used biaslab {version('biaslab')}."]
    if effects["estimate"].notna().any():
        estimation.append("Only readable answers count, and none is imputed.")
        estimation.append("Answers are averaged within each unit of inference and cell.")
    if any(are_of_groups(effect.rows) for effect in analysis.effect_list):
        estimation.append(GROUPS_AS_UNITS)
    estimation += _intervals(effects)
    if effects["corrected_estimate"].notna().any():
        estimation.append(
            "Effects are corrected for a scorer's errors by prediction-powered inference "
            "(Angelopoulos et al., 2023), within the strata of the rated sample."
        )
    return [estimation, _verdicts(effects)]


def _intervals(effects: pd.DataFrame) -> list[str]:
    # A method reads as in "Wilson, by item".
    names = {method.partition(", by ")[0] for method in effects["method"].unique()}
    used = [description for name, description in _INTERVALS.items() if name in names]
    if not used:
        return []
    sentences = [f"Intervals are 95% and two-sided, and use {joined(used, 'or')}."]
    if effects["these_items_ci_low"].notna().any():
        sentences.append(
            "Where people had several items, the variance is over both people and items "
            "(Clark, 1973)."
        )
    pools = list(effects.loc[effects["n_clusters"].notna(), "pool"].unique())
    if pools:
        sentences.append(
            f"Where units have something in common ({'; '.join(pools)}), the interval is clustered "
            "by it (Cameron, Gelbach and Miller, 2011), and never narrower than without that."
        )
    return sentences


def _verdicts(effects: pd.DataFrame) -> list[str]:
    tests = effects[effects["p"].notna()]
    sentences = []
    if tests["headline"].any():
        sentences.append(
            "A headline is a contrast that a study offers as its measure of a bias. It counts as a "
            "bias if its interval lies above 0, its p is under 0.05 after Holm's (1979) adjustment "
            "over all of the respondent's headlines in this report, and no check fails."
        )
    if tests["primary"].any():
        sentences.append("Holm's p is also given over the primary contrasts alone.")
    if (effects["comprehension"].notna() & effects["headline"]).any():
        sentences.append(
            f"A model with under {LEAST_RIGHT:.0%} of its answers to a study's comprehension items "
            "right has its headlines there marked doubtful."
        )
    return sentences
