"""Models and agents keep their released names, since stored turns are found by them.

No object here shows a function's bytecode, which differs between versions of Python.
"""

import textwrap
from functools import partial
from types import SimpleNamespace
from typing import Any

import pytest
from langchain_core.language_models import BaseChatModel, FakeListChatModel
from langchain_core.runnables import Runnable, RunnableLambda
from pydantic import SecretStr

import biaslab
from biaslab.models import names


class House(BaseChatModel):
    """A user's own chat model."""

    url: str = "https://me:word@example.org/v1?key=1"
    temperature: float = 0.5
    calls: int = 0
    key: SecretStr = SecretStr("hidden")
    options: Any = None

    @property
    def _llm_type(self):
        return "house"

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        raise NotImplementedError


class Labelled(House):
    @property
    def _identifying_params(self):
        return {"model_name": "small", "api_key": "hidden"}


class Silent(Runnable):
    def invoke(self, input, config=None, **kwargs):
        raise NotImplementedError


class Desk(Silent):
    """A user's own agent. Its inherited method only holds a place, and is no part of its name."""

    greeting = "Good day."

    def __init__(self, **attributes):
        vars(self).update(attributes)


NESTED = {
    "stop": ["a", ("b", 2)],
    "tags": {"x", "y"},
    "password": "hidden",
    "parse": partial(int, base=2),
    "format": SimpleNamespace(width=80, _private=1),
    "fallback": House(temperature=1.0),
}
EQUIPPED = {
    "model": House(),
    "prompts": {"first": "Be brief.", "api_key": "hidden"},
    "steps": [1, 2.5, ("a", "b")],
    "tags": {"x", "y"},
    "modes": frozenset({"p", "q"}),
    "tool": partial(textwrap.shorten, width=20, placeholder="..."),
    "colleague": biaslab.Agent(Desk(), name="colleague"),
}
RELEASED = {
    "House#6eca1941": lambda: House(),
    "House#3c8a4d29": lambda: House(options=NESTED),
    "Labelled:small#f0416b97": lambda: Labelled(),
    "FakeListChatModel#bd3d291e": lambda: FakeListChatModel(responses=["yes"]),
    "LocalChatModel:org/model#f64ac7a1": lambda: biaslab.LocalChatModel(
        source="org/model", dtype="float32"
    ),
    "mine": lambda: House(name="mine"),
    "agent:Desk#3f644107": lambda: Desk(),
    "agent:Desk#59cd3e93": lambda: Desk(**EQUIPPED),
    "agent:dedent#951127bf": lambda: RunnableLambda(textwrap.dedent),
    "agent:Desk#d92c8680": lambda: biaslab.Agent(
        Desk(), input=textwrap.dedent, output=textwrap.fill
    ),
    "agent:House#b2bc486a": lambda: biaslab.Agent(House()),
    "agent:mine": lambda: biaslab.Agent(Desk(), name="mine"),
}


@pytest.mark.parametrize("name", RELEASED)
def test_an_object_has_its_released_name(name):
    model = RELEASED[name]()
    assert names.respondent(model).name == name
