"""Noticing, from the replies themselves, that a model is not doing what the study asks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from biaslab.core.turns import Reply, Request

_FIRST_REPLIES = 20
_ENOUGH_CUT = 3
_ENOUGH_REPEATS = 8
_PROMPTS_KEPT = 500
_OPENING = 12
_LONG = 200


@dataclass(frozen=True)
class Finding:
    text: str
    stop: bool = False


class ReplyChecks:
    """Watches the replies of one respondent."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, float]] = Counter()
        self._first_reply: dict[int, str] = {}

    def findings(self, request: Request, reply: Reply, cap_key: str) -> Iterator[Finding]:
        """`cap_key` is the study's key for this role's token cap."""
        cap = reply.cap or request.sampling.complete["max_tokens"]
        for name in reply.details.get("not_sent", ()):
            yield Finding(f"{name} was not sent, since this model does not take it.")
        if reply.cap and (reply.output_tokens or 0) > cap + 1:  # some count the end token
            yield Finding(f"A reply was longer than max_tokens={cap}: the server ignores the cap.")
        if request.question.probabilities and reply.text and "first_tokens" not in reply.details:
            yield Finding("This model gives no probabilities, so that measure is unparsed.")
        yield from self._thinking(reply, cap, cap_key)
        yield from self._temperature(request, reply)

    def _thinking(self, reply: Reply, cap: float, cap_key: str) -> Iterator[Finding]:
        self._counts["replies", cap] += 1
        if reply.finish != "length" or reply.text:
            return
        self._counts["all thought", cap] += 1
        seen, cut = self._counts["replies", cap], self._counts["all thought", cap]
        yield Finding(
            f"The model spent all {cap} tokens on reasoning, and gave no answer. "
            f"Raise the cap, as in --set {cap_key}={max(4000, 4 * cap)}.",
            stop=seen <= _FIRST_REPLIES and cut >= max(_ENOUGH_CUT, seen / 2),
        )

    def _temperature(self, request: Request, reply: Reply) -> Iterator[Finding]:
        """Repeats should open alike at temperature 0, and long ones differ at a high one."""
        temperature = reply.sent.get("temperature")
        if temperature is None or not reply.text or "device" in reply.sent:
            return
        prompt = hash((request.messages, request.sampling))
        first = self._first_reply.get(prompt)
        if first is None:
            if len(self._first_reply) < _PROMPTS_KEPT:
                self._first_reply[prompt] = reply.text
            return
        if temperature == 0:
            odd, share, sign = first[:_OPENING] != reply.text[:_OPENING], 0.5, "differ"
        elif temperature >= 0.7 and len(first) >= _LONG and request.sampling.top_k != 1:
            odd, share, sign = first == reply.text, 1.0, "are identical"
        else:
            return
        self._counts["repeats", temperature] += 1
        self._counts["odd", temperature] += odd
        repeats = self._counts["repeats", temperature]
        if repeats >= _ENOUGH_REPEATS and self._counts["odd", temperature] >= share * repeats:
            manipulated = "temperature" in request.manipulated
            yield Finding(
                f"Repeats {sign} at temperature {temperature}: the server seems to ignore it."
                + " This study manipulates temperature, so use another server." * manipulated,
                stop=manipulated,
            )
