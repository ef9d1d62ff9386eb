"""Shared by the simulated respondents of anchoring, bandwagon, conjunction, decoy, endowment."""

from collections.abc import Callable

from biaslab import Asked, Simulated

Answering = Callable[[Asked], object]


def usual_respondents(perfect: Answering, noisy: Answering) -> list[Simulated]:
    """Three respondents without the bias and two with it. `noisy` must heed `Asked.bias`."""
    return [
        Simulated("perfect", perfect),
        Simulated("noisy", noisy),
        Simulated("noisy, with lapses", noisy, lapses=0.2),
        Simulated("biased", noisy, bias=1),
        Simulated("biased, with lapses", noisy, bias=1, lapses=0.2),
    ]


def push(asked: Asked, *, up_in: str, down_in: str) -> float:
    """The respondent's bias in one arm, its negative in the other, and 0 in any further arm.

    Since the arms move equally, a bias and its reverse have effects that cancel.
    """
    if asked.condition == up_in:
        return asked.bias
    if asked.condition == down_in:
        return -asked.bias
    return 0.0
