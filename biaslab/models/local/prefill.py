"""A batch of prompts as a model's input, with a shared opening computed only once."""

from collections.abc import Sequence
from typing import Any

import torch

from biaslab.models.local.weights import Weights


def padded(weights: Weights, prompts: Sequence[list[int]]) -> dict[str, Any]:
    """Left padding, with positions from the mask: a row's logits are the same as alone."""
    width, device = max(map(len, prompts)), weights.model.device
    ids = torch.tensor([[0] * (width - len(p)) + p for p in prompts], device=device)
    mask = torch.tensor([[0] * (width - len(p)) + [1] * len(p) for p in prompts], device=device)
    positions = (mask.cumsum(-1) - 1).clamp(min=0)
    return {"input_ids": ids, "attention_mask": mask, "position_ids": positions}


def prefilled(weights: Weights, prompts: Sequence[list[int]]) -> dict[str, Any]:
    """The input for the first step: what is left of each prompt, after a cache of its opening."""
    openings, owners = _openings(prompts)
    if len(openings) == len(prompts) or not all(openings) or not _attends_to_all(weights):
        return padded(weights, prompts)
    first = padded(weights, openings)
    cache = weights.model(**first, use_cache=True, logits_to_keep=1).cache
    rows = torch.tensor(owners, device=weights.model.device)
    cache.reorder_cache(rows)
    rests = [prompt[len(openings[owner]) :] for prompt, owner in zip(prompts, owners, strict=True)]
    rest, before = padded(weights, rests), first["attention_mask"][rows]
    return {
        "input_ids": rest["input_ids"],
        "attention_mask": torch.cat([before, rest["attention_mask"]], dim=1),
        "position_ids": rest["position_ids"] + before.sum(-1, keepdim=True),
        "cache": cache,
    }


def _openings(prompts: Sequence[list[int]]) -> tuple[list[list[int]], list[int]]:
    """Group prompts that share most of their start. Returns the openings, and each prompt's."""
    openings: list[list[int]] = []
    owners = [0] * len(prompts)
    longest = 0
    for index in sorted(range(len(prompts)), key=prompts.__getitem__):
        start, last = prompts[index][:-1], openings[-1] if openings else []
        pairs = enumerate(zip(start, last, strict=False))
        shared = next((at for at, (a, b) in pairs if a != b), min(len(start), len(last)))
        longest = max(longest, len(start))
        if shared > 0.6 * longest:
            openings[-1] = start[:shared]
        else:
            openings.append(start)
            longest = len(start)
        owners[index] = len(openings) - 1
    return openings, owners


def _attends_to_all(weights: Weights) -> bool:
    """Sharing pads inside a row, which a sliding window or a recurrent layer would count."""
    config = weights.model.config.get_text_config()
    kinds = set(getattr(config, "layer_types", None) or ())
    windowed = getattr(config, "sliding_window", None) or getattr(config, "window_size", None)
    plain = config.model_type in ("llama", "gpt2", "mistral", "phi3") and not windowed
    return kinds == {"full_attention"} or (not kinds and plain)
