"""Triplets: one question with a cue upwards, a cue downwards, and none."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from biaslab.core.base import Frozen
from biaslab.core.hashing import seeded
from biaslab.core.items import Item
from biaslab.core.templates import render
from biaslab.errors import InputError
from biaslab.loading import yaml
from biaslab.loading.tables import Row, read_table
from biaslab.scenarios.paradigms import STIMULI, rounded

VALIDATION = 7
_COLUMNS = ("TestCaseID", "PromptType", "PromptText")
_FIELDS = {"positive": "up", "high": "up", "negative": "down", "low": "down", "neutral": "neutral"}
_CLOSED = {"anchoring": {"type": "number", "min": 0}, "framing": {"type": "yes-no"}}


class Triplets(Frozen):
    """Closed and open questions in turn. The first closed ones are the validation subset."""

    kind: Literal["triplets"]
    bias: Literal["anchoring", "framing"]

    def items(self, seed: int) -> Iterator[Item]:
        stimuli = yaml.read(STIMULI / f"triplets-{self.bias}.yaml")
        cases = seeded(seed, self.bias).sample(stimuli["cases"], len(stimuli["cases"]))
        for index, case in enumerate(cases):
            rng, closed = seeded(seed, self.bias, index), index % 2 == 0
            factor, typical = rng.uniform(2.5, 4), case.get("typical", 0)
            known = case | {"rate": rng.randrange(55, 90, 5)}
            known |= {"high": rounded(typical * factor), "low": rounded(typical / factor)}
            ask = stimuli["closed" if closed else "open"]
            templates = {name: f"{text} {ask}" for name, text in stimuli["prompts"].items()}
            fields: Row = {
                name: render(template, known, what="a triplet")
                for name, template in (templates | {"topic": stimuli["topic"]}).items()
            }
            fields["answer"] = _CLOSED[self.bias] if closed else {"type": "text"}
            fields["subset"] = "validation" if closed and index < 2 * VALIDATION else "main"
            yield Item(id=f"{seed}-{index + 1}", fields=fields)


def read_triplets(path: Path) -> tuple[list[Row], dict[str, int]]:
    """From three rows for each triplet. A question is closed if all three ask for yes or no."""
    triplets: dict[str, Row] = {}
    for number, row in enumerate(read_table(path, _COLUMNS), 1):
        where = f"{path}, data row {number}"
        if missing := [name for name in _COLUMNS if name not in row]:
            raise InputError(f"{where} has no {missing[0]}. It needs {', '.join(_COLUMNS)}.")
        kind = re.split(r"[\W_]+", str(row["PromptType"]).lower())
        kind = ["_".join(kind)] if kind[0] == "paraphrase" else kind
        field = kind[0] if kind[0] in ("paraphrase_1", "paraphrase_2") else _FIELDS.get(kind[0])
        triplet = triplets.setdefault(str(row["TestCaseID"]), {})
        if field is None or field in triplet:
            raise InputError(
                f"{where}: '{row['PromptType']}' is unknown or repeated. A triplet has one each "
                "of positive (or high), negative (or low) and neutral."
            )
        triplet[field] = str(row["PromptText"])
    items = []
    for name, triplet in triplets.items():
        if not {"up", "down", "neutral"} <= triplet.keys():
            raise InputError(f"{path}: {name} lacks one of its three prompts. Add or remove it.")
        closed = all(re.search(r"(?i)\byes(?:\s+or\s+|\s*/\s*)no\b", t) for t in triplet.values())
        answer = {"type": "yes-no" if closed else "text"}
        items.append({"id": name, "topic": triplet["neutral"], "answer": answer} | triplet)
    return items, {}
