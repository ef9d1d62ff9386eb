"""Anthropic's Messages and Message Batches APIs.

Sources:
- Fields, stop reasons, usage and batch objects: the `anthropic` package, types/ and types/messages.
  There is no seed, `n` or logprobs. A batch has no metadata, and its items are validated only
  when they are run.
- Limits, efforts and default efforts: `langchain_anthropic`, data/_profiles.py.
- The newest models always think, and refuse thinking budgets, `thinking: disabled`, samplers and
  a final assistant turn: platform.claude.com/docs/en/models/sonnet-5-6/migration-guide. That a
  temperature of 1 passes is from `langchain_anthropic`, chat_models.py. It lets a top_p of 1
  through too, but a published probe of claude-opus-5 got a 400 for that, and so does a client here.
- The wording of the sampler, `thinking.type` and largest-cap refusals: replies that public
  repositories quote.

Recalled and not confirmed: every other error's wording; the 4.5 generation's rules on top_p,
top_k and `max_tokens` while thinking; the custom_id pattern; which fault is named first; and what
a batch answers to a late cancellation or an early download. Adaptive thinking may skip an easy
question, but here it always thinks. Signatures of thinking blocks that come back are not checked.
"""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime

from tests.support.providers.base import (
    Generation,
    Rejection,
    StandIn,
    new_id,
    prompt_tokens,
    text_of,
)
from tests.support.providers.batches import DAY, Batching, Item, download, json_lines, raw_values
from tests.support.server import Response


@dataclass(frozen=True)
class Model:
    adaptive: bool
    efforts: tuple
    context: int
    max_output: int


NEWEST = Model(True, ("low", "medium", "high", "xhigh", "max"), 1_000_000, 128_000)
MODELS = {
    "claude-sonnet-5-6": NEWEST,
    "claude-opus-5-6": NEWEST,
    "claude-haiku-4-5": Model(False, (), 200_000, 64_000),
    "claude-opus-4-5": Model(False, ("low", "medium", "high"), 200_000, 64_000),
}
FIELDS = {
    *("model", "messages", "max_tokens", "system", "stop_sequences", "stream", "metadata"),
    *("temperature", "top_p", "top_k", "thinking", "output_config", "tools", "tool_choice"),
    *("cache_control", "container", "diagnostics", "inference_geo", "service_tier", "speed"),
}
CUSTOM_ID = "^[a-zA-Z0-9_-]{1,64}$"
ERROR_TYPES = {
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    500: "api_error",
    529: "overloaded_error",
}


def conversation_of(body):
    turns = [(message["role"], text_of(message["content"])) for message in body["messages"]]
    if body.get("system"):
        turns.insert(0, ("system", text_of(body["system"])))
    return turns


def timestamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")


def message_object(model, generation, stop_reason, thoughts=""):
    content = []
    if generation.thinking_tokens:
        content.append({"type": "thinking", "thinking": thoughts, "signature": new_id("Eq")})
    if generation.text:
        content.append({"type": "text", "text": generation.text})
    body = {
        "id": new_id("msg_"),
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": stop_reason,
        "stop_sequence": generation.stop_sequence,
        "stop_details": None,
        "usage": {
            "input_tokens": generation.input_tokens,
            "cache_creation_input_tokens": 0,
            "cache_read_input_tokens": 0,
            "output_tokens": generation.output_tokens,
            "output_tokens_details": {"thinking_tokens": generation.thinking_tokens},
            "service_tier": "standard",
        },
    }
    return Response(200, body)


def result_of(item, fate):
    if item.response is None:
        return {"type": "expired" if fate == "expired" else "canceled"}
    body = item.response.body
    if item.response.status != 200:
        return {"type": "errored", "error": body}
    usage = body.get("usage", {}) | {"service_tier": "batch"}
    return {"type": "succeeded", "message": body | {"usage": usage}}


class AnthropicServer(Batching, StandIn):
    """Serves every model in MODELS, each by its own rules. `model` is the one for a test to use."""

    def __init__(self, model="claude-sonnet-5-6"):
        super().__init__(model)

    @property
    def env(self):
        return {
            "ANTHROPIC_API_KEY": self.key,
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_URL": self.url,
        }

    def routes(self):
        return [
            ("POST", "/v1/messages", self.serve_generation),
            ("POST", "/v1/messages/batches", self.create_batch),
            ("GET", "/v1/messages/batches", self.list_batches),
            ("GET", "/v1/messages/batches/([^/]+)", self.retrieve_batch),
            ("GET", "/v1/messages/batches/([^/]+)/results", self.batch_results),
            ("POST", "/v1/messages/batches/([^/]+)/cancel", self.cancel_batch),
        ]

    # Validation

    def check_key(self, headers):
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        if self.key not in (headers.get("x-api-key"), bearer):
            raise Rejection(self.bad_key())
        if "anthropic-version" not in headers:
            self.reject("anthropic-version: header is required")

    def check(self, path, body):
        self.check_fields(body, FIELDS, required=("model", "max_tokens", "messages"))
        if body["model"] not in MODELS:
            self.reject(f"model: {body['model']}", status=404)
        model = MODELS[body["model"]]
        self.check_numbers(body, model)
        self.check_messages(body, model)
        self.check_effort(body.get("output_config", {}), model)
        if model.adaptive:
            self.check_adaptive_model(body)
        else:
            self.check_budgeted_model(body)

    def check_fields(self, body, known, required=(), prefix=""):
        for name in required:
            if name not in body:
                self.reject(f"{prefix}{name}: Field required")
        for name in body:
            if name not in known:
                self.reject(f"{prefix}{name}: Extra inputs are not permitted")

    def check_numbers(self, body, model):
        for name in ("max_tokens", "top_k"):
            if type(body.get(name, 0)) is not int:
                self.reject(f"{name}: Input should be a valid integer")
            if body.get(name, 0) < 0:
                self.reject(f"{name}: Input should be greater than or equal to 0")
        for name in ("temperature", "top_p"):
            if type(body.get(name, 1)) not in (int, float):
                self.reject(f"{name}: Input should be a valid number")
            if not 0 <= body.get(name, 1) <= 1:
                self.reject(f"{name}: range: 0..1")
        if body["max_tokens"] > model.max_output:
            self.reject(
                f"max_tokens: {body['max_tokens']} > {model.max_output}, which is the maximum "
                f"allowed number of output tokens for {body['model']}"
            )

    def check_messages(self, body, model):
        messages = body["messages"]
        if not messages:
            self.reject("messages: at least one message is required")
        for index, message in enumerate(messages):
            self.check_message(index, message, is_last=index == len(messages) - 1)
        if messages[-1]["role"] == "assistant":
            if model.adaptive:
                self.reject(
                    "This model does not support assistant message prefill. "
                    "The conversation must end with a user message."
                )
            if text_of(messages[-1]["content"])[-1:].isspace():
                self.reject("messages: final assistant content cannot end with trailing whitespace")
        if any(not sequence.strip() for sequence in body.get("stop_sequences") or []):
            self.reject("stop_sequences: each stop sequence must contain non-whitespace")
        length = prompt_tokens(conversation_of(body))
        if length > model.context:
            raise Rejection(self.prompt_too_long(length, model.context))

    def check_message(self, index, message, is_last):
        names = ("role", "content")
        self.check_fields(message, names, required=names, prefix=f"messages.{index}.")
        role, content = message["role"], message["content"]
        if role not in ("user", "assistant"):
            self.reject(
                f'messages: Unexpected role "{role}". The Messages API accepts a top-level '
                f'`system` parameter, not "{role}" as an input message role.'
            )
        if not content:
            if is_last and role == "assistant":
                return
            self.reject(
                f"messages.{index}: all messages must have non-empty content except for the "
                "optional final assistant message"
            )
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        if any(block["type"] == "text" and not block["text"].strip() for block in blocks):
            self.reject("messages: text content blocks must contain non-whitespace text")

    def check_effort(self, config, model):
        self.check_fields(config, ("effort", "format"), prefix="output_config.")
        effort = config.get("effort")
        if effort is None or effort in model.efforts:
            return
        if effort not in NEWEST.efforts:
            self.reject(
                "output_config.effort: Input should be 'low', 'medium', 'high', 'xhigh' or 'max'"
            )
        if not model.efforts:
            self.reject("This model does not support the effort parameter.")
        self.reject(
            f"This model does not support effort level '{effort}'. "
            f"Supported levels: {', '.join(sorted(model.efforts))}."
        )

    def check_adaptive_model(self, body):
        kind = body.get("thinking", {}).get("type", "adaptive")
        if kind != "adaptive":
            self.reject(
                f'"thinking.type.{kind}" is not supported for this model. Use '
                '"thinking.type.adaptive" and "output_config.effort" to control thinking behavior.'
            )
        for name, default in (("temperature", 1), ("top_p", None), ("top_k", None)):
            if body.get(name, default) != default:
                self.reject(f"`{name}` is deprecated for this model.")

    def check_budgeted_model(self, body):
        if "temperature" in body and "top_p" in body:
            self.reject(
                "`temperature` and `top_p` cannot both be specified for this model. "
                "Please use only one."
            )
        thinking = body.get("thinking", {"type": "disabled"})
        if thinking["type"] == "disabled":
            return
        if thinking["type"] != "enabled":
            self.reject(f"{thinking['type']} thinking is not supported on this model")
        known = ("type", "budget_tokens", "display")
        self.check_fields(thinking, known, ["budget_tokens"], prefix="thinking.enabled.")
        if thinking["budget_tokens"] < 1024:
            self.reject(
                "thinking.enabled.budget_tokens: Input should be greater than or equal to 1024"
            )
        if body["max_tokens"] <= thinking["budget_tokens"]:
            self.reject("`max_tokens` must be greater than `thinking.budget_tokens`.")
        when = "when thinking is enabled or in adaptive mode."
        if body.get("temperature", 1) != 1:
            self.reject(f"`temperature` may only be set to 1 {when}")
        if body.get("top_p", 1) < 0.95:
            self.reject(f"`top_p` must be greater than or equal to 0.95 or unset {when}")
        if "top_k" in body:
            self.reject(f"`top_k` must be unset {when}")

    # Replies

    def thinking_for(self, body, model):
        if model.adaptive:
            return self.thinking_at(body.get("output_config", {}).get("effort") or "medium")
        budget = body.get("thinking", {}).get("budget_tokens", 0)
        # A budget of 4,096 is treated as medium effort.
        return min(budget, self.reasoning_tokens * budget // 4096)

    def reply(self, path, body):
        model, conversation = MODELS[body["model"]], conversation_of(body)
        cap = min(body["max_tokens"], model.context - prompt_tokens(conversation))
        thinking = self.thinking_for(body, model)
        generation = self.generate(conversation, cap, thinking, body.get("stop_sequences"))
        if not generation.cut_off:
            stop_reason = "stop_sequence" if generation.stop_sequence else "end_turn"
        elif cap < body["max_tokens"]:
            stop_reason = "model_context_window_exceeded"
        else:
            stop_reason = "max_tokens"
        default_display = "omitted" if model.adaptive else "summarized"
        display = body.get("thinking", {}).get("display") or default_display
        thoughts = generation.thoughts if display == "summarized" else ""
        return message_object(body["model"], generation, stop_reason, thoughts)

    def billed(self, reply):
        usage = reply.get("usage") or {}
        return usage.get("input_tokens", 0), usage.get("output_tokens", 0)

    # Batches

    def create_batch(self, request):
        body = self.parse(request.raw)
        self.check_fields(body, ["requests"], required=["requests"])
        if not 1 <= len(body["requests"]) <= 100_000:
            self.reject("requests: List should have at least 1 item and at most 100000 items")
        names, custom_ids = ("custom_id", "params"), set()
        for index, row in enumerate(body["requests"]):
            self.check_fields(row, names, required=names, prefix=f"requests.{index}.")
            custom_id = row["custom_id"]
            if not isinstance(custom_id, str) or not re.fullmatch(CUSTOM_ID, custom_id):
                message = f"String should match pattern '{CUSTOM_ID}'"
                self.reject(f"requests.{index}.custom_id: {message}")
            if custom_id in custom_ids:
                self.reject(
                    "requests: `custom_id`s must be unique within a batch. "
                    f"Duplicate `custom_id` found: {custom_id}"
                )
            custom_ids.add(custom_id)
        pairs = zip(body["requests"], raw_values(request.raw, "params"), strict=True)
        items = [Item(row["custom_id"], "/v1/messages", raw) for row, raw in pairs]
        batch = self.start_batch(new_id("msgbatch_"), items, body)
        return self.staged("created", Response(200, self.describe(batch)))

    def list_batches(self, request):
        query = request.query
        limit = int(query.get("limit", 20))
        if not 1 <= limit <= 1000:
            self.reject("limit: Input should be between 1 and 1000")
        page = self.page_of_batches(limit, query.get("after_id"), query.get("before_id"))
        return Response(200, page)

    def batch_results(self, request, batch_id):
        batch = self.find_batch(batch_id)
        if not batch.ended:
            self.reject(f"Message Batch {batch_id} has no available results.", status=404)
        rows = [
            {"custom_id": item.custom_id, "result": result_of(item, batch.fate)}
            for item in batch.shuffled()
        ]
        return self.staged("downloading", download(json_lines(rows)))

    def too_late_to_cancel(self, batch):
        return self.error(400, f"Batch {batch.id} cannot be canceled: it has already ended.")

    def describe(self, batch):
        created_at = timestamp(batch.created_at)
        counts = dict.fromkeys(("processing", "succeeded", "errored", "canceled", "expired"), 0)
        description = {
            "id": batch.id,
            "type": "message_batch",
            "processing_status": "canceling" if batch.cancelling else "in_progress",
            "request_counts": counts | {"processing": len(batch.items)},
            "created_at": created_at,
            "expires_at": timestamp(batch.created_at + DAY),
            "cancel_initiated_at": created_at if batch.fate == "cancelled" else None,
            "archived_at": None,
            "ended_at": None,
            "results_url": None,
        }
        if batch.ended:
            outcomes = Counter(result_of(item, batch.fate)["type"] for item in batch.items)
            description |= {
                "processing_status": "ended",
                "request_counts": counts | outcomes,
                "ended_at": created_at,
                "results_url": f"{self.url}/v1/messages/batches/{batch.id}/results",
            }
        return description

    # Failures

    @staticmethod
    def error(status, message):
        error = {"type": ERROR_TYPES.get(status, "invalid_request_error"), "message": message}
        return Response(status, {"type": "error", "error": error, "request_id": new_id("req_")})

    @classmethod
    def bad_key(cls):
        return cls.error(401, "invalid x-api-key")

    @classmethod
    def low_credit(cls):
        message = (
            "Your credit balance is too low to access the Anthropic API. "
            "Please go to Plans & Billing to upgrade or purchase credits."
        )
        return cls.error(400, message)

    @classmethod
    def rate_limited(cls, retry_after=1):
        message = "This request would exceed the rate limit for your organization."
        response = cls.error(429, message)
        response.headers["retry-after"] = str(retry_after)
        return response

    @classmethod
    def overloaded(cls):
        return cls.error(529, "Overloaded")

    @classmethod
    def server_error(cls):
        return cls.error(500, "Internal server error")

    @classmethod
    def prompt_too_long(cls, length=200_251, limit=200_000):
        return cls.error(400, f"prompt is too long: {length} tokens > {limit} maximum")

    @classmethod
    def content_filtered(cls):
        return cls.error(400, "Output blocked by content filtering policy")

    def stopped(self, stop_reason, text=""):
        return message_object(self.model, Generation(text, 10, 0, cut_off=False), stop_reason)

    def refusal(self, text=""):
        response = self.stopped("refusal", text)
        response.body["stop_details"] = {"type": "refusal", "category": None, "explanation": None}
        return response

    def context_window_exceeded(self, text="yes"):
        return self.stopped("model_context_window_exceeded", text)

    def pause_turn(self, text="yes"):
        return self.stopped("pause_turn", text)
