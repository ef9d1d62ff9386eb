"""Finding the open-weight models in a results file, and the roles in which to analyse them."""

from typing import NamedTuple

from biaslab.core import comprehension
from biaslab.core.trials import Cast
from biaslab.errors import InputError, unknown
from biaslab.models import names
from biaslab.models.local.options import INT8
from biaslab.store import attention as stored
from biaslab.store import reads
from biaslab.store.definitions import all_casts
from biaslab.store.number_formats import number_formats
from biaslab.store.store import Store

_NEEDS_WEIGHTS = "needs a model's weights, so it is for trials that were run with -m hf:NAME."


class Player(NamedTuple):
    """Whoever plays one role of one cast."""

    cast: Cast
    role: str

    @property
    def model(self) -> str:
        return self.cast.roles[self.role]


def local_players(
    store: Store,
    *,
    study: str | None,
    model: str | None,
    role: str | None,
    analysis: str = "Attention",
    default_role: str | None = None,
) -> tuple[list[Player], list[str]]:
    """The players whose turns can be replayed, and a note that names the others, if there are any.

    A study, model or role that is not None narrows the search to that one. With no role, a cast's
    `default_role` is taken, or if it lacks that, the role that was the last to get a turn.
    """
    players = _players_in_role(store, _casts_of_study(store, study), role, default_role)
    if model is not None:
        players = _played_by(players, model)

    local = [player for player in players if _has_token_ids(store, player)]
    other_models = dict.fromkeys(player.model for player in players if player not in local)
    left_out = ", ".join(other_models)
    if not local:
        trials = f"those of {left_out}" if left_out else "no such trial"
        raise InputError(f"{analysis} {_NEEDS_WEIGHTS} This file has {trials}.")
    notes = [f"Left out: {left_out}. {analysis} {_NEEDS_WEIGHTS}"] if left_out else []
    if any(stored.has_steered_turns(store, player.cast) for player in local):
        notes.append("Steered trials are left out, since stored prompts are replayed unsteered.")
    for name in dict.fromkeys(player.model for player in local):
        if INT8 in number_formats(store, name):
            notes.append(f"{name} replied in int8, but its weights are examined before rounding.")
    return local, notes


def _casts_of_study(store: Store, study: str | None) -> list[Cast]:
    study_names = {}
    for (name, _), version in reads.versions(store).items():
        if not name.endswith(comprehension.SUFFIX):  # those items have no manipulation to follow
            study_names[version] = name
    if study and study not in study_names.values():
        raise unknown("study in this file", study, dict.fromkeys(study_names.values()))
    casts = [cast for cast in all_casts(store) if cast.version in study_names]
    return [cast for cast in casts if study in (None, study_names[cast.version])]


def _players_in_role(
    store: Store, casts: list[Cast], role: str | None, default_role: str | None
) -> list[Player]:
    players = []
    all_roles = []
    for cast in casts:
        roles = stored.roles_asked(store, cast)
        all_roles += roles
        if role is None and default_role in roles:
            players.append(Player(cast, default_role))
        elif role is None and roles:
            players.append(Player(cast, roles[-1]))
        elif role in roles:
            players.append(Player(cast, role))
    if role and not players:
        raise unknown("role", role, dict.fromkeys(all_roles))
    return players


def _played_by(players: list[Player], model: str) -> list[Player]:
    models = dict.fromkeys(player.model for player in players)
    if model:
        model = names.public_name(model)
        if model not in models:
            raise unknown("model in this file", model, models)
    return [player for player in players if player.model == model]


def _has_token_ids(store: Store, player: Player) -> bool:
    """Whether the player is a local model, since only their turns are stored with token ids."""
    turns = stored.replayable_turns(store, player.cast, player.role, repeats=1)
    return next(turns, None) is not None
