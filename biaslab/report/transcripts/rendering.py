"""Steps as HTML. A card is written before it is chosen, so that its size is known."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from biaslab.report.transcripts.folding import folded_steps, folded_text
from biaslab.report.transcripts.steps import Step


def card(**fields: object) -> Markup:
    """`fields` are those that card.html names."""
    return Markup(_template("card.html").render(**fields))


def example(caption: str, steps: Sequence[Step]) -> Markup:
    return Markup(_template("example.html").render(caption=caption, steps=steps))


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(folded_steps=folded_steps, folded_text=folded_text)
    return environment.get_template(name)
