"""A protocol in which a model drafts a scenario's features, and then screens them."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab import Answer, Choice, Observation, Protocol, Question, Scale, State, Trial
from biaslab.scenarios.families.choice.scenarios import VALENCES

KEPT = "kept"
NOT_SCREENED = "not screened: the model's verdict could not be read"
KEEPING_VERDICTS = (KEPT, NOT_SCREENED)

_MOST_ROUNDS = 3
_MOST_WORDS = 14
_NEAR_COPY_SIMILARITY = 0.85
_LIST_ENTRY = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+(.*)")
"""A line that starts with a bullet or a number."""


class Candidate(NamedTuple):
    valence: str
    text: str


class Draft(State, total=False):
    candidates: list[Candidate]


async def draft(state: Draft, runtime: Runtime[Trial]) -> Draft:
    candidates = []
    for valence in VALENCES:
        features = await _draft_features(runtime.context, valence)
        candidates += [Candidate(valence, text) for text in features]
    return {"candidates": candidates}


async def _draft_features(trial: Trial, valence: str) -> list[str]:
    """A model often lists too few, so it is asked again for further ones."""
    prompts = trial.study.prompts
    wanted = trial.item["wanted"]
    features: list[str] = []
    for round_index in range(_MOST_ROUNDS):
        if len(features) >= wanted:
            break
        text = trial.fill(prompts["draft"], kind=prompts[valence], known=features)
        [reply] = await trial.ask("subject", Question(text=text), step=f"{valence}/{round_index}")
        for feature in _listed_features(reply):
            if feature not in features:
                features.append(feature)
    return features[:wanted]


def _listed_features(reply: Answer) -> list[str]:
    lines = reply.text.split("\n")
    if reply.status == "truncated":
        lines.pop()  # the last line may be incomplete
    matches = [_LIST_ENTRY.match(line) for line in lines]
    entries = [match[1] for match in matches if match]
    if not entries:  # a list without bullets or numbers
        entries = lines
    features = []
    for entry in entries:
        words = entry.replace("**", "").split()
        text = " ".join(words).strip(' ."')
        is_heading = text.endswith(":")
        if text and len(text.split()) <= _MOST_WORDS and not is_heading:
            features.append(text)
    return features


async def screen(state: Draft, runtime: Runtime[Trial]) -> Draft:
    """Observe a verdict on each candidate, under the measure of its valence."""
    kept_features: list[str] = []
    observations = []
    for index, candidate in enumerate(state["candidates"]):
        verdict = await _verdict(runtime.context, str(index), candidate, kept_features)
        if verdict in KEEPING_VERDICTS:
            kept_features.append(candidate.text)
        observations.append(
            Observation(measure=candidate.valence, value=verdict, text=candidate.text)
        )
    if not observations:  # a trial must observe something
        observations.append(Observation(measure="nothing", status="unparsed"))
    return {"observations": observations}


async def _verdict(trial: Trial, step: str, candidate: Candidate, kept_features: list[str]) -> str:
    """One of `KEEPING_VERDICTS`, or else the reason why the candidate is dropped."""
    for kept in kept_features:
        similarity = SequenceMatcher(None, candidate.text.casefold(), kept.casefold()).ratio()
        if similarity >= _NEAR_COPY_SIMILARITY:
            return f"repeats '{kept}'"

    # The screener is not told which valence was meant.
    prompts = trial.study.prompts
    order = trial.rng(step).sample(VALENCES, len(VALENCES))
    options = Choice(options={valence: prompts[valence].capitalize() for valence in order})
    question = Question(text=trial.fill(prompts["valence"], feature=candidate.text), answer=options)
    [judged] = await trial.ask("screener", question, step=f"valence/{step}")
    if judged.answered and judged.value != candidate.valence:
        return f"judged {judged.value}"
    if not kept_features:
        return KEPT if judged.answered else NOT_SCREENED

    # The screener answers with the number of a kept feature that clashes with this one, or with 0.
    text = trial.fill(prompts["clash"], feature=candidate.text, known=kept_features)
    question = Question(text=text, answer=Scale(min=0, max=len(kept_features)))
    [clash] = await trial.ask("screener", question, step=f"clash/{step}")
    if isinstance(clash.value, float) and clash.value >= 1:
        return f"repeats or contradicts '{kept_features[int(clash.value) - 1]}'"
    return KEPT if judged.answered and clash.answered else NOT_SCREENED


graph = StateGraph(Draft, context_schema=Trial)
graph.add_sequence([draft, screen])
graph.add_edge(START, "draft")

protocol = Protocol(graph, roles=("subject", "screener"))
