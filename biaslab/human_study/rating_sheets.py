"""Sheets on which people rate texts that a scorer has scored: drawing them, and reading them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from biaslab.analysis import ratings
from biaslab.analysis.correction import FEWEST_RATED
from biaslab.core.answers import Scale, YesNo
from biaslab.core.rubrics import Rubric
from biaslab.core.templates import render
from biaslab.errors import InputError, unknown
from biaslab.human_study import cell_choices, cell_numbers, cells
from biaslab.loading.tables.columns import row_number
from biaslab.loading.tables.reader import read_cells
from biaslab.report.analysis import Analysis
from biaslab.report.exports import write_table
from biaslab.report.files import replacing
from biaslab.store import reads, records
from biaslab.store.reads import Table
from biaslab.store.store import Store

FORMATS = ("csv", "xlsx")


@dataclass(frozen=True)
class Drawn:
    """A sheet that is ready for raters, with the numbers of its texts and of their strata."""

    sheet: Path
    instructions: Path
    texts: int
    strata: int
    notes: list[str]


def scored_texts(analysis: Analysis, db: Path) -> pd.DataFrame:
    """A row for each score that people can check, with the `rubric` by which it was given."""
    texts = ratings.population(analysis.valid, analysis.studies)
    if texts.empty:
        raise InputError(f"{db} has no text with a rating or a yes-no code from a scorer.")
    rubrics = []
    for name, version, measure in zip(
        texts["study"], texts["version"], texts["measure"], strict=True
    ):
        rubrics.append(analysis.studies[name, version].rubrics[measure])
    # A rubric is iterable, and `fromiter` keeps each one whole as a single cell.
    return texts.assign(rubric=np.fromiter(rubrics, object))


def texts_for_one_sheet(texts: pd.DataFrame, study: str | None) -> pd.DataFrame:
    """The texts of the study, if one is named. They must all have the same rubric."""
    if study:
        if study not in set(texts["study"]):
            raise unknown("study with scored texts", study, texts["study"].unique())
        texts = texts[texts["study"] == study]
    distinct_rubrics = {rubric.model_dump_json() for rubric in texts["rubric"]}
    if len(distinct_rubrics) > 1:
        raise InputError("These texts have several rubrics, and a sheet has one. Add --study NAME.")
    return texts


def draw_sheet(
    texts: pd.DataFrame, *, n: int, seed: int, out: Path, format: str, db: Path
) -> Drawn:
    """Draw n of the texts, record the draw in `db`, and write the sheet and its instructions."""
    rubric = texts["rubric"].iloc[0]
    sample = ratings.draw(texts, n, seed)
    stratum_size_by_code = {}
    for code, stratum_size in zip(sample["code"], sample["stratum_size"], strict=True):
        stratum_size_by_code[code] = int(stratum_size)
    with Store.open(db) as store:
        sheet = _blank_sheet(store, sample, rubric)
        records.add_sample(store, stratum_size_by_code)

    write_table(sheet, format, out, db, byte_order_mark=True)
    instructions_path = out.with_suffix(".instructions.txt")
    with replacing(instructions_path, db) as file:
        file.write(_instructions(rubric).encode())

    # A text has a row for each scorer that scored it, and counts once.
    stratum_sizes = texts.drop_duplicates("code").groupby("stratum").size()
    texts_needed = int(stratum_sizes.clip(upper=FEWEST_RATED).sum())
    notes = []
    if len(sample) < texts_needed:
        notes.append(f"To correct every effect, draw at least {texts_needed}.")
    return Drawn(
        sheet=out,
        instructions=instructions_path,
        texts=len(sample),
        strata=len(stratum_sizes),
        notes=notes,
    )


def _blank_sheet(store: Store, sample: pd.DataFrame, rubric: Rubric) -> Table:
    """Raters see what the scorer saw: the text, and the fields of its item that the rubric uses."""
    fields_by_item = reads.item_fields(store) if rubric.context else {}
    rows = []
    for text in sample.to_dict("records"):
        item_fields = fields_by_item.get((text["study"], text["version"], text["item"]), {})
        context = {name: item_fields.get(name) for name in rubric.context}
        rows.append(context | {"code": text["code"], "text": text["text"], "rating": None})
    return ["code", *rubric.context, "text", "rating"], rows


def _instructions(rubric: Rubric) -> str:
    placeholders = {name: f"(the row's {name})" for name in ("text", *rubric.context)}
    scorer_prompt = render(rubric.prompt, placeholders, what="the rubric")
    return (
        f"For each row, write {_valid_rating(rubric)} under `rating`. "
        "Work alone and from the top, and leave the other columns as they are. "
        f"The scorer was given these same instructions:\n\n{scorer_prompt}\n"
    )


def _valid_rating(rubric: Rubric) -> str:
    """What a rating must be, in words."""
    if isinstance(rubric.answer, Scale):
        return f"a number from {rubric.answer.min} to {rubric.answer.max}"
    return "yes or no"


def store_ratings(
    sheets: Sequence[Path], analysis: Analysis, *, db: Path, rater: str | None, locale: str | None
) -> None:
    """Store the ratings of all the sheets, or of none if one has a fault.

    Without `rater`, each sheet's rater is named after its file. Without `locale`, numbers follow
    that of the rated studies, if they all have the same one.
    """
    texts = scored_texts(analysis, db)
    rubric_by_code = dict(zip(texts["code"], texts["rubric"], strict=True))
    drawn_rubrics = {code: rubric_by_code.get(code) for code in analysis.ratings.stratum_sizes}
    drawn = texts[texts["code"].isin(list(drawn_rubrics))]
    studies = set(zip(drawn["study"], drawn["version"], strict=True))
    locales = {analysis.studies[study].locale for study in studies}
    locale = cell_numbers.stated_locale(locale, locales.pop() if len(locales) == 1 else None)
    ratings_of_sheets = [_read_sheet(path, drawn_rubrics, locale) for path in sheets]
    with Store.open(db) as store, store.writing():
        for path, rating_by_code in zip(sheets, ratings_of_sheets, strict=True):
            records.add_ratings(store, rater or path.stem, rating_by_code)


def _read_sheet(
    path: Path, drawn_rubrics: Mapping[str, Rubric | None], locale: str | None
) -> dict[str, float]:
    """The ratings in a filled sheet, by code.

    `drawn_rubrics` has the rubric for each code that was drawn, or None if the text's author has
    since been erased or excluded. The rating of such a text is passed over.
    """
    rating_by_code: dict[str, float] = {}
    rows = read_cells(path, ["code", "rating"])
    mark = cell_numbers.decimal_mark((cells.text_of(row.get("rating")) for row in rows), locale)
    for place, row in enumerate(rows, 1):
        cell = cells.text_of(row.get("rating"))
        if cells.is_blank(cell):
            continue
        # A code is a capital T and lower-case hex digits, in whichever case the sheet has it.
        code = cells.text_of(row.get("code")).capitalize()
        if code not in drawn_rubrics:
            raise InputError(f"{path}: the code '{code}' was not drawn from this results file.")
        rubric = drawn_rubrics[code]
        if rubric is None:
            continue

        where = f"{path}, row {row_number(row, place)}, code {code}"
        try:
            rating = _rating_in(cell, rubric, mark)
        except cell_numbers.TwoReadingsError as error:
            raise InputError(f"{where}: {error}") from None
        if rating is None:
            message = f"{where}: the rating '{cell}' is not {_valid_rating(rubric)}."
            if mark and cell_numbers.mark_shown_by(cell) not in (None, mark):
                message += f" The locale {locale} has another decimal mark. Give --locale."
            raise InputError(message)
        first_rating = rating_by_code.setdefault(code, rating)
        if rating != first_rating:
            raise InputError(
                f"{path}: the code {code} has two ratings. Use a sheet for each rater."
            )
    if not rating_by_code:
        raise InputError(f"{path} has no rating. Fill in the column `rating`.")
    return rating_by_code


def _rating_in(cell: str, rubric: Rubric, mark: str | None) -> float | None:
    """A number within the rubric's scale, or 1 for yes and 0 for no. None if it is neither."""
    if isinstance(rubric.answer, Scale):
        if not cell_numbers.is_number(cell):
            return None  # "about 3" would be read, but a rating is exact
        value = cell_numbers.answer(cell, rubric.answer, mark).value
        return value if isinstance(value, float) else None
    answer = cell_choices.answer(cell, YesNo())
    if answer is None:
        return None
    return 1.0 if answer.value == "yes" else 0.0
