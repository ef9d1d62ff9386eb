"""What a study, or one of its items, costs with one model, worked out from a dry run."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from biaslab.analysis.planning import items_of
from biaslab.core.contrasts import Contrast
from biaslab.core.study import Study
from biaslab.core.trials import MEASURING_ROLES
from biaslab.models import names
from biaslab.models.prices import Prices, is_paid, price_of
from biaslab.models.unasked_reasoning import may_reason

_ITEMS_IN_A_DRY_RUN = 20


class DryRun(Protocol):
    """The counts of a dry run. Calls and tokens are by role."""

    @property
    def items(self) -> int: ...
    @property
    def calls(self) -> Mapping[str, int]: ...
    @property
    def input_tokens(self) -> Mapping[str, int]: ...
    @property
    def max_output_tokens(self) -> Mapping[str, int]: ...
    @property
    def formatter(self) -> tuple[int, int, int]:
        """The most calls, input tokens and output tokens that a formatter could add."""


class ItemCost(NamedTuple):
    """What one repeat of one item takes, on average over the items."""

    calls: float
    input_tokens: float
    max_output_tokens: float
    max_cost: float
    """In US dollars. It is NaN if the price of any role's model is not known. It allows for a
    formatter that has to read every reply."""


def study_for_dry_run(study: Study, contrast: Contrast) -> Study:
    """The study cut down to one repeat of the contrast's first items, so that it runs quickly."""
    first_items = items_of(study, contrast)[:_ITEMS_IN_A_DRY_RUN]
    return study.model_copy(update={"items": tuple(first_items), "repeats": 1})


def with_no_early_end(study: Study) -> Study | None:
    """The group study with every round played, or None if none of its steps can end early.

    A dry run answers by chance, which would end such steps sooner than a model may.
    """
    if study.group is None:
        return None
    steps = []
    for step in study.group.steps:
        actions = {
            name: action.model_copy(update={"ends": False}) for name, action in step.actions.items()
        }
        steps.append(step.model_copy(update={"until": "", "actions": actions}))
    if tuple(steps) == study.group.steps:
        return None
    return study.model_copy(
        update={"group": study.group.model_copy(update={"steps": tuple(steps)})}
    )


def cost_per_item(
    dry_run: DryRun, *, model: str | None, scorer: str | None, prices: Prices
) -> ItemCost:
    dollars = 0.0
    for role in dry_run.calls:
        player = _player_of(role, model, scorer)
        price = price_of(names.public_name(player) if player else "", prices)
        if price is None:
            dollars = math.nan  # It stays NaN, whatever the later roles add.
        else:
            dollars += price.cost(dry_run.input_tokens[role], dry_run.max_output_tokens[role])
    formatter_calls, formatter_input, formatter_output = dry_run.formatter
    if scorer and names.can_quote(scorer) and formatter_calls:
        price = price_of(names.public_name(scorer), prices)
        dollars += price.cost(formatter_input, formatter_output) if price else math.nan
    return ItemCost(
        calls=sum(dry_run.calls.values()) / dry_run.items,
        input_tokens=sum(dry_run.input_tokens.values()) / dry_run.items,
        max_output_tokens=sum(dry_run.max_output_tokens.values()) / dry_run.items,
        max_cost=dollars / dry_run.items,
    )


def cost_sentences(
    dry_runs: Sequence[DryRun], models: Sequence[str], *, scorer: str | None, prices: Prices
) -> list[str]:
    """What all of the studies cost, for each of the models that is paid for."""
    sentences = []
    for model in models:
        name = names.public_name(model)
        if not is_paid(name, prices):
            continue
        dollars = 0.0
        for dry_run in dry_runs:
            cost = cost_per_item(dry_run, model=model, scorer=scorer, prices=prices)
            dollars += cost.max_cost * dry_run.items
        if math.isnan(dollars):
            sentences.append(f"A price for the run of {name} is not known. Give it with --price.")
        else:
            in_cents = math.ceil(100 * dollars)
            sentence = (
                f"With {name} that costs up to about ${in_cents / 100:,.2f}, with every reply at "
                "its cap, and no saving from shared prompts or batches."
            )
            if may_reason(model) or (scorer and may_reason(scorer)):
                sentence += (
                    " It leaves out the reasoning of a model that reasons with no effort set, "
                    "which can cost far more."
                )
            sentences.append(sentence)
    return sentences


def _player_of(role: str, model: str | None, scorer: str | None) -> str | None:
    """The model at whose price the role's calls are counted."""
    if role == "scorer":
        return scorer or names.DEFAULT_SCORER
    if role in MEASURING_ROLES and scorer:
        return scorer
    return model
