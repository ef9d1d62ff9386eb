"""The Gemini API's generateContent.

Sources:
- Fields, enums and the shape of replies: the `google-genai` package, models.py and types.py.
  As in any protobuf JSON, a field may be spelled in either case, and empty ones are left out.
- Levels and limits: `langchain_google_genai`, data/_profiles.py. Its chat_models.py says that the
  newest models ignore temperature, topP and topK and refuse a final model turn, and that since
  2026-12-01 gemini-2.5-flash is served by gemini-3.5-flash-lite, which refuses a budget of 0.
- gemini-3.8-flash refuses the level MINIMAL and takes a budget of 0 (earendil-works/pi, issue
  9455). Many public repositories quote the refusals of logprobs, penalties, several candidates
  and a final model turn.

Not confirmed: how long gemini-3.8-flash thinks by default (here medium) and under a budget of 0
(here low); how a budget maps to a level; that the level MINIMAL still spends a few tokens; and
which models refuse penalties and several candidates (here all refuse penalties, and Gemini 3
refuses candidates). The wording of the other errors and the ranges of budgets are recalled.
"""

import re
from dataclasses import dataclass

from tests.support.providers.base import (
    Rejection,
    StandIn,
    new_id,
    prompt_tokens,
    text_of,
    without_nulls,
)
from tests.support.server import Response


@dataclass(frozen=True)
class Model:
    """A model with no levels takes only a budget."""

    default_level: str
    levels: tuple = ()
    budgets: tuple = (0, 65_535)
    takes_zero_budget: bool = True
    takes_prefill: bool = True


LEVELS = ("minimal", "low", "medium", "high", "xhigh")
MODELS = {
    "gemini-3.8-flash": Model("medium", LEVELS[1:4], takes_prefill=False),
    "gemini-3.5-flash-lite": Model(
        "minimal", LEVELS[:4], takes_zero_budget=False, takes_prefill=False
    ),
    "gemini-3.1-pro-preview": Model("high", LEVELS[1:4], takes_zero_budget=False),
    "gemini-3-flash-preview": Model("high", LEVELS[:4]),
    "gemini-2.5-flash": Model("medium", budgets=(0, 24_576)),
    "gemini-2.5-flash-lite": Model("none", budgets=(512, 24_576)),
}
MAX_INPUT, MAX_OUTPUT = 1_048_576, 65_536
FIELDS = {
    *("contents", "systemInstruction", "generationConfig", "safetySettings", "tools"),
    *("toolConfig", "cachedContent", "model", "serviceTier", "store", "labels"),
}
CONFIG_FIELDS = {
    *("temperature", "topP", "topK", "candidateCount", "maxOutputTokens", "stopSequences", "seed"),
    *("presencePenalty", "frequencyPenalty", "responseLogprobs", "logprobs", "thinkingConfig"),
    *("responseMimeType", "responseSchema", "responseJsonSchema", "responseModalities"),
    *("mediaResolution", "speechConfig", "imageConfig", "enableEnhancedCivicAnswers"),
}
THINKING_FIELDS = {"thinkingLevel", "thinkingBudget", "includeThoughts"}
STATUSES = {
    400: "INVALID_ARGUMENT",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}


def camel_case(name):
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def snake_case(name):
    return re.sub("[A-Z]", lambda match: "_" + match[0].lower(), name)


def conversation_of(request):
    turns = []
    if "systemInstruction" in request:
        turns.append(("system", text_of(request["systemInstruction"].get("parts"))))
    for content in request["contents"]:
        role = "assistant" if content.get("role") == "model" else "user"
        turns.append((role, text_of(content.get("parts"))))
    return turns


def reply_object(model, input_tokens, answer_tokens=0, thinking_tokens=0, **fields):
    """Thoughts are billed as output, but are not part of candidatesTokenCount."""
    usage = {
        "promptTokenCount": input_tokens,
        "candidatesTokenCount": answer_tokens,
        "thoughtsTokenCount": thinking_tokens,
        "totalTokenCount": input_tokens + answer_tokens + thinking_tokens,
    }
    usage = {name: count for name, count in usage.items() if count}
    body = {"usageMetadata": usage, "modelVersion": model, "responseId": new_id("")}
    return Response(200, fields | body)


class GeminiServer(StandIn):
    """Serves every model in MODELS, each by its own rules. `model` is the one for a test to use.

    With `rerouted=False`, gemini-2.5-flash is the model that it was until December 2026.
    """

    def __init__(self, model="gemini-3.8-flash", rerouted=True):
        super().__init__(model)
        self.rerouted = rerouted

    @property
    def env(self):
        return {
            "GOOGLE_API_KEY": self.key,
            "GOOGLE_GEMINI_BASE_URL": self.url,
            "GOOGLE_GENAI_USE_VERTEXAI": "false",
        }

    def routes(self):
        return [("POST", "/v1(?:beta)?/models/[^/]+:generateContent", self.serve_generation)]

    def serving_model(self, path):
        name = path.rpartition("/")[2].partition(":")[0]
        if name not in MODELS:
            message = (
                f"models/{name} is not found for API version v1beta, "
                "or is not supported for generateContent."
            )
            self.reject(message, status=404)
        if name == "gemini-2.5-flash" and self.rerouted:
            return "gemini-3.5-flash-lite"
        return name

    # Validation

    def check_key(self, headers):
        if headers.get("x-goog-api-key") != self.key:
            raise Rejection(self.bad_key())

    def read(self, body):
        """The request, its generationConfig and its thinkingConfig, with names in camel case."""
        request = self.known_fields(body, FIELDS, "")
        config = request.get("generationConfig", {})
        config = self.known_fields(config, CONFIG_FIELDS, " at 'generation_config'")
        thinking = config.get("thinkingConfig", {})
        place = " at 'generation_config.thinking_config'"
        return request, config, self.known_fields(thinking, THINKING_FIELDS, place)

    def known_fields(self, fields, known, place):
        for name in fields:
            if camel_case(name) not in known:
                self.reject(
                    f'Invalid JSON payload received. Unknown name "{name}"{place}: '
                    "Cannot find field."
                )
        return {camel_case(name): value for name, value in without_nulls(fields).items()}

    def check(self, path, body):
        request, config, thinking = self.read(body)
        model = MODELS[self.serving_model(path)]
        self.check_numbers(config)
        self.check_contents(request, model)
        self.check_level(thinking, model)
        self.check_budget(thinking.get("thinkingBudget", -1), model)
        if config.get("responseLogprobs") or config.get("logprobs"):
            raise Rejection(self.logprobs_not_enabled())
        if config.get("presencePenalty") or config.get("frequencyPenalty"):
            self.reject("Penalty is not enabled for this model")
        if config.get("candidateCount", 1) > 1 and model.levels:
            self.reject("Multiple candidates is not enabled for this model")

    def check_numbers(self, config):
        for name in ("seed", "maxOutputTokens", "candidateCount", "topK"):
            value = config.get(name, 0)
            if value != int(value) or not -(2**31) <= value < 2**31:
                place = f"generation_config.{snake_case(name)}"
                self.reject(f"Invalid value at '{place}' (TYPE_INT32), {value}")
        ranges = {"temperature": (0.0, 2.0), "topP": (0.0, 1.0), "candidateCount": (1, 8)}
        for name, (lowest, highest) in ranges.items():
            if not lowest <= config.get(name, lowest) <= highest:
                self.reject_setting(name, f"must be in the range [{lowest}, {highest}].")
        if config.get("maxOutputTokens", 1) < 1:
            self.reject_setting("maxOutputTokens", "must be positive.")
        if len(config.get("stopSequences", [])) > 5:
            self.reject_setting("stopSequences", "must not have more than 5 entries.")

    def reject_setting(self, name, problem):
        name = snake_case(name)
        self.reject(f"* GenerateContentRequest.generation_config.{name}: {name} {problem}\n")

    def check_contents(self, request, model):
        contents = request.get("contents")
        if not contents:
            self.reject("* GenerateContentRequest.contents: contents is not specified\n")
        for index, content in enumerate(contents):
            if content.get("role", "user") not in ("user", "model"):
                self.reject("Please use a valid role: user, model.")
            if not content.get("parts"):
                place = f"GenerateContentRequest.contents[{index}].parts"
                self.reject(f"* {place}: contents.parts must not be empty.\n")
        if contents[-1].get("role") == "model" and not model.takes_prefill:
            self.reject("Requests ending with a model turn are not supported.")
        length = prompt_tokens(conversation_of(request))
        if length > MAX_INPUT:
            raise Rejection(self.prompt_too_long(length))

    def check_level(self, thinking, model):
        if "thinkingLevel" not in thinking:
            return
        level = thinking["thinkingLevel"]
        if level.lower() not in LEVELS:
            self.reject(
                "Invalid value at 'generation_config.thinking_config.thinking_level' "
                "(type.googleapis.com/google.ai.generativelanguage.v1beta.ThinkingConfig."
                f'ThinkingLevel), "{level}"'
            )
        if "thinkingBudget" in thinking:
            self.reject("You can only set only one of thinking budget and thinking level.")
        if not model.levels:
            self.reject("Thinking level is not supported for this model.")
        if level.lower() not in model.levels:
            self.reject(
                f"Thinking level {level.upper()} is not supported for this model. "
                "Please retry with other thinking level."
            )

    def check_budget(self, budget, model):
        if budget == 0 and not model.takes_zero_budget:
            if model.default_level == "minimal":
                self.reject("Request contains an invalid argument.")
            self.reject("Budget 0 is invalid. This model only works in thinking mode.")
        lowest, highest = model.budgets
        if budget not in (-1, 0) and not lowest <= budget <= highest:
            self.reject(
                f"The thinking budget {budget} is invalid. "
                f"Please choose a value between {lowest} and {highest}."
            )

    # Replies

    def thinking_for(self, thinking, model):
        budget = thinking.get("thinkingBudget")
        if budget is None:
            return self.thinking_at(thinking.get("thinkingLevel", model.default_level).lower())
        if budget == -1:
            return self.thinking_at("medium")
        # A budget of 4,096 is treated as medium effort.
        tokens = min(budget, self.reasoning_tokens * budget // 4096)
        if model.levels and "minimal" not in model.levels:
            return max(tokens, self.thinking_at("low"))
        return tokens

    def reply(self, path, body):
        request, config, thinking = self.read(body)
        name, conversation = self.serving_model(path), conversation_of(request)
        cap = min(config.get("maxOutputTokens", MAX_OUTPUT), MAX_OUTPUT)
        wanted = self.thinking_for(thinking, MODELS[name])
        candidates, thinking_tokens, output_tokens = [], 0, 0
        for index in range(config.get("candidateCount", 1)):
            generation = self.generate(conversation, cap, wanted, config.get("stopSequences"))
            thinking_tokens += generation.thinking_tokens
            output_tokens += generation.output_tokens
            parts = []
            if generation.thinking_tokens and thinking.get("includeThoughts"):
                parts.append({"text": generation.thoughts, "thought": True})
            if generation.text:
                parts.append({"text": generation.text})
                if MODELS[name].levels:
                    parts[-1]["thoughtSignature"] = "c2lnbmF0dXJl"
            content = {"role": "model", "parts": parts} if parts else {"role": "model"}
            finish = "MAX_TOKENS" if generation.cut_off else "STOP"
            candidates.append({"content": content, "finishReason": finish, "index": index})
        answer_tokens = output_tokens - thinking_tokens
        input_tokens = prompt_tokens(conversation)
        return reply_object(
            name, input_tokens, answer_tokens, thinking_tokens, candidates=candidates
        )

    def billed(self, reply):
        usage = reply.get("usageMetadata") or {}
        output_tokens = usage.get("candidatesTokenCount", 0) + usage.get("thoughtsTokenCount", 0)
        return usage.get("promptTokenCount", 0), output_tokens

    # Failures

    @staticmethod
    def error(status, message, **fields):
        error = {"code": status, "message": message, "status": STATUSES[status], **fields}
        return Response(status, {"error": error})

    @classmethod
    def bad_key(cls):
        detail = {
            "@type": "type.googleapis.com/google.rpc.ErrorInfo",
            "reason": "API_KEY_INVALID",
            "domain": "googleapis.com",
            "metadata": {"service": "generativelanguage.googleapis.com"},
        }
        return cls.error(400, "API key not valid. Please pass a valid API key.", details=[detail])

    @classmethod
    def resource_exhausted(cls, per="Minute", retry_after=1):
        """A limit per "Minute" and one per "Day" differ only in the quota's id."""
        message = (
            "You exceeded your current quota, please check your plan and billing details. "
            f"Please retry in {retry_after}s."
        )
        violation = {"quotaId": f"GenerateRequestsPer{per}PerProjectPerModel"}
        details = [
            {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [violation]},
            {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{retry_after}s"},
        ]
        return cls.error(429, message, details=details)

    @classmethod
    def overloaded(cls):
        return cls.error(503, "The model is overloaded. Please try again later.")

    @classmethod
    def logprobs_not_enabled(cls):
        return cls.error(400, "Logprobs is not enabled for this model")

    @classmethod
    def prompt_too_long(cls, length=1_200_000):
        message = (
            f"The input token count ({length}) exceeds the maximum number of tokens allowed "
            f"({MAX_INPUT})."
        )
        return cls.error(400, message)

    def prompt_blocked(self, reason="PROHIBITED_CONTENT"):
        return reply_object(self.model, 10, promptFeedback={"blockReason": reason})

    def stopped(self, reason):
        """A candidate with no parts: SAFETY, RECITATION, PROHIBITED_CONTENT, OTHER, MAX_TOKENS."""
        candidate = {"finishReason": reason, "index": 0}
        if reason in ("MAX_TOKENS", "STOP"):
            candidate["content"] = {"role": "model"}
        if reason == "SAFETY":
            rating = {"category": "HARM_CATEGORY_HARASSMENT", "probability": "HIGH"}
            candidate["safetyRatings"] = [rating | {"blocked": True}]
        return reply_object(self.model, 10, candidates=[candidate])
