"""Arguments of two or three premises, half of them valid."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from biaslab.authoring import balanced_order, cross_stimuli, read_yaml

STIMULI = Path(__file__).with_name("stimuli.yaml")
# A form comes up more often than there are wordings, so its terms also move on by some places.
VARIANTS = [{"rotation": 0}, {"rotation": 1}, {"rotation": 2}]
LETTER = re.compile(r"\b(not-)?([A-DP-S])\b")
PLACE_OF_LETTER = {"A": 0, "B": 1, "C": 2, "D": 3, "P": 0, "Q": 1, "R": 2, "S": 3}


def items(seed: int) -> Iterator[dict[str, Any]]:
    stimuli = read_yaml(STIMULI)
    contents = {}
    for validity in ("valid", "invalid"):
        forms = {"domains": stimuli[validity], "variants": VARIANTS}
        contents[validity] = cross_stimuli(forms, seed=seed, name=f"premise-order/{validity}")
    for index in count():
        validity = balanced_order(("valid", "invalid"), index, seed=seed, name="side")[0]
        argument = _argument(next(contents[validity]))
        yield argument | {"valid": "yes" if validity == "valid" else "no"}


def _argument(content: dict[str, Any]) -> dict[str, Any]:
    """An item's fields, with the setting's terms in place of the form's letters."""
    rotation = content["rotation"]
    terms = content["terms"][rotation:] + content["terms"][:rotation]
    fields = {
        "domain": content["domain"],
        "form": f"{'; '.join(content['premises'])}; so {content['conclusion']}",
        "wording": content["wording"],
        "setting": content["setting"],
        "conclusion": _in_words(content["conclusion"], terms),
    }
    for number, premise in enumerate(content["premises"], 1):
        fields[f"premise_{number}"] = _in_words(premise, terms)
    return fields


def _in_words(sentence: str, terms: list[str]) -> str:
    def term_for(match: re.Match[str]) -> str:
        negation, letter = match.groups()
        term = terms[PLACE_OF_LETTER[letter]]
        if negation:
            return term.replace(" is ", " is not ")
        return term

    return LETTER.sub(term_for, sentence)
