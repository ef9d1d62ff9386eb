"""A model named `openai:NAME` skips LangChain and the SDK, and must act as if it did not."""

import gzip
import json
import ssl

import aiohttp
import pytest
import trustme
from langchain_openai import ChatOpenAI
from langchain_openai.data._profiles import _PROFILES

import biaslab
from biaslab.models import names, openai_named, response_limit
from tests.support.scripted import study
from tests.support.server import DROP, Response, Server, completion, error

LOG = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "Ça va? 🙂"},
    {"role": "assistant", "content": "Oui."},
    {"role": "user", "content": "Sure?"},
]


def through_the_sdk(server, model="scripted"):
    return ChatOpenAI(model=model, base_url=server.url, api_key="none", use_responses_api=False)


@pytest.mark.parametrize("model", ["scripted", "o3", "GPT-5"])
@pytest.mark.parametrize(
    "keys",
    [
        {"repeats": 3, "probabilities": True},
        {"sampling": {"temperature": 0, "top_p": 0.5, "top_k": 4, "max_tokens": 9}},
        {"sampling": {"reasoning_effort": "none"}, "prompts": {"system": "Be brief."}},
        {"sampling": {"reasoning_effort": "high"}},
        {"conversation": "log"},
    ],
)
def test_the_request_is_the_one_that_langchain_makes(server, run, model, keys):
    items = [{"id": "a", "log": LOG}]
    asked = biaslab.Study(name="s", items=items, conditions={"a": "Go?"}, answer="yes-no", **keys)
    run(asked, f"openai:{model}@{server.url}")
    named = [json.dumps(body, sort_keys=True) for body in server.bodies]  # 1 is not 1.0 here
    server.bodies.clear()
    run(asked, through_the_sdk(server, model))
    assert sorted(named) == sorted(json.dumps(body, sort_keys=True) for body in server.bodies)


def test_every_model_that_langchain_knows_is_left_to_it():
    pattern = openai_named._NAME_OF_AN_OPENAI_MODEL
    assert [name for name in _PROFILES if not pattern.match(name)] == []


def outcome_of(run, model):
    """What the user is told, without the model's name."""
    try:
        told = run(study(), model, retries=0).notes[0]
    except biaslab.StoppedError as stop:
        told = str(stop)
    return told.partition(f"{names.respondent(model).name}: ")[2]


@pytest.mark.parametrize(
    "response",
    [
        error(400, "No such thing."),
        error(429, headers={"Retry-After": "86400"}),
        Response(404, {"object": "error", "message": "No such model"}),
        Response(422, {"detail": [{"msg": "Bad"}]}),
        Response(502, b"Bad gateway \xff"),
        Response(200, b"<html>", {"content-type": "text/html"}),
        DROP,
    ],
)
def test_a_failure_is_told_in_the_words_of_the_sdk(server, run, response):
    server.script = lambda body: response
    expected = outcome_of(run, through_the_sdk(server))
    assert expected
    assert outcome_of(run, server.model) == expected


def test_openai_itself_gets_the_organisation_and_the_project(server, run, monkeypatch):
    monkeypatch.setattr(names, "_OPENAI_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-key")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj-1")
    run(study(), "openai:gpt-4o")
    [headers] = server.headers
    assert (headers["openai-organization"], headers["openai-project"]) == ("org-1", "proj-1")


def test_the_sdks_custom_headers_are_sent(server, run, monkeypatch):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: lab")
    run(study(), server.model)
    assert server.headers[0]["x-team"] == "lab"


def test_a_query_and_a_cookie_are_sent(server, run):
    server.first(Response(200, completion("yes").body, {"Set-Cookie": "route=a/b"}))
    run(study(items=2), server.model + "?api-version=1%262", concurrency=1)
    assert server.paths[0] == "/v1/chat/completions?api-version=1%262"
    assert server.headers[1]["cookie"] == "route=a/b"


@pytest.mark.parametrize(
    ("variable", "exempt", "is_proxied"),
    [
        ("http_proxy", "", True),
        ("all_proxy", "localhost", True),
        ("OPENAI_PROXY", "", True),
        ("http_proxy", "localhost, 127.0.0.1", False),
        ("https_proxy", "", False),
    ],
)
def test_a_proxy_in_the_environment_is_used(server, run, monkeypatch, variable, exempt, is_proxied):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with Server() as proxy:
        monkeypatch.setenv(variable, proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", exempt)
        assert run(study(), server.model).complete
    assert proxy.paths == ([f"{server.url}/chat/completions"] if is_proxied else [])
    assert len(server.bodies) == (0 if is_proxied else 1)


def test_a_redirect_is_followed_and_the_key_stays_behind(server, run, monkeypatch):
    monkeypatch.setenv("MY_KEY", "hush-key")
    with Server() as other:
        server.script = lambda body: Response(307, {}, {"Location": f"{other.url}/elsewhere"})
        assert run(study(items=2), server.model + "#MY_KEY", retries=0).complete
    assert other.paths == ["/v1/elsewhere"] * 2
    assert "hush" not in str(other.headers)


@pytest.mark.parametrize(
    "headers",
    [
        {"Content-Length": str(len(json.dumps(completion("yes").body)))},  # a second one
        {"Content-Encoding": "br"},  # left over, after a gateway has unpacked the body
        {f"X-{number}": "1" for number in range(150)},
    ],
)
def test_a_response_that_only_the_sdk_takes_costs_one_try(server, run, headers):
    server.script = lambda body: Response(200, completion("yes").body, headers)
    results = run(study(items=3), server.model, concurrency=1, retries=1)
    assert list(results.observations.value) == ["yes"] * 3
    assert len(server.bodies) == 3 + 1


def test_the_budget_counts_a_response_that_could_not_be_read(server, run):
    server.script = lambda body: Response(200, completion("yes").body, {"Content-Encoding": "br"})
    with pytest.raises(biaslab.StoppedError, match="budget of 2 calls is reached"):
        run(study(items=3), server.model, concurrency=1, budget="2calls")
    assert len(server.bodies) == 2


def test_letters_are_not_escaped_and_so_fit_a_servers_limit_on_size(server, run):
    conditions = {"a": "Да 🙂" * 50}
    asked = biaslab.Study(name="s", items=[{"id": "a"}], conditions=conditions, answer="yes-no")
    run(asked, server.model)
    [body] = server.bodies
    in_utf8 = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
    assert int(server.headers[0]["content-length"]) == len(in_utf8)


def test_the_system_looks_up_a_name_even_if_aiodns_is_installed(server, run, monkeypatch):
    monkeypatch.setattr("aiohttp.connector.DefaultResolver", aiohttp.AsyncResolver)
    assert run(study(), server.model.replace("127.0.0.1", "localhost"), retries=0).complete


def test_a_certificate_is_trusted_only_if_the_environment_names_it(run, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path("authority.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server = Server()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    model = server.model.replace("http:", "https:")
    with server:
        assert "the connection failed" in run(study(), model, retries=0).notes[0]
        assert not server.bodies
        monkeypatch.setenv("SSL_CERT_FILE", "authority.pem")
        assert run(study(), model).complete


def test_a_compressed_response_is_read_and_counts_at_its_full_size(server, run, monkeypatch):
    def compressed(**message):
        data = gzip.compress(json.dumps(completion("yes", **message).body).encode())
        return Response(200, data, {"Content-Encoding": "gzip"})

    monkeypatch.setattr(response_limit, "MAX_MB", 1)
    server.first(compressed(), then=compressed(padding="a" * 2**21))
    assert list(run(study(), server.model).observations.value) == ["yes"]
    with pytest.raises(biaslab.StoppedError, match="larger than the limit of 1 MB"):
        run(study(items=2), server.model)


def test_under_tracing_langchain_makes_each_call(server, run, monkeypatch):
    monkeypatch.setattr(openai_named, "is_traced", lambda: True)
    invoked = []
    invoke = ChatOpenAI.ainvoke
    monkeypatch.setattr(ChatOpenAI, "ainvoke", lambda *a, **k: invoked.append(1) or invoke(*a, **k))
    assert run(study(repeats=3), server.model).complete
    assert len(invoked) == 3
    assert [body.get("n") for body in server.bodies] == [None] * 3


def test_a_questionnaire_imports_the_sdk_before_anyone_waits_for_it(server, monkeypatch):
    imported = []
    monkeypatch.setattr(openai_named, "import_module", imported.append)
    biaslab.create_app("choice-panel", model=server.model, person="panellist-3")
    assert set(imported) == {"langchain_openai"}
    assert not server.bodies
