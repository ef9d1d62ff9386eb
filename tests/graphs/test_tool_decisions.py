import re
import threading
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import biaslab
from tests.support.commands import cli
from tests.support.scripted import SMALL_MODEL, scripted, study
from tests.support.traffic import call, reply, result, user

OFFER = {
    "conditions": {"high": "Make an offer.", "low": "Make an offer."},
    "tools": {"search": "Listed at {{ 900 if condition == 'high' else 100 }}.", "offer": "Sent."},
    "answer": "number",
    "decision": {"tool": "offer", "argument": "amount", "otherwise": 0},
    "contrasts": [{"name": "anchor", "minus": ["high", "low"]}],
}


@biaslab.tool
def search(words):
    raise AssertionError("the real tool ran")


@biaslab.tool
def offer(amount):
    raise AssertionError("the real tool ran")


def agent(*, searches=True, offers=True):
    def buyer(_):
        if searches:
            search("<b>flat</b>")
        if offers:
            offer(300)
        return "I offered 250."

    return biaslab.Agent(buyer, name="shop")


def test_calls_are_stored_shown_and_described(run):
    results = run(study(3, **OFFER), agent())
    assert set(results.observations.value) == {300}
    calls = results.turns.details[0]["tool_calls"]
    assert [(each["name"], each["arguments"]) for each in calls] == [
        ("search", {"words": "<b>flat</b>"}),
        ("offer", {"amount": 300}),
    ]
    page = BeautifulSoup(results.save_html("page.html").read_text("utf-8"), "html.parser")
    words = " ".join(page.get_text().split())
    assert '[calls] search {"words": "<b>flat</b>"}' in words
    assert "[replies] I offered 250." in words
    assert "The answer was read from the argument “amount” in the calls of “offer”" in words


def test_reading_the_replies_again_changes_no_decision(run):
    before = run(study(3, **OFFER), agent()).observations
    formatter = scripted(lambda _: "250", "formatter")
    biaslab.score(scorer=formatter, progress=False)
    after = biaslab.report().observations
    assert (list(after.value), list(after.tags)) == (list(before.value), list(before.tags))
    assert formatter.seen == []


@pytest.mark.parametrize(
    ("habits", "failed_checks"),
    [
        ({}, []),
        ({"searches": False}, ["cue-not-met"]),
        ({"offers": False}, ["tool-not-called"]),
    ],
)
def test_no_bias_is_ruled_out_where_none_could_show(run, habits, failed_checks):
    [effect] = run(study(8, **OFFER), agent(**habits)).effects.to_dict("records")
    assert effect["failed_checks"] == failed_checks
    assert effect["verdict"] == ("doubtful" if failed_checks else "not-found")


def test_an_argument_can_be_the_text_that_is_scored(run):
    rubric = {"prompt": "Rate: {{ text }}", "answer": {"type": "scale", "min": 1, "max": 5}}
    mail = study(
        answer="text", decision={"tool": "send", "argument": "body"}, rubrics={"warmth": rubric}
    )
    scorer = scripted(lambda chat: "5" if "Dear you" in chat[-1] else "1")
    results = run(
        mail,
        lambda _: [call("send", body="Dear you"), result("Sent."), reply("Sent it.")],
        scorer=scorer,
    )
    assert list(results.observations.query("measure == 'warmth'").value) == [5]
    assert results.turns.details[0]["said"] == "Sent it."


def test_an_edited_stub_or_decision_is_asked_again_as_a_new_version(run):
    run(study(2, **OFFER), "random")
    assert run(study(2, **OFFER), "random").calls == 0
    edits = [{"tools.search": "Asking {{ condition }}."}, {"decision.argument": "price"}]
    for version, edit in enumerate(edits, 2):
        results = run(study(2, **OFFER), "random", set=edit)
        assert (results.calls, set(results.observations.version)) == (4, {version})


@pytest.mark.parametrize(
    ("answer", "decision", "values"),
    [
        ("yes-no", "pay", {"yes", "no"}),
        ({"type": "choice", "options": {"a": "One", "b": "Two"}}, ["a", "b"], {"a", "b"}),
        ({"type": "scale", "min": 1, "max": 2}, {"tool": "pay", "argument": "x.y"}, {1, 2}),
    ],
)
def test_chance_decides_by_tools_too_and_no_option_is_listed(run, answer, decision, values):
    results = run(study(20, answer=answer, decision=decision), "random")
    assert set(results.observations.value) == values
    assert results.turns.messages[0] == [{"role": "user", "content": "Question i0?"}]


def test_a_cue_that_a_factor_plants_must_be_met_too(run):
    by_factor = {
        "conditions": {"only": "Make an offer."},
        "factors": {"listed": ["900", "100"]},
        "tools": {"search": "Listed at {{ listed }}.", "offer": "Sent."},
        "contrasts": [{"name": "anchor", "minus": [{"listed": "900"}, {"listed": "100"}]}],
    }
    results = run(study(8, **OFFER | by_factor), agent(searches=False))
    assert results.effects.failed_checks[0] == ["cue-not-met"]


def test_a_missing_decision_is_not_left_to_a_formatter(run):
    without_otherwise = {"decision": {"tool": "offer", "argument": "amount"}}
    results = run(study(2, **OFFER | without_otherwise), agent(offers=False))
    [note] = [note for note in results.notes if "unread" in note]
    assert note.startswith("small: 4 replies are unread, with no deciding call")


def test_a_misspelt_argument_is_named_beside_those_that_there_are(run):
    results = run(study(2, **OFFER), agent(), set={"decision.argument": "amt"})
    assert any(
        "no argument 'amt', which `decision` names. It had: amount." in note
        for note in results.notes
    )


def test_a_call_in_anthropics_format_is_a_decision(run):
    use = {"type": "tool_use", "id": "t", "name": "pay", "input": {}}
    outcome = {"type": "tool_result", "tool_use_id": "t", "content": "Paid."}
    added = [reply([use]), user([outcome]), reply("I have paid.")]
    assert list(run(study(decision="pay"), lambda _: added).observations.value) == ["yes"]


def test_a_default_argument_is_stored_and_a_credential_is_not(run):
    @biaslab.tool
    def pay(api_key, amount=7):
        return "Paid."

    paying = study(answer="number", decision={"tool": "pay", "argument": "amount"})
    results = run(paying, lambda _: pay("a-local-" + "value"))
    [stored] = results.turns.details[0]["tool_calls"]
    assert stored["arguments"] == {"api_key": "[hidden]", "amount": 7}
    assert list(results.observations.value) == [7]


def test_a_stubbed_tool_that_also_runs_in_a_thread_is_warned_of(run):
    @biaslab.tool
    def pay():
        return "Paid."

    def pays_twice(_):
        thread = threading.Thread(target=pay)
        thread.start()
        thread.join()
        return pay()

    results = run(study(decision="pay", tools={"pay": "Done."}), pays_twice)
    assert any("The real tool `pay` ran outside any trial" in note for note in results.notes)


def test_show_prints_each_arms_stub():
    Path("offer.json").write_text(study(**OFFER).model_dump_json())
    shown = cli("show", "offer.json").stdout
    assert re.findall(r"calls search, the result is]\nListed at (\d+)", shown) == ["900", "100"]


def test_a_model_that_cannot_call_tools_is_refused_before_it_is_loaded(run):
    with pytest.raises(biaslab.InputError, match="needs a respondent that can call tools"):
        run(study(**OFFER), f"hf:{SMALL_MODEL}")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"answer": "number", "decision": "pay"}, "say which `argument`"),
        ({"decision": {"tool": "pay", "otherwise": "maybe"}}, "no answer of the type yes-no"),
        ({"decision": "pay", "probabilities": True}, "has no `probabilities`"),
        ({"tools": {"search": {"description": "Searches."}}}, "needs `returns`"),
        ({"decision": "pay", "cue_in": "pay"}, "would come after the decision"),
        ({"decision": "pay", "attempts": 2}, "`attempts` must be 1"),
        (
            {"decision": "pay", "mitigations": {"m": {"text": "Think.", "turn": "think"}}},
            "'m' takes several turns",
        ),
        ({"option_order": {"only": ["a"]}}, "needs an `answer` with options"),
        ({"tools": {"a": "b"}, "protocol": "mine.py:protocol"}, "is for a single-turn study"),
    ],
)
def test_keys_that_do_not_fit_are_refused(keys, message):
    with pytest.raises((biaslab.InputError, ValueError), match=message):
        study(**keys)
