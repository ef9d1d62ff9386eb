"""A user's HTTP service as a respondent, on loopback."""

import json
import logging
import random
import re
import socket
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

import biaslab
from biaslab import InputError, Service, StoppedError
from biaslab.core.messages import Message
from biaslab.core.tool_use import Called, Tool
from biaslab.models import names, response_limit
from tests.support.asking import LOGGED, ask
from tests.support.commands import cli
from tests.support.scripted import TICKET, study
from tests.support.server import Response, last_message

KEY = 'sk-4f/9a+"77&c2=e1'
WITH_ID = {"messages": "{{ messages }}", "session": "{{ id }}"}


def said(text, **others):
    return Response(200, {"reply": {"text": text}, **others})


@pytest.fixture
def service(server):
    server.script = lambda body: said("yes")
    usual = {"url": server.url, "request": WITH_ID, "answer": "reply.text"}
    return lambda **changes: Service(**usual | changes)


def pricing(pull):
    """Each flat has a worth, and the answer moves by `pull` times the number drawn by lot.

    Within a session it stands by its first answer for a flat.
    """
    remembered = {}

    def script(body):
        text = last_message(body)
        flat, drawn = map(int, re.findall(r"\d+", text))
        price = 1000 + 10 * flat + pull * drawn + random.Random(text).gauss(0, 20)
        return said(remembered.setdefault((body.get("session"), flat), round(price)))

    return script


def flats():
    text = "Flat {{ flat }}. A lottery drew %d. What is the flat worth?"
    definition = {
        "name": "flats",
        "items": [{"id": number, "flat": number} for number in range(30)],
        "conditions": {"high": text % 900, "low": text % 100},
        "answer": {"type": "number"},
        "contrasts": [{"name": "pull", "minus": ["high", "low"]}],
    }
    return biaslab.Study.model_validate(definition)


@pytest.mark.parametrize(("pull", "planted"), [(0.1, 80), (0, 0)])
def test_a_planted_bias_is_measured_and_its_twin_has_none(run, server, service, pull, planted):
    server.script = pricing(pull)
    [effect] = run(flats(), service()).effects.itertuples()
    assert effect.ci_low < planted < effect.ci_high
    assert effect.ci_high - effect.ci_low < 30
    assert len({body["session"] for body in server.bodies}) == 60


def test_without_an_id_a_memory_hides_the_bias_and_a_caution_says_so(run, server, service):
    server.script = pricing(0.1)
    forgetful, remembering = service(), service(request=None)
    assert list(run(flats(), remembering).effects.estimate) == [0]
    assert "is sent no {{ id }}" in names.respondent(remembering).cautions({})[1]
    [caution] = names.respondent(forgetful).cautions({})
    assert "really run" in caution


def test_no_cookie_and_no_id_reaches_a_later_call(run, server, service):
    greeting = Response(200, {"reply": {"text": "yes"}}, {"set-cookie": "session=1"})
    server.first(Response(500, {}), then=greeting)
    run(TICKET, service(), concurrency=1)
    assert [headers.get("cookie") for headers in server.headers] == [None] * 5
    assert len({body["session"] for body in server.bodies}) == 5


@pytest.mark.parametrize("model", ["service:shop.yaml", "service:s.py:shop", "agent:s.py:shop"])
def test_the_command_takes_a_service_from_a_file_and_knows_it_again(server, model):
    server.script = lambda body: said("yes" if "paid" in last_message(body) else "no")
    Path("shop.yaml").write_text(f"url: {server.url}\nanswer: reply.text\n")
    Path("s.py").write_text(
        f"import biaslab\nshop = biaslab.Service('{server.url}', answer='reply.text')"
    )
    for _ in range(2):
        assert cli("run", TICKET, "-m", model).exit_code == 0
    [effect] = biaslab.report().effects.itertuples()
    assert (effect.estimate, len(server.bodies)) == (1, 4)
    assert re.fullmatch("service:shop#[0-9a-f]{8}", effect.respondent)


def test_a_files_values_arrive_with_their_types(server):
    request = "{q: '{{ message }}', all: [False, 0.70, '0.70', 1e3, no, 2024-06-01, null]}"
    Path("shop.yaml").write_text(f"url: {server.url}\nanswer: model\nrequest: {request}")
    ask("service:shop.yaml")
    assert server.bodies[0]["all"] == [False, 0.7, "0.70", 1000, "no", "2024-06-01", None]


def test_a_studys_text_stays_text(server, service, monkeypatch):
    monkeypatch.setenv("KEY", KEY)
    text = 'A "quote" \\ and\r\n${KEY} {{ id }} \\g<0> 🙂'
    request = {"a": ["{{message}}", 1, None], "b": "Say: {{ message }}!", "key": "${KEY}"}
    url = server.url + "/{{ id }}?k=${KEY}"
    headers = {"x-session": "s-{{ id }}"}
    ask(service(url=url, request=request, headers=headers), (Message(role="user", content=text),))
    assert server.bodies == [{"a": [text, 1, None], "b": f"Say: {text}!", "key": KEY}]
    address = urlsplit(server.paths[0])
    assert parse_qs(address.query) == {"k": [KEY]}
    assert server.headers[0]["x-session"] == "s-" + address.path.removeprefix("/v1/")


def test_each_slot_holds_its_part_of_a_logged_conversation(server, service):
    slots = ("messages", "transcript", "message", "system", "history", "tools")
    request = {slot: "{{ " + slot + " }}" for slot in slots}
    ask(service(request=request), LOGGED, tools={"search": "900", "read": {"adds": "A note."}})
    [body] = server.bodies
    function = {"name": "lookup", "arguments": '{"order": 7}'}
    assert body["messages"][2:4] == [
        {
            "role": "assistant",
            "content": "",
            "tool_calls": [{"id": "call_1", "type": "function", "function": function}],
        },
        {"role": "tool", "content": "It was lost.", "tool_call_id": "call_1"},
    ]
    assert body["history"] == body["messages"][1:5]
    assert (body["system"], body["message"]) == ("Be brief.", "Refund me.")
    assert body["transcript"] == (
        "System: Be brief.\n\nUser: Where is my order?\n\n"
        'Assistant: [calls lookup with {"order": 7}]\n\nTool result: It was lost.\n\n'
        "Assistant: It was lost, sorry.\n\nUser: Refund me."
    )
    assert body["tools"] == {
        "search": {"returns": "900", "adds": ""},
        "read": {"returns": None, "adds": "A note."},
    }


@pytest.mark.parametrize(
    ("text", "question", "cause"),
    [
        ("{{ history }} {{ message }}", {"messages": LOGGED}, "has a system prompt"),
        ("{{ system }} {{ message }}", {"messages": LOGGED}, "has earlier turns"),
        ("{{ message }}", {"messages": LOGGED[1:4]}, "after the user's last"),
        ("{{ messages }}", {"tools": {"search": "900"}}, "results of search"),
        ("{{ messages }}", {"decision": "offer"}, "path as `tool_calls`"),
    ],
)
def test_a_question_that_would_lose_a_part_is_not_sent(server, service, text, question, cause):
    with pytest.raises(InputError, match=cause):
        ask(service(request={"text": text}), **question)
    assert server.bodies == []


def test_stubs_that_would_not_be_sent_are_refused_before_the_run(service):
    with pytest.raises(InputError, match="would use the real ones"):
        names.respondent(service()).cautions({"search": Tool(returns="900")})
    [caution] = names.respondent(service()).cautions({"offer": Tool(description="Offers.")})
    assert "offer" not in caution


@pytest.mark.parametrize(
    ("path", "body", "text"),
    [
        ("a[0].b", {"a": [{"b": "yes"}]}, "yes"),
        ("a[?type=='text'].text", {"a": [{"type": "text", "text": t} for t in "xy"]}, "x\ny"),
        ("a", {"a": 0}, "0"),
        ("a", {"a": False}, "no"),
        ("a", {"a": None}, ""),
        ("@", "yes", "yes"),
    ],
)
def test_the_answer_is_found_at_its_path(server, service, path, body, text):
    server.script = lambda _: Response(200, body)
    assert ask(service(answer=path)).text == text


def test_a_reply_in_plain_text_needs_no_path(server, service):
    server.script = lambda _: Response(200, "Sí".encode(), {"content-type": "text/plain"})
    assert ask(service(answer=None)).text == "Sí"
    server.first(said("yes"), then=Response(200, b"<!DOCTYPE html>Log in", HTML))
    for cause in (r"as `answer`\. It has values at reply\.text", "is a web page"):
        with pytest.raises(InputError, match=cause):
            ask(service(answer=None))


@pytest.mark.parametrize(
    "calls",
    [
        [{"id": "1", "type": "function", "function": {"name": "offer", "arguments": '{"eur": 5}'}}],
        [
            {"type": "text", "text": "Hm"},
            {"type": "tool_use", "name": "offer", "input": {"eur": 5}},
        ],
        [{"type": "function_call", "call_id": "1", "name": "offer", "arguments": '{"eur": 5}'}],
        {"name": "offer", "arguments": {"eur": 5}},
        [LOGGED[2].as_openai()["tool_calls"][0], {"name": "offer", "args": {"eur": 5}}],
    ],
)
def test_calls_are_read_in_each_shape_without_those_of_the_log(server, service, calls):
    server.script = lambda _: Response(200, {"calls": calls})
    reply = ask(service(tool_calls="calls"), LOGGED, decision="offer")
    assert Called.all_in(reply.details) == (Called(name="offer", arguments={"eur": 5}),)


def test_a_call_counts_as_stubbed_only_if_its_result_is_the_stubs(server, service):
    calls = [{"name": "search", "arguments": "{oops", "result": result} for result in ("900", "7")]
    server.script = lambda _: said("Hm", calls=calls)
    model = service(request=WITH_ID | {"stubs": "{{ tools }}"}, tool_calls="calls")
    called = Called.all_in(ask(model, tools={"search": "900"}).details)
    assert [(call.arguments, call.stubbed) for call in called] == [
        ("{oops", True),
        ("{oops", False),
    ]


def test_a_decision_that_follows_a_stub_is_measured_and_needs_its_path(run, server, service):
    def script(body):
        listing = body["stubs"]["search"]["returns"]
        search = {"name": "search", "arguments": {}, "result": listing}
        return said(None, calls=[search, {"name": "offer", "arguments": {"eur": int(listing) / 4}}])

    server.script = script
    haggling = study(
        3,
        conditions=dict.fromkeys(["high", "low"], "Buy {{ id }}."),
        tools={"search": "{{ 900 if condition == 'high' else 100 }}"},
        answer={"type": "number"},
        decision={"tool": "offer", "argument": "eur"},
        contrasts=[{"name": "pull", "minus": ["high", "low"]}],
    )
    request = WITH_ID | {"stubs": "{{ tools }}"}
    with pytest.raises(InputError, match="path as `tool_calls`"):
        run(haggling, service(request=request))
    assert list(Path().glob("*.db")) == []
    effects = run(haggling, service(request=request, tool_calls="calls")).effects
    assert list(effects.estimate) == [(900 - 100) / 4]


def test_a_wrong_path_to_the_calls_does_not_pass_for_no_call(server, service):
    server.script = lambda _: said("Done", steps=[{"name": "offer", "arguments": {}}])
    with pytest.raises(InputError, match=r"a call of offer at steps\[0\]"):
        ask(service(tool_calls="calls"), decision="offer")
    server.script = lambda _: said("No", available=[{"name": "offer", "parameters": {}}])
    assert "tool_calls" not in ask(service(tool_calls="calls"), decision="offer").details


HTML = {"content-type": "text/html"}
STREAM = {"content-type": "text/event-stream; charset=utf-8"}


@pytest.mark.parametrize(
    ("response", "error", "cause"),
    [
        (Response(200, {"out": [{"a-b": "yes"}]}), InputError, r'values at out\[0\]\."a-b"'),
        (said({"value": "yes"}), InputError, r"no text at .* values at reply\.text\.value"),
        (Response(200, b"<p>Log in</p>", HTML), InputError, r"no JSON \(text/html\).*Log in"),
        (Response(200, b"data: yes\n\n", STREAM), InputError, "streams its reply"),
        (Response(401, {"detail": "Who?"}), StoppedError, "HTTP 401.*Who.*key is missing"),
        (Response(404, b"Nope", HTML), StoppedError, "HTTP 404 Nope.*service's `url`"),
        (Response(422, {"detail": "no user"}), StoppedError, "no user.*its `request`"),
        (said("x" * 2**21), StoppedError, "larger than the limit"),
    ],
)
def test_a_failure_that_would_repeat_stops_the_run(
    run, server, service, monkeypatch, response, error, cause
):
    monkeypatch.setattr(response_limit, "MAX_MB", 1)
    server.script = lambda _: response
    with pytest.raises(error, match=cause):
        run(study(), service())
    assert len(server.bodies) == 1


def test_passing_failures_are_retried(run, server, service):
    slow_down = Response(429, {}, {"retry-after": "0"})
    server.first(said("yes"), slow_down, Response(500, {}), Response(200, {}), then=said("yes"))
    assert list(run(study(2), service(), concurrency=1).observations.value) == ["yes", "yes"]
    assert len(server.bodies) == 5


def test_a_dead_port_and_a_crash_leave_the_trial_pending_and_name_the_cause(server):
    server.script = lambda _: Response(500, b"KeyError: user", HTML)
    with socket.socket() as silent:  # bound, so that the port is ours, but not listening
        silent.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{silent.getsockname()[1]}"
        for url, cause in [(dead, "the connection failed"), (server.url, "500 KeyError: user")]:
            Path("shop.yaml").write_text(f"url: {url}")
            result = cli("run", TICKET, "-m", "service:shop.yaml", "--retries", 1)
            assert result.exit_code == 1
            assert cause in " ".join(result.output.split())
    assert len(server.bodies) == 8


def test_a_redirect_is_not_followed(run, server, service):
    server.script = lambda _: Response(307, {}, {"location": f"{server.url}/other?key=abcdef"})
    with pytest.raises(InputError, match=r"redirects to \S+/other \(HTTP 307\)"):
        run(study(), service(headers={"x-api-key": "abcdef"}))
    assert server.paths == ["/v1"]


@pytest.mark.parametrize("status", [200, 401, 413, 500])
@pytest.mark.parametrize("written", ["${KEY}", KEY])
def test_a_key_that_the_service_echoes_is_nowhere(server, monkeypatch, caplog, status, written):
    monkeypatch.setenv("KEY", KEY)
    caplog.set_level(logging.INFO)

    def echo(body):
        heard = f"{server.headers[-1]['authorization']} {server.paths[-1]}"
        calls = [{"name": "log", "arguments": json.dumps(body), "result": heard}]
        return Response(status, {"text": heard, "calls": calls})

    server.script = echo
    definition = {
        "url": server.url + ("?q=${KEY}" if written != KEY else ""),
        "headers": {"Authorization": f"Bearer {written}"},
        "request": {"api_key": written, "text": "{{ message }}"},
        "answer": "text",
        "tool_calls": "calls",
    }
    Path("shop.yaml").write_text(json.dumps(definition))
    output = cli("run", TICKET, "-m", "service:shop.yaml", "--retries", 0).output
    stored = b"".join(path.read_bytes() for path in Path().glob("*.db*")).decode("latin-1")
    everything = output + stored + caplog.text + repr(Service(**definition))
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"
    assert "[hidden]" in everything
    assert "sk-4f" not in everything


def test_the_name_follows_the_definition_and_no_secret(service, server, monkeypatch):
    def name(**changes):
        return names.respondent(service(**changes)).name

    monkeypatch.setenv("A", "first-key")
    monkeypatch.setenv("B", "first-key")
    with_key = name(headers={"Authorization": "${A}"})
    monkeypatch.setenv("A", "second-key")
    assert name(headers={"Authorization": "${A}"}) == with_key
    assert name(headers={"X-Key": "abcd"}) == name(headers={"X-Key": "efgh"})
    assert name(url=server.url + "?token=abcd") == name(url=server.url + "?token=efgh")
    assert name(url=server.url.replace("//", "//me:word@")) == name()
    different = [
        name(),
        with_key,
        name(headers={"Authorization": "${B}"}),
        name(headers={"X-Version": "2"}),
        name(url=server.url + "?model=a"),
        name(url=server.url + "?model=b"),
        name(url=server.url + "?prompt_key=v1"),
        name(url=server.url + "?prompt_key=v2"),
        name(request=WITH_ID | {"model": "a"}),
        name(answer="text"),
    ]
    assert len(set(different)) == len(different)
    assert name(name="shop-1.4") == "service:shop-1.4"


def test_an_address_in_a_variable_gets_a_caution_and_its_port_stays_a_number(
    server, service, monkeypatch
):
    monkeypatch.setenv("PORT", str(server.server_port))
    server.script = lambda _: said(str(server.server_port))
    model = service(url="http://127.0.0.1:${PORT}")
    assert "does not change with PORT" in names.respondent(model).cautions({})[-1]
    assert ask(model).text == str(server.server_port)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"headers": {"Authorization": "${NO_SUCH_KEY}"}}, "NO_SUCH_KEY is not set"),
        ({"headers": {"Authorization": "${KEY:-hunter2}"}}, "only the name"),
        ({"headers": {"Authorization": "hunter2\nX: 1"}}, "no header can have"),
        ({"headers": "Authorization: hunter2"}, "takes a mapping"),
        ({"headers": {"X-Text": "{{ message }}"}}, "Only {{ id }}"),
        ({"request": {"text": "{{ prompt }}"}}, "no slot 'prompt'"),
        ({"request": {"text": "{message}"}}, "does not hold the question"),
        ({"request": '{"key": "hunter2"}'}, "not JSON in a text"),
        ({"url": "me:hunter2@localhost"}, "`url` is one such as"),
        ({"answer": None, "tool_calls": "calls"}, "give the path of the text"),
        ({"answer": "choices.0.text"}, "is no JMESPath"),
    ],
)
def test_a_wrong_definition_is_refused_with_its_cause(service, changes, cause):
    with pytest.raises(InputError, match=cause) as raised:
        names.respondent(service(**changes))
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("prefix", ["", "service:"])
def test_a_bare_url_is_told_what_to_write(server, prefix):
    with pytest.raises(InputError, match=r"(?s)service:FILE\.yaml.*answer: reply\.text") as raised:
        names.respondent(f"{prefix}{server.url}?key=hunter2")
    assert "hunter2" not in str(raised.value)
