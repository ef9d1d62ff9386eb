"""Each private name of LangChain that biaslab relies on still does what it did."""

import asyncio

import pytest
from langchain.tools import ToolRuntime, tool
from langchain_anthropic import ChatAnthropic
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_deepseek import ChatDeepSeek
from langchain_openai import ChatOpenAI

from biaslab.models import identity
from biaslab.models.private_names import anthropic_client, models_own_arguments, request_payload
from tests.support.scripted import study
from tests.support.server import completion

MESSAGES = [SystemMessage("Be brief."), HumanMessage("Go?")]


@pytest.mark.parametrize(
    ("provider", "model_class", "options"),
    [
        ("openai:gpt-4.1-mini", ChatOpenAI, {"temperature": 0.3, "extra_body": {"seed": 1}}),
        ("openai:gpt-5.5", ChatOpenAI, {"temperature": 0.3, "reasoning": {"effort": "low"}}),
        ("anthropic:claude-haiku-4-5", ChatAnthropic, {"temperature": 0.3}),
        ("anthropic", ChatAnthropic, {"reasoning_effort": "low"}),
        ("deepseek", ChatDeepSeek, {"temperature": 0.3}),
    ],
)
def test_the_payload_is_what_langchain_itself_sends(serve, provider, model_class, options):
    server = serve(provider)
    model = model_class(model=server.model, max_tokens=2000, **options)
    model.invoke(MESSAGES)
    assert request_payload(model, MESSAGES) == server.accepted[0].body


def test_the_client_has_the_models_address_and_key(serve, monkeypatch):
    server = serve("anthropic")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "another-key")
    model = ChatAnthropic(model=server.model, base_url=server.url, api_key=server.key)

    async def listed():
        async with anthropic_client(model) as client:
            return (await client.messages.batches.list()).data

    assert asyncio.run(listed()) == []


def test_what_langgraph_puts_among_a_tools_arguments_is_left_out():
    @tool
    def search(query: str, runtime: ToolRuntime):
        """Looks up listings."""

    assert models_own_arguments(search, {"query": "flat", "runtime": object()}) == {"query": "flat"}


def test_reasoning_is_kept_when_langchain_makes_the_call(server, run):
    server.script = lambda body: completion("yes", reasoning="Hm.")
    callbacks = [UsageMetadataCallbackHandler()]
    own = ChatOpenAI(model="m", base_url=server.url, api_key="k", callbacks=callbacks)
    assert list(run(study(), own).turns.reasoning) == ["Hm."]


@pytest.mark.parametrize("model_class", [ChatOpenAI, ChatAnthropic])
def test_a_models_name_rests_on_the_settings_that_it_always_did(model_class):
    model = model_class(model="m", api_key="k", temperature=0.3)
    assert identity._declared_params(model) == dict(model._identifying_params)
