"""The stored turns to explain, each with its spans and its twin in the baseline."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from biaslab.agents.mitigating import PREPARATORY
from biaslab.core.answers import YesNo
from biaslab.core.attention import DIFFERENCE, LABEL, LISTED
from biaslab.core.hashing import canonical, digest
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.interp import spans
from biaslab.interp.spans import Passage
from biaslab.store.reads import Row


@dataclass(frozen=True)
class Case:
    turn: Row
    baseline: Row | None
    passages: dict[str, list[Passage]]
    added: tuple[str, ...]
    """The spans that the baseline lacks."""
    blocked: tuple[str, ...]
    yes_no: bool
    lead: str
    bands: int

    @cached_property
    def key(self) -> str:
        other = self.baseline and self.baseline["key"]
        return digest(self.turn["key"], other, self.passages, self.blocked, self.lead, self.bands)


def cases(
    turns: Iterable[Row], study: Study, texts: Mapping[str, str], block: Sequence[str], bands: int
) -> Iterator[Case]:
    """`turns` are one cast's, in one role, with those of an item together."""
    items, baseline = {item.id: item for item in study.items}, baseline_of(study)
    for _, own in groupby(turns, lambda turn: turn["item"]):
        # The last attempt at a step is the one whose answer counts.
        final = {(t["condition"], *_place(t)): t for t in own if not _prepares(t["step"])}
        for (condition, *place), turn in final.items():
            other = final.get((baseline, *place)) if condition != baseline else None
            fields = study.fields(items[turn["item"]], turn["factors"]) | {"condition": condition}
            named = {n: render(t, fields, what=f"the span '{n}'") for n, t in texts.items()}
            found = _passages(turn, named)
            added = [
                n for n in found if other and n not in _passages(other, named) and "/" not in n
            ]
            if (
                other
                and not added
                and (changed := spans.differences(turn["messages"], other["messages"]))
            ):
                found[DIFFERENCE], added = changed, [DIFFERENCE]
            for name in [name for name in found if name.startswith(LISTED)]:
                label = name.removeprefix(LISTED)
                inside = (p for each in added for p in found[each])
                said = [
                    p for within in inside for p in spans.mentions(turn["messages"], within, label)
                ]
                found[LABEL + label] = sorted({*found[name], *said})
            blocked = tuple(name for name in block or added if name in found)
            yes_no = isinstance(study.answer, YesNo) or turn["value"] in ("yes", "no")
            lead = study.prompts["answer-lead"]
            yield Case(turn, other, found, tuple(added), blocked, yes_no, lead, bands)


def baseline_of(study: Study) -> str | None:
    """The declared one, or else what the first contrast subtracts."""
    cells = study.contrasts[0].cells if study.contrasts else ()
    return study.baseline or next((c.where.get("condition") for c in cells if c.weight < 0), None)


def _place(turn: Row) -> tuple[object, ...]:
    step = turn["step"].removesuffix(f"/{turn['condition']}")
    return canonical(turn["factors"]), turn["seed"], turn["repeat"], step


def _prepares(step: str) -> bool:
    return any(part in step for part in PREPARATORY)


def _passages(turn: Row, texts: Mapping[str, str]) -> dict[str, list[Passage]]:
    found = {name: [(a, b, c)] for name, (a, b, c) in turn["spans"].items()}
    found |= {name: spans.occurrences(turn["messages"], text) for name, text in texts.items()}
    return {name: places for name, places in found.items() if places}
