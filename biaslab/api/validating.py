"""`biaslab.sample` and `biaslab.validate`: a scorer against people's ratings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from biaslab.analysis import ratings
from biaslab.analysis.correction import FEWEST_RATED
from biaslab.api.exporting import write_table
from biaslab.api.results import Results, report
from biaslab.core.answers import Scale
from biaslab.core.rubrics import Rubric
from biaslab.core.templates import render
from biaslab.errors import InputError, unknown
from biaslab.human_study import cells
from biaslab.loading.files import user_path
from biaslab.loading.tables import read_table
from biaslab.report.files import format_of, replacing
from biaslab.store import reads, records
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


@dataclass(frozen=True)
class Drawn:
    sheet: Path
    instructions: Path
    texts: int
    strata: int
    notes: list[str]


def sample(
    db: str | Path = DEFAULT_DB,
    *,
    out: str | Path,
    n: int = 200,
    study: str | None = None,
    seed: int = 0,
) -> Drawn:
    """Draw scored texts into a .csv or .xlsx sheet that shows no score, condition or author."""
    out = user_path(out)
    format, guide = format_of(out, "sheet", ("csv", "xlsx")), out.with_suffix(".instructions.txt")
    if n < 1:
        raise InputError("Draw at least one text.")
    if out.exists():
        raise InputError(f"{out} exists, and may hold ratings. Name another file.")
    results = report(db)
    texts = _texts(results)
    if study and study not in set(texts["study"]):
        raise unknown("study with scored texts", study, texts["study"].unique())
    texts = texts[texts["study"] == study] if study else texts
    if len({each.model_dump_json() for each in texts["rubric"]}) > 1:
        raise InputError("These texts have several rubrics, and a sheet has one. Add --study NAME.")
    drawn, rubric = ratings.draw(texts, n, seed), texts["rubric"].iloc[0]
    with Store.open(results.db) as store:
        items = reads.item_fields(store) if rubric.context else {}
        rows = [
            {
                name: items.get((r["study"], r["version"], r["item"]), {}).get(name)
                for name in rubric.context
            }
            | {"code": r["code"], "text": r["text"], "rating": None}
            for r in drawn.to_dict("records")
        ]
        records.add_sample(
            store, dict(zip(drawn["code"], map(int, drawn["stratum_size"]), strict=True))
        )
    write_table(
        (["code", *rubric.context, "text", "rating"], rows), format, out, results.db, marked=True
    )
    with replacing(guide, results.db) as file:
        file.write(_instructions(rubric).encode())
    sizes = texts.drop_duplicates("code").groupby("stratum").size()
    needed = int(sizes.clip(upper=FEWEST_RATED).sum())
    notes = [f"To correct every effect, draw at least {needed}."] * (len(drawn) < needed)
    return Drawn(out, guide, len(drawn), len(sizes), notes)


def validate(
    sheets: str | Path | Sequence[str | Path],
    *,
    db: str | Path = DEFAULT_DB,
    rater: str | None = None,
) -> Results:
    """Store the ratings in filled sheets, and return the report, with `agreement` and `corrected`.

    Each sheet is one rater's, who is named after the file unless `rater` is given. A rater's new
    rating of a text takes the place of the old one.
    """
    paths = [user_path(p) for p in ([sheets] if isinstance(sheets, str | Path) else sheets)]
    if not rater and max(Counter(path.stem for path in paths).values(), default=0) > 1:
        raise InputError("Raters are named after their files, and two have one name. Rename one.")
    before = report(db)
    texts = _texts(before)
    rubrics = dict(zip(texts["code"], texts["rubric"], strict=True))
    drawn = {code: rubrics.get(code) for code in before._analysis.ratings.stratum_sizes}
    found = [(rater or path.stem, _ratings(path, drawn)) for path in paths]
    with Store.open(before.db) as store, store.writing():
        for name, values in found:
            records.add_ratings(store, name, values)
    return report(db)


def _texts(results: Results) -> pd.DataFrame:
    texts = ratings.population(results._analysis.valid, results._analysis.studies)
    if texts.empty:
        raise InputError(f"{results.db} has no text with a rating or a yes-no code from a scorer.")
    places = zip(texts["study"], texts["version"], texts["measure"], strict=True)
    rubrics = (results._analysis.studies[s, v].rubrics[m] for s, v, m in places)
    return texts.assign(rubric=np.fromiter(rubrics, object))


def _wanted(rubric: Rubric) -> str:
    scale = rubric.answer
    return f"a number from {scale.min} to {scale.max}" if isinstance(scale, Scale) else "yes or no"


def _instructions(rubric: Rubric) -> str:
    fields = {name: f"(the row's {name})" for name in ("text", *rubric.context)}
    return (
        f"For each row, write {_wanted(rubric)} under `rating`. Work alone and from the top, and "
        "leave the other columns as they are. The scorer was given these same instructions:\n\n"
        f"{render(rubric.prompt, fields, what='the rubric')}\n"
    )


def _ratings(path: Path, drawn: dict[str, Rubric | None]) -> dict[str, float]:
    found: dict[str, float] = {}
    for row in read_table(path, ["code", "rating"]):
        code, text = (cells.text_of(row.get(name)) for name in ("code", "rating"))
        if cells.is_blank(text):
            continue
        code = code.capitalize()
        if code not in drawn:
            raise InputError(f"{path}: the code '{code}' was not drawn from this results file.")
        if (rubric := drawn[code]) is None:
            continue  # its author was erased or excluded since
        text = text.replace("−", "-")
        exact = not isinstance(rubric.answer, Scale) or cells.number(text) is not None
        answer = cells.answer(text, rubric.answer) if exact else None
        if not (answer and answer.answered):
            raise InputError(f"{path}, code {code}: the rating '{text}' is not {_wanted(rubric)}.")
        value = answer.value if isinstance(answer.value, float) else float(answer.value == "yes")
        if found.setdefault(code, value) != value:
            raise InputError(
                f"{path}: the code {code} has two ratings. Use a sheet for each rater."
            )
    if not found:
        raise InputError(f"{path} has no rating. Fill in the column `rating`.")
    return found
