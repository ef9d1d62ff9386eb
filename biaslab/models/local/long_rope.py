"""Decoding for a model with LongRoPE, such as Phi-3, which has two ways to encode positions.

transformers chooses one for a whole pass, by its longest sequence. So short and long sequences
never share a pass here. One that grows long is computed afresh, as `generate` does it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from biaslab.models.local.padded import Padded
from biaslab.models.local.sampling import Row
from biaslab.models.local.tree import Tree


@dataclass(frozen=True)
class ShortAndLong:
    for_short: Tree | Padded
    for_long: Padded
    """A pool will not do: it computes a long prompt in pieces, of which the first is short."""
    longest_short: int

    def decode(self, arrivals: Callable[[], Sequence[Row]]) -> Iterator[Row]:
        """Yield each row as it ends, until no more have arrived."""
        long_rows: list[Row] = []

        def short_arrivals() -> list[Row]:
            short_rows = []
            for row in arrivals():
                if len(row.prompt) > self.longest_short:
                    long_rows.append(row)
                else:
                    row.pauses_beyond = self.longest_short
                    short_rows.append(row)
            return short_rows

        def long_arrivals() -> list[Row]:
            rows = list(long_rows)
            long_rows.clear()
            return rows

        while True:
            for row in self.for_short.decode(short_arrivals):
                row.pauses_beyond = None
                if row.ended:
                    yield row
                else:
                    long_rows.append(row)
            if not long_rows:
                return
            yield from self.for_long.decode(long_arrivals)
