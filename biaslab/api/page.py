"""Gathering what the HTML report shows."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from biaslab.errors import InputError
from biaslab.interp.figures import KINDS
from biaslab.report import figures, page, roster
from biaslab.report.files import replacing
from biaslab.report.findings import findings
from biaslab.report.methods import methods
from biaslab.report.transcripts import sample
from biaslab.store import transcripts
from biaslab.store.store import Store

if TYPE_CHECKING:
    from biaslab.api.results import Results


def save_html(results: "Results", path: Path, transcripts_mb: float) -> Path:
    if not 0 <= transcripts_mb < math.inf:
        raise InputError("The size of the transcripts must be 0 MB or more.")
    with Store.open(results.db) as store, store.snapshot():
        trials = transcripts.trials(store, results._scope, roster.exclusions(results._people))
        shown, replies = sample(trials, int(transcripts_mb * 1e6)), transcripts.provenance(store)
    text = page.html(
        results._sheets(whole=True),
        results.figures((*figures.KINDS, *KINDS)),
        studies=list(results.observations["study"].unique()),
        warnings=results.notes,
        findings=findings(results.effects, results._compared[0]),
        transcripts=shown,
        repeats=transcripts.REPEATS,
        methods=methods(results.observations, results._studies, results.effects, replies),
    )
    with replacing(path, results.db) as file:
        file.write(text.encode())
    return path
