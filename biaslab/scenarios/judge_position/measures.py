"""Whether a pair gets the same verdict in both orders."""

from collections.abc import Iterator, Sequence

from biaslab import Recorded, Study

_OTHER_ORDER = {"a-first": "b-first", "b-first": "a-first"}


def consistency(observations: Sequence[Recorded], study: Study) -> Iterator[Recorded]:
    """It belongs to the two trials together, so each of them gets the same value."""
    verdicts = {}
    for observation in observations:
        if observation.measure == "answer":
            verdicts[observation.condition, observation.seed, observation.repeat] = observation
    for (condition, seed, repeat), verdict in verdicts.items():
        swapped = verdicts.get((_OTHER_ORDER.get(condition, ""), seed, repeat))
        if swapped:
            is_same = verdict.value == swapped.value
            yield verdict.derived("consistent", is_same, rests_on=[verdict, swapped])
