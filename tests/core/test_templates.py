"""Arithmetic in a template gives the right number, or an error."""

import pytest

from biaslab import InputError
from biaslab.core.templates import render

FIELDS = {"plain": "9.50", "grouped": "1,200", "priced": "$40", "word": "tea"}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("plain + 1", "10.5"),
        ("plain | int", "9"),
        ("plain | float", "9.5"),
        ("grouped | int(7)", "7"),
        ("grouped | replace(',', '') | int + 1", "1201"),
        ("word + ' for ' + priced", "tea for $40"),
        ("[1] + [2]", "[1, 2]"),
    ],
)
def test_what_is_a_number_computes(expression, expected):
    assert render("{{ " + expression + " }}", FIELDS, what="it") == expected


@pytest.mark.parametrize(
    "expression", ["grouped | int", "priced | float", "grouped + priced", "grouped * 2"]
)
def test_what_only_looks_like_one_is_refused(expression):
    with pytest.raises(InputError, match="plain number"):
        render("{{ " + expression + " }}", FIELDS, what="it")
