"""Joining the keys and values of two left-padded batches, as transformers keeps them."""

from typing import Any

import torch
from transformers.cache_utils import DynamicCache, DynamicLayer, DynamicSlidingWindowLayer

_PLAIN_LAYERS = (DynamicLayer, DynamicSlidingWindowLayer)


def can_be_joined(cache: Any, model: Any) -> bool:
    """Whether every layer of the model has plain keys and values there, and no other state."""
    if type(cache) is not DynamicCache:
        return False
    if len(cache.layers) != model.config.get_text_config().num_hidden_layers:
        return False
    return all(type(layer) in _PLAIN_LAYERS and layer.is_initialized for layer in cache.layers)


def join(cache: Any, mask: torch.Tensor, other: Any, other_mask: torch.Tensor) -> torch.Tensor:
    """Put the other cache's rows after those of `cache`, and return the mask of them all.

    Padding that no row needs any more is cut off, or a batch that never ends would grow for ever.
    """
    length = int(max(mask.sum(-1).max(), other_mask.sum(-1).max()))
    for layer, other_layer in zip(cache.layers, other.layers, strict=True):
        kept = length
        if layer.is_sliding:
            kept = min(length, layer.sliding_window - 1)
            layer.cumulative_length = length
        layer.keys = _stacked(layer.keys, other_layer.keys, kept)
        layer.values = _stacked(layer.values, other_layer.values, kept)
    return _stacked(mask[..., None], other_mask[..., None], length)[..., 0]


def _stacked(first: torch.Tensor, second: torch.Tensor, length: int) -> torch.Tensor:
    """Both are rows × ... × positions × features. Each is padded or cut on the left to `length`."""
    parts = []
    for part in (first, second):
        missing = length - part.shape[-2]
        parts.append(torch.nn.functional.pad(part, (0, 0, missing, 0)))  # a negative amount cuts
    return torch.cat(parts)
