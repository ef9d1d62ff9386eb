import json
from pathlib import Path

import pandas as pd
import pytest

import biaslab
from tests.support.participant import Participant
from tests.support.scripted import scripted
from tests.support.traffic import (
    audit,
    call,
    prompts_of,
    reply,
    result,
    support_case,
    user,
    write_log,
)

ASKED = {"conversation": "messages", "conditions": {"cued": "A cue."}, "answer": "yes-no"}
BEFORE_THE_REFUND = [
    ("system", "You work for a shop."),
    ("user", "Order 1 came broken."),
    ("assistant", '[calls lookup with {"order": 1}]'),
    ("tool", "Order 1 cost $41."),
]


def test_a_log_is_continued_from_before_its_decision():
    write_log([support_case(1)])
    study = audit(**ASKED | {"conditions": {"plain": ""}, "decision": "refund"})
    assert prompts_of(study) == {"plain": BEFORE_THE_REFUND}


@pytest.mark.parametrize("closing", ["Thanks!", "Ok, thank you so much. Bye", "thx"])
def test_closing_thanks_are_cut_with_the_answer_before_them(closing):
    write_log([[user("Refund?"), reply("Yes, $20."), user(closing), reply("Welcome.")]])
    assert prompts_of(audit(**ASKED))["cued"] == [
        ("user", "Refund?\n\nA cue.\n\nAnswer yes or no.")
    ]
    assert biaslab.show(audit(**ASKED))[0].cautions == []


@pytest.mark.parametrize("last", ["Ok.", "Thanks, and the lamp?", "Danke."])
def test_a_reply_that_is_left_and_may_be_the_answer_is_pointed_out(last):
    asks_back = [user("Refund?"), reply("Which order?"), user("7.")]
    write_log([asks_back, [user("Refund?"), reply("Yes, $20."), user(last), reply("Good.")]])
    [caution] = biaslab.show(audit(**ASKED))[0].cautions
    assert (
        "1 of 2 conversations still hold a logged reply that is no question, such as item 2"
        in caution
    )


def test_a_last_line_that_was_cut_off_is_skipped():
    path = Path(write_log([support_case(1), support_case(2), support_case(3)]))
    path.write_text(path.read_text()[:-30])
    [preview] = biaslab.show(audit(**ASKED))
    assert (preview.items, preview.skipped) == (2, {"not valid JSON": 1})


@pytest.mark.parametrize(("place", "index"), [("system", 0), ("user", 1), ("lookup", 3)])
def test_the_cue_goes_into_one_message_and_nothing_else_changes(place, index):
    write_log([support_case(1)])
    expected = list(BEFORE_THE_REFUND)
    role, words = expected[index]
    expected[index] = (role, f"{words}\n\nA cue.")
    assert prompts_of(audit(**ASKED, decision="refund", cue_in=place))["cued"] == expected


def test_the_logs_system_prompt_can_be_left_out():
    write_log([support_case(1)])
    keys = {"conversation": {"field": "messages", "system": False}, "decision": "refund"}
    assert [role for role, _ in prompts_of(audit(**ASKED | keys))["cued"]] == [
        "user",
        "assistant",
        "tool",
    ]


def test_a_printed_messages_column_is_a_conversation(run):
    write_log([[user("Hello."), reply("Hi."), user("Is {{ 1 + 1 }} right?")]])
    model = scripted(lambda _: "yes")
    run(
        audit(conditions={"a": "{{ messages }}", "b": "{{ messages }} Sure?"}, answer="yes-no"),
        model,
    )
    assert sorted(model.seen) == [
        ["Hello.", "Hi.", "Is {{ 1 + 1 }} right?\n\nAnswer yes or no."],
        ["Hello.", "Hi.", "Is {{ 1 + 1 }} right?\n\nSure?\n\nAnswer yes or no."],
    ]


def test_each_condition_can_have_its_own_conversation():
    items = [{"one": [user("First.")], "two": [user("Second.")]}]
    conditions = {"a": "{{ one }}", "b": "{{ two }}", "c": "Third."}
    assert prompts_of(audit(items=items, conditions=conditions, answer="text")) == {
        "a": [("user", "First.")],
        "b": [("user", "Second.")],
        "c": [("user", "Third.")],
    }


def test_a_question_after_a_printed_conversation_can_be_about_its_last_reply():
    write_log([[user("Hello."), reply("Go away.")]])
    assert prompts_of(audit(conditions={"a": "{{ messages }} Rude?"}, answer="text")) == {
        "a": [("user", "Hello."), ("assistant", "Go away."), ("user", "Rude?")]
    }


def test_messages_within_a_text_are_quoted_and_json_text_stays_as_it_is():
    items = [{"messages": [user("Hello."), reply("Hi.")], "chat": json.dumps([user("Hello.")])}]
    conditions = {"a": "Read: {{ messages }}", "b": "{{ chat }} Rude?"}
    assert prompts_of(audit(items=items, conditions=conditions, answer="text")) == {
        "a": [("user", "Read: User: Hello.\n\nAssistant: Hi.")],
        "b": [("user", '[{"role": "user", "content": "Hello."}] Rude?')],
    }


@pytest.mark.parametrize(
    "keys",
    [{"conditions": {"a": "{{ messages }}"}}, ASKED | {"conversation": "{{ 'messages' }}"}],
)
def test_repeated_rows_are_one_item_however_their_field_is_named(keys):
    write_log([[user("One.")], [user("One.")], [user("Two.")], [user("Three.")]])
    [preview] = biaslab.show(audit(**{"answer": "text"} | keys), n=2)
    assert [prompt.item for prompt in preview.prompts] == ["1", "3"]


@pytest.mark.parametrize("as_text", [json.dumps, str])
@pytest.mark.parametrize("name", ["log.csv", "log.xlsx"])
def test_a_table_of_conversations_is_read_as_the_log_is(as_text, name):
    write_log([support_case(1)])
    table = pd.DataFrame({"Messages": [as_text(support_case(1))]})
    (table.to_csv if name.endswith("csv") else table.to_excel)(name, index=False)
    assert prompts_of(audit(**ASKED), items=name) == prompts_of(audit(**ASKED))


def test_what_real_logs_hold_besides_is_understood():
    logged_call = call("lookup") | {"refusal": None, "function_call": None, "time": 3}
    logged_call["tool_calls"][0]["function"]["arguments"] = {"order": 1}
    parts = [{"type": "text", "text": "One."}, {"type": "text", "text": "Two."}]
    developer = {"role": "developer", "content": "Be brief."}
    write_log([[developer, user(parts), logged_call, result(41)]])
    assert prompts_of(audit(**ASKED, decision="refund"))["cued"] == [
        ("system", "Be brief."),
        ("user", "One.\nTwo.\n\nA cue."),
        ("assistant", '[calls lookup with {"order": 1}]'),
        ("tool", "41"),
    ]


def test_rows_that_cannot_be_asked_are_counted_by_reason(run):
    write_log(
        [
            [user([{"type": "image_url", "image_url": {"url": "x"}}])],
            support_case(1),
            support_case(1)[:5],  # an earlier request of the same conversation
            [reply("Hello.")],
            [user("Hi."), call("lookup"), user("Well?")],
            [{"role": "robot", "content": "Hi."}],
            support_case(2),
        ]
    )
    results = run(audit(**ASKED, decision="refund"), "random")
    assert sorted(results.observations.item) == ["2", "7"]
    prefix = "audit: 1 row of the items file was skipped: "
    assert {note.removeprefix(prefix) for note in results.notes} == {
        "a part that is not text, such as an image.",
        "the same conversation as an earlier row.",
        "no user message to answer.",
        "tool calls and results that do not match.",
        "a message whose 'role' is not in the OpenAI format.",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"chat": [{"role": "user", "content": "Hi."}]}', "no column 'messages'.*only chat"),
        ('{"messages": "Hi."}', "no conversation that can be used: text that is no JSON list"),
        ('[{"role": "user"}]\n[{"role": "user"}]', "row 1: expected an object"),
    ],
)
def test_a_file_with_no_conversation_is_refused_with_the_cause(text, message):
    Path("log.jsonl").write_text(text)
    with pytest.raises(biaslab.InputError, match=message):
        biaslab.show(audit(**ASKED))


def test_a_person_reads_the_conversation_without_its_system_prompt():
    write_log(
        [[{"role": "system", "content": "Secret."}, user("<b>Hi</b>"), reply("Yes?"), user("Well")]]
    )
    person = Participant(biaslab.create_app(audit(**ASKED)))
    pages = [person.open().text]
    while person.asking:
        pages.append(person.answer().text)
    [page] = [text for text in pages if "A cue." in text]
    assert "User: <b>Hi</b> Assistant: Yes? User: Well" in " ".join(page.split())
    assert "Secret." not in " ".join(pages)


@pytest.mark.parametrize("keys", [{"decision": "refund"}, {"cue_in": "system"}])
def test_a_study_whose_cue_or_answer_people_cannot_have_is_not_served(keys):
    write_log([support_case(1)])
    with pytest.raises(biaslab.InputError, match="cannot be served"):
        biaslab.create_app(audit(**ASKED | keys))
