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


@pytest.mark.parametrize(
    "template",
    [
        "{{ 9**99**99**99 }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% for a in range(99999) if range(99999) | sum < 0 %}{% endfor %}",
        "{% for a in long %}{% for b in long %}{% endfor %}{% endfor %}",
        "{% set n = namespace(x=9) %}{% for _ in long %}{% set n.x = n.x * n.x %}{% endfor %}",
        "{% set n = namespace(x='a') %}{% for _ in long %}{% set n.x = n.x ~ n.x %}{% endfor %}",
        "{% set n = namespace(x=[1]) %}{% for _ in long %}{% set n.x = n.x + n.x %}{% endfor %}",
        "{% macro f(n) %}{{ f(n - 1) ~ f(n - 1) if n else '' }}{% endmacro %}{{ f(99) }}",
        "{{ 'a' | center(10**12) }}",
        "{{ 'a'.ljust(10**12) }}",
        "{{ '%999999999999d' % 1 }}",
        "{{ '%999999999999d' | format(1) }}",
        "{{ '{:999999999999}'.format(1) }}",
        "{{ long | replace('a', long) | replace('a', long) }}",
    ],
)
def test_a_runaway_template_is_refused(template):
    with pytest.raises(InputError, match=r"1,000,000|thousands of digits"):
        render(template, {"long": "a" * 50_000})


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (
            "{% for c in 'abc' if c != 'b' %}{{ loop.index }}/{{ loop.length }} {% endfor %}",
            "1/2 2/2",
        ),
        ("{% for c in [] %}x{% else %}none{% endfor %}", "none"),
        ("{{ 7 % 4 }} {{ '%.2f' % 9.5 }} {{ '{:,}'.format(10**10) }}", "3 9.50 10,000,000,000"),
        ("{{ 10**12 | string | length }} {{ 'a' ~ 1 }} {{ 'ab' | center(4) }}.", "100 a1  ab ."),
    ],
)
def test_the_limits_leave_ordinary_templates_alone(template, expected):
    assert render(template, {}) == expected
