"""A zip file to publish with a paper, with nothing in it that names a person or a machine."""

import io
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from biaslab.core import comprehension
from biaslab.core.live_groups import PLAYER_TAG
from biaslab.loading.study_code import without_folders
from biaslab.report import deidentifying, roster
from biaslab.report.analysis import Analysis
from biaslab.report.contrast_tables import ContrastTables
from biaslab.report.deidentifying import Deidentifier
from biaslab.report.exports import comprehension_table, derived_rows
from biaslab.report.markup import markdown_text
from biaslab.report.methods import Passage, methods
from biaslab.report.model_aliases import ModelAliases
from biaslab.report.printable import records
from biaslab.store import codebook, reads, transcripts
from biaslab.store.definitions import all_casts, study_of
from biaslab.store.export import WRITERS
from biaslab.store.reads import FlatColumn, Row, Table
from biaslab.store.store import Store
from biaslab.store.typed_columns import free_name, with_typed_columns

_R_SCRIPT = Path(__file__).with_name("reproduce.R")
_README_OPENING = Path(__file__).with_name("bundle_readme.md")
_SENTENCES_OF_AN_EFFECT = ("note", "doubt", "judge_note", "finding")
# Released bundles spell these True and False, which programs may rely on and R loads as text.
_LOGICAL_TWINS = {
    column: f"{column}.logical"
    for column in ("headline", "descriptive", "primary", "share", "warned")
}


def write_bundle(store: Store, analysis: Analysis, out: BinaryIO, *, keep_text: bool) -> int:
    """Write the zip file, and return its number of observations.

    `keep_text` keeps what participants wrote.
    """
    derived = derived_rows(analysis)
    derived_tags = sorted({name for row in derived for name in row["tags"]})
    flat_columns = reads.flat_columns(store, derived_tags)
    aliases = _aliases(store, analysis)
    deidentifier = Deidentifier(analysis, keep_text=keep_text)
    definitions = ContrastTables(analysis.effect_list, flat_columns)

    def flat_table(rows: Iterable[Row], further_columns: Sequence[str] = ()) -> Table:
        columns = (*reads.OBSERVATION_COLUMNS, *flat_columns, *further_columns)
        flat_rows = (reads.with_flat_columns(aliases.in_row(row), flat_columns) for row in rows)
        return with_typed_columns((columns, flat_rows))

    order_columns, observations = _observations(store, analysis, flat_columns)
    tables = {
        "observations": flat_table(deidentifier.stored(observations), order_columns),
        "derived": flat_table(deidentifier.derived(derived)),
        "effects": _effects(analysis, aliases),
        "contrasts": _with_aliases(definitions.contrasts(keep_text=keep_text), aliases),
        "cells": _cells_with_aliases(definitions.cells(), flat_columns, aliases),
    }
    if not analysis.comprehension.empty:
        tables["comprehension"] = _with_aliases(comprehension_table(store), aliases)
    turns = _with_aliases(deidentifying.turns(store), aliases)

    with ZipFile(out, "w", ZIP_DEFLATED) as bundle:
        row_counts = {name: _add_table(bundle, name, "csv", each) for name, each in tables.items()}
        _add_table(bundle, "turns", "jsonl", turns)
        described = _codebook(store, tables | {"turns": turns}, flat_columns)
        _add_table(bundle, "codebook", "csv", described)
        _add_studies(bundle, store)
        _add_registrations(bundle, analysis, aliases)
        bundle.writestr(_R_SCRIPT.name, _R_SCRIPT.read_bytes())
        readme = _readme(methods(store, analysis), aliases, keep_text=keep_text)
        bundle.writestr("README.md", readme)
    return row_counts["observations"]


def _aliases(store: Store, analysis: Analysis) -> ModelAliases:
    model_names = list(transcripts.provenance(store))
    for cast in all_casts(store):
        model_names.extend(cast.roles.values())
    return ModelAliases(model_names, analysis.names)


def _with_aliases(table: Table, aliases: ModelAliases) -> Table:
    columns, rows = table
    return columns, map(aliases.in_row, rows)


def _observations(store: Store, analysis: Analysis, flat_columns: Collection[str]) -> Table:
    """The columns beyond the usual ones, and the rows, each with its person's order of studies.

    That order was assigned to them, so it tells nothing of who they are.
    """
    rows = reads.observations(store, reads.EVERYTHING, roster.exclusions(analysis.people))
    orders: dict[str, tuple[str, ...]] = {}
    for standings in analysis.people.values():
        orders |= {each.person.id: each.person.study_order for each in standings}
    if not any(orders.values()):
        return (), rows
    order_column = free_name("study_order", flat_columns)
    place_column = free_name("study_place", flat_columns)

    def with_order(row: Row) -> Row:
        order = orders.get(row["participant"], ())
        if row["study"] not in order:
            return row | {order_column: None, place_column: None}
        return row | {order_column: " > ".join(order), place_column: order.index(row["study"]) + 1}

    return (order_column, place_column), map(with_order, rows)


def _effects(analysis: Analysis, aliases: ModelAliases) -> Table:
    rows = []
    for number, row in enumerate(records(analysis.effects), start=1):
        for column in _SENTENCES_OF_AN_EFFECT:
            row[column] = row[column] and aliases.in_prose(row[column])
        for column, twin in _LOGICAL_TWINS.items():
            row[twin] = row[column]
            row[column] = str(row[column])
        rows.append(aliases.in_row(row) | {"effect": number})
    return [*analysis.effects.columns, "effect", *_LOGICAL_TWINS.values()], rows


def _cells_with_aliases(
    cells: Table, flat_columns: Mapping[str, FlatColumn], aliases: ModelAliases
) -> Table:
    """A cell may select the answers of one model in a mixed cast."""
    columns, rows = cells
    rows = list(rows)
    for row in rows:
        if flat_columns.get(row["column"]) == FlatColumn("tags", PLAYER_TAG):
            row["value"] = aliases.in_text(row["value"])
    return columns, rows


def _codebook(
    store: Store, tables: Mapping[str, Table], flat_columns: Mapping[str, FlatColumn]
) -> Table:
    """It describes the very columns that these tables have."""
    entries: list[Row] = []
    for name, (columns, _) in tables.items():
        has_flat_columns = name in ("observations", "derived")
        entries += codebook.column_entries(name, columns, flat_columns if has_flat_columns else {})
    return codebook.COLUMNS, [*entries, *codebook.value_entries(store)]


def _add_table(bundle: ZipFile, name: str, format: str, table: Table) -> int:
    """Write the table into the bundle as NAME.FORMAT, and return its number of rows."""
    columns, rows = table
    # The size is not known in advance, and without ZIP64 a member cannot grow past 2 GiB.
    member = bundle.open(f"{name}.{format}", "w", force_zip64=True)
    with io.TextIOWrapper(member, "utf-8", newline="") as file:
        return WRITERS[format](rows, columns, file)


def _add_studies(bundle: ZipFile, store: Store) -> None:
    for (name, version), study_id in reads.versions(store).items():
        if name.endswith(comprehension.SUFFIX):
            continue  # its items are in the definition of the study that it belongs to
        study = study_of(store, study_id)
        definition = without_folders(study.model_dump(mode="json", exclude={"questionnaire"}))
        bundle.writestr(f"studies/{name}-v{version}.json", json.dumps(definition, indent=1))


def _add_registrations(bundle: ZipFile, analysis: Analysis, aliases: ModelAliases) -> None:
    for name, plan in analysis.registry.plans.items():
        plan_json = json.dumps(plan.model_dump(mode="json", exclude_defaults=True), indent=1)
        bundle.writestr(f"studies/{name}-registration.json", aliases.in_text(plan_json))


def _readme(passages: Iterable[Passage], aliases: ModelAliases, *, keep_text: bool) -> str:
    opening = _README_OPENING.read_text("utf-8")
    blocks = [opening.format(fate_of_text="included" if keep_text else "left out too").strip()]
    for passage in passages:
        blocks.append(f"### {markdown_text(aliases.in_prose(passage.heading))}")
        blocks += [markdown_text(aliases.in_prose(text)) for text in passage.paragraphs]
    return "\n\n".join(blocks) + "\n"
