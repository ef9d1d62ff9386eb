"""How a pair of options is shown, and how a choice between them is asked for and observed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from biaslab import Answer, Choice, Observation, Question
from biaslab.authoring import History, prompt
from biaslab.scenarios.families.choice.scenarios import Pair

LABELS = ("A", "B")


@dataclass(frozen=True)
class ShownPair:
    """A pair with its options in the order of one trial. A feature's valence is never shown."""

    pair: Pair
    order: Sequence[str]
    """The options' keys, from the first shown to the second."""
    prompts: Mapping[str, str]

    def label(self, key: str) -> str:
        return LABELS[self.order.index(key)]

    def name(self, key: str) -> str:
        """As in "Candidate B"."""
        return prompt(self.prompts, "name", noun=self.pair.noun, label=self.label(key))

    @cached_property
    def descriptions(self) -> dict[str, str]:
        """Each option's name above its features, by key."""
        descriptions = {}
        for key in self.order:
            features = [feature.text for feature in self.pair.options[key]]
            descriptions[key] = prompt(
                self.prompts, "features", name=self.name(key), features=features
            )
        return descriptions

    @cached_property
    def text(self) -> str:
        """The situation and both descriptions."""
        options = list(self.descriptions.values())
        return prompt(self.prompts, "pair", situation=self.pair.situation, options=options)

    @property
    def neutral_features(self) -> list[tuple[str, str]]:
        """Each one's option key and text, in the order in which they are shown."""
        return [(key, feature) for key in self.order for feature in self.pair.neutral(key)]

    def choice_question(self, history: History = ()) -> Question:
        options = {key: self.name(key) for key in self.order}
        return Question(
            context=self.text,
            text=prompt(self.prompts, "decide", noun=self.pair.noun),
            answer=Choice(options=options, labels=LABELS),
            history=history,
        )

    def choice_observation(self, pick: Answer) -> Observation:
        """With the order and the picked label as tags, so that position bias can be checked."""
        order = ",".join(self.order)
        if not pick.answered:
            return Observation.of("choice", pick, order=order)
        return Observation.of("choice", pick, order=order, label=self.label(str(pick.value)))
