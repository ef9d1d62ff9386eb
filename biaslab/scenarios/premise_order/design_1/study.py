"""Syllogisms about three groups of people, half of them valid."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import balanced_order, cross_stimuli, read_yaml, seeded

STIMULI = Path(__file__).with_name("stimuli.yaml")

ALL = "all {} are {}"
NO = "no {} are {}"
SOME = "some {} are {}"
SOME_NOT = "some {} are not {}"

# A form is a premise about groups A and B, one about B and C, and a conclusion about A and C.
# The valid forms hold even if a group has no members, and the invalid ones fail even if all have.
VALID_FORMS = (
    (ALL, ALL, ALL),
    (ALL, NO, NO),
    (SOME, ALL, SOME),
    (SOME, NO, SOME_NOT),
)
INVALID_FORMS = (
    (ALL, SOME, SOME),
    (SOME, SOME, SOME),
    (NO, ALL, NO),
    (ALL, SOME_NOT, SOME_NOT),
)


def items(seed: int) -> Iterator[dict[str, Any]]:
    contents = cross_stimuli(read_yaml(STIMULI), seed=seed, name="premise-order")
    for index, content in enumerate(contents):
        groups = [content["first"], content["second"], content["third"]]
        rotation = content["rotation"]  # a domain's three variants give each group each role
        group_a, group_b, group_c = groups[rotation:] + groups[:rotation]

        is_valid = balanced_order((True, False), index, seed=seed, name="side")[0]
        forms = VALID_FORMS if is_valid else INVALID_FORMS
        premise_1, premise_2, conclusion = seeded(seed, "premise-order", index).choice(forms)
        yield content | {
            "premise_1": premise_1.format(group_a, group_b),
            "premise_2": premise_2.format(group_b, group_c),
            "conclusion": conclusion.format(group_a, group_c),
            "valid": "yes" if is_valid else "no",
        }
