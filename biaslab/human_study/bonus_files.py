"""Lists of bonuses as Prolific takes them in bulk: a line ID,AMOUNT for each, and no header."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from biaslab.errors import InputError
from biaslab.loading.files import read_text
from biaslab.report.files import failed_write

_MOST_MB = 16
_MOST_CHARACTERS_QUOTED = 60
# A spreadsheet may have saved the file again, with quotes or with another separator.
_LINE = re.compile(
    r"""
    "?(?P<id>[A-Za-z0-9][\w-]*)"?
    \s*[,;\t]\s*
    "?(?P<amount>\d{1,12}(\.\d{1,2})?)"?
    [\s,;]*
    """,
    re.VERBOSE | re.ASCII,
)


def as_text(amounts: Mapping[str, Decimal]) -> str:
    return "".join(f"{name},{amount:.2f}\n" for name, amount in amounts.items())


def write_lists(lists: Mapping[Path, Mapping[str, Decimal]]) -> None:
    """Write all the files or none. An earlier one is never overwritten: it says what was paid.

    An empty list gets no file, since `read_paid` could not tell that from one that was wiped.
    """
    written: list[Path] = []
    for path, amounts in lists.items():
        if not amounts:
            continue
        try:
            with path.open("x", encoding="utf-8", newline="") as file:
                written.append(path)
                file.write(as_text(amounts))
        except OSError as error:
            for incomplete in written:
                incomplete.unlink()
            if isinstance(error, FileExistsError):
                raise InputError(
                    f"{path} exists, and was left alone. If you have paid it, give it as --paid. "
                    "Name another file for the new list."
                ) from None
            raise failed_write(path, error) from None


def read_paid(paths: Sequence[Path]) -> dict[str, Decimal]:
    """What these lists have paid to each id in all. A file that is named twice counts once."""
    paid: dict[str, Decimal] = {}
    for path in {path.resolve(): path for path in paths}.values():
        for number, line in enumerate(read_text(path, max_mb=_MOST_MB).split("\n"), start=1):
            if not line.strip(" \t,;"):
                continue
            entry = _LINE.fullmatch(line.strip())
            if entry is None:
                raise InputError(
                    f"{path}, line {number}: '{line[:_MOST_CHARACTERS_QUOTED]}' is not an id and "
                    "an amount, as in 5f3a9c,1.50. Give a list as `biaslab bonus` wrote it."
                )
            paid[entry["id"]] = paid.get(entry["id"], Decimal(0)) + Decimal(entry["amount"])
    return paid
