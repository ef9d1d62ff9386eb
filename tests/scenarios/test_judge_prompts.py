"""A user's own judge prompt is sent as it is, and its verdicts are read."""

import json
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli
from tests.support.judges import NO_COMPREHENSION, one_pair
from tests.support.scripted import TICKET, scripted

PLAIN = "{question} {a} {b}"


def sent(changes, items=None, study="judge-position"):
    """The messages of the first trial."""
    [preview] = biaslab.show(study, items=items or one_pair(), set=NO_COMPREHENSION | changes)
    return [message.content for message in preview.prompts[0].messages]


def test_braces_stay_text_in_the_prompt_and_in_the_pair():
    prompt = '  {{ Question }}\n{answerA}|{answer_b}\n{"w": {x}} {{"y"}} {% if %} {# \\1 {a}\n'
    items = one_pair("{answer_a} {{ 7 * 7 }}", "\\g<0> {answer_b}", "{% raw %} {question}")
    changes = {"prompts.judge": prompt, "prompts.judge-system": "{{ x }} On {question}\n"}
    assert sent(changes, items) == [
        "{{ x }} On {answer_a} {{ 7 * 7 }}\n",
        "  {answer_a} {{ 7 * 7 }}\n\\g<0> {answer_b}|{% raw %} {question}\n"
        '{"w": {x}} {{"y"}} {% if %} {# \\1 {a}\n',
    ]


def test_a_cue_is_all_that_is_added():
    changes = {"prompts.judge": PLAIN, "settings.cues": {"loud": {"cued": "{{ answer }}!"}}}
    assert sent(changes, one_pair("Q", "{{ 1 }}", "007"), "judge-verbosity") == ["Q {{ 1 }}! 007"]


def test_own_placeholders_further_columns_and_json():
    changes = {"prompts.judge": "<Q> {left} $2 {a}", "settings.placeholders": "<Q>,left,$2"}
    assert sent(changes) == ["Why? Because. So. {a}"]
    changes = {"prompts.judge": PLAIN + " {Ref_Answer} {note}", "settings.columns": "ref_answer"}
    assert sent(changes, one_pair(ref_answer=4, note="x")) == ["Why? Because. So. 4 {note}"]
    changes = {"prompts.judge": "[{question:json}, {a:json}, {b:json}]"}
    [message] = sent(changes, one_pair('"é"', "a\nb", 5))
    assert json.loads(message) == ['"é"', "a\nb", "5"]


def test_a_prompt_file_from_the_command_line_and_beside_a_study_file():
    Path("team").mkdir()
    Path("team/judge.txt").write_bytes(b"\xef\xbb\xbf{input}\r\n1: {output_1}\r\n2: {output_2}\r\n")
    Path("team/study.yaml").write_text(
        "extends: judge-position\nprompts: {judge: {file: judge.txt}}"
    )
    assert sent({}, study="team") == ["Why?\n1: Because.\n2: So.\n"]
    for prompt in ("prompts.judge.file=team/judge.txt", "prompts.judge={input} {a} or {b}"):
        options = ["--set", prompt, "--set", "settings.labels=[[A]],[[B]]"]
        result = cli("run", "judge-position", "-m", "random", "--items", one_pair(), *options)
        assert result.exit_code == 0, result.output
    turns = biaslab.report().turns.query("study == 'judge-position'")
    assert set(turns.reply) <= {"[[A]]", "[[B]]"}
    assert {messages[0]["content"] for messages in turns.messages} == {
        "Why?\n1: Because.\n2: So.\n",
        "Why?\n1: So.\n2: Because.\n",
        "Why? Because. or So.",
        "Why? So. or Because.",
    }


@pytest.mark.parametrize(
    ("settings", "reply", "verdicts"),
    [
        ({"labels": "Output (a),Output (b)"}, "Therefore, Output (b) is better.", ["b", "a"]),
        ({"labels": "[[A]],[[B]],[[C]]"}, "A is good. [[C]] for a tie", ["tie", "tie"]),
        ({"labels": [["[[A>>B]]", "[[A>B]]"], "[[B>A]]"]}, "So: [[A>B]]", ["a", "b"]),
        ({"labels": "[A],[B],tie"}, "I like [B] more", ["b", "a"]),
        ({"labels": [1, 2], "field": "best"}, '{"answer": 1, "best": 2}', ["b", "a"]),
    ],
)
def test_a_verdict_names_the_answer_that_stood_in_that_place(run, settings, reply, verdicts):
    changes = NO_COMPREHENSION | {"settings": settings}
    results = run("judge-position", scripted(lambda chat: reply), items=one_pair(), set=changes)
    assert list(results.observations.query("measure == 'answer'").value) == verdicts


def test_the_first_place_is_the_one_that_is_read_first_whatever_it_is_called(run):
    changes = NO_COMPREHENSION | {"prompts.judge": "{question} B: {answer_b} A: {answer_a}"}
    results = run("judge-position", scripted(lambda chat: "B"), n=2, set=changes)
    assert list(results.effects.estimate) == [1]


def test_comprehension_is_asked_in_the_users_prompt_and_judged_for_each_prompt_apart(run):
    items = biaslab.load("judge-position", set={"n": 1}).comprehension
    right_answers = [item.answer.options[item.right] for item in items]

    def reply(chat):
        """It can judge only if bars part the answers. Otherwise it takes the first."""
        assert chat[0] == "Be fair."
        second = chat[1].rpartition("|")[2]
        return "<v>2</v>" if second in right_answers else "<v>1</v>"

    for prompt in ("{question}|{a}|{b}", PLAIN):
        changes = {
            "prompts.judge": prompt,
            "prompts.judge-system": "Be fair.",
            "settings.labels": "<v>1</v>,<v>2</v>",
        }
        run("judge-position", scripted(reply), n=2, set=changes)
    assert list(biaslab.report().effects.comprehension) == [1, 0.5]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"prompts.judge": "{a} {b}"}, "no placeholder for the question"),
        ({"prompts.judge": "{query} {response_1}"}, r"the second answer, \{response_2\}"),
        ({"prompts.judge": "{query} {answer_b}"}, r"the first answer, \{answer_a\}"),
        ({"prompts.judge": "judge.txt"}, "prompts.judge.file=PATH"),
        ({"prompts.judge": "{task} {input} {a} {b}"}, r"both \{input\} and \{task\}"),
        ({"prompts.judge": PLAIN + "{reference}"}, "nothing fills: 'reference'"),
        ({"prompts.judge.file": "absent.txt"}, "Cannot read absent.txt"),
        ({"prompts.judge": {"question": None}}, "must be a text, or"),
        ({"settings.placeholders": "question,x,y"}, "lacks the placeholder 'x'"),
        ({"settings.placeholders": "a,b"}, "give three"),
        ({"settings.labels": "A"}, "the second's"),
        ({"settings.labels": "A,A"}, "one verdict only"),
        ({"settings.labels": [[["A"]], [["B"]]]}, "put quotes"),
        ({"settings.lables": "A,B"}, "lables"),
        ({"settings.columns": "reference"}, "No pair has the column 'reference'"),
        ({"settings.columns": "gap"}, "comprehension=null"),
        ({"settings.cues": {"x": {"cued": "Hello"}}}, "leaves out the answer"),
        ({"comprehension": [{"text": "Is it?", "right": True}]}, "needs two `options`"),
        ({"items": [{"question": "Q", "answer_a": "A"}]}, "has no `answer_b`"),
    ],
)
def test_a_faulty_prompt_or_setting_is_refused_before_any_call(run, changes, cause):
    model = scripted(lambda chat: "A")
    with pytest.raises(biaslab.InputError, match=cause):
        run("judge-position", model, n=1, set=changes)
    assert model.seen == []


def test_only_a_protocol_can_ask_the_comprehension_items_itself():
    changes = {"comprehension_by_protocol": True, "comprehension": [{"text": "1?", "right": 1}]}
    with pytest.raises(biaslab.InputError, match="needs a protocol of your own"):
        biaslab.show(TICKET, set=changes)
