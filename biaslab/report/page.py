"""The report as one HTML file that needs nothing else."""

import base64
import hashlib
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.figure import Figure

from biaslab.report.analysis import Analysis
from biaslab.report.figures.own import own_figures
from biaslab.report.findings import findings
from biaslab.report.methods import methods
from biaslab.report.replies import replies_of
from biaslab.report.sheets import Sheet
from biaslab.store.store import Store

_HERE = Path(__file__).parent

# The stock figures and the sections, in the order in which the page has them.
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
_GROUP_CAPTIONS = {
    "by-round": "The members' answers in each round.",
    "on-network": "One group's members with their answers, in the first round and the last.",
}
_HEADING_OF_TOPIC = {
    "plan": "Registration",
    "comparison": "Comparisons",
    "effects": "Effects",
    "comprehension": "Comprehension",
    "paper": "The papers' tables",
    "mitigations": "Mitigations",
    "attention": "Attention",
    "scorers": "Scorers",
    "statuses": "Status rates",
    "position": "Position bias",
    "wording": "Each wording",
    "exclusions": "Exclusions",
}


class _Image(NamedTuple):
    caption: str
    alternative_text: str
    """What a screen reader says in its place."""
    address: str
    """A `data:` address, which holds the image itself."""


def html(
    db: Path,
    analysis: Analysis,
    sheets: Sequence[Sheet],
    figures: Mapping[str, Figure],
    *,
    warnings: Sequence[str],
    transcript_bytes: int,
) -> str:
    """The text of the page. Its sample of transcripts takes up about `transcript_bytes` at most."""
    with Store.reading(db) as store, store.snapshot():
        replies = replies_of(store, analysis, transcript_bytes)
        passages = methods(store, analysis)
    comparisons, _ = analysis.default_comparisons
    # The page's security policy lets a browser run the one script that has this hash, and no other.
    script = (_HERE / "search.js").read_text("utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        studies=list(analysis.observations["study"].unique()),
        warnings=warnings,
        findings=findings(analysis.effects, comparisons),
        figures=_images(figures, analysis),
        topics=_sections(sheets),
        replies=replies,
        methods=passages,
        script=script,
        script_hash=script_hash,
    )


def _sections(sheets: Sequence[Sheet]) -> dict[str, tuple[str, list[Sheet]]]:
    """For each topic that has any, its heading and its sheets."""
    sections = {}
    for topic, heading in _HEADING_OF_TOPIC.items():
        sheets_on_topic = [sheet for sheet in sheets if sheet.topic == topic]
        if sheets_on_topic:
            sections[topic] = (heading, sheets_on_topic)
    return sections


def _images(figures: Mapping[str, Figure], analysis: Analysis) -> list[_Image]:
    images = []
    for kind, caption in _CAPTIONS.items():
        if kind in figures:
            alternative_text = f"{caption} The tables have its numbers."
            images.append(_Image(caption, alternative_text, _as_data_address(figures[kind])))
    for kind, caption in _GROUP_CAPTIONS.items():
        for name, figure in figures.items():
            # No function of a study's own has a hyphen in its name, so none can be meant.
            if name.startswith(kind):
                alternative_text = f"{caption} {figure.get_label()}"
                images.append(_Image(caption, alternative_text, _as_data_address(figure)))
    for name, own_figure in own_figures(analysis.results_for_own_code).items():
        if name in figures:
            caption = own_figure.caption
            images.append(_Image(caption, caption, _as_data_address(figures[name])))
    return images


def _as_data_address(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
