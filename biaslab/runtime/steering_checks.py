"""What is said, or refused, about a study's steering before any call is made."""

from collections.abc import Mapping, Sequence

from biaslab.core.steering import Direction
from biaslab.core.study import Study
from biaslab.core.trials import MEASURING_ROLES
from biaslab.errors import InputError, counted
from biaslab.models.local.respondents import LocalChat
from biaslab.models.respondent import Respondent
from biaslab.runtime import seats
from biaslab.runtime.design import Design
from biaslab.runtime.protocol import Protocol


def check_steerable(design: Design, players: Mapping[str, Respondent]) -> None:
    """Raises InputError unless all who get the mitigations have the weights that were fitted."""
    steered_players = [
        player for key, player in players.items() if _gets_mitigations(key, design.protocol)
    ]
    for name, direction in design.study.directions.items():
        for player in dict.fromkeys(steered_players):
            if not isinstance(player, LocalChat):
                raise _cannot_be_steered(name, direction, player.name)
            revision = player.revision_to_load
            if revision != direction.revision:
                raise InputError(
                    f"The direction of '{name}' was fitted on {direction.model} at revision "
                    f"{direction.revision}, and {player.name} is at {revision}. It means nothing "
                    "in other weights. Fit one for these with `biaslab steer`."
                )


def check_names_are_steerable(
    design: Design, models: Sequence[str], cast: Mapping[str, str]
) -> None:
    """For a registration, which has only the models' names, and so cannot check their weights."""
    protocol = design.protocol
    steered = [model for key, model in cast.items() if _gets_mitigations(key, protocol)]
    if not steered:
        steered = list(models)
    for name, direction in design.study.directions.items():
        for model in steered:
            if not model.startswith("hf:"):
                raise _cannot_be_steered(name, direction, model)


def _cannot_be_steered(mitigation: str, direction: Direction, model: str) -> InputError:
    return InputError(
        f"The mitigation '{mitigation}' changes the activations of {direction.model}, so it "
        f"cannot be applied to {model}. Name that model with -m hf:NAME."
    )


def _gets_mitigations(key: str, protocol: Protocol) -> bool:
    """`key` is a cast's: a part, one member of it, or a share of some roles."""
    if key in MEASURING_ROLES:
        return False
    share = seats.share_in(key, protocol)
    roles = seats.roles_matching(share.pattern, protocol) if share else [key]
    parts = {protocol.part_of(role) or role for role in roles}
    return not parts.isdisjoint({protocol.subject, *protocol.peers})


def cautions_on_steering(study: Study) -> list[str]:
    if not study.directions:
        return []
    cautions = _on_fitted_items(study)
    for name, direction in study.directions.items():
        if study.mitigations[name].add and not direction.fit.has_a_sign:
            cautions.append(
                f"'{name}' adds a direction whose sign held in only {direction.fit.same_sign:.0%} "
                "of its fit, so it will push some items towards the bias and others away from it. "
                "Leave out `add`, to remove the direction instead."
            )
    return cautions


def _on_fitted_items(study: Study) -> list[str]:
    if study.left_out_items:
        items = counted(len(study.left_out_items), "item")
        return [
            f"{study.name}: the run leaves out {items} on which a direction was fitted, so that "
            "steering is tested on others. To keep them, add --set keep_fitted_items=true."
        ]
    kept = [item for item in study.items if study.was_fitted_on(item)]
    if kept:
        return [
            f"{study.name}: a direction was fitted on {len(kept):,} of these "
            f"{counted(len(study.items), 'item')}, so this run is no held-out test of it."
        ]
    return []
