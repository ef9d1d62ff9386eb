"""Who scored or coded free text, and the ratings that check them."""

import json

import pandas as pd

from biaslab.analysis import ratings
from biaslab.analysis.blinding import is_unblinded
from biaslab.core.answers import Scale, YesNo
from biaslab.core.rubrics import MASKED, Rubric
from biaslab.core.trials import UNBLINDED
from biaslab.errors import counted
from biaslab.report.analysis import Analysis
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import alike, joined, quoted, were
from biaslab.report.methods.sampling import sent_sentences

_COLUMNS = ("respondent", "measure", "status", "scoring", "tags", "excluded")


def sentences(facts: StudyFacts, analysis: Analysis) -> list[str]:
    if not facts.study.rubrics:
        return []
    rows = facts.observations(*_COLUMNS)
    scores = rows[rows["scoring"].notna() & (rows["excluded"] == "")]
    all_sentences = _splitting(facts)
    for scoring, own_scores in scores.groupby("scoring", sort=False):
        for role in ("scorer", "coder"):
            all_sentences += _judging(role, str(scoring), own_scores, facts)
    for role in ("scorer", "coder"):
        turns = [each for each in facts.judges if each.role == role]
        all_sentences += sent_sentences(turns, facts)

    n_unscored = sum(repeats.unscored for cast in facts.casts for repeats in cast.finished)
    if n_unscored:
        all_sentences.append(f"The texts of {counted(n_unscored, 'trial')} were not scored.")
    return all_sentences + _ratings(facts, analysis)


def _splitting(facts: StudyFacts) -> list[str]:
    splits = [each for each in facts.judges if each.is_split and not each.is_further_attempt]
    sentences = []
    for formatter, turns in alike(splits, lambda each: each.respondent).items():
        replies = counted(sum(each.turns for each in turns), "reply")
        sentences.append(
            f"The formatter {facts.namer.one(formatter)} was asked to cut {replies} on several "
            "topics into one text for each."
        )
    return sentences


def _judging(role: str, scoring: str, scores: pd.DataFrame, facts: StudyFacts) -> list[str]:
    """What one scorer or coder did in one scoring."""
    rubrics = facts.study.rubrics
    measures = [name for name, rubric in rubrics.items() if rubric.role == role]
    scores = scores[scores["measure"].isin(measures)]
    if scores.empty:
        return []
    roles = json.loads(scoring)["roles"]
    judge = facts.namer.one(roles[role])
    judged = scores[scores["status"] == "answered"]

    tasks = []
    for measure in scores["measure"].unique():
        texts = counted(int((judged["measure"] == measure).sum()), "text")
        tasks.append(f"{texts} for {quoted(measure)} ({_scale(rubrics[measure])})")
    verb = "scored" if role == "scorer" else "coded"
    sentences = [f"The {role} {judge} {verb} {joined(tasks)}."]
    if is_unblinded(scoring) and role == "scorer":
        name, _, _ = roles[UNBLINDED].partition("@")
        sentences.append(
            f"It got them unmasked, with the rubric {quoted(name)}, which was not blind."
        )
    else:
        sentences.append(f"It was not told the condition{_masking(scores)}.")
        if any(rubrics[measure].reveals for measure in measures):
            sentences.append("A text's own words could still reveal it.")
    if roles[role] in set(scores["respondent"]):
        sentences.append("It judged its own replies.")
    n_missing = len(scores) - len(judged)
    if n_missing:
        sentences.append(
            f"Another {were(n_missing)} left without a value, for lack of a usable text or "
            "a readable judgement."
        )
    return sentences


def _scale(rubric: Rubric) -> str:
    if rubric.beside:
        return f"against the reply in {quoted(rubric.beside)}; equal wording counted as the same"
    if isinstance(rubric.answer, Scale):
        return f"from {rubric.answer.min:.15g} to {rubric.answer.max:.15g}"
    if isinstance(rubric.answer, YesNo):
        return "yes or no"
    return joined(rubric.answer.options, last="or")


def _masking(scores: pd.DataFrame) -> str:
    n_masked = sum(tags.get(MASKED) == "yes" for tags in scores["tags"])
    if not n_masked:
        return ""
    texts = counted(n_masked, "text")
    return f", and clauses that would have revealed it were taken out of {texts}"


def _ratings(facts: StudyFacts, analysis: Analysis) -> list[str]:
    by_code = analysis.ratings.by_code
    if not by_code:
        return []
    rows = facts.observations(*facts.all_observations.columns)
    texts = ratings.coded(rows[rows["excluded"] == ""], facts.study)
    codes = [code for code in texts["code"].unique() if code in by_code]
    if not codes:
        return []
    raters = {rater for code in codes for rater in by_code[code]}
    sentence = (
        f"A stratified random sample of {counted(len(codes), 'text')} was also rated by "
        f"{counted(len(raters), 'rater')}, blind to author and condition"
    )
    corrected = analysis.corrected
    is_own = (corrected["study"] == facts.study.name) & (corrected["version"] == facts.version)
    n_corrected = int(corrected.loc[is_own, "estimate"].notna().sum())
    if n_corrected:
        sentence += f"; {counted(n_corrected, 'effect', 'are')} also given as corrected by these"
        sentence += " ratings"
    return [f"{sentence}."]
