"""`biaslab.erase` and `biaslab.lottery`."""

from pathlib import Path

from biaslab.human_study.erasing import erase_people
from biaslab.human_study.lottery import Draw, draw_lottery
from biaslab.loading.files import user_path
from biaslab.store.paths import DEFAULT_DB


def erase(*who: str, db: str | Path = DEFAULT_DB, study: str | None = None) -> list[str]:
    """Erase people for good, by id, completion code or recruiter's id. Returns their ids.

    Their answers, the scorer's turns on them and their lottery entry go, and the file is
    rewritten so that no trace is left in it. With nobody named, it finishes such a rewrite.
    """
    return erase_people(user_path(db), who, study)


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
    return draw_lottery(db, study=study, seed=seed, winners=winners, forget=forget)
