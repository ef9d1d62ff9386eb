"""Pointing biaslab at the stand-ins, and reading what they were sent."""

import json
from contextlib import contextmanager

from biaslab.models import names
from tests.support.providers import (
    AnthropicServer,
    DeepSeekServer,
    GeminiServer,
    OpenAIServer,
    VLLMServer,
)

PROVIDERS = {
    "openai": OpenAIServer,
    "anthropic": AnthropicServer,
    "google_genai": GeminiServer,
    "deepseek": DeepSeekServer,
    "vllm": VLLMServer,
}
CONVERSATION = ("messages", "input", "system", "contents", "systemInstruction")


@contextmanager
def serving(monkeypatch, model, **options):
    """`model` is a provider, or PROVIDER:NAME. The server's `name` is what a user gives to -m."""
    provider, _, model_id = model.partition(":")
    arguments = [model_id] if model_id else []
    with PROVIDERS[provider](*arguments, **options) as server:
        server.name = f"{provider}:{server.model}"
        if provider == "vllm":
            server.name = f"openai:{server.model}@{server.url}"
        else:
            for variable, value in server.env.items():
                monkeypatch.setenv(variable, value)
        if provider == "openai":  # so that it is taken for OpenAI itself
            monkeypatch.setattr(names, "_OPENAI_URL", server.url)
        yield server


def settings_in(request):
    """All of the request's bytes but the conversation."""
    body = json.loads(request.raw)
    return {key: value for key, value in body.items() if key not in CONVERSATION}


def conversation_in(request):
    """The (role, text) pairs in the request's bytes, whichever provider's layout they have."""
    body = json.loads(request.raw)
    messages = body.get("messages") or body.get("input") or body["contents"]
    system = body.get("system") or body.get("systemInstruction")
    pairs = [("system", _text(system))] if system else []
    for message in messages:
        role = {"model": "assistant", "developer": "system"}.get(message["role"], message["role"])
        pairs.append((role, _text(message)))
    return pairs


def _text(content):
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "".join(_text(part) for part in content)
    return _text(content.get("content") or content.get("parts") or content.get("text") or "")


def on_the_wire(server):
    return {_frozen(settings_in(each), conversation_in(each)) for each in server.accepted}


def stored_requests(turns):
    stored = set()
    for turn in turns.itertuples():
        conversation = [(message["role"], message["content"]) for message in turn.messages]
        stored.add(_frozen(turn.sent, conversation))
    return stored


def _frozen(settings, conversation):
    return json.dumps(settings, sort_keys=True), tuple(conversation)
