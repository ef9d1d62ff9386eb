"""vLLM's OpenAI-compatible chat completions.

Sources, in vllm-project/vllm:
- vllm/renderers/params.py: a cap above `max_model_len` and a prompt above it are refused. A cap
  that merely does not fit beside the prompt is lowered without a word.
- vllm/entrypoints/openai/chat_completion/protocol.py: `max_completion_tokens` wins over
  `max_tokens`; `reasoning_effort` sets the template's `enable_thinking` (off for "none", else on)
  unless `chat_template_kwargs` does; and the rules on `top_logprobs`. A template such as Qwen3's
  reads only that switch, so the other efforts all think equally long.
- The `max_logprobs` error and the earlier "is too large" error, as public repositories quote them.

Recalled and not confirmed: the other errors of earlier releases; the samplers' ranges; the
"(parameter=..., value=...)" ending and the form of schema errors; that unknown fields are
ignored; and that logprobs cover the thoughts too, even with a reasoning parser.
"""

from http import HTTPStatus

from tests.support.providers import chat
from tests.support.providers.base import (
    EFFORT_SCALE,
    INT64,
    prompt_tokens,
    tokenize,
    without_nulls,
)
from tests.support.server import Response

SAMPLERS = {
    "n": (lambda value: value >= 1, "must be at least 1"),
    "presence_penalty": (lambda value: -2 <= value <= 2, "must be in [-2, 2]"),
    "frequency_penalty": (lambda value: -2 <= value <= 2, "must be in [-2, 2]"),
    "repetition_penalty": (lambda value: value > 0, "must be greater than zero"),
    "temperature": (lambda value: value >= 0, "must be non-negative"),
    "top_p": (lambda value: 0 < value <= 1, "must be in (0, 1]"),
    "top_k": (lambda value: value >= -1, "must be 0 (disable), or at least 1"),
    "min_p": (lambda value: 0 <= value <= 1, "must be in [0, 1]"),
}


def cap_name(body):
    return "max_completion_tokens" if "max_completion_tokens" in body else "max_tokens"


class VLLMServer(chat.ChatStandIn):
    """One model. Each argument is also an attribute that a test may set.

    thinking: the model thinks unless its template is told not to.
    reasoning_parser: the thoughts come in `reasoning`, and not between tags in the content.
    overflow: what meets a cap that does not fit beside the prompt. "clamp" is current; "total"
        and, before it, "too_large" are the refusals of earlier releases.
    key: as with --api-key. Without it any key is accepted.
    """

    def __init__(
        self,
        model=None,
        *,
        max_model_len=32_768,
        max_logprobs=20,
        thinking=False,
        reasoning_parser=True,
        overflow="clamp",
        key=None,
    ):
        super().__init__(model or ("Qwen/Qwen3-8B" if thinking else "Qwen/Qwen3-4B-Instruct-2507"))
        self.max_model_len = max_model_len
        self.max_logprobs = max_logprobs
        self.thinking = thinking
        self.reasoning_parser = reasoning_parser
        self.overflow = overflow
        self.key = key

    @property
    def env(self):
        return {
            "OPENAI_API_KEY": self.key or "EMPTY",
            "OPENAI_BASE_URL": self.url,
            "OPENAI_API_BASE": self.url,
        }

    def routes(self):
        return [
            ("POST", "/v1/chat/completions", self.serve_generation),
            ("GET", "/v1/models", self.list_models),
        ]

    def list_models(self, request):
        card = {"id": self.model, "object": "model", "created": 0, "owned_by": "vllm"}
        card["max_model_len"] = self.max_model_len
        return Response(200, {"object": "list", "data": [card]})

    # Validation

    def check_key(self, headers):
        if self.key:
            super().check_key(headers)

    def check(self, path, body):
        body = without_nulls(body)
        self.check_schema(body)
        if body.get("model", self.model) != self.model:
            self.reject(f"The model `{body['model']}` does not exist.", status=404, param="model")
        if not body["messages"]:
            self.reject("list index out of range")
        self.check_lengths(body)
        self.check_samplers(body)
        self.check_logprobs(body)

    def check_schema(self, body):
        if "messages" not in body:
            self.schema_error("missing", "messages", "Field required", body)
        if body.get("reasoning_effort", "none") not in EFFORT_SCALE:
            message = "Input should be 'none', 'minimal', 'low', 'medium', 'high', 'xhigh' or 'max'"
            self.schema_error("literal_error", "reasoning_effort", message, body)
        if body.get("seed", 0) > INT64[1]:
            message = f"Input should be less than or equal to {INT64[1]}"
            self.schema_error("less_than_equal", "seed", message, body)
        if body.get("seed", 0) < INT64[0]:
            message = f"Input should be greater than or equal to {INT64[0]}"
            self.schema_error("greater_than_equal", "seed", message, body)

    def schema_error(self, kind, name, message, body):
        problem = {"type": kind, "loc": ("body", name), "msg": message, "input": body.get(name)}
        self.reject(f"1 validation error:\n  {problem}")

    def invalid(self, message, name, value):
        self.reject(f"{message} (parameter={name}, value={value})", param=name)

    def check_lengths(self, body):
        limit, name = self.max_model_len, cap_name(body)
        length, cap = prompt_tokens(chat.conversation_of(body["messages"])), body.get(name, 1)
        if cap < 1:
            self.invalid(f"max_tokens must be at least 1, got {cap}.", "max_tokens", cap)
        if length + cap <= limit:
            return
        context = f"This model's maximum context length is {limit} tokens"
        if self.overflow == "too_large":
            if length >= limit:
                self.reject(
                    f"{context}. However, your request has {length} input tokens. "
                    "Please reduce the length of the input messages."
                )
            self.reject(
                f"'max_tokens' or 'max_completion_tokens' is too large: {cap}. {context} and "
                f"your request has {length} input tokens ({cap} > {limit} - {length})."
            )
        if cap > limit:
            message = (
                f"{name}={cap} cannot be greater than max_model_len={limit}. "
                "Please request fewer output tokens."
            )
            self.invalid(message, name, cap)
        if self.overflow == "total":
            message = (
                f"{context}. However, you requested {cap} output tokens and your prompt contains "
                f"{length} input tokens, for a total of {length + cap} tokens. Please reduce the "
                "length of the input prompt or the number of requested output tokens."
            )
            self.invalid(message, "input_tokens", length)
        if length > limit:
            # The tokenizer stops counting one token past the limit.
            message = (
                f"{context}. However, your prompt contains at least {limit + 1} input tokens, "
                "which exceeds this limit even without any output tokens. "
                "Please reduce the length of the input prompt."
            )
            self.invalid(message, "input_tokens", limit + 1)

    def check_samplers(self, body):
        for name, (is_valid, rule) in SAMPLERS.items():
            if name in body and not is_valid(body[name]):
                self.reject(f"{name} {rule}, got {body[name]}.")
        if body.get("temperature") == 0 and body.get("n", 1) > 1:
            self.reject(f"n must be 1 when using greedy sampling, got {body['n']}.")

    def check_logprobs(self, body):
        top = body.get("top_logprobs", 0)
        if top and not body.get("logprobs"):
            message = "when using `top_logprobs`, `logprobs` must be set to true."
            self.reject(f"{message} (parameter=top_logprobs)", param="top_logprobs")
        if top > self.max_logprobs:
            message = (
                f"Requested sample logprobs of {top}, "
                f"which is greater than max allowed: {self.max_logprobs}"
            )
            self.invalid(message, "logprobs", top)

    # Replies

    def thinks(self, body):
        switch = body.get("reasoning_effort") != "none"
        return self.thinking and body.get("chat_template_kwargs", {}).get("enable_thinking", switch)

    def reply(self, path, body):
        body = without_nulls(body)
        conversation = chat.conversation_of(body["messages"])
        room = self.max_model_len - prompt_tokens(conversation)
        cap = min(body.get(cap_name(body), room), room)
        thinking = self.reasoning_tokens if self.thinks(body) else 0
        generations = [
            self.generate(conversation, cap, thinking, body.get("stop"))
            for _ in range(body.get("n", 1))
        ]
        choices = [self.choice(body, conversation, generation) for generation in generations]
        output_tokens = sum(generation.output_tokens for generation in generations)
        return chat.completion(self.model, choices, prompt_tokens(conversation), output_tokens)

    def choice(self, body, conversation, generation):
        content, reasoning, preamble = generation.text, None, ""
        if generation.thinking_tokens:
            still_thinking = generation.cut_off and not generation.text
            preamble = f"<think>\n{generation.thoughts}"
            if not still_thinking:
                preamble += "\n</think>\n\n"
            if not self.reasoning_parser:
                content = preamble + generation.text
            else:
                reasoning = f"\n{generation.thoughts}\n"
                content = None if still_thinking else f"\n\n{generation.text}"
        logprobs = None
        if body.get("logprobs"):
            top, odds = body.get("top_logprobs", 0), self.first_token_odds(conversation)
            entries = chat.token_logprobs(preamble, top)
            logprobs = {"content": entries + chat.token_logprobs(generation.text, top, odds)}
        finish = chat.finish_reason(generation)
        choice = chat.choice(
            content, finish, logprobs, reasoning=reasoning, refusal=None, tool_calls=[]
        )
        return choice | {"stop_reason": generation.stop_sequence}

    # Failures

    @staticmethod
    def error(status, message, param=None):
        kind = HTTPStatus(status).phrase.replace(" ", "").removesuffix("Error") + "Error"
        fields = {"message": message, "type": kind, "param": param, "code": status}
        return Response(status, {"error": fields})

    @staticmethod
    def bad_key():
        return Response(401, {"error": "Unauthorized"})

    @classmethod
    def engine_dead(cls):
        message = "EngineCore encountered an issue. See stack trace (above) for the root cause."
        return cls.error(500, message)

    def aborted(self, text="yes"):
        return chat.completion(self.model, [chat.choice(text, "abort")], 10, len(tokenize(text)))
