"""Units, rounding, and the phrase that says what a contrast is."""

import pytest

import biaslab
from biaslab.report.meanings import meaning_of
from biaslab.report.units import PERCENTAGE_POINTS, Unit, unit_of
from tests.support.scripted import study

MILES = Unit("miles", "miles")


@pytest.mark.parametrize(
    ("unit", "numbers", "written"),
    [
        (PERCENTAGE_POINTS, (0.1 + 0.2 - 0.3, -0.1, 0.1), "0.0 pp, -10.0 to +10.0"),
        (PERCENTAGE_POINTS, (-0.0002, -0.1, 0.1), "0.0 pp, -10.0 to +10.0"),
        (PERCENTAGE_POINTS, (0.1, 0.0003, 0.2), "+10.0 pp, +0.03 to +20.0"),
        (MILES, (1143.3, 1090.7, 1195.9), "+1,143 miles, +1,091 to +1,196"),
        (MILES, (12.345, -3.21, 27.89), "+12.3 miles, -3.2 to +27.9"),
        (MILES, (0.00123, 0.00051, 0.00195), "+0.0012 miles, +0.0005 to +0.0019"),
        (MILES, (1e-16, float("nan"), float("nan")), "0.00 miles, no interval"),
    ],
)
def test_a_number_is_rounded_to_suit_its_interval(unit, numbers, written):
    assert f"{unit.amount(*numbers)}, {unit.ends(*numbers[1:])}" == written


@pytest.mark.parametrize(
    ("answer", "keys", "unit", "meaning"),
    [
        (
            "yes-no",
            {"outcome": "yes"},
            "percentage points",
            "the share of 'yes' among the answers in a minus that in b",
        ),
        (
            {"type": "scale", "min": 1, "max": 9},
            {},
            "points on a scale from 1 to 9",
            "the mean answer in a minus that in b",
        ),
        (
            {"type": "number", "min": 0, "max": 50},
            {},
            "units of the answer",
            "the mean answer in a minus that in b",
        ),
        (
            "number",
            {"transform": "log"},
            "log units",
            "the mean log of the answers in a minus that in b",
        ),
        (
            "number",
            {"measured_in": "euros", "transform": "log", "meaning": "a ratio"},
            "log units",
            "a ratio",
        ),
        ("number", {"measured_in": "euros", "meaning": "the premium"}, "euros", "the premium"),
        (
            "number",
            {"null": 2},
            "units of the answer",
            "the mean answer in a minus that in b, minus 2",
        ),
    ],
)
def test_a_contrast_that_says_nothing_gets_a_unit_and_a_phrase(answer, keys, unit, meaning):
    contrast = {"name": "c", "minus": ["a", "b"]} | keys
    definition = study(conditions={"a": "A?", "b": "B?"}, answer=answer, contrasts=[contrast])
    [contrast] = definition.contrasts
    assert (unit_of(definition, contrast).name, meaning_of(contrast)) == (unit, meaning)


def test_every_built_in_contrast_has_its_own_phrase_and_a_named_unit():
    for entry in biaslab.catalogue():
        if entry["kind"] != "suite":
            definition = biaslab.load(entry["name"], set={"n": 2})
            for contrast in definition.contrasts:
                where = (entry["name"], contrast.name)
                assert contrast.meaning, where
                assert unit_of(definition, contrast).short != "units", where


def test_rewording_a_contrast_is_no_deviation_from_its_registration(run, server):
    def definition(**keys):
        contrast = {"name": "c", "outcome": "yes", "minus": ["a", "b"]} | keys
        return study(4, conditions={"a": "A {{ id }}?", "b": "B {{ id }}?"}, contrasts=[contrast])

    biaslab.register(definition(), model=server.model)
    [effect] = run(definition(meaning="the gap"), server.model).effects.itertuples()
    assert effect.registration == "as registered"


def test_a_unit_is_not_lent_to_answers_that_may_have_another():
    far = {"name": "far", "minus": ["a", "b"], "measured_in": "miles"}
    cost = {"name": "cost", "minus": ["c", "d"]}
    definition = study(
        conditions=dict.fromkeys("abcd", "How much?"),
        answer="number",
        contrasts=[far, cost],
        summaries=[{"name": "mean"}],
    )
    quantities = [*definition.contrasts, *definition.summaries]
    assert [unit_of(definition, each).short for each in quantities] == ["miles", "units", "units"]


def test_the_gamblers_effect_is_in_roots_and_not_in_throws():
    definition = biaslab.load("many-labs")
    [gambler] = [contrast for contrast in definition.contrasts if contrast.name == "gambler"]
    assert unit_of(definition, gambler).name == "square roots of throws"
