"""`biaslab.Agent`: what a user says about their agent."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable


@dataclass(frozen=True, eq=False)
class Agent:
    """Names a function, a runnable or a graph, and says how it is to be called."""

    # A plain default would be an attribute of the class, and change the hash of a nested `Agent`.
    runnable: Runnable[Any, Any] | Callable[..., Any] | None = field(default_factory=lambda: None)
    """A runnable, a compiled graph, or a function that takes the messages."""
    name: str | None = None
    """Stored replies are found by this name, so change it whenever the agent changes."""
    input: Callable[[list[BaseMessage]], Any] | None = None
    """Turns the conversation into what the runnable takes."""
    output: Callable[[Any], str | AIMessage] | None = None
    """Finds the reply in what the runnable returns."""
    _: KW_ONLY
    context: Any = None
    """A graph's context, or a function that makes a fresh one for each call."""
    approve: Any = None
    """How a graph's approval step is answered: True, False, the answer itself, or a function of
    what is asked. With None the graph stops there."""
    factory: Callable[[], Any] | None = None
    """In the place of `runnable`, a function that makes the agent afresh for each call."""
