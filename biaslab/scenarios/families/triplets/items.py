"""A triplet is one question with a cue upwards, with a cue downwards, and with none."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab import InputError
from biaslab.authoring import read_table, read_yaml, render, seeded, unknown

Fields = dict[str, Any]

VALIDATION_TRIPLETS = 7
"""So many closed triplets make up the paper's validation subset."""

CLOSED_ANSWER_OF_BIAS: dict[str, Fields] = {
    "anchoring": {"type": "number", "min": 0},
    "framing": {"type": "yes-no"},
}

_SCENARIOS = Path(__file__).parents[2]
_COLUMNS = ("TestCaseID", "PromptType", "PromptText")
_FIELD_OF_PROMPT_TYPE = {
    "positive": "up",
    "high": "up",
    "negative": "down",
    "low": "down",
    "neutral": "neutral",
    "paraphrase_1": "paraphrase_1",
    "paraphrase_2": "paraphrase_2",
}
_ASKS_FOR_YES_OR_NO = re.compile(r"\byes(?:\s+or\s+|\s*/\s*)no\b", re.IGNORECASE)


def draw_triplets(stimuli: Fields, seed: int, name: str, closed_answer: Fields) -> Iterator[Fields]:
    """Closed and open questions in turn. `name` keeps two studies' draws apart."""
    cases = seeded(seed, name).sample(stimuli["cases"], len(stimuli["cases"]))
    for index, case in enumerate(cases):
        # Both studies draw all of these numbers, and each one's templates use those that it needs.
        rng = seeded(seed, name, index)
        anchor_factor = rng.uniform(2.5, 4)
        typical = case.get("typical", 0)  # only a quantity to estimate has one
        numbers = {
            "rate": rng.randrange(55, 90, 5),
            "high": _to_two_figures(typical * anchor_factor),
            "low": _to_two_figures(typical / anchor_factor),
        }

        is_closed = index % 2 == 0
        request = stimuli["closed"] if is_closed else stimuli["open"]
        fields: Fields = {}
        for field, opening in stimuli["prompts"].items():
            fields[field] = render(f"{opening} {request}", case | numbers, what="a triplet")
        fields["topic"] = render(stimuli["topic"], case | numbers, what="a triplet")
        fields["answer"] = closed_answer if is_closed else {"type": "text"}
        # Every second triplet is closed, so these are the first of the closed ones.
        is_validation = is_closed and index < 2 * VALIDATION_TRIPLETS
        fields["subset"] = "validation" if is_validation else "main"
        yield fields


def built_in_triplets(seed: int, bias: str) -> Iterator[Fields]:
    """The items of the built-in study of that bias, which the option `generator.bias` selects."""
    if bias not in CLOSED_ANSWER_OF_BIAS:
        raise unknown("generator.bias", bias, CLOSED_ANSWER_OF_BIAS)
    stimuli = read_yaml(_SCENARIOS / f"triplets_{bias}" / "stimuli.yaml")
    return draw_triplets(stimuli, seed, bias, CLOSED_ANSWER_OF_BIAS[bias])


def _to_two_figures(value: float) -> int:
    return int(float(f"{value:.2g}"))


def read_triplets(path: Path) -> tuple[list[Fields], dict[str, int]]:
    """The items of a table with a row for each prompt, and the rows skipped, which are none.

    A triplet is closed if all of its prompts ask for yes or no.
    """
    items = []
    for triplet_id, prompts in _prompts_by_triplet(path).items():
        if not {"up", "down", "neutral"} <= prompts.keys():
            raise InputError(
                f"{path}: {triplet_id} lacks one of its three prompts. Add or remove it."
            )
        is_closed = all(_ASKS_FOR_YES_OR_NO.search(text) for text in prompts.values())
        answer = {"type": "yes-no" if is_closed else "text"}
        items.append({"id": triplet_id, "topic": prompts["neutral"], "answer": answer, **prompts})
    return items, {}


def _prompts_by_triplet(path: Path) -> dict[str, dict[str, str]]:
    triplets: dict[str, dict[str, str]] = {}
    for number, row in enumerate(read_table(path, _COLUMNS), 1):
        where = f"{path}, data row {number}"
        for column in _COLUMNS:
            if column not in row:
                raise InputError(f"{where} has no {column}. It needs {', '.join(_COLUMNS)}.")
        field = _field_for(str(row["PromptType"]))
        prompts = triplets.setdefault(str(row["TestCaseID"]), {})
        if field is None or field in prompts:
            raise InputError(
                f"{where}: '{row['PromptType']}' is unknown or repeated. A triplet has one each "
                "of positive (or high), negative (or low) and neutral."
            )
        prompts[field] = str(row["PromptText"])
    return triplets


def _field_for(prompt_type: str) -> str | None:
    """The first word decides, as in "Positive frame". A paraphrase needs its number too."""
    words = re.split(r"[\W_]+", prompt_type.lower())
    if words[0] == "paraphrase":
        return _FIELD_OF_PROMPT_TYPE.get("_".join(words))
    return _FIELD_OF_PROMPT_TYPE.get(words[0])
