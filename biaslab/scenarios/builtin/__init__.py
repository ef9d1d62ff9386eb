"""The built-in studies. They load through the entry point `biaslab.studies`, as any other does."""

from pathlib import Path

CHOICE_EVALUATION = Path(__file__).with_name("choice-evaluation.yaml")
