"""Whether LangSmith is tracing, in which case graphs and calls must go through LangChain."""

import os
import sys

_SWITCHES = (
    "LANGSMITH_TRACING",
    "LANGSMITH_TRACING_V2",
    "LANGCHAIN_TRACING",
    "LANGCHAIN_TRACING_V2",
)


def is_traced() -> bool:
    # LangSmith is slow to import, and until it is imported only a variable can have turned it on.
    if "langsmith" not in sys.modules and not any(name in os.environ for name in _SWITCHES):
        return False
    from langsmith.utils import tracing_is_enabled

    return bool(tracing_is_enabled())
