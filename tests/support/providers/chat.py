"""The parts of the chat-completions format that OpenAI, DeepSeek and vLLM have in common."""

import math
import time

from tests.support.providers.base import (
    Rejection,
    StandIn,
    new_id,
    text_of,
    tokenize,
)
from tests.support.server import Response


def conversation_of(messages):
    roles = {"developer": "system"}
    return [
        (roles.get(message["role"], message["role"]), text_of(message.get("content")))
        for message in messages
    ]


def token_logprobs(text, top, first_odds=None):
    """An entry for each token of the text, with its `top` likeliest alternatives."""
    entries = []
    for token in tokenize(text):
        odds = {token: 0.9}
        if first_odds and not entries:
            odds = {token: 1e-9} | first_odds
        odds |= {f"~{rank}": 1e-10 / rank for rank in range(1, top + 1)}
        likeliest = sorted(odds, key=odds.get, reverse=True)[:top]
        alternatives = [_logprob(other, odds[other]) for other in likeliest]
        entries.append(_logprob(token, odds[token]) | {"top_logprobs": alternatives})
    return entries


def _logprob(token, probability):
    logprob = math.log(probability) if probability else -9999.0
    return {"token": token, "logprob": logprob, "bytes": list(token.encode())}


def choice(text, finish, logprobs=None, **message):
    message = {"role": "assistant", "content": text, **message}
    return {"message": message, "logprobs": logprobs, "finish_reason": finish}


def finish_reason(generation):
    return "length" if generation.cut_off else "stop"


def completion(model, choices, input_tokens, output_tokens, **usage):
    usage |= {
        "prompt_tokens": input_tokens,
        "completion_tokens": output_tokens,
        "total_tokens": input_tokens + output_tokens,
    }
    body = {
        "id": new_id("chatcmpl-"),
        "object": "chat.completion",
        "created": int(time.time()),
        "model": model,
        "choices": [{"index": index, **choice} for index, choice in enumerate(choices)],
        "usage": usage,
    }
    return Response(200, body)


class ChatStandIn(StandIn):
    url_suffix = "/v1"

    def check_key(self, headers):
        if headers.get("authorization") != f"Bearer {self.key}":
            raise Rejection(self.bad_key())

    def billed(self, reply):
        usage = reply.get("usage") or {}
        if "input_tokens" in usage:
            return usage["input_tokens"], usage["output_tokens"]
        return usage.get("prompt_tokens", 0), usage.get("completion_tokens", 0)
