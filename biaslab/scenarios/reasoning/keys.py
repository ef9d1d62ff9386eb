"""The ranges within which a number is the right answer, or the human-like error."""

RIGHT_WITHIN = 0.1
"""A number is right if it lies within this share of the exact one."""
_BIRTHS_LURE_SHARE = 0.75
"""An estimate of at most this share of the stated count is the human-like error."""


def range_around(exact: float) -> list[float]:
    return [round(exact * (1 - RIGHT_WITHIN), 2), round(exact * (1 + RIGHT_WITHIN), 2)]


def births_lure(stated_count: int) -> list[float]:
    return [0, _BIRTHS_LURE_SHARE * stated_count]
