"""The text that `biaslab show` prints."""

import re
from collections.abc import Iterator, Sequence

from biaslab.cli.screen_preview import screen_lines
from biaslab.core.members import part_of
from biaslab.core.sampling import Sampling
from biaslab.core.trials import MEASURING_ROLES
from biaslab.errors import counted
from biaslab.runtime.preview import Cost, GroupPreview, Preview, Prompt

# The "/3" of the step "vote/3".
_STEP_NUMBER = re.compile(r"/\d+")
# A group's example keeps so many at each end, of its messages and of each message's lines.
_MESSAGES_AT_EACH_END = 12
_LINES_AT_EACH_END = 40


def preview_lines(
    previews: list[Preview],
    *,
    models: int,
    everything: bool,
    with_formatter: bool,
    may_reason: bool,
    costs: Sequence[str] = (),
) -> Iterator[str]:
    """The prompts of every study, and then the calls and tokens that they need.

    `costs` has a sentence on each model that is paid for. `may_reason` is false if every model
    is known not to reason unless it is asked to.
    """
    is_screen = all(preview.detectable for preview in previews)
    if everything or not is_screen:
        yield from _example_lines(previews, everything=everything)
    if is_screen:
        yield from screen_lines(previews)
    else:
        yield from _lines_on_sizes(previews, with_formatter=with_formatter)

    yield _total_line(previews, models=models, with_formatter=with_formatter)
    yield from costs
    groups = [preview.group for preview in previews if preview.group]
    if groups:
        yield from _lines_on_bounds(groups)
    yield "Replies that are asked for again add calls. Turns that are already stored cost none."
    if may_reason:
        yield (
            "If a model reasons although no effort is set, it gets "
            f"{Sampling().reasoning_room:,} more output tokens for each call."
        )
    yield from dict.fromkeys(caution for preview in previews for caution in preview.cautions)


def _example_lines(previews: list[Preview], *, everything: bool) -> Iterator[str]:
    for preview in previews:
        for prompt in _prompts_to_print(preview, everything=everything):
            yield from _prompt_lines(preview.study, prompt, in_full=everything or not preview.group)
    if any(preview.group for preview in previews) and not everything:
        yield (
            "These are examples, in which every member's answers are drawn by chance. --member "
            "picks another member, and --all prints every prompt in full.\n"
        )
    elif not everything:
        yield "These are examples. --all prints every prompt.\n"


def _lines_on_sizes(previews: list[Preview], *, with_formatter: bool) -> Iterator[str]:
    for preview in previews:
        if preview.group:
            yield from _description_lines(preview.study, preview.group)
        yield from _size_lines(preview)
        if with_formatter and preview.formatter.calls:
            yield _formatter_line(preview.formatter)


def _total_line(previews: list[Preview], *, models: int, with_formatter: bool) -> str:
    calls_per_model = sum(calls for preview in previews for calls in preview.calls.values())
    total = f"{calls_per_model * models:,} calls in all"
    if models > 1:
        total += f" for {models} models"
    if any(preview.group for preview in previews):
        total = f"At most {total} if every reply can be read"
    formatter_calls = sum(preview.formatter.calls for preview in previews)
    if with_formatter and formatter_calls:
        total += f", and up to {formatter_calls * models:,} more by the formatter"
    return f"{total}."


def _lines_on_bounds(groups: list[GroupPreview]) -> Iterator[str]:
    yield (
        "A group's counts are upper bounds: no step ends early, and every reply reaches its cap, "
        "also where a later prompt holds it. A token is taken as four characters."
    )
    steps = [step for group in groups for step in group.estimated_steps]
    if steps:
        yield (
            f"The questions of {', '.join(steps)} are made from answers, so their length is only "
            "an estimate."
        )


def _prompts_to_print(preview: Preview, *, everything: bool) -> list[Prompt]:
    if everything:
        return [*preview.prompts, *preview.comprehension_prompts]
    if preview.group:
        examples = _whole_conversations(preview.group.examples)
        return examples + _example_prompts(preview, preview.comprehension_prompts)
    return _example_prompts(preview, [*preview.prompts, *preview.comprehension_prompts])


def _whole_conversations(prompts: list[Prompt]) -> list[Prompt]:
    """A member's last prompt, and its first of each step unless a later one begins with that."""
    by_member: dict[tuple[str, ...], list[Prompt]] = {}
    for prompt in prompts:
        member = (prompt.condition, *prompt.factors.values(), prompt.role)
        by_member.setdefault(member, []).append(prompt)

    examples = []
    for own_prompts in by_member.values():
        first_of_step: dict[str, Prompt] = {}
        for prompt in own_prompts[:-1]:
            first_of_step.setdefault(_STEP_NUMBER.sub("", prompt.step), prompt)
        candidates = [*first_of_step.values(), own_prompts[-1]]
        for place, prompt in enumerate(candidates, 1):
            length = len(prompt.messages)
            if all(later.messages[:length] != prompt.messages for later in candidates[place:]):
                examples.append(prompt)
    return examples


def _example_prompts(preview: Preview, prompts: Sequence[Prompt]) -> list[Prompt]:
    """The first prompt of each step, in each condition and at each level of the factors.

    Steps that differ only in their number count as one. So do the members of a part. A measuring
    role gets one example for all conditions.
    """
    examples: dict[tuple[str, ...], Prompt] = {}
    for prompt in prompts:
        # Calls are counted by part, so a role that has none of its own is one of several members.
        role = prompt.role if prompt.role in preview.calls else part_of(prompt.role)
        kind = [role, _STEP_NUMBER.sub("", prompt.step.replace(prompt.role, role))]
        if prompt.role not in MEASURING_ROLES:
            kind += [prompt.condition, *prompt.factors.values()]
        examples.setdefault(tuple(kind), prompt)
    return list(examples.values())


def _prompt_lines(study: str, prompt: Prompt, *, in_full: bool) -> Iterator[str]:
    levels = [f"{factor}={level}" for factor, level in prompt.factors.items()]
    heading = [study, prompt.item, prompt.condition, *levels, prompt.role, prompt.step]
    yield f"── {' · '.join(heading)}"
    messages = []
    for place, message in enumerate(prompt.messages):
        is_drawn = message.role == "assistant" and place >= prompt.n_logged
        remark = ", drawn by chance for this preview" if is_drawn else ""
        lines = message.in_words.split("\n")
        if not in_full:
            lines = _ends_of(lines, _LINES_AT_EACH_END, "line")
        messages.append("\n".join([f"[{message.role}{remark}]", *lines]))
    yield from messages if in_full else _ends_of(messages, _MESSAGES_AT_EACH_END, "message")
    for name, tool in prompt.tools.items():
        if tool.is_stub:
            yield f"[if it calls {name}, the result is]\n{tool.result()}"
        elif tool.adds:
            yield f"[if it calls {name}, the real result is followed by]\n{tool.adds}"
    yield ""


def _ends_of(texts: list[str], at_each_end: int, noun: str) -> list[str]:
    left_out = len(texts) - 2 * at_each_end
    if left_out <= 1:
        return texts
    gap = f"[... {counted(left_out, noun)} that the member is sent, left out here ...]"
    return [*texts[:at_each_end], gap, *texts[-at_each_end:]]


def _description_lines(study: str, group: GroupPreview) -> Iterator[str]:
    yield f"The groups of {study}:"
    for topic, phrases in group.description.items():
        if len(phrases) == 1:
            yield f"  {topic}: {phrases[0]}"
        else:
            yield f"  {topic}:"
            yield from (f"    {phrase}" for phrase in phrases)
    yield ""


def _size_lines(preview: Preview) -> Iterator[str]:
    size = f"{counted(preview.items, 'item')}, {counted(preview.trials, 'trial')}"
    yield f"{preview.study}: {size} for each model"
    for reason, rows in preview.skipped.items():
        verb = "was" if rows == 1 else "were"
        yield f"  {counted(rows, 'row')} of the file {verb} skipped: {reason}"
    for role, calls in preview.calls.items():
        cost = Cost(calls, preview.input_tokens[role], preview.max_output_tokens[role])
        if preview.group:
            yield _bound_line(role, cost)
        else:
            yield (
                f"  {role}: {calls:,} calls, about {cost.input_tokens:,} tokens in, "
                f"at most {cost.max_output_tokens:,} out"
            )
    if preview.group and preview.group.further_attempts.calls:
        yield _bound_line(
            "further attempts, if no reply can be read", preview.group.further_attempts
        )


def _bound_line(role: str, cost: Cost) -> str:
    return (
        f"  {role}: at most {cost.calls:,} calls, up to about {cost.input_tokens:,} tokens in, "
        f"at most {cost.max_output_tokens:,} out"
    )


def _formatter_line(cost: Cost) -> str:
    return (
        f"  formatter, for the replies that the rules leave: up to {cost.calls:,} calls, about "
        f"{cost.input_tokens:,} tokens in, at most {cost.max_output_tokens:,} out"
    )
