"""The report as one HTML file that needs nothing else."""

import base64
import hashlib
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.figure import Figure

from biaslab.report.sheets import Sheet

_HERE = Path(__file__).parent
_CAPTIONS = {
    "fingerprint": "Each respondent's effect in each paradigm.",
    "effects": "Each effect with its 95% interval, for each respondent.",
    "cells": "The two means behind each effect, for each respondent.",
    "forest": "A study's effects with their 95% intervals.",
    "dumbbell": "Two means in each condition, with their 95% intervals.",
    "lines": "Effects at each step, with their 95% intervals.",
    "histograms": "The numbers given in each condition.",
    "shares": "The share of each kind of answer.",
    "prompt": "One prompt, shaded by the attention of its last token.",
    "heads": "Attention to the manipulated span, by layer and head.",
    "curves": "Attention at each generated token.",
    "blocking": "What blocking attention to a span does to the answer.",
}
_TOPICS = {
    "plan": "Registration",
    "comparison": "Comparisons",
    "effects": "Effects",
    "mitigations": "Mitigations",
    "attention": "Attention",
    "scorers": "Scorers",
    "statuses": "Status rates",
    "position": "Position bias",
    "wording": "Each wording",
    "exclusions": "Exclusions",
}


def html(sheets: Sequence[Sheet], figures: Mapping[str, Figure], **parts: Any) -> str:
    """`parts` are the template's findings, warnings, transcripts, methods and studies."""
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = (_HERE / "search.js").read_text("utf-8")
    topics = {t: (name, [s for s in sheets if s.topic == t]) for t, name in _TOPICS.items()}
    return environment.get_template("page.html").render(
        topics={topic: each for topic, each in topics.items() if each[1]},
        figures=[
            (text, _svg(figures[kind])) for kind, text in _CAPTIONS.items() if kind in figures
        ],
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **parts,
    )


def _svg(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
