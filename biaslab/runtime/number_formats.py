"""Keeping each local model of a results file in one number format.

A model's replies differ between formats, but its name and its turns' keys do not hold the format.
"""

from collections.abc import Iterable

from biaslab.errors import InputError
from biaslab.models.local.respondents import LocalChat
from biaslab.models.respondent import Respondent
from biaslab.store.number_formats import formats_by_respondent, number_formats
from biaslab.store.store import Store
from biaslab.store.turns import add_warning


def keep_number_formats(store: Store, players: Iterable[Respondent]) -> None:
    """Have each local model go on in its stored replies' format. Raise if another is asked for."""
    for player in dict.fromkeys(players):
        if not isinstance(player, LocalChat):
            continue
        stored_formats = number_formats(store, player.name)
        if not stored_formats:
            continue
        _warn_if_mixed(store, player.name, stored_formats)
        dtype = player.options.dtype
        if dtype is None:
            player.options = player.options._replace(dtype=stored_formats[0])
        elif dtype not in stored_formats:
            raise InputError(
                f"{player.name} gave the replies in {store.path} in {stored_formats[0]}, and "
                f"would answer otherwise in {dtype}. Leave out --dtype to go on with them, or "
                "name another file with --db."
            )


def warn_of_mixed_formats(store: Store) -> None:
    """Store a warning for each model whose replies are in several formats, as after a merge."""
    for name, formats in formats_by_respondent(store).items():
        _warn_if_mixed(store, name, formats)


def _warn_if_mixed(store: Store, name: str, formats: list[str]) -> None:
    if len(formats) > 1:
        listed_formats = " and ".join(sorted(formats))
        add_warning(store, name, f"Its replies were computed in {listed_formats}, and are pooled.")
