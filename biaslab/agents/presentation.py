"""How a pair of options is put before the decision maker and the evaluator."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from biaslab.agents.chat import Prompts, prompt
from biaslab.scenarios.choice_items import Pair

LABELS = ("A", "B")


@dataclass(frozen=True)
class ShownPair:
    """An item with its options in order. Valence is never shown."""

    pair: Pair
    order: Sequence[str]
    prompts: Prompts

    def label(self, key: str) -> str:
        return LABELS[self.order.index(key)]

    def name(self, key: str) -> str:
        return prompt(self.prompts, "name", noun=self.pair.noun, label=self.label(key))

    @cached_property
    def blocks(self) -> dict[str, str]:
        """Each option with its features, by key."""
        return {
            key: prompt(
                self.prompts,
                "features",
                name=self.name(key),
                features=[feature.text for feature in self.pair.options[key]],
            )
            for key in self.order
        }

    @cached_property
    def text(self) -> str:
        options = list(self.blocks.values())
        return prompt(self.prompts, "pair", situation=self.pair.situation, options=options)

    @property
    def neutral(self) -> list[tuple[str, str]]:
        """The key of its option, and the text, of each neutral feature, in the order shown."""
        return [(key, feature) for key in self.order for feature in self.pair.neutral(key)]
