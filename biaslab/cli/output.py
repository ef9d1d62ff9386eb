"""Results to stdout, and everything else to stderr."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from biaslab.api.attending import AttentionResults
    from biaslab.api.results import Results
    from biaslab.api.showing import Preview
    from biaslab.report.printable import Printable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def visible(text: str) -> str:
    """A file's or a server's text must not steer the terminal."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def tell(text: str) -> None:
    print(visible(text), file=sys.stderr)


def print_results(results: "Printable", *, json: bool = False) -> None:
    if json:
        print(results.to_json())
    elif sys.stdout.isatty():
        from rich.console import Console

        Console().print(results)
    else:
        print(results)


def tabulate(results: "Printable", tables: Path | None) -> None:
    if tables:
        tell(f"Wrote the tables to {results.save_tables(tables)}.")


def draw(
    results: "Results | AttentionResults", figure: Path | None, kinds: list[str] | None = None
) -> None:
    if figure:
        for path in results.save_figures(figure, kinds):
            tell(f"Wrote a figure to {path}.")


def preview_lines(previews: list["Preview"], *, models: int, everything: bool) -> Iterator[str]:
    for preview in previews:
        yield from _prompts(preview, everything)
    if not everything:
        yield "These are examples. --all prints every prompt.\n"
    for preview in previews:
        yield f"{preview.study}: {preview.items:,} items, {preview.trials:,} trials for each model"
        for reason, rows in preview.skipped.items():
            yield f"  {rows:,} rows of the file were skipped: {reason}"
        for role, calls in preview.calls.items():
            yield (
                f"  {role}: {calls:,} calls, about {preview.input_tokens[role]:,} tokens in, "
                f"at most {preview.max_output_tokens[role]:,} out"
            )
    total = sum(calls for preview in previews for calls in preview.calls.values())
    yield f"{total * models:,} calls in all" + f" for {models} models" * (models > 1) + "."
    yield "Replies that are asked for again add calls. Turns that are already stored cost none."


def _prompts(preview: "Preview", everything: bool) -> Iterator[str]:
    """By default, the first prompt of each step in each condition."""
    seen = set()
    for prompt in preview.prompts:
        measuring = prompt.role in ("formatter", "scorer", "coder")
        arm = () if measuring else (prompt.condition, *prompt.factors.values())
        kind = (prompt.role, re.sub(r"/\d+", "", prompt.step), arm)
        if not everything and kind in seen:
            continue
        seen.add(kind)
        levels = [f"{name}={level}" for name, level in prompt.factors.items()]
        place = [preview.study, prompt.item, prompt.condition, *levels, prompt.role, prompt.step]
        yield f"── {' · '.join(place)}"
        for message in prompt.messages:
            stand_in = ", drawn by chance for this preview" * (message.role == "assistant")
            yield f"[{message.role}{stand_in}]\n{message.content}"
        yield ""
