"""The text that `biaslab show` prints."""

import re
from collections.abc import Iterator

from biaslab.core.sampling import Sampling
from biaslab.core.trials import MEASURING_ROLES
from biaslab.runtime.preview import Preview, Prompt

# The "/3" of the step "vote/3".
_STEP_NUMBER = re.compile(r"/\d+")


def preview_lines(
    previews: list[Preview], *, models: int, everything: bool, with_formatter: bool
) -> Iterator[str]:
    """The prompts of every study, and then the calls and tokens that they need."""
    for preview in previews:
        prompts = [*preview.prompts, *preview.comprehension_prompts]
        if not everything:
            prompts = _example_prompts(prompts)
        for prompt in prompts:
            yield from _prompt_lines(preview.study, prompt)
    if not everything:
        yield "These are examples. --all prints every prompt.\n"

    for preview in previews:
        yield from _size_lines(preview)
        if with_formatter and preview.formatter.calls:
            calls, input_tokens, output_tokens = preview.formatter
            yield (
                f"  formatter, for the replies that the rules leave: up to {calls:,} calls, about "
                f"{input_tokens:,} tokens in, at most {output_tokens:,} out"
            )
    calls_per_model = sum(calls for preview in previews for calls in preview.calls.values())
    total = f"{calls_per_model * models:,} calls in all"
    if models > 1:
        total += f" for {models} models"
    formatter_calls = sum(preview.formatter.calls for preview in previews)
    if with_formatter and formatter_calls:
        total += f", and up to {formatter_calls * models:,} more by the formatter"
    yield f"{total}."
    yield "Replies that are asked for again add calls. Turns that are already stored cost none."
    yield (
        f"A model that reasons with no effort set gets {Sampling().reasoning_room:,} more output "
        "tokens for each call."
    )


def _example_prompts(prompts: list[Prompt]) -> list[Prompt]:
    """The first prompt of each step, in each condition and at each level of the factors.

    Steps that differ only in their number count as one. A measuring role gets one example for all
    conditions.
    """
    examples: dict[tuple[str, ...], Prompt] = {}
    for prompt in prompts:
        kind = [prompt.role, _STEP_NUMBER.sub("", prompt.step)]
        if prompt.role not in MEASURING_ROLES:
            kind += [prompt.condition, *prompt.factors.values()]
        examples.setdefault(tuple(kind), prompt)
    return list(examples.values())


def _prompt_lines(study: str, prompt: Prompt) -> Iterator[str]:
    levels = [f"{factor}={level}" for factor, level in prompt.factors.items()]
    heading = [study, prompt.item, prompt.condition, *levels, prompt.role, prompt.step]
    yield f"── {' · '.join(heading)}"
    for message in prompt.messages:
        remark = ", drawn by chance for this preview" if message.role == "assistant" else ""
        yield f"[{message.role}{remark}]\n{message.content}"
    yield ""


def _size_lines(preview: Preview) -> Iterator[str]:
    yield f"{preview.study}: {preview.items:,} items, {preview.trials:,} trials for each model"
    for reason, rows in preview.skipped.items():
        yield f"  {rows:,} rows of the file were skipped: {reason}"
    for role, calls in preview.calls.items():
        yield (
            f"  {role}: {calls:,} calls, about {preview.input_tokens[role]:,} tokens in, "
            f"at most {preview.max_output_tokens[role]:,} out"
        )
