"""Refusing, before any call, an agent that cannot be called as it is described."""

import inspect
from typing import Any

from langchain_core.runnables import Runnable
from langgraph.pregel import Pregel

from biaslab.errors import InputError
from biaslab.models.own_agents.agent import Agent


def check_arguments(agent: Agent) -> None:
    if agent.name is not None and not str(agent.name).strip():
        raise InputError("An agent's name cannot be empty. Give it one, or leave `name` out.")
    if agent.factory is None:
        _check_kind(agent.runnable)
    elif agent.runnable is not None:
        raise InputError("Give biaslab.Agent an agent or a factory, and not both.")
    elif not _takes(agent.factory, 0) or inspect.iscoroutinefunction(agent.factory):
        raise InputError(
            "A factory is a function, not async, that takes no argument and returns the agent."
        )


def check_callable(agent: Agent, sample: Any) -> None:
    """`sample` is the agent's function or runnable, or one that its factory has made."""
    _check_kind(sample)
    if not isinstance(sample, Runnable) and (isinstance(sample, type) or not _takes(sample, 1)):
        raise InputError(
            "A function that is an agent takes one argument, the messages. For a function or a "
            "class that makes the agent, write biaslab.Agent(factory=...)."
        )
    for name, value in (("context", agent.context), ("approve", agent.approve)):
        if value is not None and not isinstance(sample, Pregel):
            raise InputError(
                f"`{name}` is for a compiled LangGraph graph, not a {type(sample).__name__}."
            )


def _check_kind(value: Any) -> None:
    if isinstance(value, Runnable) or callable(value):
        return
    raise InputError(
        "A model is a name, a function, a LangChain chat model or runnable, or a compiled graph, "
        f"not {type(value).__name__}."
    )


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not tell
        return True
    return True
