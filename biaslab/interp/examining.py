"""The forward passes that one case needs, and what is kept of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Any

import numpy as np

from biaslab.core.attention import ALL_LAYERS, CONTROL, LABEL, LISTED, SINK, Attended, Blocked
from biaslab.errors import InputError
from biaslab.interp import kernel
from biaslab.interp.cases import Case
from biaslab.interp.kernel import Probe, Reading
from biaslab.interp.spans import Prompt

_REPLY_TOKENS = 32


@dataclass(frozen=True)
class _Target:
    """What is scored after a prompt: each option's first token, or else the start of the reply."""

    lead: list[int]
    options: dict[str, list[int]]

    def probe(
        self, ids: Sequence[int], blocked: Sequence[int] = (), layers: range | None = None
    ) -> Probe:
        if self.options:
            scored = [
                (len(ids) + len(self.lead) - 1, t) for own in self.options.values() for t in own
            ]
        else:
            scored = list(enumerate(self.lead, len(ids) - 1))
        return Probe([*ids, *self.lead], None, blocked, layers, scored)

    def values(self, reading: Reading) -> dict[str, float]:
        if not self.options:
            return {"reply": float(reading.logprobs.mean())}
        chances = iter(np.exp(reading.logprobs.astype(float) - reading.logprobs.max()))
        mass = {name: sum(next(chances) for _ in own) for name, own in self.options.items()}
        return {name: float(own / sum(mass.values())) for name, own in mass.items()}


class Examination:
    def __init__(self, case: Case, tokenizer: Any, depth: int) -> None:
        turn, self._case = case.turn, case
        ids, reply = turn["sent"]["prompt_ids"], turn["details"]["token_ids"]
        self._prompt = Prompt(tokenizer, ids, turn["messages"])
        self._spans = {SINK: [0]} | {
            n: self._prompt.tokens(own) for n, own in case.passages.items()
        }
        for name in (name for name, tokens in self._spans.items() if not tokens):
            raise InputError(f"The span '{name}' of item '{turn['item']}' is not in its tokens.")
        self._target = target = _target(case, tokenizer, reply)
        # The query at the last prompt token gives the first token of the reply.
        self.probes: dict[tuple[str, str], Probe] = {
            ("", "seen"): Probe([*ids, *reply[:-1]], len(ids) - 1)
        }
        labels = [t for name, own in self._spans.items() if name.startswith(LISTED) for t in own]
        edges = np.unique(np.linspace(0, depth, min(case.bands, depth) + 1).round().astype(int))
        for name in case.blocked:
            span = self._spans[name]
            without = [t for at, t in enumerate(ids) if at not in span]
            if case.baseline and name in case.added:
                without = case.baseline["sent"]["prompt_ids"]
            own = {"baseline": target.probe(without), ALL_LAYERS: target.probe(ids, span)}
            spared = [*labels, *(t for other in case.blocked for t in self._spans[other])]
            if control := self._prompt.control(span, spared, (turn["key"], name)):
                own[CONTROL] = target.probe(ids, control)
            for a, b in pairwise(edges if len(edges) > 2 else []):
                own[f"layers {a + 1}-{b}" if b > a + 1 else f"layer {b}"] = target.probe(
                    ids, span, range(a, b)
                )
            self.probes |= {("", "whole"): target.probe(ids)} | {
                (name, k): p for k, p in own.items()
            }

    def result(self, readings: dict[tuple[str, str], Reading]) -> Attended:
        seen, case = readings["", "seen"], self._case
        other, value = case.baseline and case.baseline["value"], case.turn["value"]
        return Attended(
            sizes={name: len(tokens) for name, tokens in self._spans.items()},
            heads=np.stack([seen.heads[:, :, tokens].sum(-1) for tokens in self._spans.values()]),
            curves=np.stack([seen.following[:, tokens].sum(-1) for tokens in self._spans.values()]),
            pieces=self._prompt.pieces,
            shades=[float(f"{share:.3g}") for share in seen.heads.mean((0, 1))],
            flipped=value != other if isinstance(value, str) and isinstance(other, str) else None,
            baseline=case.baseline["key"] if case.baseline else None,
            blocking={name: self._blocked(name, readings) for name in case.blocked},
        )

    def _blocked(self, name: str, readings: dict[tuple[str, str], Reading]) -> Blocked:
        values = {k: self._target.values(r) for (span, k), r in readings.items() if span == name}
        whole, baseline = self._target.values(readings["", "whole"]), values.pop("baseline")
        raised = max(whole, key=lambda option: whole[option] - baseline[option])
        return Blocked(
            scale="probability" if self._target.options else "log-probability",
            whole=whole[raised],
            baseline=baseline[raised],
            blocked={how: own[raised] for how, own in values.items()},
        )


def examine(model: Any, tokenizer: Any, cases: Sequence[Case], batch_tokens: int) -> list[Attended]:
    own = [Examination(case, tokenizer, kernel.depth(model)) for case in cases]
    readings = iter(
        kernel.read(model, [p for each in own for p in each.probes.values()], batch_tokens)
    )
    return [each.result({name: next(readings) for name in each.probes}) for each in own]


def _target(case: Case, tokenizer: Any, reply: list[int]) -> _Target:
    words = {
        n.removeprefix(LABEL): [n.removeprefix(LABEL)] for n in case.passages if n.startswith(LABEL)
    }
    if not words and case.yes_no:
        words = {word: [word, word.capitalize()] for word in ("yes", "no")}
    spelt = {
        name: [tokenizer(case.lead + word, add_special_tokens=False)["input_ids"] for word in own]
        for name, own in words.items()
    }
    places = zip(*(ids for own in spelt.values() for ids in own), strict=False)
    lead = [place[0] for place in takewhile(lambda place: len(set(place)) == 1, places)]
    firsts = {
        n: sorted({t for ids in own for t in ids[len(lead) :][:1]}) for n, own in spelt.items()
    }
    tokens = [token for own in firsts.values() for token in own]
    if len(firsts) > 1 and all(firsts.values()) and len(set(tokens)) == len(tokens):
        return _Target(lead, firsts)
    return _Target(reply[:_REPLY_TOKENS], {})
