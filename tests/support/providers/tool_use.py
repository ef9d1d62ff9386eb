"""Tool use in each provider's format: what a request must look like, and a reply that calls tools.

Sources: the request and reply types of the `openai`, `anthropic` and `google-genai` packages;
api-docs.deepseek.com/guides/thinking_mode, for the reasoning that must come back; and Anthropic's
refusal of tool blocks without `tools`, as anthropics/anthropic-sdk-python, issue 494, quotes it.

Recalled and not confirmed: that each call must be answered in the next turn, the pattern of
Anthropic's ids, and that Gemini 3 wants a signature on the calls of the current turn. Anthropic may
since have dropped its rule on `tools`. A broken rule fails an assertion, in no provider's words.
"""

import json
import re
from dataclasses import dataclass, field

from tests.support.providers import chat
from tests.support.providers.anthropic import message_object
from tests.support.providers.base import Generation, new_id, text_of
from tests.support.providers.gemini import reply_object
from tests.support.providers.openai import response_object

INPUT_TOKENS, OUTPUT_TOKENS = 100, 7
"""What a reply with calls is billed."""
SIGNATURE = "c2lnbmF0dXJl"


@dataclass
class ToolUse:
    """What one request holds, whichever provider's layout it has."""

    offered: dict = field(default_factory=dict)
    """By name, the description and the names of the arguments."""
    calls: list = field(default_factory=list)
    results: list = field(default_factory=list)

    def offer(self, tool, schema):
        self.offered[tool["name"]] = (tool.get("description", ""), [*schema.get("properties", ())])


def tool_use_in(body):
    if "contents" in body:
        use = _in_gemini(body)
    elif "input" in body:
        use = _in_responses(body)
    elif body["model"].startswith("claude"):
        use = _in_anthropic(body)
    else:
        use = _in_chat(body)
    assert len(use.calls) == len(use.results)
    return use


def _in_chat(body):
    use, waiting = ToolUse(), []
    for tool in body.get("tools") or ():
        use.offer(tool["function"], tool["function"]["parameters"])
    for message in body["messages"]:
        if message["role"] == "tool":
            waiting.remove(message["tool_call_id"])
            use.results.append(message["content"])
            continue
        assert not waiting
        calls = message.get("tool_calls") or ()
        for call in calls:
            waiting.append(call["id"])
            use.calls.append((call["function"]["name"], json.loads(call["function"]["arguments"])))
        needs_reasoning = calls or (body.get("tools") and message["role"] == "assistant")
        if body["model"].startswith("deepseek") and needs_reasoning:
            assert isinstance(message["reasoning_content"], str)
    return use


def _in_responses(body):
    use, waiting = ToolUse(), []
    assert "max_completion_tokens" not in body
    for tool in body.get("tools", ()):
        use.offer(tool, tool["parameters"])
    for item in body["input"]:
        if item.get("type") == "function_call":
            waiting.append(item["call_id"])
            use.calls.append((item["name"], json.loads(item["arguments"])))
        elif item.get("type") == "function_call_output":
            waiting.remove(item["call_id"])
            use.results.append(item["output"])
    return use


def _in_anthropic(body):
    use, waiting = ToolUse(), []
    for tool in body.get("tools", ()):
        assert tool["input_schema"]["type"] == "object"
        if body.get("tool_choice") != {"type": "none"}:
            use.offer(tool, tool["input_schema"])
    for message in body["messages"]:
        blocks = message["content"] if isinstance(message["content"], list) else []
        results = [block for block in blocks if block["type"] == "tool_result"]
        assert [block["tool_use_id"] for block in results] == waiting
        use.results += [text_of(block.get("content")) for block in results]
        calls = [block for block in blocks if block["type"] == "tool_use"]
        use.calls += [(block["name"], block["input"]) for block in calls]
        waiting = [block["id"] for block in calls]
        assert all(re.fullmatch(r"[\w-]+", call_id) for call_id in waiting)
    assert body.get("tools") or not use.calls
    return use


def _in_gemini(body):
    use, waiting = ToolUse(), []
    for tool in body.get("tools", ()):
        for function in tool["functionDeclarations"]:
            schema = function.get("parameters") or function.get("parameters_json_schema") or {}
            use.offer(function, function.get("parametersJsonSchema") or schema)
    is_signed = True
    for content in body["contents"]:
        parts = content["parts"]
        results = [part["functionResponse"] for part in parts if "functionResponse" in part]
        assert [result["name"] for result in results] == waiting
        use.results += [result["response"]["output"] for result in results]
        calls = [part for part in parts if "functionCall" in part]
        waiting = [part["functionCall"]["name"] for part in calls]
        arguments = [part["functionCall"].get("args", {}) for part in calls]
        use.calls += zip(waiting, arguments, strict=True)
        if calls:
            is_signed = is_signed and "thoughtSignature" in calls[0]
        elif content["role"] == "user" and not results:
            is_signed = True  # a new turn begins
    assert is_signed
    return use


def calling(body, calls, text=""):
    """The reply to this request that makes the calls, each a name with its arguments."""
    generation = Generation(text, INPUT_TOKENS, 1, cut_off=False)
    if "contents" in body:
        parts = [{"functionCall": {"name": name, "args": args}} for name, args in calls]
        parts[0]["thoughtSignature"] = SIGNATURE
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
        return reply_object("gemini", INPUT_TOKENS, OUTPUT_TOKENS, candidates=[candidate])
    if "input" in body:
        response = response_object(body["model"], generation, None)
        response.body["usage"]["output_tokens"] = OUTPUT_TOKENS
        for name, args in calls:
            item = {"type": "function_call", "id": new_id("fc_"), "call_id": new_id("call_")}
            response.body["output"].append(item | {"name": name, "arguments": json.dumps(args)})
        return response
    if body["model"].startswith("claude"):
        response = message_object(body["model"], generation, "tool_use", "Hm.")
        response.body["usage"]["output_tokens"] = OUTPUT_TOKENS
        response.body["content"][0]["signature"] = SIGNATURE
        for name, args in calls:
            block = {"type": "tool_use", "id": new_id("toolu_"), "name": name, "input": args}
            response.body["content"].append(block)
        return response
    functions = [{"name": name, "arguments": json.dumps(args)} for name, args in calls]
    entries = [{"id": new_id("call_"), "type": "function", "function": each} for each in functions]
    choice = chat.choice(text or None, "tool_calls", tool_calls=entries)
    if body["model"].startswith("deepseek"):
        choice["message"]["reasoning_content"] = "Hm."
    return chat.completion(body["model"], [choice], INPUT_TOKENS, OUTPUT_TOKENS)
