"""`biaslab.sample` and `biaslab.validate`: a scorer against people's ratings."""

from collections.abc import Sequence
from pathlib import Path

from biaslab.api.results import Results, report
from biaslab.errors import InputError
from biaslab.human_study import rating_sheets
from biaslab.human_study.rating_sheets import Drawn
from biaslab.loading.files import user_path
from biaslab.report.files import format_of
from biaslab.store.paths import DEFAULT_DB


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
    format = format_of(out, "sheet", rating_sheets.FORMATS)
    if n < 1:
        raise InputError("Draw at least one text.")
    if out.exists():
        raise InputError(f"{out} exists, and may hold ratings. Name another file.")

    results = report(db)
    all_texts = rating_sheets.scored_texts(results._analysis, results.db)
    texts = rating_sheets.texts_for_one_sheet(all_texts, study)
    return rating_sheets.draw_sheet(texts, n=n, seed=seed, out=out, format=format, db=results.db)


def validate(
    sheets: str | Path | Sequence[str | Path],
    *,
    db: str | Path = DEFAULT_DB,
    rater: str | None = None,
    locale: str | None = None,
) -> Results:
    """Store the ratings in filled sheets, and return the report, with `agreement` and `corrected`.

    Each sheet is one rater's, who is named after the file unless `rater` is given. A rater's new
    rating of a text takes the place of the old one. `locale`, such as "de", says how typed numbers
    are written; by default it is the study's.
    """
    if isinstance(sheets, str | Path):
        sheets = [sheets]
    paths = [user_path(sheet) for sheet in sheets]
    distinct_names = {path.stem for path in paths}
    if not rater and len(distinct_names) < len(paths):
        raise InputError("Raters are named after their files, and two have one name. Rename one.")

    results_before = report(db)
    rating_sheets.store_ratings(
        paths, results_before._analysis, db=results_before.db, rater=rater, locale=locale
    )
    return report(db)
