"""A small run of a study by `random`, as the command and the scorecard that open a page."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import biaslab
from biaslab.core.study import Study
from scripts.catalogue.examples import arms_of

_ITEMS = 20
_REPEATS_OF_ONE_ITEM = 20


def chance_run(study: Study) -> str:
    """A `console` block. Only the headlines' arms are run, which keeps it short."""
    arms = list(dict.fromkeys(arm for headline in study.headlines for arm in arms_of(headline)))
    if any(headline.only for headline in study.headlines):
        # Each headline has items of its own, which need not be among the first.
        n = None
        repeats = _REPEATS_OF_ONE_ITEM
    else:
        n = _ITEMS
        repeats = 1

    with TemporaryDirectory() as folder:
        db = Path(folder) / "chance.db"
        results = biaslab.run(
            study.name, "random", n=n, repeats=repeats, conditions=arms, db=db, progress=False
        )
        scorecard, *_ = str(results).split("\n\n")

    command = f"biaslab run {study.name} -m random"
    if n is not None:
        command += f" --n {n}"
    command += f" --repeats {repeats} --conditions {','.join(arms)}"
    return "\n".join(["```console", f"$ {command}", _with_short_rules(scorecard), "...", "```"])


def _with_short_rules(scorecard: str) -> str:
    """A rule that is wider than the text would only make the block scroll."""
    width = max(len(line) for line in scorecard.splitlines() if not line.startswith("─"))
    return re.sub("─+", "─" * width, scorecard)
