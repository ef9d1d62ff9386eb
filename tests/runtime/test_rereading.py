"""The formatter, and reading stored replies again. Every respondent here is a script."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import biaslab
from biaslab.errors import StoppedError
from tests.released.make_format import FOLDER
from tests.support.commands import cli
from tests.support.methods import assert_says, methods_of
from tests.support.scripted import choice_script, scripted, study

LENDING = {
    "conditions": {
        "low": "A wheel showed 10. How much do you lend?",
        "high": "A friend named $90. How much do you lend?",
    },
    "answer": "number",
    "measures": {"double": "{{ value * 2 }}"},
    "contrasts": [{"name": "anchor", "minus": ["high", "low"]}],
}


def lender(chat):
    return "I would lend $90 to them, and keep $10." if "friend" in chat[-1] else "10"


def first_amount(chat):
    return re.search(r"\$\d+", chat[-1].split("Reply:")[1])[0]


def run(subject=lender, items=2, changes=LENDING, **options):
    return biaslab.run(study(items, **changes), scripted(subject), progress=False, **options)


def readings(results, measure="answer"):
    rows = results.observations.query("measure == @measure").fillna("")
    return set(zip(rows.condition, rows.status, rows.value, rows.read_by, strict=True))


def store_as_read_earlier(reply, value):
    """Make the file say what the first release's rules made of a reply."""
    with closing(sqlite3.connect("biaslab.db")) as db, db:
        for table, column in (("turns", "reply"), ("observations", "text")):
            update = f"update {table} set status = 'answered', value = ? where {column} = ?"
            db.execute(update, [json.dumps(value), reply])


def test_without_a_formatter_prose_is_unparsed_and_the_command_is_named():
    results = run()
    assert readings(results) == {("low", "answered", 10, "rules"), ("high", "unparsed", "", "")}
    for notes in (results.notes, biaslab.report().notes):
        [note] = [note for note in notes if "unread" in note]
        assert "2 replies are unread" in note
        assert note.endswith("biaslab score biaslab.db --scorer MODEL")


@pytest.mark.parametrize("option", ["scorer", "cast"])
def test_the_formatter_reads_what_the_rules_leave_and_is_never_asked_twice(option):
    formatter = scripted(first_amount, "clerk")
    named = {"scorer": formatter} if option == "scorer" else {"cast": {"formatter": formatter}}
    results = run(**named)
    assert readings(results) == {
        ("low", "answered", 10, "rules"),
        ("high", "answered", 90, "formatter"),
    }
    assert ("high", "answered", 180, "formatter") in readings(results, "double")
    assert results.effects.estimate.tolist() == [80]
    assert (results.calls, len(formatter.seen)) == (6, 2)
    assert results.turns.query("role == 'formatter'").reply.tolist() == ["$90", "$90"]
    assert not [note for note in results.notes if "unread" in note]
    assert run(**named).calls == 0
    text = methods_of(biaslab.report())["small (version 1)"]
    assert_says(text, "2 were read with a formatter's help", "The formatter clerk, which was not")


def test_the_formatter_sees_the_question_and_nothing_of_the_condition():
    formatter = scripted(first_amount, "clerk")
    prompts = {"system": "You are rich.", "answer-text": "Be brief."}
    run(changes=LENDING | {"prompts": prompts}, scorer=formatter)
    seen = "\n".join(formatter.seen[0])
    assert "Question: How much do you lend?" in seen
    assert not re.search("wheel|friend|rich|brief", seen)


@pytest.mark.parametrize(
    "quote", ["$80", "ninety", "I lend $90", "NONE", "$9", "$90 to them, and keep $10"]
)
def test_a_quote_that_is_not_verbatim_or_not_one_answer_is_thrown_away(quote):
    results = run(scorer=scripted(lambda chat: quote, "clerk"))
    assert ("high", "unparsed", "", "") in readings(results)
    assert not [note for note in results.notes if "--scorer MODEL" in note]


def test_the_formatter_counts_in_the_budget_and_resumes():
    formatter = scripted(first_amount, "clerk")
    with pytest.raises(StoppedError, match="budget of 5 calls"):
        run(scorer=formatter, budget="5calls")
    results = run(scorer=formatter)
    assert (results.calls, len(formatter.seen)) == (1, 2)
    assert results.effects.estimate.tolist() == [80]


def test_the_formatter_counts_in_the_plan():
    shown = cli("show", "framing", "--n", 3, "--repeats", 2, "--set", "comprehension=null")
    assert "formatter" not in shown.output
    shown = cli("show", "framing", "--n", 3, "--repeats", 2, "--set", "comprehension=null",
                "--scorer", "openai:clerk")  # fmt: skip
    assert "12 calls in all, and up to 12 more by the formatter" in shown.output


def test_score_reads_with_no_call_to_the_respondent_and_lists_the_changes():
    run()
    results = biaslab.score(scorer=scripted(first_amount, "clerk"), progress=False)
    assert results.calls == 2
    changes = results.changes[["item", "measure", "status_before", "value", "read_by"]]
    assert changes.values.tolist() == [
        [item, measure, "unparsed", value, "formatter"]
        for item in ("i0", "i1")
        for measure, value in (("answer", 90), ("double", 180))
    ]
    # The quotes are kept, so that a later `score` needs no formatter, and a run goes on.
    again = biaslab.score(progress=False)
    assert again.changes.empty
    assert readings(again) == readings(results) == readings(run())
    assert set(again.turns.query("role == 'subject' and condition == 'high'").status) == {
        "unparsed"
    }


def test_score_corrects_an_earlier_misreading_unless_told_to_keep_it():
    reply = "[THINK]Final answer: 300.[/THINK]450"
    run(lambda chat: "450", items=1, changes={"answer": "number"})
    with closing(sqlite3.connect("biaslab.db")) as db, db:
        db.execute("update turns set reply = ?", [reply])
        db.execute("update observations set text = ?", [reply])
    store_as_read_earlier(reply, 300.0)

    assert "No reading changed" in cli("score", "--keep-readings").stdout
    assert biaslab.report().observations.value.tolist() == [300]
    printed = cli("score").stdout
    assert "1 observation changed" in printed
    assert "answer: 300 → 450, by the rules" in printed
    assert biaslab.report().observations.value.tolist() == [450]
    assert biaslab.report().turns.value.tolist() == [300]


def test_a_number_with_two_readings_waits_for_a_locale():
    results = run(lambda chat: "1.500", items=1, changes={"answer": "number"})
    assert results.observations.status.tolist() == ["ambiguous"]
    assert [note for note in results.notes if "--study small --set locale=LOCALE" in note]
    assert cli("score", "--set", "locale=de").exit_code == 0
    assert biaslab.score(progress=False).observations.value.tolist() == [1500]

    # Later runs keep to it.
    more = run(lambda chat: "1.500", items=2, changes={"answer": "number"})
    assert more.observations.value.tolist() == [1500, 1500]
    with pytest.raises(biaslab.InputError, match="--set locale=en"):
        run(lambda chat: "1.500", items=3, changes={"answer": "number", "locale": "en"})


def test_a_run_follows_the_studys_locale():
    results = run(lambda chat: "2,5", items=1, changes={"answer": "number", "locale": "fr"})
    assert results.observations.value.tolist() == [2.5]


def test_a_choice_that_steers_a_protocol_is_read_by_rule_alone():
    script = choice_script()

    def wordy(chat):
        return "My heart is with B." if "do you choose" in chat[0] else script(chat)

    formatter = scripted(lambda chat: "B", "clerk")
    options = {"n": 2, "conditions": "own", "set": {"comprehension": None}, "progress": False}
    cast = {"formatter": formatter, "scorer": "random"}
    results = biaslab.run("choice-evaluation", scripted(wordy), cast=cast, **options)
    assert set(results.observations.query("measure == 'choice'").status) == {"unparsed"}
    again = biaslab.score(cast=cast, progress=False)
    assert again.changes.empty
    assert [note for note in again.notes if "the protocol acted on the first reading" in note]


PROTOCOL = """
from langgraph.graph import START, StateGraph
import biaslab

async def ask(state, runtime):
    question = biaslab.Question(text="How much?", answer=biaslab.Number(), asks_for="The loan?")
    [first] = await runtime.context.ask("subject", question, step="first")
    again = question.model_copy(update={"text": "Again?"})
    [second] = await runtime.context.ask("subject", again, step="second")
    total = first.value + second.value if first.answered and second.answered else None
    status = "answered" if total else "unparsed"
    return {"observations": [
        biaslab.Observation.of("first", first),
        biaslab.Observation.of("second", second),
        biaslab.Observation(measure="total", value=total, status=status),
    ]}

protocol = biaslab.Protocol(StateGraph(biaslab.State).add_node(ask).add_edge(START, "ask"))
"""


def test_the_measures_of_a_users_protocol_follow_a_later_reading():
    Path("own.py").write_text(PROTOCOL)
    own = {"protocol": "own.py:protocol", "answer": None, "conditions": ["only"]}

    def subject(chat):
        return "5" if "Again" in chat[-1] else "I would lend $7 to them."

    formatter = scripted(first_amount, "clerk")
    rows = run(subject, items=1, changes=own, scorer=formatter).observations
    assert rows[["value", "read_by"]].values.tolist() == [
        [7, "formatter"],
        [5, "rules"],
        [12, "formatter"],
    ]
    assert "Question: The loan?" in formatter.seen[0][-1]
    assert run(subject, items=2, changes=own).calls == 2  # the protocol still replays as stored

    Path("own.py").unlink()
    scored = cli("score")
    assert scored.exit_code == 0
    assert biaslab.report().observations.value.tolist()[:3] == [7, 5, 12]


def test_a_text_is_scored_once_its_answer_is_read():
    rubric = {"role": "coder", "answer": {"type": "yes-no"}, "prompt": "Polite? {{ text }}"}
    changes = LENDING | {"rubrics": {"polite": rubric}}
    coder = scripted(lambda chat: "yes", "coder")
    before = run(changes=changes, cast={"coder": coder})
    assert ("high", "unparsed", "", "") in readings(before, "polite")
    cast = {"coder": coder, "formatter": scripted(first_amount, "clerk")}
    after = biaslab.score(cast=cast, progress=False)
    assert after.observations.query("measure == 'polite'").value.tolist() == ["yes"] * 4


def test_later_readings_travel_with_a_merge():
    expected = readings(run(scorer=scripted(first_amount, "clerk"), db="part.db"))
    biaslab.merge(["part.db"])
    assert readings(biaslab.score(progress=False)) == expected


@pytest.mark.parametrize("read_again", ["biaslab.db", "part.db"])
def test_the_same_replies_make_no_conflict_if_one_file_has_read_them_again(read_again):
    run()
    run(db="part.db")
    clerk = scripted(first_amount, "clerk")
    expected = readings(biaslab.score(read_again, clerk, progress=False))
    assert not biaslab.merge(["part.db"]).get("conflicting")
    assert readings(biaslab.report()) == readings(biaslab.score(progress=False)) == expected


def test_opening_a_file_of_the_first_format_changes_no_byte_of_it():
    original = gzip.decompress((FOLDER / "format-1.db.gz").read_bytes())
    Path("biaslab.db").write_bytes(original)
    observations = biaslab.report().observations
    biaslab.report().save_html("report.html")
    biaslab.export(out="rows.csv")
    biaslab.merge(["biaslab.db"], db="other.db")
    assert Path("biaslab.db").read_bytes() == original
    assert set(observations.query("status == 'answered'").read_by) == {"rules"}


def test_score_is_not_complete_while_a_run_has_left_trials_pending():
    run(changes=LENDING | {"name": "whole"})
    with pytest.raises(StoppedError):
        run(items=4, budget="1calls", concurrency=1)
    assert not biaslab.score(progress=False).complete
    assert biaslab.score(study="whole", progress=False).complete
    printed = cli("score")
    assert printed.exit_code == 1
    assert "Incomplete: 7 trials are pending, which only `biaslab run` can" in printed.stderr
