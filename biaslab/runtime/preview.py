"""What a run would ask, counted from the turns of a dry run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from biaslab.agents import quoting
from biaslab.agents.mitigating import PREPARATORY, THINKING
from biaslab.core.questions import Message
from biaslab.core.study_keys import COMPREHENSION
from biaslab.core.trials import MEASURING_ROLES
from biaslab.runtime.plan import Plan
from biaslab.runtime.prepared_prompt import token_cap
from biaslab.runtime.readers import formatter_sampling
from biaslab.store import reads

_CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Prompt:
    """The messages of one call, and where in the study it is made."""

    item: str
    condition: str
    factors: dict[str, str]
    role: str
    step: str
    messages: tuple[Message, ...]


class FormatterCost(NamedTuple):
    calls: int
    input_tokens: int
    max_output_tokens: int

    def plus(self, other: "FormatterCost") -> "FormatterCost":
        return FormatterCost(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


NO_FORMATTER_COST = FormatterCost(0, 0, 0)


@dataclass(frozen=True)
class Preview:
    """What one model would be asked, if every reply can be read and none is stored yet."""

    study: str
    items: int
    skipped: dict[str, int]
    """Rows of the items file that were left out, by reason."""
    trials: int
    calls: dict[str, int]
    """By role."""
    input_tokens: dict[str, int]
    """By role, at four characters a token. Earlier replies in a prompt are not counted in full."""
    max_output_tokens: dict[str, int]
    """By role, if every reply reaches its cap, and fills the room of any effort that is set."""
    prompts: list[Prompt]
    """The prompts of the first repeat. Where one holds an earlier reply, that is a random one."""
    graph: str = ""
    """The protocol, as Mermaid."""
    comprehension_prompts: list[Prompt] = field(default_factory=list)
    formatter: FormatterCost = NO_FORMATTER_COST
    """What a formatter adds if one is named, and the rules leave it every reply."""


def preview_of(plan: Plan, turns: Iterable[reads.Row], repeats: int) -> Preview:
    """Scale the turns of a plan with one repeat up to a run with `repeats` of them."""
    turns = list(turns)
    prompts = _distinct_prompts(turns)
    calls: Counter[str] = Counter()
    characters: Counter[str] = Counter()
    max_output_tokens: Counter[str] = Counter()
    for prompt in prompts:
        length = sum(len(message.content) for message in prompt.messages)
        sampling = plan.sampling(prompt.role, prompt.factors)
        cap = token_cap(sampling, thinking=THINKING in prompt.step)
        if sampling.asks_for_reasoning:
            cap += sampling.reasoning_room
        calls[prompt.role] += repeats
        characters[prompt.role] += repeats * length
        max_output_tokens[prompt.role] += repeats * cap
    return Preview(
        study=plan.study.name,
        items=len(plan.items),
        skipped=plan.study.skipped,
        trials=plan.size * repeats,
        calls=dict(calls),
        input_tokens={role: count // _CHARACTERS_PER_TOKEN for role, count in characters.items()},
        max_output_tokens=dict(max_output_tokens),
        prompts=prompts,
        graph=plan.protocol.compiled.get_graph().draw_mermaid(),
        formatter=_most_formatter_cost(plan, turns, repeats),
    )


def _most_formatter_cost(plan: Plan, turns: list[reads.Row], repeats: int) -> FormatterCost:
    """One call for each reply that has a value, with a reply as long as its cap allows."""
    most_output = formatter_sampling(plan.study).max_tokens or 0
    cost = NO_FORMATTER_COST
    for turn in {turn["turn"]: turn for turn in turns}.values():
        is_preparatory = any(suffix in turn["step"] for suffix in PREPARATORY)
        if turn["value"] is None or turn["role"] in MEASURING_ROLES or is_preparatory:
            continue
        longest_reply = token_cap(plan.sampling(turn["role"], turn["factors"]), thinking=False)
        input_tokens = quoting.PROMPT_TOKENS + longest_reply
        cost = cost.plus(FormatterCost(repeats, repeats * input_tokens, repeats * most_output))
    return cost


def with_comprehension(preview: Preview, comprehension: Preview) -> Preview:
    """The comprehension items' calls are listed as if they were one more role's."""

    def added(by_role: dict[str, int], further: dict[str, int]) -> dict[str, int]:
        return by_role | {COMPREHENSION: sum(further.values())}

    return replace(
        preview,
        calls=added(preview.calls, comprehension.calls),
        input_tokens=added(preview.input_tokens, comprehension.input_tokens),
        max_output_tokens=added(preview.max_output_tokens, comprehension.max_output_tokens),
        comprehension_prompts=comprehension.prompts,
        formatter=preview.formatter.plus(comprehension.formatter),
    )


def _distinct_prompts(turns: Iterable[reads.Row]) -> list[Prompt]:
    """A turn that several conditions share is one call, which is listed under the first."""
    prompts: dict[str, Prompt] = {}
    for turn in turns:
        if turn["turn"] not in prompts:
            prompts[turn["turn"]] = Prompt(
                item=turn["item"],
                condition=turn["condition"],
                factors=turn["factors"],
                role=turn["role"],
                step=turn["step"],
                messages=tuple(Message(**message) for message in turn["messages"]),
            )
    return list(prompts.values())
