"""OpenAI's Chat Completions and Responses APIs. Its batches are in openai_batches.py.

Sources:
- The fields of requests and replies: the `openai` package, types/chat and types/responses.
- Each model's efforts, limits and whether it ever takes a temperature: `langchain_openai`,
  data/_profiles.py. Samplers and logprobs are taken only at effort "none" (vercel/ai, pull 10940).
- The refusals of `max_tokens`, samplers, `stop`, efforts and unknown fields, the bounds on `n` and
  `top_logprobs`, and the 403 on logprobs: replies of the live API, as public repositories quote
  them (among them jsboige/CoursIA's measured table of parameters).

Not confirmed:
- When a small cap gives the 400 "Could not finish the message" and not a reply with the finish
  reason "length". Both are reported. Here a cap of 1 gives it, and any cut if `cut_is_error`.
- That GPT-6 words its refusals as GPT-5 does, and which of several faults is named first.
- Recalled only: the efforts of gpt-5-mini, the default effort of gpt-5.4-mini, the wording of
  Responses' errors and its minimum cap of 16, and the quota, key, rate and policy errors.
"""

import time
from dataclasses import dataclass

from tests.support.providers import chat
from tests.support.providers.base import (
    INT64,
    Generation,
    Rejection,
    new_id,
    prompt_tokens,
    without_nulls,
)
from tests.support.providers.openai_batches import OpenAIBatching
from tests.support.server import Response


@dataclass(frozen=True)
class Model:
    efforts: tuple = ()
    default_effort: str = "none"
    max_input: int = 1_050_000
    max_output: int = 128_000


USUAL_EFFORTS = ("low", "medium", "high", "xhigh")
MODELS = {
    "gpt-5.5": Model(("none", *USUAL_EFFORTS), "medium"),
    "gpt-5.4-mini": Model(("none", *USUAL_EFFORTS), "none", max_input=400_000),
    "gpt-5.6-sol": Model(("none", *USUAL_EFFORTS, "max"), "medium"),
    "gpt-6-luna": Model(("none", *USUAL_EFFORTS, "max"), "medium"),
    "gpt-6.1-sol": Model((*USUAL_EFFORTS, "max"), "medium"),
    "gpt-5-mini": Model(("minimal", "low", "medium", "high"), "medium", max_input=272_000),
    "gpt-4.1-mini": Model(max_input=1_047_576, max_output=32_768),
}

RESPONSES = "/v1/responses"
COMMON_FIELDS = """model metadata moderation parallel_tool_calls prompt_cache_key
    prompt_cache_options prompt_cache_retention safety_identifier service_tier store stream
    stream_options temperature tool_choice tools top_logprobs top_p user"""
CHAT_FIELDS = f"""{COMMON_FIELDS} messages frequency_penalty function_call functions logit_bias
    logprobs max_completion_tokens max_tokens n prediction presence_penalty reasoning_effort
    response_format seed stop verbosity""".split()
RESPONSES_FIELDS = f"""{COMMON_FIELDS} input background context_management conversation include
    instructions max_output_tokens max_tool_calls previous_response_id prompt reasoning text
    truncation""".split()
ROLES = ("system", "assistant", "user", "function", "tool", "developer")
RANGES = {
    "temperature": (float, 0, 2),
    "top_p": (float, 0, 1),
    "frequency_penalty": (float, -2, 2),
    "presence_penalty": (float, -2, 2),
    "seed": (int, *INT64),
    "n": (int, 1, 128),
    "top_logprobs": (int, 0, 20),
    "max_tokens": (int, 1, INT64[1]),
    "max_completion_tokens": (int, 1, INT64[1]),
    "max_output_tokens": (int, 16, INT64[1]),
}
NEUTRAL_SAMPLERS = {"top_p": 1, "frequency_penalty": 0, "presence_penalty": 0}
INCLUDE_LOGPROBS = "message.output_text.logprobs"


def listed(values):
    *others, last = [f"'{value}'" for value in values]
    return f"{', '.join(others)}, and {last}" if others else last


def effort_of(body):
    asked = body.get("reasoning_effort") or body.get("reasoning", {}).get("effort")
    return asked or MODELS[body["model"]].default_effort


def input_messages(body):
    """The messages of a Responses request, in the form that Chat Completions gives them."""
    items = body["input"]
    if isinstance(items, str):
        items = [{"role": "user", "content": items}]
    messages = [item for item in items if "role" in item]
    if "instructions" in body:
        messages.insert(0, {"role": "system", "content": body["instructions"]})
    return messages


class OpenAIServer(OpenAIBatching, chat.ChatStandIn):
    """Serves every model in MODELS, each by its own rules. `model` is the one for a test to use."""

    def __init__(self, model="gpt-5.5"):
        super().__init__(model)
        self.cut_is_error = False

    @property
    def env(self):
        return {
            "OPENAI_API_KEY": self.key,
            "OPENAI_BASE_URL": self.url,
            "OPENAI_API_BASE": self.url,
        }

    def routes(self):
        generation = ("POST", "/v1/(?:chat/completions|responses)", self.serve_generation)
        return [generation, *self.batch_routes()]

    # Validation

    def check(self, path, body):
        self.require(body, "model")
        if body["model"] not in MODELS:
            message = f"The model `{body['model']}` does not exist or you do not have access to it."
            self.reject(message, status=404, code="model_not_found")
        model = MODELS[body["model"]]
        if path == RESPONSES:
            self.check_known(body, RESPONSES_FIELDS)
            self.check_responses(without_nulls(body), model)
        else:
            self.check_chat_fields(body, model)
            self.check_chat(without_nulls(body), model)

    def check_chat_fields(self, body, model):
        if model.efforts:
            self.check_known(body, CHAT_FIELDS)
            return
        for name in body:
            if name not in CHAT_FIELDS or name == "reasoning_effort":
                self.reject(f"Unrecognized request argument supplied: {name}")

    def check_chat(self, body, model):
        self.require(body, "messages")
        self.check_messages("messages", body["messages"], model)
        self.check_ranges(body)
        if model.efforts:
            self.check_reasoning_chat(body, model)
        if "max_tokens" in body and "max_completion_tokens" in body:
            message = "Setting 'max_tokens' and 'max_completion_tokens' at the same time is not "
            self.reject(
                message + "supported.", param="max_tokens", code="invalid_parameter_combination"
            )
        if "top_logprobs" in body and not body.get("logprobs"):
            message = "The 'top_logprobs' parameter is only allowed when 'logprobs' is enabled."
            self.reject(message, param="top_logprobs")
        cap = body.get("max_completion_tokens", body.get("max_tokens", 0))
        if cap > model.max_output:
            self.reject(
                f"max_tokens is too large: {cap}. This model supports at most {model.max_output} "
                f"completion tokens, whereas you provided {cap}.",
                param="max_tokens",
                code="invalid_value",
            )
        if isinstance(body.get("stop"), list) and len(body["stop"]) > 4:
            self.reject(
                "Invalid 'stop': array too long. Expected an array with maximum length 4, "
                f"but got an array with length {len(body['stop'])} instead.",
                param="stop",
                code="array_above_max_length",
            )

    def check_reasoning_chat(self, body, model):
        if "max_tokens" in body:
            self.unsupported("max_tokens", " Use 'max_completion_tokens' instead.")
        for name in ("stop", "logit_bias", "prediction"):
            if name in body:
                self.unsupported(name)
        self.check_range("n", body.get("n", 1), int, 1, 8)
        effort = effort_of(body)
        if effort not in model.efforts:
            self.reject(
                f"Unsupported value: 'reasoning_effort' does not support '{effort}' with this "
                f"model. Supported values are: {listed(model.efforts)}.",
                param="reasoning_effort",
                code="unsupported_value",
            )
        if effort != "none":
            self.check_chat_samplers_are_neutral(body, model)
        if body.get("top_logprobs", 0) > 5:
            message = "Invalid value for 'top_logprobs': must be less than or equal to 5."
            self.reject(message, param="top_logprobs")

    def check_chat_samplers_are_neutral(self, body, model):
        if body.get("temperature", 1) != 1:
            self.reject(
                f"Unsupported value: 'temperature' does not support {body['temperature']} with "
                "this model. Only the default (1) value is supported.",
                param="temperature",
                code="unsupported_value",
            )
        for name, neutral in NEUTRAL_SAMPLERS.items():
            if body.get(name, neutral) != neutral:
                self.unsupported(name)
        if body.get("logprobs"):
            if "none" in model.efforts:
                self.unsupported("logprobs")
            raise Rejection(self.logprobs_forbidden())

    def check_responses(self, body, model):
        self.require(body, "input")
        self.check_messages("input", input_messages(body), model)
        self.check_ranges(body)
        effort = effort_of(body)
        if not model.efforts:
            if body.get("reasoning", {}).get("effort"):
                self.unsupported("reasoning.effort")
        elif effort not in model.efforts:
            self.reject(
                f"Unsupported value: '{effort}' is not supported with the '{body['model']}' "
                f"model. Supported values are: {listed(model.efforts)}.",
                param="reasoning.effort",
                code="unsupported_value",
            )
        if effort == "none":
            return
        for name in ("temperature", "top_p"):
            if body.get(name, 1) != 1:
                message = f"Unsupported parameter: '{name}' is not supported with this model."
                self.reject(message, param=name)
        if body.get("top_logprobs") or INCLUDE_LOGPROBS in body.get("include", []):
            message = "logprobs are not supported with reasoning models."
            self.reject(message, param="include", code="unsupported_parameter")

    def check_messages(self, name, messages, model):
        if not messages:
            self.reject(
                f"Invalid '{name}': empty array. Expected an array with minimum length 1, "
                "but got an empty array instead.",
                param=name,
                code="empty_array",
            )
        for index, message in enumerate(messages):
            self.check_choice(f"{name}[{index}].role", message.get("role"), ROLES)
            if message.get("content") is None and not message.get("tool_calls"):
                complaint = "Invalid value for 'content': expected a string, got null."
                self.reject(complaint, param=f"{name}[{index}].content")
        length = prompt_tokens(chat.conversation_of(messages))
        if length > model.max_input:
            raise Rejection(self.prompt_too_long(length, model.max_input))

    def check_ranges(self, body):
        for name, rule in RANGES.items():
            if name in body:
                self.check_range(name, body[name], *rule)

    def check_range(self, name, value, kind, lowest, highest):
        noun, article = ("integer", "an") if kind is int else ("decimal", "a")
        if type(value) not in (int, kind):
            given = "a decimal number" if isinstance(value, float) else "a string"
            message = f"Invalid type for '{name}': expected {article} {noun}, but got {given}"
            self.reject(message + " instead.", param=name, code="invalid_type")
        if value < lowest:
            problem, code = f"below minimum value. Expected a value >= {lowest}", "below_min"
        elif value > highest:
            problem, code = f"above maximum value. Expected a value <= {highest}", "above_max"
        else:
            return
        message = f"Invalid '{name}': {noun} {problem}, but got {value} instead."
        self.reject(message, param=name, code=f"{noun}_{code}_value")

    def check_choice(self, name, value, allowed):
        if value not in allowed:
            message = f"Invalid value: '{value}'. Supported values are: {listed(allowed)}."
            self.reject(message, param=name, code="invalid_value")

    def check_known(self, body, known):
        for name in body:
            if name not in known:
                # The hint names a second, innocent setting, which can mislead a client.
                hint = " Did you mean 'top_p'?" if name == "top_k" and "top_p" not in body else ""
                message = f"Unknown parameter: '{name}'.{hint}"
                self.reject(message, param=name, code="unknown_parameter")

    def require(self, body, *names):
        for name in names:
            if name not in body:
                message = f"Missing required parameter: '{name}'."
                self.reject(message, param=name, code="missing_required_parameter")

    def unsupported(self, name, advice=""):
        message = f"Unsupported parameter: '{name}' is not supported with this model.{advice}"
        self.reject(message, param=name, code="unsupported_parameter")

    # Replies

    def reply(self, path, body):
        body = without_nulls(body)
        model, thinking = MODELS[body["model"]], self.thinking_at(effort_of(body))
        if path == RESPONSES:
            return self.responses_reply(body, model, thinking)
        return self.chat_reply(body, model, thinking)

    def logprobs(self, body, conversation, generation):
        odds = self.first_token_odds(conversation)
        return chat.token_logprobs(generation.text, body.get("top_logprobs", 0), odds)

    def chat_reply(self, body, model, thinking):
        conversation = chat.conversation_of(body["messages"])
        cap = body.get("max_completion_tokens", body.get("max_tokens", model.max_output))
        generations = [
            self.generate(conversation, cap, thinking, body.get("stop"))
            for _ in range(body.get("n", 1))
        ]
        choices = []
        for generation in generations:
            if model.efforts and (cap == 1 or (generation.cut_off and self.cut_is_error)):
                return self.could_not_finish()
            logprobs = None
            if body.get("logprobs"):
                entries = self.logprobs(body, conversation, generation)
                logprobs = {"content": entries, "refusal": None}
            finish = chat.finish_reason(generation)
            choices.append(
                chat.choice(generation.text, finish, logprobs, refusal=None, annotations=[])
            )
        reasoning_tokens = sum(generation.thinking_tokens for generation in generations)
        return chat.completion(
            body["model"],
            choices,
            prompt_tokens(conversation),
            sum(generation.output_tokens for generation in generations),
            prompt_tokens_details={"cached_tokens": 0},
            completion_tokens_details={"reasoning_tokens": reasoning_tokens},
        )

    def responses_reply(self, body, model, thinking):
        conversation = chat.conversation_of(input_messages(body))
        cap = body.get("max_output_tokens", model.max_output)
        generation = self.generate(conversation, cap, thinking)
        part = {"type": "output_text", "text": generation.text, "annotations": [], "logprobs": []}
        if INCLUDE_LOGPROBS in body.get("include", []):
            part["logprobs"] = self.logprobs(body, conversation, generation)
        if generation.cut_off and not generation.text:
            part = None
        reason = "max_output_tokens" if generation.cut_off else None
        return response_object(body["model"], generation, part, reason)

    # Failures

    @staticmethod
    def error(status, message, param=None, code=None, kind="invalid_request_error"):
        fields = {"message": message, "type": kind, "param": param, "code": code}
        return Response(status, {"error": fields})

    @classmethod
    def bad_key(cls):
        message = (
            "Incorrect API key provided: sk-***. "
            "You can find your API key at https://platform.openai.com/account/api-keys."
        )
        return cls.error(401, message, code="invalid_api_key")

    @classmethod
    def insufficient_quota(cls):
        message = "You exceeded your current quota, please check your plan and billing details."
        return cls.error(429, message, code="insufficient_quota", kind="insufficient_quota")

    @classmethod
    def batch_billing_limit(cls):
        """For `next_batches`."""
        message = "Billing hard limit has been reached"
        return cls.error(400, message, code="billing_hard_limit_reached")

    @classmethod
    def rate_limited(cls):
        message = "Rate limit reached on requests per min (RPM). Please try again in 20ms."
        response = cls.error(429, message, code="rate_limit_exceeded", kind="requests")
        response.headers["retry-after-ms"] = "20"
        return response

    @classmethod
    def server_error(cls):
        message = "The server had an error while processing your request. Sorry about that!"
        return cls.error(500, message, kind="server_error")

    @classmethod
    def logprobs_forbidden(cls):
        return cls.error(403, "You are not allowed to request logprobs from this model")

    @classmethod
    def could_not_finish(cls):
        message = (
            "Could not finish the message because max_tokens or model output limit was reached. "
            "Please try again with higher max_tokens."
        )
        return cls.error(400, message)

    @classmethod
    def prompt_policy(cls):
        message = (
            "Invalid prompt: your prompt was flagged as potentially violating our usage policy. "
            "Please try again with a different prompt: "
            "https://platform.openai.com/docs/guides/reasoning#advice-on-prompting"
        )
        return cls.error(400, message, code="invalid_prompt")

    @classmethod
    def prompt_too_long(cls, length=289_650, limit=272_000):
        message = (
            f"Input tokens exceed the configured limit of {limit} tokens. Your messages resulted "
            f"in {length} tokens. Please reduce the length of the messages."
        )
        return cls.error(400, message, param="messages", code="context_length_exceeded")

    def chat_refusal(self):
        choice = chat.choice(None, "stop", refusal="I can't help with that.")
        return chat.completion(self.model, [choice], 10, 5)

    def chat_filtered(self):
        return chat.completion(self.model, [chat.choice(None, "content_filter")], 10, 0)

    def responses_refusal(self):
        generation = Generation("I can't help with that.", 10, 0, cut_off=False)
        part = {"type": "refusal", "refusal": generation.text}
        return response_object(self.model, generation, part)

    def responses_incomplete(self, reason="content_filter"):
        return response_object(self.model, Generation("", 10, 0, cut_off=True), None, reason)


def response_object(model, generation, part, incomplete_reason=None):
    status = "incomplete" if incomplete_reason else "completed"
    output = []
    if generation.thinking_tokens:
        output.append({"id": new_id("rs_"), "type": "reasoning", "summary": []})
    if part:
        message = {"id": new_id("msg_"), "type": "message", "role": "assistant"}
        output.append(message | {"status": status, "content": [part]})
    body = {
        "id": new_id("resp_"),
        "object": "response",
        "created_at": int(time.time()),
        "model": model,
        "status": status,
        "error": None,
        "incomplete_details": {"reason": incomplete_reason} if incomplete_reason else None,
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "text": {"format": {"type": "text"}},
        "usage": {
            "input_tokens": generation.input_tokens,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens": generation.output_tokens,
            "output_tokens_details": {"reasoning_tokens": generation.thinking_tokens},
            "total_tokens": generation.input_tokens + generation.output_tokens,
        },
    }
    return Response(200, body)
