"""A zip file to publish with a paper, with nothing in it that names a person or a machine."""

import io
import json
from collections.abc import Iterable
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from biaslab.core import comprehension
from biaslab.loading.study_code import without_folders
from biaslab.report import deidentifying
from biaslab.report.analysis import Analysis
from biaslab.report.deidentifying import ModelAliases
from biaslab.report.exports import codebook_table, comprehension_table
from biaslab.report.markup import markdown_text
from biaslab.report.methods import methods
from biaslab.report.printable import records
from biaslab.store import reads, transcripts
from biaslab.store.definitions import all_casts, study_of
from biaslab.store.export import WRITERS
from biaslab.store.reads import Table
from biaslab.store.store import Store

_README_OPENING = """# Data

- observations.csv: a row for each observation. Leave out those that are `excluded`.
- effects.csv: the estimates. codebook.csv: what the columns and values mean.
- comprehension.csv, if models were asked comprehension items: their answers.
- turns.jsonl: the transcripts of trials with no person in them.
- studies/: each study's definition and items, and any registration.

Participants are numbered at random. Their ids, demographics, times and transcripts are left out,
and so are imported tags that no contrast uses. What they wrote is {fate_of_text}.
So is what a model wrote in a group with people, since it may repeat their words.
Models are named without their folders and servers.

## Methods

"""


def write_bundle(store: Store, analysis: Analysis, out: BinaryIO, *, keep_text: bool) -> int:
    """Write the zip file, and return its number of observations.

    `keep_text` keeps what participants wrote.
    """
    analysis.refuse_if_derive_is_missing()
    provenance = transcripts.provenance(store)
    model_names = list(provenance)
    for cast in all_casts(store):
        model_names.extend(cast.roles.values())
    aliases = ModelAliases(model_names)

    observations = deidentifying.observations(store, analysis, keep_text=keep_text)
    effects = (list(analysis.effects.columns), records(analysis.effects))
    with ZipFile(out, "w", ZIP_DEFLATED) as bundle:
        n_observations = _add_table(bundle, "observations", "csv", observations, aliases)
        _add_table(bundle, "effects", "csv", effects, aliases)
        if not analysis.comprehension.empty:
            _add_table(bundle, "comprehension", "csv", comprehension_table(store), aliases)
        _add_table(bundle, "codebook", "csv", codebook_table(store), aliases)
        _add_table(bundle, "turns", "jsonl", deidentifying.turns(store), aliases)
        _add_studies(bundle, store)
        _add_registrations(bundle, analysis, aliases)
        paragraphs = [text for passage in methods(store, analysis) for text in passage.paragraphs]
        bundle.writestr("README.md", _readme(paragraphs, aliases, keep_text=keep_text))
    return n_observations


def _add_table(bundle: ZipFile, name: str, format: str, table: Table, aliases: ModelAliases) -> int:
    """Write the table into the bundle as NAME.FORMAT, and return its number of rows."""
    columns, rows = table
    # The size is not known in advance, and without ZIP64 a member cannot grow past 2 GiB.
    member = bundle.open(f"{name}.{format}", "w", force_zip64=True)
    with io.TextIOWrapper(member, "utf-8", newline="") as file:
        return WRITERS[format](map(aliases.in_row, rows), columns, file)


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


def _readme(method_paragraphs: Iterable[str], aliases: ModelAliases, *, keep_text: bool) -> str:
    opening = _README_OPENING.format(fate_of_text="included" if keep_text else "left out too")
    paragraphs = [markdown_text(aliases.in_text(paragraph)) for paragraph in method_paragraphs]
    return opening + "\n\n".join(paragraphs)
