"""`biaslab.bonus`."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from biaslab.errors import InputError
from biaslab.human_study.bonus_files import read_paid, write_lists
from biaslab.human_study.bonuses import Bonuses, as_rate, bonuses
from biaslab.loading.files import user_path
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


def bonus(
    db: str | Path = DEFAULT_DB,
    *,
    rate: str | float | Decimal,
    study: str | None = None,
    paid: str | Path | Sequence[str | Path] = (),
    out: str | Path | None = None,
    others: str | Path | None = None,
) -> Bonuses:
    """The bonuses that are due: `prolific` by Prolific id, `others` by completion code, `notes`.

    Args:
        rate: The money for one point of pay.
        study: Count this study's pay alone.
        paid: Earlier lists that you have paid. Only what is still due is given.
        out: A new file for the list in Prolific's bulk format.
        others: A new file for the list of those who did not come from Prolific.
    """
    money_per_point = as_rate(rate)
    if isinstance(paid, str | Path):
        paid = [paid]
    already_paid = read_paid([user_path(file) for file in paid])
    with Store.reading(user_path(db)) as store, store.snapshot():
        due = bonuses(store, money_per_point, study, already_paid)

    if out and others and user_path(out).resolve() == user_path(others).resolve():
        raise InputError("--out and --others name the same file. Give each its own.")
    lists = {}
    if out:
        lists[user_path(out)] = due.prolific
    if others:
        lists[user_path(others)] = due.others
    write_lists(lists)
    return due
