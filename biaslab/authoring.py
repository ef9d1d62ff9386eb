"""Public helpers for a study's own code: generators, protocols, derived measures and tables.

The built-in studies are written with these and with the names in `biaslab`, and with nothing else.
docs/own-code.md describes them.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from biaslab.agents.chat import prompt
from biaslab.analysis import labels
from biaslab.core.answers import holds
from biaslab.core.base import Frozen, Name, paragraphs
from biaslab.core.combining import combine
from biaslab.core.hashing import seeded
from biaslab.core.items import Item, balanced_order
from biaslab.core.questions import History
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.core.validation import validated
from biaslab.errors import unknown
from biaslab.loading.tables.reader import read_table
from biaslab.loading.yaml import read as read_yaml
from biaslab.report.formatting import number as format_number
from biaslab.report.formatting import p_value as format_p
from biaslab.runtime.at_once import at_once

__all__ = [
    "Frozen",
    "History",
    "Item",
    "Name",
    "at_once",
    "balanced_order",
    "check_conditions",
    "combine",
    "cross_stimuli",
    "describe_respondent",
    "describe_scorer",
    "format_number",
    "format_p",
    "holds",
    "paragraphs",
    "prompt",
    "read_table",
    "read_yaml",
    "render",
    "seeded",
    "unknown",
    "validated",
]


def cross_stimuli(
    stimuli: Mapping[str, Any], *, seed: int, name: str, wordings: int = 3
) -> Iterator[dict[str, Any]]:
    """Each domain in each variant and wording, and then the same again without end.

    `stimuli` has a list of `domains` and a list of `variants`, whose entries are dicts of fields.
    A domain may hold `variants` of its own. Each result joins the fields of one domain and one
    variant, and adds a `wording` counted from 1. `name` gives each study its own order of domains.
    """
    domains = seeded(seed, name).sample(stimuli["domains"], len(stimuli["domains"]))
    for lap in count():
        for place, domain in enumerate(domains):
            fields = dict(domain)
            variants = fields.pop("variants", None) or stimuli["variants"]
            # Neighbouring domains get different combinations, and each moves on by one in each lap.
            combination = (lap + place) % (len(variants) * wordings)
            variant, wording = divmod(combination, wordings)
            yield fields | variants[variant] | {"wording": wording + 1}


def check_conditions(study: Study, *allowed: str) -> None:
    """For a protocol's `check`: refuse a condition that its code has no branch for."""
    for name in study.conditions:
        if name not in allowed:
            raise unknown(f"condition of the protocol {study.protocol}", name, allowed)


def describe_respondent(row: Mapping[Any, Any]) -> str:
    """Who gave a row of observations or effects, with the settings that tell two runs apart."""
    return f"{labels.respondent_of(row)} ({labels.setting_of(row)})"


def describe_scorer(row: Mapping[Any, Any]) -> str:
    """As in "scored by MODEL". Empty for a row that needed no scorer."""
    return labels.scorer_of(row)
