"""What a run would ask, counted from the turns of a dry run."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from biaslab.agents import quoting
from biaslab.agents.mitigating import is_preparatory, is_thinking
from biaslab.core.questions import Message
from biaslab.core.sampling import Sampling
from biaslab.core.study_keys import COMPREHENSION
from biaslab.core.tool_use import Tool
from biaslab.core.trials import MEASURING_ROLES
from biaslab.runtime.plan import Plan
from biaslab.runtime.prepared_prompt import token_cap
from biaslab.runtime.readers import formatter_sampling
from biaslab.store import reads

CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Prompt:
    """The messages of one call, and where in the study it is made."""

    item: str
    condition: str
    factors: dict[str, str]
    role: str
    step: str
    messages: tuple[Message, ...]
    tools: dict[str, Tool] = field(default_factory=dict)
    """What the study gives as tools' results, or adds to them."""
    n_logged: int = 0
    """How many of the first messages come from a logged conversation or the system prompt."""


class LazyPrompts(Sequence[Prompt]):
    """Prompts that are made when they are first looked at, since a group can have very many."""

    def __init__(self, make: Callable[[], Sequence[Prompt]]) -> None:
        self._make = make

    @cached_property
    def _prompts(self) -> Sequence[Prompt]:
        return self._make()

    def __len__(self) -> int:
        return len(self._prompts)

    def __getitem__(self, index: Any) -> Any:
        return self._prompts[index]


class Cost(NamedTuple):
    calls: int
    input_tokens: int
    max_output_tokens: int

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


NO_COST = Cost(0, 0, 0)


@dataclass
class Tally:
    """The calls of one repeat, by role. The members of a part count as one role."""

    calls: Counter[str] = field(default_factory=Counter)
    characters: Counter[str] = field(default_factory=Counter)
    output_tokens: Counter[str] = field(default_factory=Counter)

    def add(self, role: str, characters: int, output_tokens: int) -> None:
        self.calls[role] += 1
        self.characters[role] += characters
        self.output_tokens[role] += output_tokens

    def total(self, repeats: int) -> Cost:
        return Cost(
            calls=repeats * self.calls.total(),
            input_tokens=repeats * self.characters.total() // CHARACTERS_PER_TOKEN,
            max_output_tokens=repeats * self.output_tokens.total(),
        )


@dataclass(frozen=True)
class GroupPreview:
    """What a study with `group` keys adds to its preview, whose counts are then upper bounds."""

    description: dict[str, list[str]]
    """The members, network, steps, confederates, memory and any mixed cast, in words."""
    examples: list[Prompt]
    """The prompts of one member of each part, in one trial of each condition."""
    further_attempts: Cost
    """What is added if every reply has to be asked for again."""
    estimated_steps: list[str]
    """Those whose question is made from answers, so that its length has no known bound."""


class Detectable(NamedTuple):
    """The smallest effect that one headline finds four times in five, on assumed spreads."""

    contrast: str
    levels: str
    """Of the tags that it is estimated by, as in "task=sports"."""
    items: int
    repeats: int
    effect: float | None
    """None if no effect on its scale is large enough, or if the contrast has no formula."""
    sd_answers: float
    """What is assumed of single answers to one prompt."""
    unit: str
    is_share: bool
    """A share is a fraction here, although its `unit` is percentage points."""
    n_tests: int
    """The headlines of the whole suite, over which Holm's correction goes."""


@dataclass(frozen=True)
class Preview:
    """What one model would be asked, if every reply can be read and none is stored yet."""

    study: str
    items: int
    skipped: dict[str, int]
    """Rows of the items file that were left out, by reason."""
    trials: int
    calls: dict[str, int]
    """By role. The members of a part count as one role."""
    input_tokens: dict[str, int]
    """By role, at four characters a token. Only in a group do earlier replies count in full."""
    max_output_tokens: dict[str, int]
    """By role, if every reply reaches its cap, and fills the room of any effort that is set."""
    prompts: Sequence[Prompt]
    """The prompts of the first repeat. Where one holds an earlier reply, that is a random one."""
    graph: str = ""
    """The protocol, as Mermaid."""
    comprehension_prompts: Sequence[Prompt] = field(default_factory=list)
    formatter: Cost = NO_COST
    """What a formatter adds if one is named, and the rules leave it every reply."""
    group: GroupPreview | None = None
    cautions: Sequence[str] = ()
    """What a run would say first, such as which real tools will run."""
    detectable: Sequence[Detectable] = ()
    """Its headlines, if it is a member of a suite that runs nothing else."""

    @classmethod
    def of(
        cls,
        plan: Plan,
        tally: Tally,
        repeats: int,
        prompts: Sequence[Prompt],
        formatter: Cost,
        group: GroupPreview | None = None,
    ) -> Self:
        """Of a run with `repeats` repeats, where the plan and the tally are of one."""
        return cls(
            study=plan.study.name,
            items=len(plan.items),
            skipped=plan.study.skipped,
            trials=plan.size * repeats,
            calls={role: repeats * count for role, count in tally.calls.items()},
            input_tokens={
                role: repeats * count // CHARACTERS_PER_TOKEN
                for role, count in tally.characters.items()
            },
            max_output_tokens={
                role: repeats * count for role, count in tally.output_tokens.items()
            },
            prompts=prompts,
            formatter=formatter,
            group=group,
        )


def most_output(sampling: Sampling, *, thinking: bool) -> int:
    """The tokens of a reply that reaches its cap, and fills the room of any effort that is set."""
    cap = token_cap(sampling, thinking=thinking)
    if sampling.asks_for_reasoning:
        cap += sampling.reasoning_room
    return cap


def preview_of(plan: Plan, turns: Iterable[reads.Row], repeats: int) -> Preview:
    """Scale the turns of a plan with one repeat up to a run with `repeats` of them."""
    turns = list(turns)
    prompts = _distinct_prompts(turns, has_logs=plan.study.conversation is not None)
    tally = Tally()
    for prompt in prompts:
        length = sum(len(message.in_words) for message in prompt.messages)
        sampling = plan.sampling(prompt.role, prompt.factors)
        output_tokens = most_output(sampling, thinking=is_thinking(prompt.step))
        tally.add(plan.protocol.part_of(prompt.role) or prompt.role, length, output_tokens)
    return Preview.of(plan, tally, repeats, prompts, _most_formatter_cost(plan, turns, repeats))


def _most_formatter_cost(plan: Plan, turns: list[reads.Row], repeats: int) -> Cost:
    """One call for each reply that has a value, with a reply as long as its cap allows."""
    output_cap = formatter_sampling(plan.study).max_tokens or 0
    cost = NO_COST
    if plan.study.decision:  # a tool call is read by rule alone
        return cost
    for turn in {turn["turn"]: turn for turn in turns}.values():
        if turn["value"] is None or turn["role"] in MEASURING_ROLES or is_preparatory(turn["step"]):
            continue
        longest_reply = token_cap(plan.sampling(turn["role"], turn["factors"]), thinking=False)
        input_tokens = quoting.PROMPT_TOKENS + longest_reply
        cost = cost.plus(Cost(repeats, repeats * input_tokens, repeats * output_cap))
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


def _distinct_prompts(turns: Iterable[reads.Row], *, has_logs: bool) -> list[Prompt]:
    """A turn that several conditions share is one call, which is listed under the first."""
    prompts: dict[str, Prompt] = {}
    first_lengths: dict[tuple[str, ...], int] = {}  # a trial's first prompt is all of its log
    for turn in turns:
        trial = (turn["item"], turn["condition"], *turn["factors"].values())
        first_length = first_lengths.setdefault(trial, len(turn["messages"]))
        if turn["turn"] not in prompts:
            prompts[turn["turn"]] = Prompt(
                item=turn["item"],
                condition=turn["condition"],
                factors=turn["factors"],
                role=turn["role"],
                step=turn["step"],
                messages=tuple(Message.from_openai(message) for message in turn["messages"]),
                tools={
                    name: Tool.model_validate(tool)
                    for name, tool in turn["sent"].get("tools", {}).items()
                },
                n_logged=first_length if has_logs else 0,
            )
    return list(prompts.values())
