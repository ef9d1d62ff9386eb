"""A methods section, written from what the results file shows was run.

docs/methods.md says what it states, and where each count comes from.
"""

from typing import NamedTuple

from biaslab.report.analysis import Analysis
from biaslab.report.methods import (
    estimates,
    headlines,
    imported,
    model_trials,
    participants,
    prompts,
    protocol,
    registration,
    replies,
    respondents,
    sampling,
    scoring,
    statistics,
    surroundings,
)
from biaslab.report.methods.facts import StudyFacts, gather
from biaslab.report.methods.prose import with_full_stop
from biaslab.report.methods.statistics import GROUPS_AS_UNITS
from biaslab.store.store import Store

__all__ = ["GROUPS_AS_UNITS", "Passage", "methods"]


class Passage(NamedTuple):
    """A part of the methods, under a heading of its own."""

    heading: str
    paragraphs: list[str]


def methods(store: Store, analysis: Analysis) -> list[Passage]:
    """A passage on the respondents, one for each study version, and one on the analysis."""
    studies = gather(store, analysis)
    passages = []
    if studies:
        passages.append(_passage("Respondents", respondents.paragraphs(store, studies)))
    for facts in studies:
        heading = f"{facts.study.name} (version {facts.version})"
        passages.append(_passage(heading, _study_paragraphs(store, facts, analysis)))
    passages.append(_passage("Analysis", statistics.paragraphs(analysis)))
    return passages


def _study_paragraphs(store: Store, facts: StudyFacts, analysis: Analysis) -> list[list[str]]:
    return [
        [with_full_stop(facts.study.description), *prompts.translations(facts)],
        *_procedure(store, facts, analysis),
        [*model_trials.sentences(facts), *prompts.for_models(facts)],
        surroundings.sentences(facts),
        *participants.paragraphs(facts),
        *imported.paragraphs(facts),
        sampling.sentences(facts),
        replies.sentences(facts),
        scoring.sentences(facts, analysis),
        headlines.sentences(facts),
        estimates.sentences(facts),
        registration.sentences(facts, analysis),
    ]


def _procedure(store: Store, facts: StudyFacts, analysis: Analysis) -> list[list[str]]:
    if facts.study.is_single_turn:
        return []
    if not facts.study.group:
        return [protocol.sentences(facts)]
    from biaslab.report.methods import groups  # it loads LangGraph

    return groups.paragraphs(store, facts, analysis)


def _passage(heading: str, sentences_by_paragraph: list[list[str]]) -> Passage:
    paragraphs = [" ".join(sentences).strip() for sentences in sentences_by_paragraph]
    return Passage(heading, [paragraph for paragraph in paragraphs if paragraph])
