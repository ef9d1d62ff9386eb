"""A zip file to publish with a paper, with nothing in it that names a person or a machine."""

import io
import json
import re
import secrets
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from biaslab.api.results import Results, report
from biaslab.core.study import Study
from biaslab.loading.study_code import without_folders
from biaslab.report import roster
from biaslab.report.markup import markdown_text
from biaslab.report.methods import methods
from biaslab.report.printable import records
from biaslab.store import codebook, reads, transcripts
from biaslab.store.definitions import all_casts, study_of
from biaslab.store.export import WRITERS
from biaslab.store.reads import Table
from biaslab.store.store import Store

_NAMING = ("respondent", "scorer", *reads.JSON_TEXT)
_OUR_TAGS = {"order", "label", "option", "cleaned"}
_README = """# Data

- observations.csv: a row for each observation. Leave out those that are `excluded`.
- effects.csv: the estimates. codebook.csv: what the columns and values mean.
- turns.jsonl: the transcripts of trials with no person in them.
- studies/: each study's definition and items, and any registration.

Participants are numbered at random. Their ids, demographics, times and transcripts are left out,
and so are imported tags that no contrast uses. What they wrote is {}.
Models are named without their folders and servers.

## Methods

"""


def write_bundle(store: Store, path: Path, out: BinaryIO, *, keep_text: bool) -> int:
    results = report(path)
    results._analysis.refuse_if_code_is_missing()
    replies = transcripts.provenance(store)
    aliases = _Aliases(
        [*replies, *(name for cast in all_casts(store) for name in cast.roles.values())]
    )
    turns = [name for name in reads.TURN_COLUMNS if name not in ("sent", "details", "participant")]
    tables: dict[str, Table] = {
        "observations.csv": _observations(store, results, keep_text),
        "effects.csv": (list(results.effects.columns), records(results.effects)),
        "codebook.csv": (codebook.COLUMNS, codebook.entries(store)),
        "turns.jsonl": (turns, reads.turns(store, people=False)),
    }
    counts = []
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, (columns, rows) in tables.items():
            with io.TextIOWrapper(
                bundle.open(name, "w", force_zip64=True), "utf-8", newline=""
            ) as file:
                counts.append(
                    WRITERS[name.partition(".")[2]](map(aliases.row, rows), columns, file)
                )
        for (name, version), id_ in reads.versions(store).items():
            study = study_of(store, id_).model_dump(mode="json", exclude={"questionnaire"})
            study = without_folders(study)
            bundle.writestr(f"studies/{name}-v{version}.json", json.dumps(study, indent=1))
        for name, plan in results._analysis.registry.plans.items():
            frozen = json.dumps(plan.model_dump(mode="json", exclude_defaults=True), indent=1)
            bundle.writestr(f"studies/{name}-registration.json", aliases.text(frozen))
        said = methods(results.observations, results._analysis.studies, results.effects, replies)
        opening = _README.format("included" if keep_text else "left out too")
        bundle.writestr(
            "README.md", opening + "\n\n".join(markdown_text(aliases.text(s)) for s in said)
        )
    return counts[0]


def _observations(store: Store, results: Results, keep_text: bool) -> Table:
    columns, rows = reads.flat_observations(
        store, reads.EVERYTHING, roster.exclusions(results._analysis.people)
    )
    flat = reads.flat_columns(store)
    allowed = {key: _tags_used(study) for key, study in results._analysis.studies.items()}

    def cleaned() -> Iterator[reads.Row]:
        people: dict[tuple[str, str], list[reads.Row]] = {}
        for row in rows:
            if row["participant"] is None:
                yield row
            else:
                people.setdefault((row["respondent"], row["participant"]), []).append(row)
        # By no seed, and in the new order, so that nothing tells who came when.
        for number, own in enumerate(
            secrets.SystemRandom().sample([*people.values()], len(people)), 1
        ):
            for row in own:
                kept = allowed[row["study"], row["version"]]
                tags = {name: tag for name, tag in row["tags"].items() if name in kept}
                gone = {
                    c: None
                    for c, (holder, name) in flat.items()
                    if holder == "tags" and name not in kept
                }
                yield (
                    row
                    | gone
                    | {"participant": f"p{number}", "tags": tags, "text": row["text"] * keep_text}
                )

    return columns, cleaned()


def _tags_used(study: Study) -> set[str | None]:
    quantities = (*study.contrasts, *study.summaries)
    used = {name for q in quantities for name in (q.tag, q.unit, *q.by, *q.only)}
    used |= {
        name for c in study.contrasts for cell in c.cells for name in (c.pool, c.slope, *cell.where)
    }
    return used | {name for s in study.summaries for name in s.where} | {*study.tags, *_OUR_TAGS}


class _Aliases:
    """Models' names without a server's address or a folder's path. They stay distinct."""

    def __init__(self, names: list[str]) -> None:
        self._new: dict[str, str] = {}
        for name in dict.fromkeys(names):
            short = re.sub(r"@\w+://.*", "", name)
            short = re.sub(r"(?<=:)(?:[A-Za-z]:)?[/\\](?:.*[/\\])?", "", short)
            if short != name:
                taken = short in names or short in self._new.values()
                self._new[name] = f"{short}#{len(self._new) + 1}" if taken else short
        self._new |= {json.dumps(old)[1:-1]: new for old, new in self._new.items()}

    def text(self, text: str) -> str:
        for old in sorted(self._new, key=len, reverse=True):
            text = text.replace(old, self._new[old])
        return text

    def row(self, row: dict[str, Any]) -> reads.Row:
        if not self._new:
            return row
        named = {name: row[name] for name in _NAMING if row.get(name)}
        return row | {
            k: self.text(v if isinstance(v, str) else json.dumps(v)) for k, v in named.items()
        }
