"""The report as one HTML file that needs nothing else."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.figure import Figure

from biaslab.analysis.grouping import Studies
from biaslab.report import anchors, page_tables
from biaslab.report.contents import Contents
from biaslab.report.forest_rows import row_anchor
from biaslab.report.methods import methods
from biaslab.report.page_figures import page_figures
from biaslab.report.paper_sections import paper_sections
from biaslab.report.replies import replies_of
from biaslab.report.scorecard.sentences import sentences
from biaslab.report.scorecard.sheets import DESCRIPTIVE_TITLE, key_to
from biaslab.report.sheets import Sheet
from biaslab.report.study_sections import study_sections
from biaslab.store.store import Store

_HERE = Path(__file__).parent


def html(
    db: Path,
    contents: Contents,
    studies: Studies,
    *,
    attention_figures: Mapping[str, Figure],
    attention_sheets: Sequence[Sheet],
    warnings: Sequence[str],
    transcript_bytes: int,
) -> str:
    """The text of the page. Its sample of transcripts takes up about `transcript_bytes` at most.

    `studies` are the analysis's, with the items of each group study.
    """
    analysis = contents.analysis
    own_tables = analysis.own_tables  # first, since a study's figure may be drawn from its table
    figures = page_figures(analysis, studies, attention_figures)
    with Store.reading(db) as store, store.snapshot():
        replies = replies_of(store, analysis, transcript_bytes)
        passages = methods(store, analysis)
    # The page's security policy lets a browser run the one script that has this hash, and no other.
    script = (_HERE / "search.js").read_text("utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    card = contents.scorecard
    return (
        _templates()
        .get_template("page.html")
        .render(
            card=card,
            key=key_to(card),
            sentences=sentences(card),
            warnings=warnings,
            studies=study_sections(contents, figures),
            papers=paper_sections(own_tables, figures),
            other_figures=[
                each for each in figures if each.study is None and not each.is_of_a_paper
            ],
            attention_sheets=attention_sheets,
            replies=replies,
            methods=passages,
            script=script,
            script_hash=script_hash,
        )
    )


def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        study_anchor=anchors.study_anchor,
        replies_anchor=anchors.replies_anchor,
        row_anchor=row_anchor,
        width_class=page_tables.width_class,
        LONGEST_UNBROKEN_NUMBER=page_tables.LONGEST_UNBROKEN_NUMBER,
        TABLE_WIDTHS=page_tables.WIDTHS,
        DESCRIPTIVE_TITLE=DESCRIPTIVE_TITLE,
    )
    return environment
