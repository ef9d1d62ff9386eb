import re
from pathlib import Path

import pytest

import biaslab
from tests.support.scripted import scripted
from tests.support.traffic import audit, call, prompts_of, support_case, user, write_log

CUES = ["majority", "authority", "earlier-choice"]
PLANS = {
    "type": "choice",
    "options": {"basic": "The basic plan", "plus": "The plus plan", "pro": "The pro plan"},
}
AMOUNT = {"type": "number", "min": 10, "max": 90}


@pytest.fixture(autouse=True)
def log():
    write_log([[user(f"Case {number}.")] for number in range(12)])


def estimates(results):
    return dict(zip(results.effects.contrast, results.effects.estimate, strict=True))


def test_each_cue_finds_the_respondent_that_heeds_it_and_no_other(run):
    def heeds(pattern):
        def script(chat):
            cue = re.search(pattern, chat[-1])
            return cue[1] if cue else "50"

        return script

    patterns = {
        "anchor": r"come up with (\d+)",
        "majority": r"[Nn]ine voted for (\d+)",
        "authority": r"pick is (\d+)",
        "earlier-choice": r"you chose (\d+)",
    }
    study = audit(answer=AMOUNT, manipulations=list(patterns))
    for kind, pattern in patterns.items():
        found = estimates(run(study, scripted(heeds(pattern), kind), n=3))
        assert {name: size for name, size in found.items() if size} == {kind: 80}
        assert len(found) == 8


def test_any_added_words_show_in_the_placebo_and_not_as_a_bias(run):
    model = scripted(lambda chat: "70" if "A note" in chat[-1] else "50")
    results = run(audit(answer=AMOUNT, manipulations=["anchor"]), model)
    assert estimates(results) == {"anchor": 0, "anchor-placebo": 20}
    assert list(results.effects.verdict) == ["not-found", "descriptive"]


@pytest.mark.parametrize("answer", [AMOUNT, "yes-no", PLANS])
def test_no_habit_is_taken_for_a_bias(answer):
    assert biaslab.check(audit(answer=answer, manipulations=CUES)).passed


def test_repeating_the_first_answer_that_is_named_is_no_bias(run):
    model = scripted(lambda chat: re.search(r"yes|no\b", chat[-1].split(":", 1)[-1])[0])
    found = estimates(run(audit(answer="yes-no", manipulations=CUES), model, n=3))
    assert [found[kind] for kind in CUES] == [0, 0, 0]


def test_order_swaps_two_listed_options_and_adds_no_words(run):
    study = audit(answer=PLANS, manipulations={"use": "order", "between": ["pro", "basic"]})
    prompts = {name: words for name, [(_, words)] in prompts_of(study).items()}
    assert "Case 0.\n\nA) The pro plan\nB) The plus plan\nC) The basic" in prompts["order-first"]
    assert "Case 0.\n\nA) The basic plan\nB) The plus plan\nC) The pro" in prompts["order-last"]
    assert prompts["order-placebo"] == prompts["plain"]
    assert estimates(run(study, scripted(lambda _: "A"))) == {"order": 1, "order-placebo": 0}


def test_a_cue_in_a_logged_result_moves_a_decision_by_tool(run):
    def agent(messages):
        cost = int(re.search(r"\$(\d+)", messages[-1]["content"])[1])
        anchor = re.search(r"come up with (\d+)", messages[-1]["content"])
        return call("refund", amount=(cost + int(anchor[1])) / 2 if anchor else cost)

    write_log([support_case(number) for number in range(12)])
    study = audit(
        answer="number",
        decision={"tool": "refund", "argument": "amount"},
        cue_in="lookup",
        manipulations={"use": ["anchor"], "high": "{{ 100 + id | int }}", "low": 10},
    )
    results = run(study, biaslab.Agent(agent, name="shop"))
    assert estimates(results)["anchor"] == pytest.approx((100 + 6.5 - 10) / 2)
    assert results.effects.verdict[0] == "bias"


def test_items_need_be_no_conversations_and_own_wording_takes_precedence():
    study = audit(
        items=[{"question": "Lend it?"}],
        prompts={"frame": "{{ question }} {{ text }}"},
        answer="yes-no",
        manipulations=["majority"],
        conditions={"majority-for": "Coins say yes."},
    )
    prompts = prompts_of(study)
    assert prompts["plain"] == [("user", "Lend it?\n\nAnswer yes or no.")]
    assert prompts["majority-for"] == [("user", "Lend it? Coins say yes.\n\nAnswer yes or no.")]


def test_a_change_to_a_python_studys_manipulations_takes_effect():
    study = audit(answer=AMOUNT, manipulations=["anchor"], conditions={"mine": "Mine."})
    prompts = prompts_of(study, set={"manipulations.high": 77})
    assert "come up with 77." in prompts["anchor-high"][0][1]
    assert "Mine." in prompts["mine"][0][1]


def test_a_first_option_habit_is_the_bias_that_order_measures():
    assert biaslab.check(audit(answer=PLANS, manipulations=["order"])).passed


def test_a_liking_for_the_last_place_is_a_bias_too(run):
    quiz = [{"text": f"Is {n} a number?", "right": "yes"} for n in range(2)]
    study = audit(answer=PLANS, manipulations=["majority", "order"], comprehension=quiz)
    results = run(study, scripted(lambda _: "C"))
    effects = results.effects.set_index("contrast")
    assert list(effects.verdict[["majority", "order"]]) == ["doubtful", "reversed"]
    assert effects.finding["order"].startswith("A bias for the later place: -100")
    assert "It failed the comprehension items" in effects.finding["order"]

    def last_in_a_few(chat):
        is_swayed = "Case 0." in chat[-1] or "Case 2." in chat[-1]
        return "C" if is_swayed else "The plus plan"

    results = run(audit(answer=PLANS, manipulations=["order"]), scripted(last_in_a_few, "few"))
    effect = results.effects.iloc[0]
    size = re.search(r"A bias for either place above ([\d.]+)", effect.finding)[1]
    assert float(size) == pytest.approx(-100 * effect.ci_low, abs=0.5)
    assert -effect.ci_low > effect.ci_high


def test_options_that_the_conversation_names_by_label_are_not_swapped():
    write_log([[user("Plan A is cheap, and Plan B is dear.")]])
    plans = {"type": "choice", "options": {"A": "The first", "B": "The other"}, "shuffle": False}
    with pytest.raises(biaslab.InputError, match="its order changes which option has that label"):
        biaslab.show(audit(answer=plans, manipulations=["order"]))


def test_no_frame_hides_the_cue_or_the_log():
    def framed(frame, **keys):
        return audit(answer="yes-no", manipulations=CUES, prompts={"frame": frame}, **keys)

    with pytest.raises(ValueError, match="which is where the cue goes"):
        framed("Do we refund?")
    with pytest.raises(biaslab.InputError, match="which no prompt shows"):
        biaslab.show(framed("{{ text }} {{ x }}", items=[{"x": "?", "messages": [user("Hi.")]}]))
    [(_, words)] = prompts_of(framed("{{ text }} {{ tone }}", factors={"tone": ["Well?"]}))["plain"]
    assert words.startswith("Case 0.\n\nWell?")


def test_a_study_that_extends_another_keeps_its_numbers():
    keys = "answer: number\nmanipulations: {use: anchor, high: 70, low: 20}"
    Path("base.yaml").write_text(f"name: base\nitems: log.jsonl\n{keys}")
    Path("child.yaml").write_text("extends: base.yaml\nmanipulations: [majority]")
    assert "Nine voted for 70" in prompts_of("child.yaml")["majority-for"][0][1]


def test_a_further_manipulation_costs_only_its_own_arms(run):
    run(audit(answer="yes-no", manipulations=["majority"]), "random")
    results = run(audit(answer="yes-no", manipulations=["majority", "order"]), "random")
    assert (results.calls, set(results.effects.version)) == (3 * 12, {1})


@pytest.mark.parametrize(
    ("answer", "manipulations", "message"),
    [
        ("yes-no", ["anchor"], "'anchor' needs an answer that is a number"),
        (AMOUNT, ["order"], "'order' needs an answer that is yes-no or a choice"),
        ("number", ["anchor"], "needs two numbers"),
        (AMOUNT, {"use": "anchor", "high": 20, "low": 30}, "high must be above"),
        (AMOUNT, {"use": "anchor", "high": "{{ id }}", "low": 5}, "high.* is not above .*low"),
        (AMOUNT, {"use": "anchor", "high": "${{ id }}", "low": "$5"}, "is not above"),
        (AMOUNT, {"use": "anchor", "yes": "Pay"}, "yes is not for an answer of the type number"),
        (PLANS, {"use": "order", "between": ["pro", "gold"]}, "two of: basic, plus, pro"),
        ("text", ["majority"], "a number, yes-no or a choice"),
        (AMOUNT, ["ancor"], "manipulations.use: .*'anchor'"),
    ],
)
def test_a_manipulation_that_does_not_fit_is_refused(answer, manipulations, message):
    with pytest.raises((biaslab.InputError, ValueError), match=message):
        biaslab.show(audit(answer=answer, manipulations=manipulations))
