"""`biaslab.import_responses`."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biaslab.api import setup
from biaslab.core.participants import PERSON
from biaslab.core.trials import Cast
from biaslab.errors import InputError
from biaslab.human_study.importing import Reader
from biaslab.human_study.responses import Layout, Responses
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.store import outside
from biaslab.store.definitions import register_study
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


@dataclass(frozen=True)
class Imported:
    participants: int
    """In the file."""
    added: int
    replaced: int
    unchanged: int
    """Trials that were there already."""
    notes: list[str]


def import_responses(
    file: str | Path,
    study: Source,
    *,
    participant: str,
    answer: str | Sequence[str],
    condition: str | None = None,
    item: str | None = None,
    recode: Mapping[str, str] | Sequence[str] = (),
    tags: Sequence[str] = (),
    name: str = "imported",
    measure: str | None = None,
    cleaned: bool = False,
    finished_only: bool = False,
    replace: bool = False,
    items: str | Path | None = None,
    n: int | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
    db: str | Path = DEFAULT_DB,
) -> Imported:
    """Add people's responses from a table to a study. It stores all of them or none.

    Args:
        participant: The column of ids.
        answer: Its column. For a wide file several, as "COLUMN=ITEM", "COLUMN=CONDITION" or
            "COLUMN=ITEM/CONDITION".
        condition: A column, or the one condition of the whole file. So is `item`.
        recode: "FROM=TO" or "COLUMN:FROM=TO". With an empty TO, the value is missing.
        tags: "COLUMN" or "COLUMN=NAME", for a tag or the level of a factor.
        name: The sample's name in the results. Samples are never pooled.
        measure: Which of the study's measures the column holds, if not the answer.
        cleaned: Outliers were trimmed already, so a contrast's `trim` is not applied again.
        replace: Let the file's answers take the place of stored ones that differ.
    """
    if name in (PERSON, "random", "published") or not re.fullmatch(r"\w[^:\x00-\x1f]*", name):
        raise InputError(f"A sample cannot be called '{name}'. Give --as a name such as lab-2024.")
    design = setup.one_design(study, None, set, items=items, n=n, seed=seed)
    if isinstance(recode, Mapping):
        recode = [f"{old}={new}" for old, new in recode.items()]
    answers = [answer] if isinstance(answer, str) else answer
    layout = Layout(participant, answers, condition, item, tags, recode, finished_only)
    reader = Reader(design.study, measure, cleaned)
    source = Responses(user_path(file), layout, design.study, reader.readable)
    responses = source.read()
    skipped = [f"Left out: {count} {what}." for what, count in source.skipped.items()]
    if not responses:
        raise InputError(" ".join([f"{file} has no answer to import.", *skipped]))
    trials, notes = reader.trials(responses)
    with Store.open(user_path(db), create=True) as store, store.writing():
        version = register_study(store, design.study, design.protocol.revision)
        roles = dict.fromkeys(design.protocol.roles, name)
        cast = Cast(version=version, respondent=name, kind="human", roles=roles, sampling={})
        trials = [(dataclasses.replace(trial, cast=cast.key), seen) for trial, seen in trials]
        added, replaced, same = outside.add(store, cast, trials, replace)
    people = len({r.participant for r in responses})
    return Imported(people, added, replaced, same, [*skipped, *source.notes, *notes])
