"""`--batch`, through OpenAI's and Anthropic's SDKs."""

import json
import os
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from langgraph.graph import START, StateGraph

import biaslab
from biaslab.runtime import batch_waves
from tests.support.hosted import conversation_in, on_the_wire, stored_requests
from tests.support.methods import assert_says, methods_of
from tests.support.scripted import choice_script, study
from tests.support.server import DROP

BOTH = pytest.mark.parametrize("provider", ["openai", "anthropic"])
ITEMS = 9
NUMBERS = study(items=ITEMS, answer="number", sampling={"temperature": 0.4, "max_tokens": 32})


@pytest.fixture
def server(serve, provider):
    """It answers each question with the item's number, so that no reply can go astray unseen."""
    server = serve(provider)
    server.answer = lambda conversation: conversation[-1][1].split("Question i")[1][0]
    return server


def assert_whole_and_paid_once(results, server):
    assert results.complete
    assert list(results.observations.value) == list(range(ITEMS))
    answered = Counter(conversation_in(request)[-1] for request in server.accepted)
    assert list(answered.values()) == [1] * ITEMS
    with closing(sqlite3.connect("biaslab.db")) as db:
        assert db.execute("select count(*) from batched_turns").fetchall() == [(0,)]


def sizes(server):
    return [len(batch.items) for batch in server.batches]


@pytest.mark.parametrize("provider", ["openai", "openai:gpt-5.6-sol", "anthropic"])
def test_all_but_the_first_call_go_in_one_batch(server, run):
    results = run(NUMBERS, server.name, batch=True)
    assert_whole_and_paid_once(results, server)
    assert sizes(server) == [ITEMS - 1]
    assert stored_requests(results.turns) == on_the_wire(server)
    turns = results.turns
    assert [each.get("batch") for each in turns.details] == [None, *[server.batches[0].id] * 8]
    assert len(set(turns.output_tokens)) == len(set(turns.reasoning)) == 1  # as when sent at once
    text = " ".join(methods_of(results).values())
    assert_says(text, "gave 9 replies.", "8 came through a provider's batch service")
    assert run(NUMBERS, server.name, batch=True).calls == 0


@pytest.mark.parametrize("provider", ["openai:gpt-4.1-mini"])
def test_repeats_share_a_request_in_a_batch_too(server, run):
    results = run(NUMBERS, server.name, batch=True, repeats=4)
    assert list(results.observations.value) == [n for n in range(ITEMS) for _ in range(4)]
    assert {body["n"] for body in server.batches[0].bodies} <= {3, 4}
    assert sum(request.body.get("n", 1) for request in server.accepted) == 4 * ITEMS


@BOTH
def test_a_protocol_goes_wave_by_wave_to_the_same_result(serve, run, provider):
    name = "choice-evaluation"
    server = serve(provider)
    script = choice_script(taste=1)
    server.answer = lambda conversation: script([text for _, text in conversation]) or "Yes"
    options = {"n": 3, "conditions": ["hidden", "told"], "scorer": server.name}
    expected = run(name, server.name, db="live.db", **options)
    calls = len(server.accepted)
    results = run(name, server.name, batch=True, **options)
    columns = ["item", "condition", "measure", "status", "value"]
    assert results.observations[columns].equals(expected.observations[columns])
    assert len(server.accepted) == 2 * calls
    assert 3 <= len(server.batches) <= 8, sizes(server)
    assert sum(sizes(server)) > calls / 2


STAGES = ["uploaded", "created", "polled", "downloading"]


@pytest.mark.parametrize(
    ("provider", "stage"),
    [("openai", stage) for stage in STAGES] + [("anthropic", stage) for stage in STAGES[1:]],
)
def test_a_run_that_is_killed_finishes_with_nothing_submitted_twice(server, run, stage):
    items = [{"id": item.id} for item in NUMBERS.items]
    definition = {"name": "numbers", "conditions": {"only": "Question {{ id }}?"}, "items": items}
    Path("numbers.yaml").write_text(json.dumps(definition | {"answer": "number"}))
    # The command sees OpenAI at another address, and so must the run that resumes it.
    name = server.name
    if name.startswith("openai"):
        name = f"{name}@{server.url}/.#OPENAI_API_KEY"
    command = [sys.executable, "-m", "biaslab", "run", "numbers.yaml", "-m", name, "--batch"]

    def kill(reached):
        if reached == stage:
            process.kill()
            process.wait()

    server.on_stage = kill
    process = subprocess.Popen(command, env=os.environ, stderr=subprocess.DEVNULL)
    assert process.wait(timeout=200) < 0
    server.on_stage = lambda reached: None
    end_batches_when_listed(server)
    assert_whole_and_paid_once(run("numbers.yaml", name, batch=True), server)
    assert len(server.batches) == 1


def end_batches_when_listed(server):
    """The stand-in's time passes only with polls, and a batch with no known id is not polled."""
    page_of_batches = server.page_of_batches

    def listing(*arguments, **options):
        page = page_of_batches(*arguments, **options)
        for batch in server.batches:
            batch.ended = True
        return page

    server.page_of_batches = listing


class Killed(BaseException):
    pass


@BOTH
@pytest.mark.parametrize("step", ["add_batch", "confirm_batch", "close_batch", "batched_turn"])
def test_a_run_that_dies_just_after_any_write_goes_on(server, run, monkeypatch, step):
    real = getattr(batch_waves.batches, step)

    def dying(*arguments):
        result = real(*arguments)
        is_amid_storing = result is not None and result.reply and result.reply.text == "5"
        if step != "batched_turn" or is_amid_storing:
            raise Killed
        return result

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(batch_waves.batches, step, dying)
        run(NUMBERS, server.name, batch=True, concurrency=1)
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)
    assert len(server.batches) == 1


@BOTH
def test_a_lost_answer_to_the_submission_makes_no_second_batch(server, run):
    other = study(items=ITEMS, name="other", conditions={"only": "Question {{ id }}!"})
    run(other, server.name, batch=True, db="other.db")  # a stranger's batch, of the same size
    server.received.clear()
    server.on_stage = lambda stage: DROP if stage == "created" else None
    end_batches_when_listed(server)
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)
    assert sizes(server) == [8, 8]


@BOTH
def test_a_submission_that_never_arrived_is_made_again(server, run):
    server.next_batches = [DROP, server.server_error()]
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)
    assert sizes(server) == [8]


@pytest.mark.parametrize(
    ("provider", "fate", "expected"),
    [
        ("openai", "partial", [8, 4]),
        ("anthropic", "partial", [8, 4]),
        ("openai", "expired", [8, 4]),
        ("anthropic", "expired", [8, 4]),
        ("openai", "failed", [8, 4, 4]),
    ],
)
def test_only_what_a_batch_left_is_submitted_again(server, run, fate, expected):
    server.next_batches = [fate]
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)
    assert sizes(server) == expected


@BOTH
def test_a_request_that_keeps_failing_stays_pending_and_resumes(server, run):
    server.interrupt = lambda body: server.server_error() if "i3" in json.dumps(body) else None
    results = run(NUMBERS, server.name, batch=True, retries=1)
    assert (results.complete, len(results.observations), sizes(server)) == (False, 8, [8, 1])
    assert "500" in results.notes[-2]
    server.interrupt = lambda body: None
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)


@BOTH
def test_a_refused_prompt_in_a_batch_is_stored_as_it_is_when_sent_at_once(server, run):
    server.interrupt = lambda body: server.prompt_too_long() if "i3" in json.dumps(body) else None
    results = run(NUMBERS, server.name, batch=True)
    assert list(results.observations.status) == ["answered"] * 3 + ["error"] + ["answered"] * 5


@BOTH
def test_a_cancelled_batch_stops_the_run_and_keeps_its_replies(server, run):
    server.next_batches = ["cancelled"]
    with pytest.raises(biaslab.StoppedError, match="was cancelled"):
        run(NUMBERS, server.name, batch=True)
    assert len(biaslab.report().observations) == 1 + 4
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)


@BOTH
def test_a_run_without_the_flag_collects_an_open_batch(server, run):
    server.on_stage = lambda stage: server.bad_key() if stage == "polled" else None
    with pytest.raises(biaslab.StoppedError, match="key is missing or was refused"):
        run(NUMBERS, server.name, batch=True)
    server.on_stage = lambda stage: None
    assert_whole_and_paid_once(run(NUMBERS, server.name), server)


@pytest.mark.parametrize("provider", ["openai"])
def test_a_refused_submission_stops_with_its_cause(server, run):
    server.next_batches = [server.batch_billing_limit()]
    with pytest.raises(biaslab.StoppedError, match="out of credit"):
        run(NUMBERS, server.name, batch=True)
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)


@BOTH
def test_a_rate_limit_on_submitting_is_waited_out_and_shrinks_no_wave(server, run):
    server.next_batches = [server.rate_limited()]
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)
    assert sizes(server) == [8]


@pytest.mark.parametrize("provider", ["anthropic"])
def test_a_batch_that_a_changed_command_leaves_open_is_named(server, run, capsys):
    server.on_stage = lambda stage: server.bad_key() if stage == "polled" else None
    with pytest.raises(biaslab.StoppedError):
        run(NUMBERS, server.name, batch=True)
    biaslab.run(NUMBERS, "random")
    assert "left a batch of 8 requests open" in capsys.readouterr().err


def leave_a_batch_open(server, run, db):
    server.on_stage = lambda stage: server.bad_key() if stage == "polled" else None
    with pytest.raises(biaslab.StoppedError):
        run(NUMBERS, server.name, batch=True, db=db)
    server.on_stage = lambda stage: None


@pytest.mark.parametrize("provider", ["openai"])
def test_a_merge_carries_an_open_batch(server, run):
    leave_a_batch_open(server, run, "first.db")
    for _ in range(2):  # the second time, the merged file has collected it already
        biaslab.merge("first.db")
        assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)
    assert sizes(server) == [8]


@pytest.mark.parametrize("provider", ["openai"])
def test_two_batches_of_the_same_turns_are_merged_only_when_one_is_collected(server, run):
    for db in ("biaslab.db", "second.db"):
        leave_a_batch_open(server, run, db)
    with pytest.raises(biaslab.InputError, match="same replies in different batches"):
        biaslab.merge("second.db")
    run(NUMBERS, server.name, db="second.db")
    biaslab.merge("second.db")
    assert len(biaslab.report().observations) == ITEMS
    with closing(sqlite3.connect("biaslab.db")) as db:
        assert db.execute("select count(*) from batched_turns").fetchall() == [(0,)]


@BOTH
def test_a_large_wave_is_split(server, run, monkeypatch):
    monkeypatch.setattr(batch_waves, "MOST_REQUESTS", 3)
    assert_whole_and_paid_once(run(NUMBERS, server.name, batch=True), server)
    assert sizes(server) == [3, 3, 2]


@BOTH
def test_a_budget_holds_at_half_the_price(server, run):
    server.reasoning_tokens = 900
    changes = {"sampling.reasoning_tokens": 968}  # so that a reply can cost $1, or $0.50 in a batch
    with pytest.raises(biaslab.StoppedError, match="budget of"):
        run(NUMBERS, server.name, batch=True, set=changes, budget="3usd", price="0,1000")
    live = sum(each.output_tokens for each in server.accepted if not each.batched)
    batched = sum(each.output_tokens for each in server.accepted if each.batched)
    assert 2.5 < (live + batched / 2) / 1000 <= 3
    assert len(biaslab.report().observations) == len(server.accepted)


def test_other_models_are_called_as_usual_or_refused(serve, run):
    claude, gemini, vllm = serve("anthropic"), serve("google_genai"), serve("vllm")
    with pytest.raises(biaslab.InputError, match="--batch is for"):
        run(study(items=3), gemini.name, batch=True)
    assert run(study(items=3), [claude.name, gemini.name], batch=True).complete
    assert (sizes(claude), len(gemini.accepted)) == ([2], 3)
    with pytest.raises(biaslab.StoppedError, match=r"no batch interface\. Leave out --batch"):
        run(study(items=3), vllm.name, batch=True)
    assert run(study(items=3), vllm.name).complete


def branch(number):
    async def node(state, runtime):
        trial = runtime.context
        question = biaslab.Question(text=f"Question {trial.item.id}, branch {number}?")
        try:
            [answer] = await trial.ask("subject", question, step=f"branch/{number}")
        except Exception:
            fallback = biaslab.Question(text="Question i0, which must never be asked?")
            [answer] = await trial.ask("subject", fallback, step=f"fallback/{number}")
        return {"observations": [biaslab.Observation.of(f"branch-{number}", answer)]}

    return node


graph = StateGraph(biaslab.State)
for number in range(3):
    graph.add_node(f"branch-{number}", branch(number)).add_edge(START, f"branch-{number}")
branching = biaslab.Protocol(graph)


@pytest.mark.parametrize("provider", ["anthropic"])
def test_parallel_nodes_share_a_wave_and_a_node_that_catches_errors_asks_no_more(server, run):
    asked = study(items=4, answer=None, conditions=["only"], protocol=f"{__file__}:branching")
    assert len(run(asked, server.name, batch=True).observations) == 12
    assert (sizes(server), len(server.accepted)) == ([9], 12)
