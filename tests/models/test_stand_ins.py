"""The providers' own SDKs can read their stand-ins. No code of ours takes part."""

import json

import anthropic
import openai
import pytest
from google import genai

from tests.support.providers import (
    DROP,
    AnthropicServer,
    DeepSeekServer,
    GeminiServer,
    OpenAIServer,
    VLLMServer,
)

QUESTION = [{"role": "user", "content": "Is it café time?"}]
IDS = ["a", "b", "c", "d"]


def openai_client(server):
    return openai.OpenAI(base_url=server.url, api_key=server.key or "EMPTY", max_retries=0)


def anthropic_client(server):
    return anthropic.Anthropic(base_url=server.url, api_key=server.key, max_retries=0)


def complete(server, **settings):
    create = openai_client(server).chat.completions.create
    return create(model=server.model, messages=QUESTION, **settings)


def submit_to_openai(server, custom_ids=IDS):
    body = {"model": server.model, "messages": QUESTION}
    line = {"method": "POST", "url": "/v1/chat/completions", "body": body}
    data = "\n".join(json.dumps(line | {"custom_id": name}) for name in custom_ids).encode()
    client = openai_client(server)
    file = client.files.create(file=("requests.jsonl", data), purpose="batch")
    assert server.files[file.id] == data
    return client.batches.create(
        input_file_id=file.id, endpoint=line["url"], completion_window="24h", metadata={"run": "1"}
    )


def submit_to_anthropic(server, custom_ids=IDS):
    params = {"model": server.model, "messages": QUESTION, "max_tokens": 1000}
    requests = [{"custom_id": name, "params": params} for name in custom_ids]
    return anthropic_client(server).messages.batches.create(requests=requests)


def test_openai_takes_a_temperature_only_without_reasoning():
    with OpenAIServer() as server:
        with pytest.raises(openai.BadRequestError) as refusal:
            complete(server, temperature=0)
        reply = complete(server, temperature=0, reasoning_effort="none", logprobs=True)
        cut = complete(server, max_completion_tokens=32).choices[0]
    assert refusal.value.param == "temperature"
    assert reply.choices[0].message.content == reply.choices[0].logprobs.content[0].token == "yes"
    assert (cut.message.content, cut.finish_reason) == ("", "length")
    billed = [(request.status, request.output_tokens) for request in server.received]
    assert billed == [(400, 0), (200, 1), (200, 32)]


def test_openai_responses_finish_or_are_incomplete():
    with OpenAIServer("gpt-5-mini") as server:
        create = openai_client(server).responses.create
        assert create(model=server.model, input=QUESTION).output_text == "yes"
        cut = create(model=server.model, input=QUESTION, max_output_tokens=16)
        assert cut.incomplete_details.reason == "max_output_tokens"
        with pytest.raises(openai.PermissionDeniedError):
            complete(server, logprobs=True)


@pytest.mark.parametrize(
    ("fate", "status", "done"),
    [
        ("completed", "completed", 4),
        ("partial", "completed", 2),
        ("expired", "expired", 2),
        ("cancelled", "cancelled", 2),
    ],
)
def test_an_openai_batch_accounts_for_every_request(fate, status, done):
    with OpenAIServer() as server:
        server.next_batches = [fate]
        client, batch = openai_client(server), submit_to_openai(server)
        assert client.batches.retrieve(batch.id).status == "in_progress"
        batch = client.batches.retrieve(batch.id)
        files = filter(None, [batch.output_file_id, batch.error_file_id])
        lines = "".join(client.files.content(file).text for file in files).splitlines()
        assert client.files.delete(batch.input_file_id).deleted
    assert (batch.status, batch.request_counts.completed) == (status, done)
    assert sorted(json.loads(line)["custom_id"] for line in lines) == IDS
    assert len(server.accepted) == done


def test_an_openai_batch_outlives_a_dropped_connection_and_fails_on_a_repeated_id():
    with OpenAIServer() as server:
        server.polls_until_done = 0
        client, first = openai_client(server), submit_to_openai(server)
        server.on_stage = {"created": DROP}.get
        with pytest.raises(openai.APIConnectionError):
            submit_to_openai(server, ["a", "a"])
        lost, older = client.batches.list(limit=1)
        assert (older.id, lost.metadata) == (first.id, {"run": "1"})
        assert client.batches.retrieve(lost.id).errors.data[0].code == "duplicate_custom_id"
        assert client.batches.cancel(first.id).status == "cancelling"


def test_claude_thinks_and_refuses_samplers():
    with AnthropicServer() as server:
        create = anthropic_client(server).messages.create
        request = {"model": server.model, "messages": QUESTION, "max_tokens": 1000}
        reply = create(**request, output_config={"effort": "low"})
        with pytest.raises(anthropic.BadRequestError, match="`temperature` is deprecated"):
            create(**request, extra_body={"temperature": 0})
        server.interrupt = lambda body: server.refusal()
        assert create(**request).stop_reason == "refusal"
    assert (reply.content[1].text, reply.usage.output_tokens) == ("yes", 151)


@pytest.mark.parametrize(
    ("fate", "other"),
    [
        ("completed", "succeeded"),
        ("partial", "errored"),
        ("expired", "expired"),
        ("cancelled", "canceled"),
    ],
)
def test_a_claude_batch_accounts_for_every_request(fate, other):
    with AnthropicServer() as server:
        server.next_batches = [fate]
        batches, batch = anthropic_client(server).messages.batches, submit_to_anthropic(server)
        assert batches.retrieve(batch.id).processing_status == "in_progress"
        assert batches.retrieve(batch.id).processing_status == "ended"
        results = {row.custom_id: row.result.type for row in batches.results(batch.id)}
    assert list(results) != sorted(results) == IDS
    assert set(results.values()) == {"succeeded", other}


def test_claude_batches_are_checked_listed_and_cancelled():
    with AnthropicServer() as server:
        batches = anthropic_client(server).messages.batches
        with pytest.raises(anthropic.BadRequestError, match="pattern"):
            submit_to_anthropic(server, ["trial:1"])
        first, second = submit_to_anthropic(server), submit_to_anthropic(server)
        assert [batch.id for batch in batches.list(limit=1)] == [second.id, first.id]
        batches.cancel(first.id)
        assert batches.retrieve(first.id).request_counts.canceled == 2
    assert len(server.accepted) == 6


def test_gemini_counts_thoughts_against_the_cap():
    with GeminiServer() as server:
        client = genai.Client(
            vertexai=False, api_key=server.key, http_options={"base_url": server.url}
        )

        def ask(**config):
            return client.models.generate_content(model=server.model, contents="Hi", config=config)

        reply = ask(thinking_config={"thinking_level": "low"})
        assert (reply.text, reply.usage_metadata.thoughts_token_count) == ("yes", 150)
        assert ask(max_output_tokens=32).candidates[0].finish_reason == "MAX_TOKENS"
        with pytest.raises(genai.errors.ClientError, match="TYPE_INT32"):
            ask(seed=2**31)
        server.interrupt = lambda body: server.prompt_blocked()
        assert ask().prompt_feedback.block_reason == "PROHIBITED_CONTENT"


def test_deepseek_heeds_only_max_tokens():
    with DeepSeekServer(plain_text_errors=True) as server:
        message = complete(server, max_completion_tokens=32).choices[0].message
        assert (message.content, len(message.reasoning_content.split())) == ("yes", 600)
        assert complete(server, max_tokens=32).choices[0].finish_reason == "length"
        with pytest.raises(openai.UnprocessableEntityError) as refusal:
            complete(server, reasoning_effort="off")
    assert "unknown variant" in refusal.value.body


def test_vllm_switches_thinking_and_keeps_its_limits():
    with VLLMServer(thinking=True, reasoning_parser=False, max_logprobs=5) as server:
        assert complete(server).choices[0].message.content.endswith("</think>\n\nyes")
        assert complete(server, reasoning_effort="none").choices[0].message.content == "yes"
        with pytest.raises(openai.BadRequestError, match="max allowed: 5"):
            complete(server, logprobs=True, top_logprobs=20)
        with pytest.raises(openai.BadRequestError, match="max_model_len"):
            complete(server, max_tokens=40_000)
