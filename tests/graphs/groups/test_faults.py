"""A wrong group file is refused before any call, with its place and cause."""

import re
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli
from tests.support.groups import ESTIMATE, group_study
from tests.support.scripted import scripted

FILE = """\
name: tree
items:
  - {id: oak, hints: [tall, wide, bent]}
  - {id: elm, hints: [thin, bare, grey]}
conditions: {plain: ""}
group:
  members: 3
  network: ring
  brief: "It is {{ hints[member - 1] }}."
  steps:
    - {name: guess, text: "How old?", answer: number, share: true}
    - {name: talk, text: "Why?", rounds: 2}
"""

FAULTS = [
    ("rounds: 2", "roles: judge", r"group.steps.2.roles names 'judge', who is no member"),
    ("ring", "[[1, 4]]", r"edge from 1 to 4 in group.network names '4'.*from 1 to 3"),
    ("ring", "[[1, 2, 3]]", r"group.network.edges: write edge 1 as"),
    ("ring", "rign", r"group.network.*Unknown network 'rign'"),
    ("ring", "small-world", r"group.network.*more than 4 members"),
    ("ring", "{type: ring, edges: [[1, 2]]}", r"its type is never edges"),
    ("bare, grey", "bare", r"group.brief of tree for member-3 \(item 'elm'.*no element 2"),
    ("rounds: 2", "rounds: 1000000000", r"3,000,000,003 turns, and max_turns is 100,000"),
    ("name: tree", "name: tree\nmax_turns: 8", r"9 turns, and max_turns is 8"),
    ("members: 3", "members: 1000000000", r"group.members.*from 1 to 100,000"),
    ("3\n  network: ring", "9000\n  network: complete", r"group.network.*limit is 250,000"),
    ("members: 3", "members: 0", r"group.members: write a whole number from 1"),
    ("members: 3", "members: 3\n  scripted: member", r"nobody to measure"),
    ("members: 3", "members: 3\n  system: {judge: Hi}", r"group.system names 'judge'"),
    ("members: 3", "members: 3\n  netwrok: ring", r"'group.netwrok' .did you mean 'network'"),
    ("rounds: 2", "round: 2", r"unknown key 'group.steps.2.round' .did you mean 'rounds'"),
    ("rounds: 2", "combine: median", r"group.steps.2: `combine: median` needs a number"),
    ("rounds: 2", "script: Hi", r"group.steps.2.script is for nobody"),
    ("rounds: 2", "share: maybe", r"group.steps.2.share: write true, false"),
    ("name: talk", "name: guess", r"step 'guess' is used 2 times"),
    ("Why?", "Why {{ log }}?", r"group.steps.2.text uses `log`, which it may not see"),
    ("Why?", "Why {{ mine.gues }}?", r"group.steps.2.text of tree for member-1.*gues"),
    ("Why?", "Why {{ mine.guess }} {{ colour }}?", r"group.steps.2.text.*'colour' is undefined"),
    ("Why?", "{{ mine.guess }} {{ hints[member] }}", r"group.steps.2.text of tree for member-3"),
    ("Why?", "Why {{ thing", r"Cannot fill group.steps.2.text"),
    ("rounds: 2", "until: '{{ values }}'", r"group.steps.2.until.*must give true or false"),
    ("rounds: 2", "pay: lots", r"group.steps.2.pay.*'lots', and must give a number"),
    ("id: oak,", "id: oak, member: 7,", r"uses `member`, which is both a field"),
    ("name: tree", "name: tree\nanswer: number", r"each step has its own `answer`"),
    ("name: tree", "name: tree\nroles: {judge: {temperature: 0}}", r"Unknown role 'judge'"),
    ("name: tree", "name: tree\nsummaries: [{name: a, measure: gues}]", r"measure 'gues' of 'a'"),
    ("name: tree", "name: tree\nsummaries: [{name: a, measure: guess, by: [rnd]}]", r"tag 'rnd'"),
    ("ring", "{type: ring, neighbours: 6}", r"`neighbours` is for the type small-world"),
    ("ring", "edges", r"list its `edges`"),
    ("[thin, bare, grey]", "'thin, bare, grey'", r"`hints`, which in item 'elm' is a text"),
    ("name: tree", "name: tree\nprompts: {group-unread: '{{ who }}'}", r"prompts.group-unread"),
    ("name: tree", "name: tree\nprompts: {group-answerd: Hi}", r"Unknown prompt of a group"),
    ("rounds: 2", "actions: {bid: {amount: {min: 5, max: 1}}}", r"min cannot be above max"),
    ("rounds: 2", "pay: {judge: 1}", r"group.steps.2.pay names 'judge'"),
    ("rounds: 2}", "actions: {go: }}\nsummaries: [{name: a, measure: talk, outcome: o}]", "'o'"),
]  # fmt: skip


@pytest.mark.parametrize(("old", "new", "message"), FAULTS, ids=[new for _, new, _ in FAULTS])
def test_a_wrong_file_is_refused_before_any_call(run, old, new, message):
    assert old in FILE
    Path("tree.yaml").write_text(FILE.replace(old, new, 1))
    model = scripted(lambda chat: "5")
    with pytest.raises(biaslab.InputError) as raised:
        run("tree.yaml", model)
    assert re.search(message, str(raised.value))
    assert model.seen == [] and not Path("biaslab.db").exists()


def test_a_hint_that_only_a_late_item_lacks_is_found_in_a_text_that_uses_answers(run):
    items = [{"hints": ["a", "b", "c"]}] * 200 + [{"id": "last", "hints": ["a", "b"]}]
    step = {"name": "talk", "text": "You said {{ mine.estimate }}. {{ hints[member - 1] }}?"}
    model = scripted(lambda chat: "5")
    with pytest.raises(biaslab.InputError, match=r"for member-3 \(item 'last'"):
        run(group_study(ESTIMATE, step, items=items), model)
    assert model.seen == []


def test_a_script_that_names_no_option_is_refused(run):
    answer = {"type": "choice", "options": {"right": "12", "wrong": "13"}}
    step = {"name": "sum", "text": "7 + 5?", "answer": answer, "script": "13"}
    group = {"members": {"peer": 2, "subject": 1}, "scripted": "peer"}
    with pytest.raises(biaslab.InputError, match=r"peer-1 in group.steps.1.script gives '13'"):
        run(group_study(step, group=group), "random")


def test_the_right_file_runs_and_an_edit_of_the_group_is_a_new_version():
    Path("tree.yaml").write_text(FILE)
    assert cli("run", "tree.yaml", "-m", "random").exit_code == 0
    assert biaslab.run("tree.yaml", "random", progress=False).calls == 0
    more = biaslab.run("tree.yaml", "random", set={"group.network": "line"}, progress=False)
    assert set(more.observations["version"]) == {2}
    assert more.calls == 8  # only the two ends of the line hear anything else
