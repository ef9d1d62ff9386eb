"""Each option's probability, from the likeliest first tokens of a reply."""

from collections.abc import Sequence

from biaslab.core.answers import AnswerType, Choice, YesNo

_ENOUGH = 0.5


def option_probabilities(
    first_tokens: Sequence[tuple[str, float]], answer: AnswerType
) -> dict[str, float] | None:
    """Scaled to sum to 1. None if the model would mostly have opened with something else."""
    if not isinstance(answer, Choice | YesNo):
        return None
    keys = answer.keys if isinstance(answer, Choice) else {"yes": "yes", "no": "no"}
    mass = dict.fromkeys(keys.values(), 0.0)
    for token, probability in first_tokens:
        word = token.strip(" (*") if isinstance(answer, Choice) else token.strip().lower()
        if word in keys:
            mass[keys[word]] += probability
    total = sum(mass.values())
    return {key: share / total for key, share in mass.items()} if total >= _ENOUGH else None
