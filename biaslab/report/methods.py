"""A methods section, written from what the results file shows was run."""

import json
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.blinding import is_unblinded
from biaslab.analysis.comprehension import LEAST_RIGHT
from biaslab.analysis.grouping import Row, Studies, groups
from biaslab.analysis.live_groups import LiveStudy, are_live
from biaslab.analysis.meetings import are_of_groups, live_groups_in, meeting_of
from biaslab.core.items import OUTSIDE
from biaslab.core.participants import PERSON
from biaslab.core.recorded import GROUP_TAG
from biaslab.core.stimulus_languages import LANGUAGE
from biaslab.core.study import Study
from biaslab.errors import counted
from biaslab.models import chance
from biaslab.report import live_groups
from biaslab.report.analysis import Analysis
from biaslab.report.group_studies import with_items_of_groups
from biaslab.report.sent_sentences import sent_sentences
from biaslab.store.sent_settings import CastKey, SentSettings, sent_settings
from biaslab.store.store import Store
from biaslab.store.transcripts import provenance

Provenance = Mapping[str, Sequence[str]]
"""Of one respondent's replies: the first and last `days`, the `revisions` and the `warnings`."""

GROUPS_AS_UNITS = "The members of one group are not counted as independent units."

_INTERVAL_DESCRIPTIONS = {
    "t": "Student's t",
    "Welch": "Welch's t",
    "Wilson": "Wilson's (1927) interval",
    "Newcombe": "Newcombe's (1998) interval",
    "MOVER": "Zou and Donner's (2008) interval",
    "Bonett-Price": "Bonett and Price's (2012) interval",
    "Satterthwaite t": "a t interval with Satterthwaite's (1946) degrees of freedom",
    "exact": "an exact interval for constant answers",
}


class Passage(NamedTuple):
    """A part of the methods, under a heading of its own."""

    heading: str
    paragraphs: list[str]


def methods(store: Store, analysis: Analysis) -> list[Passage]:
    studies = with_items_of_groups(store, analysis.studies)
    paragraphs = _paragraphs(analysis, studies, provenance(store), sent_settings(store))
    return [Passage("All studies", paragraphs)]


def _paragraphs(
    analysis: Analysis,
    studies: Studies,
    replies: Mapping[str, Provenance],
    sent: Mapping[CastKey, Sequence[SentSettings]],
) -> list[str]:
    """A paragraph for each study, one on when the replies were given, and one on the analysis.

    `studies` are the analysis's, with the items of each group study.
    """
    observations = analysis.observations
    paragraphs = _study_paragraphs(analysis, studies, sent)

    respondents = _respondents_and_scorers(observations)
    provenance_sentences = []
    for name, of_replies in replies.items():
        if name in respondents:
            provenance_sentences += _provenance_sentences(name, of_replies)
    if provenance_sentences:
        paragraphs.append(" ".join(provenance_sentences))

    paragraph = _analysis_paragraph(analysis.effects)
    if analysis.live_studies or any(studies[key].group for key in _versions_in(observations)):
        paragraph += f" {GROUPS_AS_UNITS}"
    paragraphs.append(paragraph)
    return paragraphs


def _versions_in(observations: pd.DataFrame) -> list[tuple[str, int]]:
    versions = observations[["study", "version"]].drop_duplicates()
    return list(zip(versions["study"], versions["version"], strict=True))


def _study_paragraphs(
    analysis: Analysis, studies: Studies, sent: Mapping[CastKey, Sequence[SentSettings]]
) -> list[str]:
    """Each paragraph opens with a study's description, and goes on to its respondents."""
    sentences_by_opening: dict[str, list[str]] = {}
    latest_designs: dict[str, list[str]] = {}
    for group, study, rows in groups(_live_casts_whole(analysis.observations), studies):
        opening = f"Study {study.name} (version {group['version']}). {study.description}".strip()
        sentences = sentences_by_opening.setdefault(opening, [])
        live = analysis.live_studies[study.name] if live_groups_in(rows) else None
        sentences += _respondent_sentences(group, rows, live)
        sentences += _translation_sentences(study, rows)
        if group["respondent"] == PERSON:
            sentences += _link_sentences(analysis.served_with.get(study.name, ()))
        if study.group and (live or rows["participant"].isna().all()):  # imports met elsewhere
            from biaslab.report import group_methods  # it loads LangGraph

            design = group_methods.design_sentences(study, rows)
            if design == latest_designs.get(opening):
                sentences.append("Its groups had the same design.")
            else:
                sentences += ["Each trial was one group.", *design]
            latest_designs[opening] = design
            if not live:
                sentences += group_methods.cast_sentences(study, group, rows)
        if live:
            has_scripts = bool(study.group and study.group.scripted)
            sentences += live_groups.how_they_played(group["cast"], live, has_scripts=has_scripts)
        cast = (group["study"], group["version"], group["cast"], group["sampling"])
        models = _respondents_and_scorers(rows) - {chance.NAME}
        sentences += sent_sentences(sent.get(cast, ()), models)
    return [" ".join([opening, *sentences]) for opening, sentences in sentences_by_opening.items()]


def _live_casts_whole(observations: pd.DataFrame) -> pd.DataFrame:
    """The methods describe a live group once, and not once for each of its players."""
    is_live = are_live(observations)
    if not is_live.any():
        return observations
    return observations.assign(
        respondent=observations["respondent"].mask(is_live, PERSON),
        kind=observations["kind"].mask(is_live, "human"),
    )


def _translation_sentences(study: Study, rows: pd.DataFrame) -> list[str]:
    if not study.translations:
        return []
    sentences = []
    for language in _factor_levels(rows).get(LANGUAGE, ()):
        translation = study.translations.get(language)
        if translation and translation.translated_by:
            sentences.append(
                f"Translation into {language}: {translation.translated_by.rstrip('.')}."
            )
    return sentences


def _link_sentences(names: Sequence[str]) -> list[str]:
    if len(names) < 2:
        return []
    return [
        f"It was one of {len(names)} studies ({', '.join(names)}) that each participant took in "
        "one sitting, in an order that was balanced over participants."
    ]


def _respondent_sentences(group: Row, rows: pd.DataFrame, live: LiveStudy | None) -> list[str]:
    if live:
        sentences = live_groups.who_played(rows, live, _stimuli(rows))
    elif rows["participant"].notna().any():
        sentences = _participant_sentences(group, rows)
    else:
        sentences = [_model_sentence(group, rows)]

    for factor, levels in _factor_levels(rows).items():
        sentences.append(f"The factor {factor} had the levels {', '.join(levels)}.")

    sentences += _scorer_sentences(rows)

    answered = (rows["status"] == "answered").sum()
    sentences.append(f"Of {len(rows):,} observations, {answered:,} were answered.")
    by_formatter = rows.loc[rows["read_by"] == "formatter", "formatter"].value_counts()
    for formatter, count in by_formatter.items():
        sentences.append(
            f"For {count:,} of these, rules read a verbatim quote that {formatter} took from the "
            "reply, not told the condition."
        )
    return sentences


def _scorer_sentences(rows: pd.DataFrame) -> list[str]:
    scorings = rows[["scorer", "scoring"]].dropna().drop_duplicates("scorer")
    blind = []
    unblinded = []
    for scorer, scoring in zip(scorings["scorer"], scorings["scoring"], strict=True):
        if is_unblinded(scoring):
            unblinded.append(scorer)
        else:
            blind.append(scorer)
    sentences = []
    if blind:
        scorers = " and, apart, by ".join(blind)
        sentences.append(f"Texts were scored by {scorers}, not told the condition.")
    for scorer in unblinded:
        sentences.append(f"Unmasked texts were scored by {scorer}, which was not blind.")
    return sentences


def _participant_sentences(group: Row, rows: pd.DataFrame) -> list[str]:
    cast = json.loads(group["cast"])
    if PERSON in cast.values():
        took_part = "took the questionnaire"
    else:
        took_part = f"were imported as {group['respondent']}"
    imported_groups = {tags[GROUP_TAG] for tags in rows["tags"] if GROUP_TAG in tags}
    if imported_groups:
        took_part = f"in {counted(len(imported_groups), 'group')} {took_part}"
    participants = counted(rows["participant"].nunique(), "participant")
    valid = rows.loc[rows["excluded"] == "", "participant"].nunique()
    sentences = [
        f"{participants} {took_part}, with {_stimuli(rows)}; {valid:,} remain after exclusions."
    ]
    if len(set(cast.values())) > 1:
        sentences.append(f"The roles were {labels.key_values(cast)}.")
    return sentences


def _model_sentence(group: Row, rows: pd.DataFrame) -> str:
    repeat_counts = rows.groupby(["item", "condition", "seed"])["repeat"].nunique()
    fewest = repeat_counts.min()
    most = repeat_counts.max()
    repeats = f"{fewest}" if fewest == most else f"{fewest} to {most}"
    seeds = ", ".join(str(seed) for seed in sorted(rows["seed"].unique()))
    sentence = (
        f"{labels.respondent_of(group)} answered {_stimuli(rows)} "
        f"(repeats: {repeats}; seed {seeds})"
    )
    if are_of_groups(rows):
        sentence += f" in {counted(len(set(meeting_of(rows))), 'group')} in all"
    setting = labels.setting_of(group)
    if setting:
        sentence += f", with {setting} requested"
    return f"{sentence}."


def _stimuli(rows: pd.DataFrame) -> str:
    """What was asked, such as "12 items in the conditions paid, free"."""
    items = set(rows["item"].unique())
    asked = counted(len(items), "item")
    if items == {OUTSIDE}:
        asked = "wording of their own"
    elif all(item.startswith(OUTSIDE) for item in items):
        asked += " of their own"
    conditions = ", ".join(rows["condition"].unique())
    return f"{asked} in the conditions {conditions}"


def _factor_levels(rows: pd.DataFrame) -> dict[str, list[str]]:
    """The levels of each factor, in the order in which they first appear."""
    levels_by_factor: dict[str, list[str]] = {}
    # Neighbouring rows mostly have equal factors, and `groupby` gives each such run only once.
    for factors, _ in groupby(rows["factors"].tolist()):
        for factor, level in factors.items():
            levels_by_factor.setdefault(factor, []).append(level)
    return {factor: list(dict.fromkeys(levels)) for factor, levels in levels_by_factor.items()}


def _respondents_and_scorers(observations: pd.DataFrame) -> set[str]:
    """The names of all who played a role in these observations."""
    names: set[str] = set(observations["formatter"].dropna())
    for scoring in observations["scoring"].dropna().unique():
        roles = json.loads(scoring)["roles"]
        names.update(roles[role] for role in ("scorer", "coder") if role in roles)
    for cast in observations["cast"].unique():
        names.update(json.loads(cast).values())
    return names


def _provenance_sentences(name: str, provenance: Provenance) -> list[str]:
    source = name
    if provenance["revisions"]:
        source += f" (revision {', '.join(provenance['revisions'])})"
    distinct_days = dict.fromkeys(provenance["days"])  # one day, if the first is also the last
    sentences = [f"Replies from {source} are dated {' to '.join(distinct_days)}."]
    sentences += [f"With {name}: {warning}" for warning in provenance["warnings"]]
    return sentences


def _analysis_paragraph(effects: pd.DataFrame) -> str:
    paragraph = (
        f"The analysis used biaslab {version('biaslab')}. "
        "Only readable answers count, and none is imputed. "
        "Answers are averaged within each unit of inference and cell."
    )
    intervals = _intervals_used(effects)
    if not intervals:
        return paragraph
    paragraph += f" Intervals are 95% and two-sided: {'; '.join(intervals)}."
    pools = list(effects.loc[effects["n_clusters"].notna(), "pool"].unique())
    if pools:
        paragraph += (
            f" Intervals by {', or by '.join(pools)} are clustered "
            "(Cameron, Gelbach and Miller, 2011), and never narrower than without that."
        )
    if effects["headline"].any():
        paragraph += (
            " A headline counts as a bias if its interval lies above 0, Holm's (1979) p over all"
            " of the respondent's headlines in this report is under 0.05, and no check fails."
        )
    if effects["primary"].any():
        paragraph += " Holm's p is also given over the primary contrasts alone."
    if effects["comprehension"].notna().any():
        paragraph += (
            f" A model with under {LEAST_RIGHT:.0%} of a study's comprehension items right"
            " has its headlines there marked doubtful."
        )
    return paragraph


def _intervals_used(effects: pd.DataFrame) -> list[str]:
    """Each method written out: "Wilson, by item" becomes "Wilson's (1927) interval, by item"."""
    intervals = []
    for method in effects["method"].unique():
        name, _, unit = method.partition(", by ")
        if name in _INTERVAL_DESCRIPTIONS:
            intervals.append(f"{_INTERVAL_DESCRIPTIONS[name]}, by {unit}")
    return intervals
