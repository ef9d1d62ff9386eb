"""Steering the tokens of one forward pass, with a hook on the layer that they enter."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch

from biaslab.core.steering import Steering
from biaslab.errors import InputError, counted
from biaslab.models.local.layers import change_input, decoder_layers


@contextmanager
def steered(
    model: Any, steerings: Sequence[Steering | None], positions: torch.Tensor
) -> Iterator[None]:
    """`positions` are the pass's, as sequences × tokens. `steerings` has an entry for each of them,
    sequence by sequence.

    The first token of a sequence is spared. Many models give it activations hundreds of times as
    large as any other's, on which their attention depends.
    """
    by_key = {steering.key: steering for steering in steerings if steering}
    key_of_each_token = [steering.key if steering else None for steering in steerings]
    reached: set[str] = set()

    def change(steering: Steering, is_steered: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
        reached.add(steering.key)
        return _moved(hidden, steering, is_steered)

    with ExitStack() as hooks:
        for key, steering in by_key.items():
            has_this_steering = [token_key == key for token_key in key_of_each_token]
            is_steered = torch.tensor(has_this_steering).view(positions.shape)
            is_steered &= positions.cpu() > 0
            layer = decoder_layers(model)[steering.direction.layer - 1]
            hooks.enter_context(change_input(layer, partial(change, steering, is_steered)))
        yield
    if reached != by_key.keys():  # a model may call a layer in a way that passes its hooks by
        raise InputError(f"A model of the type {model.config.model_type} cannot be steered.")


def _moved(hidden: torch.Tensor, steering: Steering, is_steered: torch.Tensor) -> torch.Tensor:
    """`hidden` is sequences × tokens × features. The sums are in float32, whatever its format."""
    exact = hidden.float()
    direction = steering.direction
    distance: torch.Tensor | float
    if steering.add is None:
        # A product of matrices would round each token's sum by its place in the batch.
        level = (exact * exact.new_tensor(steering.unit)).sum(-1)
        distance = (direction.reference - level)[..., None]
    else:
        distance = steering.add * direction.length
    moved = exact + distance * exact.new_tensor(steering.moves_along)
    return torch.where(is_steered.to(hidden.device)[..., None], moved.to(hidden.dtype), hidden)


def misfit(steering: Steering, model: Any, source: str, revision: str) -> InputError | None:
    """The error to raise, if the direction is not of these weights."""
    direction = steering.direction
    if direction.revision != revision:
        return InputError(
            f"The direction was fitted on {direction.model} at revision {direction.revision}, and "
            f"{source} is at {revision}. Fit one for these weights with `biaslab steer`."
        )
    layer_count = len(decoder_layers(model))
    width = model.config.get_text_config().hidden_size
    if direction.layer > layer_count or len(direction.vector) != width:
        return InputError(
            f"The direction has {len(direction.vector)} numbers for layer {direction.layer}, and "
            f"{source} has {counted(layer_count, 'layer')} of {width}. Fit it again with "
            "`biaslab steer`."
        )
    return None
