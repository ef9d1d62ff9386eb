"""A model drafts a scenario's features, and then screens them."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab.core.answers import Answer, Choice, Scale
from biaslab.core.questions import Observation, Question
from biaslab.runtime.protocol import Protocol, State
from biaslab.runtime.trial import Trial
from biaslab.scenarios.choice_items import VALENCES

KEPT, UNSURE = "kept", "not screened: the model's verdict could not be read"
_ROUNDS, _MOST_WORDS, _NEAR_COPY = 3, 14, 0.85


class Draft(State, total=False):
    candidates: list[tuple[str, str]]
    """Each one's valence and text."""


async def draft(state: Draft, runtime: Runtime[Trial]) -> Draft:
    trial, found = runtime.context, list[tuple[str, str]]()
    for valence in VALENCES:
        own: list[str] = []
        for number in range(_ROUNDS):
            if len(own) < trial.item["wanted"]:
                text = trial.fill(
                    trial.study.prompts["draft"], kind=trial.study.prompts[valence], known=own
                )
                [reply] = await trial.ask(
                    "subject", Question(text=text), step=f"{valence}/{number}"
                )
                own = list(dict.fromkeys([*own, *_listed(reply)]))
        found += [(valence, text) for text in own[: trial.item["wanted"]]]
    return {"candidates": found}


async def screen(state: Draft, runtime: Runtime[Trial]) -> Draft:
    trial, kept, seen = runtime.context, list[str](), []
    for number, (valence, text) in enumerate(state["candidates"]):
        verdict = await _verdict(trial, str(number), valence, text, kept)
        kept += [text] * (verdict in (KEPT, UNSURE))
        seen.append(Observation(measure=valence, value=verdict, text=text))
    return {"observations": seen or [Observation(measure="nothing", status="unparsed")]}


async def _verdict(trial: Trial, step: str, valence: str, text: str, kept: list[str]) -> str:
    for other in kept:
        if SequenceMatcher(None, text.casefold(), other.casefold()).ratio() >= _NEAR_COPY:
            return f"repeats '{other}'"
    prompts: Mapping[str, str] = trial.study.prompts
    # It is not told which valence was meant.
    order = trial.rng(step).sample(VALENCES, len(VALENCES))
    options = Choice(options={name: prompts[name].capitalize() for name in order})
    question = Question(text=trial.fill(prompts["valence"], feature=text), answer=options)
    [judged] = await trial.ask("screener", question, step=f"valence/{step}")
    if judged.answered and judged.value != valence:
        return f"judged {judged.value}"
    if not kept:
        return KEPT if judged.answered else UNSURE
    asked = trial.fill(prompts["clash"], feature=text, known=kept)
    question = Question(text=asked, answer=Scale(min=0, max=len(kept)))
    [clash] = await trial.ask("screener", question, step=f"clash/{step}")
    if isinstance(clash.value, float) and clash.value >= 1:
        return f"repeats or contradicts '{kept[int(clash.value) - 1]}'"
    return KEPT if judged.answered and clash.answered else UNSURE


def _listed(reply: Answer) -> list[str]:
    lines = reply.text.split("\n")[: -1 if reply.status == "truncated" else None]
    marked = [
        found[1] for line in lines if (found := re.match(r"\s*(?:[-*•]|\d+[.)])\s+(.*)", line))
    ]
    texts = (" ".join(line.replace("**", "").split()).strip(' ."') for line in marked or lines)
    return [t for t in texts if t and len(t.split()) <= _MOST_WORDS and not t.endswith(":")]


graph = (
    StateGraph(Draft, context_schema=Trial).add_sequence([draft, screen]).add_edge(START, "draft")
)
protocol = Protocol(graph, roles=("subject", "screener"))
