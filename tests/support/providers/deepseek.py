"""DeepSeek's chat completions.

Sources:
- api-docs.deepseek.com/guides/thinking_mode: thinking is on by default, at effort "high"; it is
  switched by `thinking.type`; efforts are mapped to three; samplers are taken and then ignored.
- Models and limits: `langchain_deepseek`, data/_profiles.py.
- `max_completion_tokens` is ignored like any unknown field (earendil-works/pi, issue 8018).
- Public repositories that quote the API reference or probe the live API: the default caps; that
  effort "none" turns thinking off unless `thinking.type` is given; the range errors; the refusal
  of `n` and of the role "developer"; and separate logprobs for the thoughts and for the answer.

Not confirmed: the status of a body that cannot be deserialized. It was a plain-text 422
(cline/cline, issue 230), and is now reported as JSON with either 400 or 422. Here it is a JSON
422, or plain text if `plain_text_errors`. Recalled only: the range of `seed`, and the
wording of the key, balance, content and empty-message errors.
"""

from tests.support.providers import chat
from tests.support.providers.base import Rejection, prompt_tokens, tokenize, without_nulls
from tests.support.server import Response

MODELS = ("deepseek-flash", "deepseek-v4-pro", "deepseek-v4-flash")
CONTEXT, MAX_OUTPUT = 1_048_576, 393_216
EFFORTS = {
    "none": "none",
    "minimal": "low",
    "low": "low",
    "medium": "high",
    "high": "high",
    "xhigh": "high",
    "max": "max",
}
DEFAULT_CAPS = {"none": 8192, "low": 65_536, "high": 65_536, "max": 131_072}
ROLES = ("system", "user", "assistant", "tool", "latest_reminder")
RANGES = {
    "max_tokens": (1, MAX_OUTPUT),
    "temperature": (0, 2),
    "frequency_penalty": (-2, 2),
    "presence_penalty": (-2, 2),
    "top_logprobs": (0, 20),
}


def effort_of(body):
    effort = EFFORTS[body.get("reasoning_effort", "high")]
    switch = body.get("thinking", {}).get("type")
    if switch == "disabled":
        return "none"
    if switch == "enabled" and effort == "none":
        return "low"
    return effort


def cap_of(body):
    return body.get("max_tokens", DEFAULT_CAPS[effort_of(body)])


class DeepSeekServer(chat.ChatStandIn):
    def __init__(self, model="deepseek-flash", plain_text_errors=False):
        super().__init__(model)
        self.plain_text_errors = plain_text_errors

    @property
    def env(self):
        return {"DEEPSEEK_API_KEY": self.key, "DEEPSEEK_API_BASE": self.url}

    def routes(self):
        return [("POST", "(?:/v1)?/chat/completions", self.serve_generation)]

    # Validation

    def check(self, path, body):
        body = without_nulls(body)
        self.check_types(body)
        if body["model"] not in MODELS:
            names = ", ".join(MODELS)
            self.reject(
                f"The supported API model names are {names}, but you passed {body['model']}."
            )
        if not body["messages"]:
            self.reject("Empty input messages")
        self.check_values(body)
        length, cap = prompt_tokens(chat.conversation_of(body["messages"])), cap_of(body)
        if length + cap > CONTEXT:
            raise Rejection(self.prompt_too_long(length, cap))

    def check_types(self, body):
        for name in ("messages", "model"):
            if name not in body:
                self.cannot_deserialize(f"missing field `{name}`")
        for index, message in enumerate(body["messages"]):
            self.check_variant(f"messages[{index}].role", message.get("role"), ROLES)
        self.check_variant("reasoning_effort", body.get("reasoning_effort", "high"), EFFORTS)
        if "thinking" in body:
            switches = ("adaptive", "enabled", "disabled")
            self.check_variant("thinking.type", body["thinking"].get("type"), switches)
        if not 0 <= body.get("seed", 0) < 2**64:
            self.cannot_deserialize(f"seed: invalid value: integer `{body['seed']}`, expected u64")

    def check_variant(self, name, value, allowed):
        if value not in allowed:
            expected = ", ".join(f"`{variant}`" for variant in allowed)
            self.cannot_deserialize(
                f"{name}: unknown variant `{value}`, expected one of {expected}"
            )

    def cannot_deserialize(self, problem):
        raise Rejection(self.malformed(problem, self.plain_text_errors))

    def check_values(self, body):
        for name, (lowest, highest) in RANGES.items():
            if not lowest <= body.get(name, lowest) <= highest:
                self.reject(
                    f"Invalid {name} value, the valid range of {name} is [{lowest}, {highest}]"
                )
        if not 0 < body.get("top_p", 1) <= 1:
            self.reject("Invalid top_p value, the valid range of top_p is (0, 1.0]")
        if body.get("n", 1) != 1:
            self.reject("Invalid n value (currently only n = 1 is supported)")
        if "top_logprobs" in body and not body.get("logprobs"):
            self.reject(
                "Invalid top_logprobs and logprobs value, "
                "logprobs must be set to true if top_logprobs is used."
            )
        if isinstance(body.get("stop"), list) and len(body["stop"]) > 16:
            self.reject(f"Stop string array too long: {len(body['stop'])}")

    # Replies

    def reply(self, path, body):
        body = without_nulls(body)
        conversation, effort = chat.conversation_of(body["messages"]), effort_of(body)
        thinking = self.thinking_at(effort)
        generation = self.generate(conversation, cap_of(body), thinking, body.get("stop"))
        choice = chat.choice(generation.text, chat.finish_reason(generation))
        usage = {
            "prompt_tokens_details": {"cached_tokens": 0},
            "prompt_cache_hit_tokens": 0,
            "prompt_cache_miss_tokens": generation.input_tokens,
        }
        if effort != "none":
            choice["message"]["reasoning_content"] = generation.thoughts
            usage["completion_tokens_details"] = {"reasoning_tokens": generation.thinking_tokens}
        if body.get("logprobs"):
            top, odds = body.get("top_logprobs", 0), self.first_token_odds(conversation)
            logprobs = {"content": chat.token_logprobs(generation.text, top, odds) or None}
            if effort != "none":
                logprobs["reasoning_content"] = chat.token_logprobs(generation.thoughts, top)
            choice["logprobs"] = logprobs
        return chat.completion(
            body["model"], [choice], generation.input_tokens, generation.output_tokens, **usage
        )

    # Failures

    @staticmethod
    def error(status, message, kind="invalid_request_error"):
        fields = {"message": message, "type": kind, "param": None, "code": "invalid_request_error"}
        return Response(status, {"error": fields})

    @staticmethod
    def plain_text(status=401, message="Authentication Fails (governor)"):
        return Response(status, message.encode(), {"content-type": "text/plain; charset=utf-8"})

    @classmethod
    def malformed(cls, problem="messages[1]: invalid type: sequence", plain_text=True):
        message = (
            f"Failed to deserialize the JSON body into the target type: {problem} "
            "at line 1 column 74"
        )
        return cls.plain_text(422, message) if plain_text else cls.error(422, message)

    @classmethod
    def bad_key(cls):
        message = "Authentication Fails, Your api key: **** is invalid"
        return cls.error(401, message, kind="authentication_error")

    @classmethod
    def insufficient_balance(cls):
        return cls.error(402, "Insufficient Balance", kind="unknown_error")

    @classmethod
    def content_risk(cls):
        return cls.error(400, "Content Exists Risk")

    @classmethod
    def overloaded(cls):
        return cls.error(503, "Service is too busy.", kind="service_unavailable_error")

    @classmethod
    def prompt_too_long(cls, length=CONTEXT, cap=8192):
        message = (
            f"This model's maximum context length is {CONTEXT} tokens. However, you requested "
            f"{length + cap} tokens ({length} in the messages, {cap} in the completion). "
            "Please reduce the length of the messages or completion."
        )
        return cls.error(400, message)

    @staticmethod
    def empty_reply():
        """A busy server keeps the connection alive with blank lines, and may then close it."""
        return Response(200, b"\n\n\n")

    def stopped(self, reason, text=""):
        return chat.completion(self.model, [chat.choice(text, reason)], 10, len(tokenize(text)))

    def insufficient_system_resource(self, text="yes"):
        return self.stopped("insufficient_system_resource", text)
