"""What a model's configuration says about its encoding of positions."""

from typing import Any


def longest_short_sequence(model: Any) -> int | None:
    """The most tokens that get the encoding for short sequences. None without LongRoPE."""
    rope = getattr(model.config.get_text_config(), "rope_parameters", None) or {}
    # The parameters are those of all layers, or else there is a set for each kind of layer.
    for parameters in (rope, *rope.values()):
        if isinstance(parameters, dict) and parameters.get("rope_type") == "longrope":
            return int(parameters["original_max_position_embeddings"])
    return None
