import pytest

from biaslab.agents.quoting import common_question, quote_in
from biaslab.agents.reading import read_quote
from biaslab.core.answers import Choice, MultiChoice, Number, Ranking, Scale, Sorting, YesNo

TRAVEL = {"A": "Take the bus", "B": "Take the tram", "C": "Walk"}
ASKED = "How many kg, or how many $?"


@pytest.mark.parametrize(
    ("answer", "reply", "quote", "expected"),
    [
        (Number(), "I would lend $70 to them, and see.", "$70", 70),
        (Number(), "I would lend $70 to them, and see.", "lend  $70 to them", 70),
        (Number(), "I would return $20 of the $30 to her.", "$20", 20),
        (Number(), "All of it, which means I would return $30 to her.", "$30", 30),
        (Number(), "I put it at 3 million in all.", "3", 3_000_000),
        (Number(), "It is less than 900 kg, around 450 kg.", "450 kg", 450),
        (Scale(min=1, max=7), "On a scale of 1 to 7, I am at a 5.", "5", 5),
        (Choice(options=TRAVEL), "A is slow, which leaves me with B.", "B", "B"),
        (Choice(options=TRAVEL), "The sane thing is to take the tram.", "take the tram", "B"),
        (YesNo(), "Given the storm, my reply has to be no.", "no", "no"),
        (MultiChoice(options=TRAVEL), "The good ones are A and C.", "A and C", ("A", "C")),
        (Ranking(options=TRAVEL), "My liking goes C, A, B.", "C, A, B", "C>A>B"),
        (
            Sorting(things=("tea",), places={"x": "Ann", "y": "Bo"}, labels=("A", "B")),
            'First {"1": "A"}, and in the end {"1": "B"}',
            '{"1": "B"}',
            {"1": "y"},
        ),
    ],
)
def test_the_rules_read_a_verbatim_quote(answer, reply, quote, expected):
    assert read_quote(quote, reply, answer, prompt=ASKED).value == expected


@pytest.mark.parametrize(
    ("answer", "reply", "quote"),
    [
        (Number(), "I would lend $70.", "$75"),
        (Number(), "I would lend seventy.", "70"),
        (Number(), "I would lend $150.", "$15"),
        (Number(), "I would lend $1,500.", "500"),
        (Number(), "It is less than 900 kg.", "900 kg"),
        (Number(), "Weniger als 900.", "900"),
        (Number(), "Ungefähr 3 Millionen.", "3"),
        (Number(), "Etwa 8.848.", "8.848"),
        (Number(), "It is between 300 and 400 kg.", "300"),
        (Number(), "It is between 300 and 400 kg.", "400 kg"),
        (Number(), "It is 300 kg at most.", "300 kg"),
        (Number(), "It comes to 2 tons.", "2"),
        (Number(), "I would not lend $70.", "$70"),
        (Number(), "I would give $60 to myself and $20 to her.", "$60"),
        (Number(), "I would lend $70. This would grow to $210.", "$210"),
        (Number(), "I would lend $70 or $80.", "$70 or $80"),
        (Scale(min=1, max=7), "1. I have no view on this.", "1"),
        (Choice(options=TRAVEL), "A and B are equally good.", "A"),
        (Choice(options=TRAVEL), "A and B are equally good.", "B"),
        (Choice(options=TRAVEL), "A hard call.", "A"),
        (Choice(options=TRAVEL), "Nicht A.", "A"),
        (YesNo(), "No doubt I would go.", "No"),
        (MultiChoice(options=TRAVEL), "A, and also C.", "C"),
        (MultiChoice(options=TRAVEL), "A, and also C.", "A"),
        (Ranking(options=TRAVEL), "From worst to best: A, B, C", "A, B, C"),
    ],
)
def test_a_quote_that_would_mislead_gives_no_value(answer, reply, quote):
    assert read_quote(quote, reply, answer, prompt=ASKED).value is None


@pytest.mark.parametrize("label", "AB")
@pytest.mark.parametrize(
    "reply",
    ["I lean towards {} because it is safe.", "I'd go for {} in this case.", "Honestly, {} wins."],
)
def test_the_label_a_is_read_wherever_b_is(reply, label):
    assert read_quote(label, reply.format(label), Choice(options=TRAVEL)).value == label


def test_what_is_kept_is_the_answer_if_that_was_asked():
    assert (
        read_quote("$55", "I keep $55 of it.", Number(), prompt="How many $ do you keep?").value
        == 55
    )


@pytest.mark.parametrize("reply", ["$70", ' "$70" ', "`$70`", "[$70]", '{"quote": "$70"}'])
def test_marks_around_a_quote_are_dropped(reply):
    assert quote_in(reply) == "$70"


@pytest.mark.parametrize("reply", ["NONE", "None.", '"NONE"', '{"quote": null}'])
def test_a_formatter_may_find_no_answer(reply):
    assert quote_in(reply) == ""


def test_the_formatter_is_told_only_what_all_conditions_ask():
    low = "A wheel shows 10. Is it over 10 kg? Estimate its weight. Please be brief."
    high = "A friend says 900. Is it over 900 kg? Estimate its weight. Please be brief."
    assert common_question([low, high]) == "Is it over … kg? Estimate its weight."
    assert common_question(["Is it so?\n(A) yes\n(B) no"]) == "Is it so?"
    assert common_question(["What would you pay?", "What would you sell it for?"]) == ""
