"""What the attention analysis keeps of one turn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SINK, DIFFERENCE = "sink", "difference"
LISTED, LABEL = "listed/", "label/"
"""Before an option's label: where the options list it; that and the manipulation's mentions."""
ALL_LAYERS, CONTROL = "all layers", "control span"


@dataclass(frozen=True)
class Blocked:
    """The answer's probability with a span, without it, and with attention blocked."""

    scale: str
    whole: float
    baseline: float
    blocked: dict[str, float]


@dataclass(frozen=True)
class Attended:
    sizes: dict[str, int]
    """Each span's number of tokens, in the order of the arrays."""
    heads: NDArray[np.float32]
    """Spans × layers × heads, from the last prompt token."""
    curves: NDArray[np.float32]
    """Spans × generated tokens, in the last layer, as the mean over heads."""
    pieces: list[str]
    shades: list[float]
    """The last prompt token's attention to each token, as the mean over layers and heads."""
    flipped: bool | None
    baseline: str | None
    """The key of the baseline's turn."""
    blocking: dict[str, Blocked]
