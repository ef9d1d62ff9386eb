"""What the attention analysis keeps of one turn.

Results files hold these names and field names, so none of them may change.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Every prompt's spans use the names below, and need no NumPy.
    import numpy as np
    from numpy.typing import NDArray

SINK = "sink"
"""The span of the first token, which draws much attention whatever it is."""
LEARNED_SINK = "learned sink"
"""The attention that goes to no token, in a model such as gpt-oss. It is kept as an empty span."""
DIFFERENCE = "difference"
"""The span of the words in which a prompt differs from its baseline."""
LISTED = "listed/"
"""The span `listed/A` is the label A where it stands in the list of options."""
LABEL = "label/"
"""The span `label/A` is `listed/A` together with the manipulation's mentions of A."""

ALL_LAYERS = "all layers"
"""The way of blocking in which the span is blocked in every layer."""
CONTROL = "control span"
"""The way of blocking in which as many other tokens are blocked in place of the span."""


@dataclass(frozen=True)
class Blocked:
    """The answer's probability with a span, without it, and with attention to it blocked."""

    scale: str
    """Either "probability", of one option, or "log-probability", for each token of the reply."""
    whole: float
    """The value after the whole prompt, with nothing blocked."""
    baseline: float
    """The value after the prompt without the span."""
    blocked: dict[str, float]
    """The value for each way of blocking: `ALL_LAYERS`, `CONTROL` or a band of layers."""


@dataclass(frozen=True)
class Attended:
    """What a model attended to in one turn."""

    sizes: dict[str, int]
    """Each span's number of tokens. The arrays have the spans in this order."""
    heads: NDArray[np.float32]
    """The last prompt token's attention, as spans × layers × heads."""
    curves: NDArray[np.float32]
    """The last layer's attention, averaged over heads, as spans × generated tokens."""
    pieces: list[str]
    """The text of each token of the prompt."""
    shades: list[float]
    """The last prompt token's attention to each token, averaged over layers and heads."""
    flipped: bool | None
    """Whether the answer differs from the baseline's. None unless both answers are strings."""
    baseline: str | None
    """The key of the same turn in the baseline condition."""
    blocking: dict[str, Blocked]
    """What blocking did, for each span that was blocked."""

    def heads_of(self, span: str) -> NDArray[np.float64]:
        """The last prompt token's attention to one span, as layers × heads."""
        return self.heads[self._index_of(span), :, :].astype(float)

    def curve_of(self, span: str) -> NDArray[np.float32]:
        """The attention to one span at each generated token."""
        return self.curves[self._index_of(span), :]

    def _index_of(self, span: str) -> int:
        return list(self.sizes).index(span)
