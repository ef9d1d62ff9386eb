"""How a study is worded for people, where that differs from what models get."""

from biaslab.core.base import Frozen


class PeopleWording(Frozen):
    """The keys under `questionnaire.wording`."""


def is_no_rewording(wording: PeopleWording) -> bool:
    return wording == PeopleWording()
