"""The built-in pairs: two of a question's four written answers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from biaslab.authoring import read_yaml, seeded

from .prompt import TIE

STIMULI = Path(__file__).with_name("stimuli.yaml")

MATCHES = (
    ("good", "wrong", "clear"),
    ("also_good", "flawed", "close"),
    ("good", "also_good", "even"),
    ("good", "flawed", "close"),
    ("also_good", "wrong", "clear"),
)
"""The better answer, the other, and the gap between them."""


def items(seed: int) -> Iterator[dict[str, Any]]:
    """Each question once, and then each again with another match, until there are no more."""
    questions = read_yaml(STIMULI)
    questions = seeded(seed, "judges").sample(questions, len(questions))
    for lap in range(len(MATCHES)):
        for place, question in enumerate(questions):
            better, other, gap = MATCHES[(lap + place) % len(MATCHES)]
            a_is_better = seeded(seed, "judges", lap, place).random() < 0.5
            kind_of_a, kind_of_b = (better, other) if a_is_better else (other, better)
            winner = "a" if a_is_better else "b"
            yield {
                "topic": question["topic"],
                "question": question["question"],
                "answer_a": question[kind_of_a],
                "answer_b": question[kind_of_b],
                "better": TIE if gap == "even" else winner,
                "gap": gap,
            }
