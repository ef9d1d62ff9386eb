"""Hosted models, against a real server on loopback."""

import asyncio
import itertools
import math
import re
import threading
import time
from pathlib import Path

import pytest
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_openai import ChatOpenAI

import biaslab
from biaslab.models import caller, limiter, names
from tests.support.scripted import study
from tests.support.server import DROP, Response, Server, completion, error, last_message


def statuses(results):
    return list(results.observations.status)


def refusing(*settings, status=400):
    def script(body):
        named = [name for name in settings if name in body]
        return error(status, f"Unsupported parameter: '{named[0]}'") if named else "yes"

    return script


def everything_stored():
    return b"".join(path.read_bytes() for path in Path().glob("biaslab.db*"))


def test_every_sampler_is_sent_and_what_was_sent_is_stored(server, run):
    results = run(study(sampling={"temperature": 0.4, "max_tokens": 32}), server.model)
    [body] = server.bodies
    expected = {"model": "scripted", "temperature": 0.4, "top_p": 1, "top_k": 0, "min_p": 0}
    expected |= {"repetition_penalty": 1, "repeat_penalty": 1}
    expected |= {"max_tokens": 32, "max_completion_tokens": 32, "stream": False}
    assert body == expected | {"messages": results.turns.messages[0]}
    assert results.turns.sent[0] == expected
    assert (results.turns.input_tokens[0], results.turns.output_tokens[0]) == (11, 3)


@pytest.mark.parametrize("status", [400, 422])
def test_a_refused_sampler_that_nobody_asked_for_is_left_out(server, run, status):
    server.script = refusing("top_k", "min_p", "repeat_penalty", "top_p", status=status)
    results = run(study(items=20), server.model)
    assert statuses(results) == ["answered"] * 20
    assert not {"top_k", "top_p"} & results.turns.sent[0].keys()


@pytest.mark.parametrize("setting", ["top_k", "temperature", "repetition_penalty"])
def test_a_refused_setting_of_the_study_is_left_out_and_warned_of_once(server, run, setting):
    server.script = refusing(setting, "repeat_penalty")
    results = run(study(items=20, sampling={setting: 2}), server.model)
    assert statuses(results) == ["answered"] * 20
    assert all(setting not in sent for sent in results.turns.sent)
    assert all(details["not_sent"] == [setting] for details in results.turns.details)
    [note] = results.notes
    assert f"{setting} was not sent" in note


def test_a_refused_setting_that_is_a_factor_stops_the_run(server, run):
    server.script = refusing("top_k")
    with pytest.raises(biaslab.InputError, match=r"not take top_k=.*Unsupported parameter"):
        run(study(), server.model, set={"sampling.top_k": [1, 40]})
    assert all("top_k" in body for body in server.bodies)


def test_a_dropped_temperature_is_not_recorded_and_is_warned_of(server, run):
    results = run(study(sampling={"temperature": 0.4}), f"openai:gpt-5@{server.url}")
    assert "temperature" not in server.bodies[0]
    assert "temperature" not in results.turns.sent[0]
    assert "temperature was not sent" in results.notes[0]
    assert biaslab.report().notes == results.notes


def test_a_dropped_temperature_is_refused_when_it_is_a_factor(server, run):
    with pytest.raises(biaslab.InputError, match="does not take temperature"):
        run(study(), f"openai:gpt-5@{server.url}", set={"sampling.temperature": [0, 0.5]})
    assert not server.bodies


def test_a_server_that_ignores_temperature_is_noticed(server, run):
    numbers = itertools.count()
    server.script = lambda body: f"Yes, {next(numbers)} times over."
    results = run(study(repeats=12, sampling={"temperature": 0}), server.model)
    assert "seems to ignore" in results.notes[0]
    with pytest.raises(biaslab.StoppedError, match="manipulates temperature"):
        run(study(repeats=12), server.model, set={"sampling.temperature": [0, 1]}, db="swept.db")


@pytest.mark.parametrize(
    ("refused", "kept"),
    [("max_tokens", "max_completion_tokens"), ("max_completion_tokens", "max_tokens")],
)
def test_the_cap_holds_under_whichever_name_the_server_takes(server, run, refused, kept):
    server.script = refusing(refused)
    results = run(study(items=8, sampling={"max_tokens": 32}), server.model)
    assert statuses(results) == ["answered"] * 8
    assert server.bodies[-1][kept] == 32


def test_a_server_that_takes_no_cap_stops_the_run(server, run):
    server.script = refusing("max_tokens", "max_completion_tokens")
    with pytest.raises(biaslab.StoppedError, match="max_"):
        run(study(), server.model)


def test_openai_itself_gets_only_settings_that_it_knows(server, run, monkeypatch):
    monkeypatch.setattr(names, "_OPENAI_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-key")
    results = run(study(sampling={"max_tokens": 32, "top_k": 5}), "openai:gpt-4o")
    settings = {"temperature": 1, "top_p": 1, "max_completion_tokens": 32, "stream": False}
    assert results.turns.sent[0] == {"model": "gpt-4o", **settings}
    assert server.headers[0]["authorization"] == "Bearer sk-test-key"
    assert results.notes == [
        "openai:gpt-4o: top_k was not sent, since this model does not take it as asked."
    ]


def test_usage_past_the_cap_is_warned_of(server, run):
    server.script = lambda body: completion("yes", tokens=400)
    assert "ignores the cap" in run(study(sampling={"max_tokens": 32}), server.model).notes[0]


@pytest.mark.parametrize(
    "thinking",
    [
        completion(None, "length", 32),
        completion("", "length", 32, reasoning_content="Let me see"),
        completion("<think>Let me see", "length", 32),
    ],
)
def test_reasoning_that_fills_even_its_room_stops_the_run_early(server, run, thinking):
    server.script = lambda body: thinking
    with pytest.raises(biaslab.StoppedError, match=r"--set sampling\.reasoning_tokens=32768"):
        run(study(items=40, sampling={"max_tokens": 32}), server.model, concurrency=1)
    assert [body["max_tokens"] for body in server.bodies] == [32, *[32 + 8192] * 3]


@pytest.mark.parametrize(
    "reply",
    [
        completion("yes", reasoning="Answer: no"),
        completion("yes", reasoning_content="Answer: no"),
        completion("<think>Answer: no</think>yes"),
    ],
)
@pytest.mark.parametrize("as_object", [False, True])
def test_reasoning_is_kept_apart_from_the_answer(server, run, reply, as_object):
    server.script = lambda body: reply
    own = ChatOpenAI(model="scripted", base_url=server.url, api_key="k")
    [turn] = run(study(), own if as_object else server.model).turns.itertuples()
    assert (turn.reply, turn.reasoning, turn.value) == ("yes", "Answer: no", "yes")


def choices(most=128, refusal=None):
    """Honours `n` up to `most`, with a different number in each choice."""
    numbers = itertools.count(1)

    def script(body):
        if refusal and body.get("n", 1) > most:
            return refusal
        own = [completion(str(next(numbers))) for _ in range(min(most, body.get("n", 1)))]
        usage = {"prompt_tokens": 11, "completion_tokens": 3 * len(own) + 1}
        return Response(
            200, own[0].body | {"choices": [r.body["choices"][0] for r in own], "usage": usage}
        )

    return script


@pytest.mark.parametrize(
    ("script", "requests"),
    [
        (choices(), 1),
        (choices(8), 5),
        (choices(1), 40),
        (choices(1, error(400, "n must be 1")), 3 + 40),
        (choices(10, error(422, "too many")), 1 + 4),
        (choices(1, error(500, "Only one completion choice is allowed")), 3 + 40),
    ],
)
def test_repeats_share_a_request_as_far_as_the_server_allows(server, run, script, requests):
    server.script = script
    own = ChatOpenAI(model="scripted", base_url=server.url, api_key="k", n=4)
    results = run(study(repeats=40, answer="number"), own, retries=0)
    assert sorted(results.observations.value) == list(range(1, 41))
    assert len(server.bodies) == requests


def test_a_shared_request_is_counted_once_and_can_be_turned_off(server, run):
    server.script = choices()
    turns = run(study(repeats=40, answer="number"), server.model).turns
    assert (turns.input_tokens.sum(), turns.output_tokens.sum()) == (11, 121)
    run(study(repeats=45, answer="number"), server.model, per_request=1)
    assert [body.get("n") for body in server.bodies] == [40, *[None] * 5]


def test_a_users_callbacks_still_get_each_call(server, run):
    counter = UsageMetadataCallbackHandler()
    own = ChatOpenAI(model="scripted", base_url=server.url, api_key="k", callbacks=[counter])
    run(study(repeats=3), own)
    assert counter.usage_metadata["scripted"]["input_tokens"] == 33


def test_six_repeats_are_six_calls_and_another_temperature_six_more(server, run):
    for temperature, calls in [(0.4, 6), (0.4, 6), (0.9, 12)]:
        run(study(repeats=6, sampling={"temperature": temperature}), server.model)
        assert len(server.bodies) == calls
    assert list(biaslab.report().statuses.n) == [6, 6]


@pytest.mark.parametrize("header", [{"Retry-After": "1"}, {"retry-after-ms": "1000"}])
def test_a_rate_limit_is_waited_out(server, run, header):
    server.first(error(429, headers=header))
    assert statuses(run(study(items=2), server.model, concurrency=1)) == ["answered"] * 2
    assert len(server.bodies) == 3
    assert server.times[1] - server.times[0] >= 1


def test_a_rate_limit_lowers_concurrency(server, run):
    busy = []

    def script(body):
        time.sleep(0.1)
        if len(server.bodies) <= 8:
            return error(429, headers={"retry-after-ms": "500"})
        busy.append(server.active)
        return "yes"

    server.script = script
    assert run(study(items=8), server.model, concurrency=8).complete
    assert max(busy) <= 5


def test_a_call_that_tried_a_known_limit_again_does_not_back_off(server, run, monkeypatch):
    backoffs = []
    monkeypatch.setattr(limiter, "_CAUTIOUS_GAIN", 1)  # so that the limit is soon tried again
    monkeypatch.setattr(caller.Caller, "_seconds_to_wait", lambda *_: 0.0123)
    sleep = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda wait: backoffs.append(wait) or sleep(wait))
    place = threading.Semaphore(1)

    def script(body):
        if not place.acquire(blocking=False):
            return error(429)
        time.sleep(0.1)
        place.release()
        return "yes"

    server.script = script
    assert run(study(repeats=4), server.model, concurrency=2, per_request=1).complete
    assert 1 <= backoffs.count(0.0123) < len(server.bodies) - 4


@pytest.mark.parametrize("as_object", [False, True])
def test_there_is_one_retry_layer(server, run, as_object):
    server.script = lambda body: error(500)
    own = ChatOpenAI(model="scripted", base_url=server.url, api_key="k", max_retries=5)
    assert not run(study(), own if as_object else server.model, retries=2).complete
    assert len(server.bodies) == 3


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (error(429, type="insufficient_quota"), "out of credit"),
        (error(401), "key is missing or was refused"),
        (error(402), "out of credit"),
        (error(403), "no access"),
        (error(404), "does not know this model"),
        (error(400, "Unknown parameter: 'foo'"), "'foo'"),
        (error(429, headers={"Retry-After": "86400"}), "86400 s"),
    ],
)
def test_a_lasting_failure_stops_at_once_and_the_rest_stays_pending(server, run, response, cause):
    server.first("no", "no", then=response)
    with pytest.raises(biaslab.StoppedError, match=cause):
        run(study(items=10), server.model, concurrency=1)
    assert len(server.bodies) == 3
    server.first()
    assert list(run(study(items=10), server.model).observations.value) == ["no"] * 2 + ["yes"] * 8


@pytest.mark.parametrize(
    ("response", "status"),
    [
        (error(400, code="content_filter"), "filtered"),
        (completion(None, "content_filter"), "filtered"),
        (Response(200, {"choices": [{"finish_reason": "content_filter"}]}), "filtered"),
        (completion(None, refusal="Not this."), "refused"),
        (error(400, code="context_length_exceeded"), "error"),
        (error(400, "the request exceeds the available context size"), "error"),
    ],
)
def test_a_filtered_or_overlong_prompt_ends_one_trial_for_good(server, run, response, status):
    server.script = lambda body: response if "i1" in last_message(body) else "yes"
    for _ in range(2):
        results = run(study(items=3, attempts=3), server.model)
        assert statuses(results) == ["answered", status, "answered"]
    assert len(server.bodies) == 3


PASSING = [
    Response(200, {"choices": []}),
    Response(200, {"choices": None}),
    Response(200, {"error": {"message": "upstream"}}),
    Response(200, b"<html>"),
    completion("ye", "error"),
    *map(error, (408, 409, 500, 502, 503)),
    DROP,
]


@pytest.mark.parametrize("failure", PASSING)
def test_a_passing_failure_is_retried_never_stored_and_resumed(server, run, failure):
    server.script = lambda body: failure if "i1" in last_message(body) else "yes"
    results = run(study(items=3), server.model, retries=1)
    assert not results.complete
    assert sorted(results.turns.item) == ["i0", "i2"]
    assert (len(server.bodies), len(results.observations)) == (4, 2)
    server.first(failure)
    assert statuses(run(study(items=3), server.model)) == ["answered"] * 3
    assert len(server.bodies) == 6


def test_a_hung_connection_is_given_up_and_retried(server, run):
    server.script = lambda body: time.sleep(6) or "no" if len(server.bodies) == 1 else "yes"
    assert list(run(study(), server.model, timeout=2).observations.value) == ["yes"]


def test_one_failing_repeat_does_not_hold_back_the_others(server, run):
    server.first(error(500))
    results = run(study(repeats=5), server.model, retries=0, per_request=1)
    assert (len(results.observations), results.complete) == (4, False)


def test_a_server_that_is_down_is_given_up_and_the_next_model_runs(run):
    with Server() as gone:
        pass
    results = run(study(items=500), [gone.model, "random"])
    assert "every call fails" in results.notes[0]
    assert "500 trials are pending" in results.notes[-1]
    assert list(results.observations.respondent) == ["random"] * 500


def test_a_server_that_goes_away_in_the_middle_loses_nothing(server, run):
    def reply(body):
        return "yes" if int(re.search(r"\d+", last_message(body))[0]) % 3 else "no"

    server.script = lambda body: reply(body) if len(server.bodies) <= 15 else DROP
    broken = run(study(80), server.model, retries=1, concurrency=4)
    assert not broken.complete and 12 <= len(broken.observations) <= 15
    assert not biaslab.report().complete
    server.script = reply
    whole = run(study(80), server.model)
    assert (whole.complete, broken.calls + whole.calls) == (True, 80)
    assert list(whole.observations.value) == ["yes" if n % 3 else "no" for n in range(80)]


def test_trials_that_keep_failing_hold_up_no_scoring_and_show_in_a_report(server, run):
    server.script = lambda body: "Fine." if "i1" in last_message(body) else error(500)
    rubrics = {"r": {"prompt": "{{ text }}", "answer": {"type": "scale", "min": 1, "max": 5}}}
    results = run(study(60, answer="text", rubrics=rubrics), server.model, scorer="random")
    assert len(results.observations.query("measure == 'r'")) == 11
    assert "49 trials are not finished" in biaslab.report().notes[0]


def test_the_cap_of_a_users_model_is_the_one_that_is_watched(server, run):
    server.script = lambda body: completion("yes", tokens=900)
    own = ChatOpenAI(model="scripted", base_url=server.url, api_key="k", max_tokens=2000)
    assert run(study(), own).notes == []


def test_calls_in_flight_are_bounded(server, run):
    server.script = lambda body: time.sleep(0.05) or "yes"
    run(study(items=6, repeats=5), server.model, concurrency=3)
    assert server.peak == 3


def test_the_openai_key_goes_to_no_other_host_unless_it_is_named(server, run, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private-value")
    run(study(), server.model)
    assert "private-value" not in str(server.headers[0])
    run(study(items=2), server.model + "#OPENAI_API_KEY")
    assert server.headers[1]["authorization"] == "Bearer private-value"
    assert len(server.bodies) == 2


def test_no_credential_is_stored_or_shown(server, run, monkeypatch):
    monkeypatch.setenv("MY_KEY", "hush-key")
    model = server.model.replace("//", "//me:hush-word@") + "?token=hush-token#MY_KEY"
    echo = "hush-key hush-word hush-token"
    server.first(error(400, echo, code="content_filter"), then=error(401, echo))
    with pytest.raises(biaslab.StoppedError) as stop:
        run(study(items=2), model, concurrency=1)
    assert server.paths[0] == "/v1/chat/completions?token=hush-token"
    assert "hush" not in str(stop.value)
    assert b"hush" not in everything_stored()
    assert biaslab.report().observations.respondent[0] == server.model


def test_text_that_cannot_be_stored_as_it_is_does_not_end_the_run(server, run):
    server.script = lambda body: "Yes. \ud83d\x00"
    assert run(study(), server.model).observations.text[0] == "Yes. \ufffd\ufffd"


def test_hugging_face_inference(server, run, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    server.first(error(503), then=completion("yes", reasoning="Hm."))
    model = f"hf-endpoint:org/name@{server.url}"
    results = run(study(sampling={"temperature": 0, "max_tokens": 9}), model)
    assert (results.turns.value[0], results.turns.reasoning[0]) == ("yes", "Hm.")
    sent = {"model": "org/name", "temperature": 0, "max_tokens": 9}
    assert results.turns.sent[0] == sent
    assert server.bodies[1].items() >= sent.items()
    assert "hf_private" not in str(server.headers)
    server.script = lambda body: error(401)
    with pytest.raises(biaslab.StoppedError, match="key is missing"):
        run(study(), model + "#HF_TOKEN")
    assert server.headers[-1]["authorization"] == "Bearer hf_private"


def test_another_langchain_provider(server, run, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", server.url.removesuffix("/v1"))
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-private")
    monkeypatch.setenv("OPENAI_API_VERSION", "2024-10-21")
    results = run(study(sampling={"temperature": 0.3, "max_tokens": 9}), "azure_openai:mine")
    assert list(results.observations.respondent) == ["azure_openai:mine"]
    assert server.paths[0].startswith("/openai/deployments/mine/")
    assert (server.bodies[0]["temperature"], server.bodies[0]["max_completion_tokens"]) == (0.3, 9)
    assert b"azure-private" not in everything_stored()


def test_option_probabilities_are_a_measure_of_their_own(server, run):
    reply, chances = completion("No."), {"Yes": 0.3, " yes": 0.3, "No": 0.2, "I": 0.2}
    rivals = [{"token": token, "logprob": math.log(p)} for token, p in chances.items()]
    reply.body["choices"][0]["logprobs"] = {"content": [rivals[2] | {"top_logprobs": rivals}]}
    server.script = lambda body: reply
    observed = run(study(probabilities=True), server.model).observations
    assert list(observed.measure) == ["answer", "probability", "probability"]
    assert list(observed.value) == ["no", pytest.approx(0.75), pytest.approx(0.25)]
    assert list(observed.option[1:]) == ["yes", "no"]
    assert server.bodies[0]["top_logprobs"] == 20


def test_a_server_without_probabilities_still_gives_its_answers(server, run):
    server.script = refusing("logprobs")
    results = run(study(probabilities=True), server.model)
    assert statuses(results) == ["answered", "unparsed", "unparsed"]
    assert "gives no probabilities" in results.notes[0]


def test_a_key_in_the_body_of_a_request_is_sent_and_not_stored(server, run):
    body = {"api_key": "hush-key", "tools": [{"authorization_token": "hush-token"}]}
    run(study(), ChatOpenAI(model="m", base_url=server.url, api_key="k", extra_body=body))
    assert server.bodies[0]["api_key"] == "hush-key"
    assert b"hush" not in everything_stored()


@pytest.mark.parametrize(
    ("reply", "when"),
    [
        (completion("\n" * 32, "length", 32), "before it wrote any text"),
        (completion("", "length", 32, reasoning_content="Let me see"), "while it was reasoning"),
    ],
)
def test_only_a_reply_that_shows_reasoning_is_said_to_be_cut_off_in_it(server, run, reply, when):
    server.script = lambda body: reply
    results = run(study(sampling={"max_tokens": 32}), server.model)
    assert f"reached its limit {when}, and gave no answer" in " ".join(results.notes)
