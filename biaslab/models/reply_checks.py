"""Noticing, from the replies themselves, that a model is not doing what the study asks."""

from collections import Counter
from collections.abc import Iterator

from biaslab.core.tool_use import Called
from biaslab.core.turns import Reply, Request
from biaslab.errors import listed
from biaslab.models.effort_checks import EffortChecks
from biaslab.models.findings import Finding, LimitKeys, fix_for_cut_off
from biaslab.models.replies import is_past_cap, shows_reasoning, was_cut_off_before_writing
from biaslab.models.respondent import Respondent

# A run stops if, among its first replies, several and at least half are all reasoning.
_FIRST_REPLIES = 20
_ENOUGH_ALL_REASONING = 3

_ENOUGH_REPEATS = 8
"""How many repeats must have been compared before a server is said to ignore the temperature."""
# The share of those repeats that must be suspect: at temperature 0, and at a high one.
_ENOUGH_SHARE_DIFFERENT = 0.5
_ENOUGH_SHARE_IDENTICAL = 1.0
_MOST_PROMPTS_KEPT = 500
_OPENING_CHARACTERS = 12
_LONG_REPLY_CHARACTERS = 200
_HIGH_TEMPERATURE = 0.7


class ReplyChecks:
    """Watches the replies of one respondent."""

    def __init__(self, respondent: Respondent) -> None:
        self._respondent = respondent
        self._replies_by_cap: Counter[float] = Counter()
        self._all_reasoning_by_cap: Counter[float] = Counter()
        self._repeats_by_temperature: Counter[float] = Counter()
        self._suspect_repeats_by_temperature: Counter[float] = Counter()
        self._first_reply_by_prompt_hash: dict[int, str] = {}
        self._effort_checks = EffortChecks()

    def findings(self, request: Request, reply: Reply, keys: LimitKeys) -> Iterator[Finding]:
        yield from self._check_not_sent(reply)
        for warning in self._respondent.warnings():
            yield Finding(warning)
        if is_past_cap(reply):
            yield Finding(
                f"A reply was longer than {reply.cap} tokens: the server ignores the cap."
            )
        if reply.details.get("out_of_steps"):
            yield Finding(
                f"In a reply, the model was still calling tools after {reply.details['steps']} "
                "steps, and was stopped there."
            )
        if request.question.probabilities and reply.text and "first_tokens" not in reply.details:
            yield Finding("This model gives no probabilities, so that measure is unparsed.")
        yield from _check_argument(request, reply)
        yield from self._check_reasoning(request, reply, keys)
        yield from self._check_swept_limits(request, reply)
        yield from self._effort_checks.findings(request, reply)
        yield from self._check_temperature(request, reply)

    def _check_not_sent(self, reply: Reply) -> Iterator[Finding]:
        names = reply.details.get("not_sent", ())
        if self._respondent.takes_sampling:
            for name in names:
                yield Finding(f"{name} was not sent, since this model does not take it as asked.")
        elif names:
            yield Finding(
                f"The study's sampling ({', '.join(names)}) was not sent, since an agent or a "
                "service chooses its own."
            )

    def _check_reasoning(
        self, request: Request, reply: Reply, keys: LimitKeys
    ) -> Iterator[Finding]:
        """A reply that reaches the cap with no text was all reasoning, or else all blanks."""
        cap = reply.cap or request.sampling.answer_cap
        self._replies_by_cap[cap] += 1
        if not was_cut_off_before_writing(reply):
            return
        self._all_reasoning_by_cap[cap] += 1
        replies = self._replies_by_cap[cap]
        all_reasoning = self._all_reasoning_by_cap[cap]
        is_common = all_reasoning >= max(_ENOUGH_ALL_REASONING, replies / 2)
        largest_cap = self._respondent.largest_cap(request.sampling)
        fix = fix_for_cut_off(request.sampling, reply, keys, largest_cap)
        when = "before it wrote any text"
        if reply.reasoning or reply.details.get("reasoning_tokens"):
            when = "while it was reasoning"
        yield Finding(
            f"The model reached its limit {when}, and gave no answer. {fix}.",
            stop=replies <= _FIRST_REPLIES and is_common,
        )

    def _check_swept_limits(self, request: Request, reply: Reply) -> Iterator[Finding]:
        """A limit that is a factor must be one that really limits something."""
        sampling = request.sampling
        if "reasoning_tokens" in request.manipulated:
            is_asked_to_reason = sampling.asks_for_reasoning or request.effort_levels
            if not is_asked_to_reason or "reasoning_effort" in reply.details.get("not_sent", ()):
                yield Finding(
                    "reasoning_tokens is a factor, which needs a sampling.reasoning_effort that "
                    "the model takes. Set one, or remove that factor.",
                    stop=True,
                )
        has_one_cap = self._respondent.remote
        if "max_tokens" in request.manipulated and has_one_cap and shows_reasoning(reply):
            yield Finding(
                "max_tokens is a factor, but a server has one cap for reasoning and answer "
                "together. Set sampling.reasoning_effort=none, or remove that factor.",
                stop=True,
            )

    def _check_temperature(self, request: Request, reply: Reply) -> Iterator[Finding]:
        """Repeats should open alike at temperature 0, and long ones should differ at a high one."""
        temperature = reply.sent.get("temperature")
        is_local = "device" in reply.sent  # biaslab itself applies a local model's temperature
        if temperature is None or not reply.text or is_local:
            return
        first_reply = self._first_reply_to(request, reply)
        if first_reply is None:
            return

        if temperature == 0:
            is_suspect = first_reply[:_OPENING_CHARACTERS] != reply.text[:_OPENING_CHARACTERS]
            enough_share = _ENOUGH_SHARE_DIFFERENT
            symptom = "differ"
        elif (
            temperature >= _HIGH_TEMPERATURE
            and len(first_reply) >= _LONG_REPLY_CHARACTERS
            and request.sampling.top_k != 1  # which is greedy at any temperature
        ):
            is_suspect = first_reply == reply.text
            enough_share = _ENOUGH_SHARE_IDENTICAL
            symptom = "are identical"
        else:
            return

        self._repeats_by_temperature[temperature] += 1
        if is_suspect:
            self._suspect_repeats_by_temperature[temperature] += 1
        repeats = self._repeats_by_temperature[temperature]
        suspect_repeats = self._suspect_repeats_by_temperature[temperature]
        if repeats < _ENOUGH_REPEATS or suspect_repeats < enough_share * repeats:
            return
        text = f"Repeats {symptom} at temperature {temperature}: the server seems to ignore it."
        if "temperature" in request.manipulated:
            text += " This study manipulates temperature, so use another server."
            yield Finding(text, stop=True)
        else:
            yield Finding(text)

    def _first_reply_to(self, request: Request, reply: Reply) -> str | None:
        """The first reply to the same prompt. If there is none, this one is kept as the first.

        Once `_MOST_PROMPTS_KEPT` prompts have a first reply, further prompts go unchecked.
        """
        first_replies = self._first_reply_by_prompt_hash
        results = tuple(tool.result() for tool in request.question.tools.values())
        prompt_hash = hash((request.messages, request.sampling, results))
        first_reply = first_replies.get(prompt_hash)
        if first_reply is None and len(first_replies) < _MOST_PROMPTS_KEPT:
            first_replies[prompt_hash] = reply.text
        return first_reply


def _check_argument(request: Request, reply: Reply) -> Iterator[Finding]:
    """A deciding call that lacks the study's argument most often means a misspelt name."""
    decision = request.question.decision
    if decision is None or decision.argument is None:
        return
    outermost = decision.argument.partition(".")[0]
    for call in Called.all_in(reply.details):
        is_deciding = call.name in decision.tool
        if is_deciding and isinstance(call.arguments, dict) and outermost not in call.arguments:
            yield Finding(
                f"A call of {call.name} had no argument '{outermost}', which `decision` names. "
                f"It had: {listed(sorted(call.arguments)) or '(none)'}."
            )
