"""`biaslab.erase` and `biaslab.lottery`."""

from dataclasses import dataclass
from pathlib import Path

from biaslab.core.hashing import seeded
from biaslab.errors import InputError, StoppedError, unknown
from biaslab.loading.files import user_path
from biaslab.report import roster
from biaslab.store import erasure
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.private import Private
from biaslab.store.store import Store


def erase(*who: str, db: str | Path = DEFAULT_DB, study: str | None = None) -> list[str]:
    """Erase people for good, by id, completion code or recruiter's id. Returns their ids.

    Their answers, the scorer's turns on them and their lottery entry go, and the file is
    rewritten so that no trace is left in it. With nobody named, it finishes such a rewrite.
    """
    path = user_path(db)
    with Store.open(path) as store:
        found = [_identify(store, name.strip(), study) for name in who]
        if not roster.erase(store, Private(path), found):
            raise StoppedError(
                f"The rows are erased, but traces are left in {path}: another program is reading "
                "it, or the disk is full. Put that right, and run `biaslab erase` with no name."
            )
    return list(dict.fromkeys(each.id for each in found))


def _identify(store: Store, name: str, study: str | None) -> erasure.Found:
    found = [f for f in erasure.find(store, name) if study in (None, f.study, f.respondent)]
    if not found:
        raise InputError(
            f"Nobody in {store.path} has the id, completion code or recruiter's id '{name}'. "
            "Nobody was erased. `biaslab export --table participants` lists them."
        )
    if len(found) > 1:
        listed = ", ".join(f"{each.id} of {each.respondent} in {each.study}" for each in found)
        raise InputError(
            f"'{name}' is several participants: {listed}. Use one of these ids, or give the "
            "study or the imported sample as --study."
        )
    return found[0]


@dataclass(frozen=True)
class Draw:
    study: str
    entries: int
    winners: list[str]


def lottery(
    db: str | Path = DEFAULT_DB,
    *,
    seed: int,
    winners: int = 1,
    study: str | None = None,
    forget: bool = False,
) -> Draw:
    """Draw from a questionnaire's lottery. A contact that was entered twice has one chance.

    The same entries and seed give the same winners, and more winners extend the list.
    `forget` erases all of the contact details after the draw.
    """
    private = Private(user_path(db))
    with Store.open(private.results) as store:
        lotteries = private.contacts(roster.exclusions(roster.everyone(store)))
    if not lotteries:
        raise InputError(f"There are no lottery entries for {db}. They are kept in {private.path}.")
    if study is None and len(lotteries) > 1:
        raise InputError(f"Name one with --study: {', '.join(sorted(lotteries))}.")
    study = study or next(iter(lotteries))
    if study not in lotteries:
        raise unknown("lottery", study, lotteries)
    distinct = {"".join(each.casefold().split()): each for each in sorted(lotteries[study])}
    if not 1 <= winners <= len(distinct):
        raise InputError(f"Draw from 1 to {len(distinct)} winners: that is how many entered.")
    order = seeded("lottery", seed).sample(sorted(distinct), len(distinct))
    if forget:
        private.forget_lottery(study)
    return Draw(study, len(distinct), [distinct[key] for key in order[:winners]])
