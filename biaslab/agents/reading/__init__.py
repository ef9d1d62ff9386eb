"""Reading an answer out of a reply, by rule. A wrong value is far worse than none."""

from biaslab.agents.reading.quotes import read_quote
from biaslab.agents.reading.reader import read

__all__ = ["read", "read_quote"]
