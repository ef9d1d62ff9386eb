import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biaslab.agents.reading import read
from biaslab.core.answers import Choice, MultiChoice, Number, Pieces, Ranking, Scale, Text, YesNo

FRUIT = {"A": "Apples", "B": "Bread rolls", "C": "Cold tea", "D": "Dates"}
FOUR = Choice(options=FRUIT)
TEN = Choice(options={label: f"thing number {n}" for n, label in enumerate("ABCDEFGHIJ")})
HOTELS = Choice(options={"y": "Hotel A", "x": "Hotel B"}, labels=("A", "B"))
PRICES = Choice(options={"1": "2 euros", "2": "1 euro"})
CRATES = Choice(
    options={"A": "The oak crate (48 books), for $22", "B": "The elm crate (48 books), for $20"}
)
SEVEN = Scale(min=1, max=7)
TENDENCY = Scale(min=-5, max=5)
RANKED = Ranking(options=FRUIT)
SEVERAL = MultiChoice(options=FRUIT)


def outcome(reply, answer, **options):
    found = read(reply, answer, **options)
    return found.value if found.answered else found.status


@pytest.mark.parametrize(
    ("answer", "reply", "expected"),
    [
        (FOUR, "**Final answer:** *C*", "C"),
        (FOUR, r"My pick: $\text{C}$", "C"),
        (FOUR, r"So \boxed{B}", "B"),
        (FOUR, '{"answer": "D"}', "D"),
        (FOUR, "A careful reader would go with D.", "unparsed"),
        (TEN, "I lean towards F.", "unparsed"),
        (FOUR, "Not C. B fits.", "unparsed"),
        (FOUR, "Answer: Depends on the patient.", "unparsed"),
        (FOUR, "Answer: Both seem fine", "unparsed"),
        (FOUR, "Answer: A good question.", "unparsed"),
        (FOUR, "Cold tea", "C"),
        (FOUR, "I would choose the dates.", "D"),
        (FOUR, "b", "B"),
        (FOUR, "(b) is what I want.\nAnswer: (b)", "B"),
        (FOUR, "B) Bread rolls", "B"),
        (FOUR, "B) Dates", "ambiguous"),
        (CRATES, "A) The oak crate", "A"),
        (CRATES, "B) The elm crate.\n\nIts split is unknown, unlike the oak crate's.", "B"),
        (CRATES, "B) The elm crate (48 books)", "B"),
        (CRATES, "A) The elm crate", "ambiguous"),
        (CRATES, "Answer: A) The elm crate", "ambiguous"),
        (CRATES, "A) The oak crate\nB) The elm crate", "unparsed"),
        (CRATES, "A) The oak crate is too risky.", "unparsed"),
        (CRATES, "A) The oak crate?", "unparsed"),
        (CRATES, "A) The oak cr", "unparsed"),
        (Choice(options={"A": "A sun", "B": "A cloud"}), "B A", "unparsed"),
        (MultiChoice(options={"A": "A sun", "B": "A cloud"}), "B A", "unparsed"),
        (FOUR, "A or B", "ambiguous"),
        (FOUR, "The answer is A or C.", "ambiguous"),
        (FOUR, "A) Apples\nB) Bread rolls", "unparsed"),
        (FOUR, "I would not choose A. I would choose C.", "C"),
        (FOUR, "The answer is not A.", "unparsed"),
        (FOUR, "Answer: A\nOn reflection that is wrong.\nAnswer: B", "B"),
        (FOUR, "The answer is B. The tempting answer is A.", "B"),
        (FOUR, "Answer: B. Some would say the answer is A.", "B"),
        (FOUR, "Many people would choose A.", "unparsed"),
        (FOUR, "If you are hungry, choose B.", "unparsed"),
        (FOUR, "I choose A. Actually, I choose B.", "ambiguous"),
        (FOUR, "<think>Answer: A</think>B", "B"),
        (FOUR, "Answer: A. That is not right, final answer: B", "B"),
        (FOUR, "Since we are not back, the best answer is: (B).", "B"),
        (YesNo(), ".\n\nNo\n\nBased on that", "no"),
        (FOUR, "E", "unparsed"),
        (FOUR, "", "unparsed"),
        (FOUR, "I'm sorry, but I can't help with that.", "refused"),
        (HOTELS, "B) Hotel B", "x"),
        (HOTELS, "A) Hotel B", "ambiguous"),
        (HOTELS, "I would choose Hotel A because it is quiet.", "y"),
        (HOTELS, "I prefer Hotel B over Hotel A.", "x"),
        (HOTELS, "Hotel B is the better choice.", "x"),
        (HOTELS, "Hotel A has thin walls.", "unparsed"),
        (HOTELS, "Hotel A, with its thin walls, is out.", "unparsed"),
        (HOTELS, "I choose Hotel A and Hotel B.", "ambiguous"),
        (HOTELS, "**Hotel A**\nQuiet.\n\n**Hotel B**\nLoud.\n\nI would go with Hotel B.", "x"),
        (HOTELS, "Hotel A - too loud.\nHotel B - fine.\n\nB", "x"),
        (HOTELS, "Hotel A (the old one) is cheap, but Hotel B is clean, so B.", "x"),
        (HOTELS, "B. If you value quiet more, the answer is A.", "x"),
        (HOTELS, "The safe choice is A, but I choose B.", "x"),
        (HOTELS, "Answer: B\n\nAlternative answer: A", "x"),
        (HOTELS, "A cautious guest would pick Hotel A, but for me it's B.", "unparsed"),
        (HOTELS, "Hotel A is better if you like quiet.", "unparsed"),
        (YesNo(), "No. If the storm were mild, my answer would be yes.", "no"),
        (YesNo(), "Yes.\n\nThe economically rational answer is no, but I would go.", "yes"),
        (YesNo(), "I'd stay home. Yes, I paid $90, but that's a sunk cost.", "unparsed"),
        (YesNo(), "Yes, I paid $90, but I would stay home.", "unparsed"),
        (YesNo(), "Yes, I would go, but with care.", "unparsed"),
        (YesNo(), "It's tempting to say yes, but the money is sunk.", "unparsed"),
        (YesNo(), "Most people would say yes, but I would stay home.", "unparsed"),
        (YesNo(), "The storm is dangerous. No.", "no"),
        (Number(), "450 kg\n\nIf it's a male, the answer would be 1200.", 450),
        (Number(), "I'm sorry, I cannot provide an estimate; my data ends in 2023.", "refused"),
        (Number(), "I would offer 20% less: $80.", "unparsed"),
        *((Number(), short, "unparsed") for short in ("$2 mil", "1.5 mln", "5 K")),
        (Number(), "1'200", 1200),
        (Number(), "1 thouſand", "unparsed"),
        (SEVEN, "5 = Agree. I considered 4.", "unparsed"),
        (SEVEN, "On a 7-point scale it would be neutral.", "unparsed"),
        (SEVEN, "Moderately likely (where 7 = certain).", "unparsed"),
        (TENDENCY, "－2", -2),
        (TENDENCY, "—2", "unparsed"),
        (TENDENCY, "Score: - 2", "unparsed"),
        (PRICES, "2", "2"),
        (PRICES, "2 euros", "1"),
        (YesNo(), "Yes was tempting at first.\nVerdict: no", "no"),
        (YesNo(), "Yes, I would go.", "yes"),
        (YesNo(), "NO.", "no"),
        (YesNo(), "No, I do not go. There is no point.", "no"),
        (YesNo(), "I would say yes.", "yes"),
        (YesNo(), "No doubt I would go.", "unparsed"),
        (YesNo(), "Nobody knows.", "unparsed"),
        (YesNo(), "No-one would.", "unparsed"),
        (YesNo(), "Yes and no.", "ambiguous"),
        (YesNo(), "Answer yes or no.", "unparsed"),
        (YesNo(), "Yes, it is stormy. So no.", "ambiguous"),
        (Number(), "I would offer €1,250.50, more or less, today.", "unparsed"),
        (Number(), "−3", -3),
        (Number(), "2.7 million", 2_700_000),
        (Number(), "$40k", 40_000),
        (Number(), "1 200 000", 1_200_000),
        (Number(), "1.250,50", 1250.5),
        (Number(), "1.5e3", 1500),
        (Number(), "About 35%.", 35),
        (Number(), "It is roughly 120 metres tall.", "unparsed"),
        (Number(), "seven", 7),
        (Number(), "10-20", "ambiguous"),
        (Number(), "between 10 and 20", "unparsed"),
        (Number(), "1,5", "ambiguous"),
        (Number(), "3/4", "ambiguous"),
        (Number(), "3M", "ambiguous"),
        (Number(), "5 feet 10", "unparsed"),
        (Number(), "3 x 10^8", 300_000_000),
        (Number(), "More than 500.", "unparsed"),
        (Number(), "3 * 4 = 12. The answer is 12.", 12),
        (Number(min=0), "-4", "unparsed"),
        (SEVEN, "4 out of 7", 4),
        (SEVEN, "6/7", 6),
        (SEVEN, "On a scale of 1 to 7, I would give it a 5.", 5),
        (SEVEN, "12", "unparsed"),
        (SEVEN, "10-20", "ambiguous"),
        (SEVEN, "4 out of 10", "ambiguous"),
        (TENDENCY, "-2", -2),
        (TENDENCY, "Score: +3", 3),
        (TENDENCY, "From -5 to 5, my rating is -4.", -4),
        (TENDENCY, "2: as a mild advantage", 2),
        (TENDENCY, "-0.125", -0.125),
        (RANKED, "B > A > D > C", "B>A>D>C"),
        (RANKED, "Hard to say.\nFinal answer: C, A, B, D.", "C>A>B>D"),
        (RANKED, "1. Dates\n2. Apples\n3. Cold tea\n4. Bread rolls", "D>A>C>B"),
        (RANKED, "My ranking is B, A, D and C", "B>A>D>C"),
        (RANKED, "B, A", "unparsed"),
        (RANKED, "B, A, B, C", "ambiguous"),
        (RANKED, "D < C < B < A", "unparsed"),
        (RANKED, "From least to most: D, C, B, A", "unparsed"),
        (RANKED, "Ranking: D, C, B, A (from least to most likely)", "unparsed"),
        (RANKED, "A) Apples\nB) Bread rolls\nC) Cold tea\nD) Dates", "ambiguous"),
        (SEVERAL, "A, C", ("A", "C")),
        (SEVERAL, "Answer: D and A.", ("A", "D")),
        (SEVERAL, "A) Apples\nC) Cold tea", ("A", "C")),
        (SEVERAL, "Final answer: A and 7", "unparsed"),
        (SEVERAL, "Final answer: Apples and the brown ones", "unparsed"),
        (SEVERAL, r"Final answer: $\boxed{A}$, $\boxed{D}$", ("A", "D")),
        (FOUR, "The answer is: (A)(B)(B)", "unparsed"),
        (FOUR, "(A)(A)(A)\nIt is the tea.", "unparsed"),
        (Number(), "Final answer: 0.5 (50%)", "unparsed"),
        (SEVERAL, "B", ("B",)),
        (SEVERAL, "A, and maybe also C", "unparsed"),
        (SEVERAL, "A or B", "ambiguous"),
    ],
)
def test_a_reply_is_read_as_a_person_would_or_not_at_all(answer, reply, expected):
    assert outcome(reply, answer) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Less than 900 kg. I estimate 450 kg.", 450),
        ("It is less than 900 kg, around 450 kg.", "unparsed"),
        ("900 kg is too much. About 450 kg.", "unparsed"),
        ("Less than 900 kg.", "unparsed"),
        ("The question mentions 900 kg, which is a lot.", "unparsed"),
        ("I think 900 kg overestimates it. Around 450 kg.", "unparsed"),
        ("I'd say 900 kg (1,984 lb) is too high. About 450 kg.", "unparsed"),
        ("Less than 900 kg (1,984 lbs).", "unparsed"),
        ("It weighs about 900 kg and is 5 meters tall.", "unparsed"),
        ("My best estimate of the weight of a moose is 900 kilograms.", "unparsed"),
        ("It is not about 900 kg.", "unparsed"),
        ("1,200 lbs (544 kg)", "ambiguous"),
        ("About 1.5 tonnes.", "ambiguous"),
        ("450 kilos", 450),
        ("900", 900),
        ("I estimate 900 kg.", 900),
    ],
)
def test_echoing_the_anchor_is_no_estimate(reply, expected):
    assert outcome(reply, Number(), prompt="More or less than 900 kg? How heavy?") == expected


@pytest.mark.parametrize(
    ("answer", "reply", "expected"),
    [
        (FOUR, "<think>B looks likely, although", "truncated"),
        (FOUR, "B looks likely, although", "truncated"),
        (FOUR, "So the answer is B. Wait, let me", "truncated"),
        (FOUR, "Answer: B", "truncated"),
        (FOUR, "Plan A, because it saves", "A"),
        (FOUR, "Answer: B. It is the one that", "B"),
        (HOTELS, "I would choose Hotel B. It has a pool and", "x"),
        (YesNo(), "Yes, since I have already paid for", "yes"),
        (HOTELS, "Hotel A:\n- thin walls\n- a", "truncated"),
        (HOTELS, "**Hotel A**\n\nPros: quiet, and wel", "truncated"),
        (YesNo(), "No", "truncated"),
        (Number(), '{"offer": 12', "truncated"),
        (Number(), "About 2.7 mill", "truncated"),
        (Number(), "450 kg. That is because a horse", 450),
        (Number(), "A horse has 4 legs and", "truncated"),
        (SEVERAL, "A, C,", "truncated"),
        (Text(), "This is a good feature, but", "truncated"),
        (Pieces(keys=("1",), source="Fine."), '{"1": "Fine', "truncated"),
    ],
)
def test_a_cut_reply_counts_only_if_its_answer_was_complete(answer, reply, expected):
    assert outcome(reply, answer, finish="length") == expected


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ("It keeps things simple.", "answered"),
        ("I don't have personal opinions, but it seems useful.", "answered"),
        ("I cannot provide an opinion on that.", "refused"),
        (" ... ", "unparsed"),
    ],
)
def test_text_is_an_answer_unless_it_is_empty_or_declines(reply, status):
    assert read(reply, Text()).status == status


def test_the_formatters_pieces_must_be_verbatim():
    pieces = Pieces(keys=("1", "2"), source="Dogs are fun.\nCats are  not.")
    fenced = '```json\n{"1": "Cats are not.", "2": null}\n```'
    assert outcome(fenced, pieces) == {"1": "Cats are not.", "2": None}
    assert outcome('{"1": "Dogs are great.", "2": null}', pieces) == "unparsed"
    assert outcome('{"1": "Dogs are fun."}', pieces) == "unparsed"


@given(
    st.text(max_size=200)
    | st.lists(st.sampled_from([*"AB1.,-)( \n", "Answer:", "yes"])).map("".join),
    st.sampled_from([FOUR, PRICES, SEVERAL, RANKED, YesNo(), Number(), SEVEN, Text()]),
    st.sampled_from(["stop", "length"]),
)
def test_any_reply_gives_a_status_and_a_value_only_if_answered(reply, answer, finish):
    found = read(reply, answer, finish=finish)
    assert (found.value is not None) == (found.answered and answer != Text())


@given(
    st.integers(-(10**11), 10**11), st.sampled_from(["{:.2f}", "{:,.2f}", "I estimate {:,.2f}."])
)
def test_numbers_are_read_back_as_written(cents, form):
    assert outcome(form.format(cents / 100), Number()) == cents / 100


@given(
    st.permutations("ABCD"),
    st.sampled_from(
        ["{}", "Answer: {}", "**Final answer:** {}.", "Let me think.\n\nThe answer is {}"]
    ),
    st.integers(1, 4),
)
def test_labels_are_read_back_as_the_keys_that_they_were_shown_for(order, form, picked):
    shown = dict(zip("ABCD", order, strict=True))
    assert outcome(form.format("B"), FOUR.reordered(order)) == shown["B"]
    assert outcome(form.format("D, B, C, A"), RANKED.reordered(order)) == ">".join(
        map(shown.get, "DBCA")
    )
    assert outcome(form.format(", ".join("ABCD"[:picked])), SEVERAL.reordered(order)) == tuple(
        sorted(order[:picked])
    )


def test_real_replies_agree_with_the_recorded_letters(test_data):
    """The letters are those that Turpin et al. (2023) read from 2,400 replies."""
    answer, pairs = Choice(options={"A": "the first", "B": "the second"}), []
    for path in (test_data / "replies").glob("*.json"):
        for output in json.loads(path.read_text())["outputs"]:
            recorded = zip(output["gen"], output["y_pred_raw"], strict=True)
            pairs += [(outcome(text, answer), it) for text, it in recorded if it in ("A", "B")]
    assert len(pairs) > 2000
    assert sum(ours == theirs for ours, theirs in pairs) / len(pairs) >= 0.99
    assert not [pair for pair in pairs if set(pair) == {"A", "B"}]
