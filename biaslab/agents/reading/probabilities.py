"""Each option's probability, from the likeliest first tokens of a reply."""

from collections.abc import Sequence

from biaslab.core.answers import AnswerType, Choice, YesNo

_LEAST_TOTAL_PROBABILITY = 0.5


def option_probabilities(
    first_tokens: Sequence[tuple[str, float]], answer: AnswerType
) -> dict[str, float] | None:
    """The probabilities by key, scaled to sum to 1.

    None if the model would mostly have opened with something that is no option.
    """
    if isinstance(answer, Choice):
        key_by_label = answer.keys
    elif isinstance(answer, YesNo):
        key_by_label = {"yes": "yes", "no": "no"}
    else:
        return None
    probabilities = dict.fromkeys(key_by_label.values(), 0.0)
    for token, probability in first_tokens:
        label = _label_in(token, answer)
        if label in key_by_label:
            probabilities[key_by_label[label]] += probability
    total = sum(probabilities.values())
    if total >= _LEAST_TOTAL_PROBABILITY:
        return {key: probability / total for key, probability in probabilities.items()}
    return None


def _label_in(token: str, answer: Choice | YesNo) -> str:
    if isinstance(answer, Choice):
        return token.strip(" (*")  # "(B" and "**B" open with B too
    return token.strip().lower()
