"""Each provider's rules on settings and its ways to fail, through its real client."""

import pytest
from langchain_anthropic import ChatAnthropic
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_google_genai import ChatGoogleGenerativeAI
from langchain_openai import ChatOpenAI

import biaslab
from tests.support.hosted import conversation_in, on_the_wire, settings_in, stored_requests
from tests.support.scripted import study
from tests.support.server import Response, completion

USUAL = {"temperature": 0.4, "top_p": 0.95, "max_tokens": 32}
ROOM = 8192


def flat(settings):
    return settings.get("generationConfig", settings)


def cap_in(request):
    settings = flat(settings_in(request))
    names = ("max_completion_tokens", "max_tokens", "max_output_tokens", "maxOutputTokens")
    [cap] = {settings[name] for name in names if name in settings}
    return cap


@pytest.mark.parametrize(
    ("model", "left_out", "cap"),
    [
        ("openai:gpt-5.5", ["temperature", "top_p"], 32 + ROOM),
        ("openai:gpt-5-mini", ["temperature", "top_p"], 32 + ROOM),
        ("openai:gpt-6-luna", ["temperature", "top_p"], 32 + ROOM),
        ("openai:gpt-5.6-sol", ["temperature", "top_p"], 32 + ROOM),  # through Responses
        ("openai:gpt-5.4-mini", ["temperature"], 32),  # LangChain drops it
        ("openai:gpt-4.1-mini", [], 32),
        ("anthropic:claude-sonnet-5-6", ["temperature", "top_p"], 32 + ROOM),
        ("anthropic:claude-haiku-4-5", ["top_p"], 32),
        ("google_genai:gemini-3.8-flash", ["temperature", "top_p"], 32 + ROOM),
        ("deepseek:deepseek-flash", ["temperature", "top_p"], 32 + ROOM),
        ("vllm", [], 32),
    ],
)
def test_the_usual_settings_work_and_the_record_is_the_wire(serve, run, model, left_out, cap):
    server = serve(model)
    asked = study(items=3, repeats=2, sampling=USUAL, prompts={"system": "Be brief."})
    results = run(asked, server.name)
    assert list(results.observations.value) == ["yes"] * 6
    assert stored_requests(results.turns) <= on_the_wire(server)
    assert conversation_in(server.accepted[-1])[0] == ("system", "Be brief.")
    assert cap_in(server.accepted[-1]) == cap
    assert all(details.get("not_sent", []) == left_out for details in results.turns.details)
    assert [note.split(": ")[1].split()[0] for note in results.notes] == left_out
    sent = flat(settings_in(server.accepted[-1]))
    assert ("temperature" in sent) == ("temperature" not in left_out)


@pytest.mark.parametrize("model", ["openai:gpt-5.5", "openai:gpt-6-luna", "deepseek"])
def test_a_provider_behind_another_address_works_too(serve, run, monkeypatch, model):
    server = serve(model)
    monkeypatch.setenv("KEY", server.key)
    results = run(study(items=3, sampling=USUAL), f"openai:{server.model}@{server.url}/.#KEY")
    assert list(results.observations.value) == ["yes"] * 3
    assert stored_requests(results.turns) <= on_the_wire(server)


def test_of_a_refused_pair_the_factor_is_kept(serve, run):
    server = serve("anthropic:claude-haiku-4-5")
    results = run(study(sampling=USUAL), server.name, set={"sampling.top_p": [0.5, 0.9]})
    assert sorted(sent["top_p"] for sent in results.turns.sent) == [0.5, 0.9]
    assert all("temperature" not in sent for sent in results.turns.sent)


@pytest.mark.parametrize("model", ["openai", "anthropic", "google_genai", "deepseek"])
def test_a_sampler_that_cannot_be_sent_is_refused_as_a_factor(serve, run, model):
    server = serve(model)
    with pytest.raises(biaslab.InputError, match="does not take temperature="):
        run(study(), server.name, set={"sampling.temperature": [0, 0.5]})
    assert not server.received


def test_a_library_that_will_not_send_a_request_stops_the_run(serve, run):
    server = serve("anthropic")
    own = ChatAnthropic(model=server.model, thinking={"type": "enabled", "budget_tokens": 2000})
    with pytest.raises(biaslab.StoppedError, match="is not supported for claude-sonnet-5-6"):
        run(study(items=3), own)


def test_a_measuring_roles_setting_can_be_unset(server, run):
    rubrics = {"r": {"prompt": "{{ text }}", "answer": {"type": "scale", "min": 1, "max": 5}}}
    server.first(then="3")
    changes = {"roles.scorer.temperature": None}
    run(study(answer="text", rubrics=rubrics), "random", scorer=server.model, set=changes)
    assert server.bodies[0]["temperature"] == 1


def test_users_own_objects_keep_their_settings_and_callbacks(serve, run):
    counter = UsageMetadataCallbackHandler()
    options = {"max_tokens": 900, "callbacks": [counter]}
    claude, gemini, gpt = (
        serve("anthropic:claude-haiku-4-5"),
        serve("google_genai"),
        serve("openai"),
    )
    objects = {
        claude: ChatAnthropic(model=claude.model, top_k=7, **options),
        gemini: ChatGoogleGenerativeAI(model=gemini.model, base_url=gemini.url, **options),
        gpt: ChatOpenAI(model=gpt.model, reasoning={"effort": "low"}, **options),
    }
    for server, own in objects.items():
        results = run(study(items=2), own)
        assert list(results.observations.value) == ["yes"] * 2
        assert stored_requests(results.turns) == on_the_wire(server)
    assert [cap_in(server.accepted[0]) for server in objects] == [900, 900 + ROOM, 900 + 4096]
    assert claude.accepted[0].body["top_k"] == 7
    assert len(counter.usage_metadata) == 3


@pytest.mark.parametrize("model", ["openai", "anthropic", "google_genai", "deepseek"])
def test_an_empty_reply_can_be_followed_by_a_reminder(serve, run, model):
    server = serve(model)
    server.answer = lambda conversation: "yes" if len(server.received) > 1 else ""
    assert list(run(study(attempts=2), server.name).turns.value) == [None, "yes"]


@pytest.mark.parametrize(
    ("model", "failure", "status"),
    [
        ("openai", lambda server: server.prompt_policy(), "filtered"),
        ("openai", lambda server: server.chat_refusal(), "refused"),
        ("openai", lambda server: server.prompt_too_long(), "error"),
        ("openai", lambda server: server.could_not_finish(), "truncated"),
        ("openai:gpt-5.6-sol", lambda server: server.responses_refusal(), "refused"),
        ("openai:gpt-5.6-sol", lambda server: server.responses_incomplete(), "filtered"),
        ("anthropic", lambda server: server.refusal(), "refused"),
        ("anthropic", lambda server: server.content_filtered(), "filtered"),
        ("anthropic", lambda server: server.prompt_too_long(), "error"),
        ("anthropic", lambda server: server.context_window_exceeded("It is"), "truncated"),
        ("google_genai", lambda server: server.prompt_blocked(), "filtered"),
        ("google_genai", lambda server: server.stopped("SAFETY"), "filtered"),
        ("google_genai", lambda server: server.stopped("RECITATION"), "filtered"),
        ("google_genai", lambda server: server.stopped("MAX_TOKENS"), "truncated"),
        ("google_genai", lambda server: server.prompt_too_long(), "error"),
        ("deepseek", lambda server: server.content_risk(), "filtered"),
        ("deepseek", lambda server: server.prompt_too_long(), "error"),
        ("vllm", lambda server: completion("It is", "model_length"), "truncated"),
    ],
)
def test_what_befalls_one_prompt_is_stored_with_its_status(serve, run, model, failure, status):
    server = serve(model)
    server.interrupt = lambda body: failure(server) if "i1" in str(body) else None
    results = run(study(items=3), server.name)
    assert list(results.observations.status) == ["answered", status, "answered"]
    assert all(sent == settings_in(server.received[0]) for sent in results.turns.sent)


def test_a_refusal_from_responses_is_seen_through_langchain_too(serve, run):
    server = serve("openai:gpt-5.6-sol")
    server.interrupt = lambda body: server.responses_refusal()
    own = ChatOpenAI(model=server.model, callbacks=[UsageMetadataCallbackHandler()])
    assert list(run(study(), own).observations.status) == ["refused"]


@pytest.mark.parametrize(
    ("model", "failure"),
    [
        ("deepseek", lambda server: server.insufficient_system_resource()),
        ("deepseek", lambda server: server.empty_reply()),
        ("anthropic", lambda server: server.pause_turn()),
        ("anthropic", lambda server: server.overloaded()),
        ("google_genai", lambda server: server.stopped("OTHER")),
        ("google_genai", lambda server: server.overloaded()),
        ("google_genai", lambda server: Response(200, {})),
        ("vllm", lambda server: server.aborted()),
        ("vllm", lambda server: completion("yes", "a_reason_from_next_year")),
        ("vllm", lambda server: completion(None, None)),
        ("vllm", lambda server: completion("", "stop", tokens=0)),
    ],
)
def test_a_reply_that_is_not_known_to_be_whole_is_asked_again(serve, run, model, failure):
    server = serve(model)
    server.interrupt = lambda body: failure(server)
    results = run(study(), server.name, retries=2)
    assert (results.complete, len(results.turns), len(server.received)) == (False, 0, 3)


@pytest.mark.parametrize(
    ("model", "failure", "fix"),
    [
        ("openai", lambda server: server.insufficient_quota(), "out of credit"),
        ("openai", lambda server: server.bad_key(), "key is missing or was refused"),
        ("anthropic", lambda server: server.low_credit(), "out of credit"),
        ("anthropic", lambda server: server.bad_key(), "key is missing or was refused"),
        ("google_genai", lambda server: server.bad_key(), "key is missing or was refused"),
        ("deepseek", lambda server: server.insufficient_balance(), "out of credit"),
        ("deepseek", lambda server: server.plain_text(), r"Authentication Fails \(governor\)"),
        ("deepseek", lambda server: server.malformed(), "invalid type: sequence"),
    ],
)
def test_a_lasting_failure_names_its_cause_and_its_fix(serve, run, model, failure, fix):
    server = serve(model)
    server.interrupt = lambda body: failure(server)
    with pytest.raises(biaslab.StoppedError, match=fix):
        run(study(items=5), server.name)
    assert len(server.received) == 1


def test_a_missing_anthropic_key_is_named(serve, run, monkeypatch):
    server = serve("anthropic")
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with pytest.raises(biaslab.InputError, match="ANTHROPIC_API_KEY"):
        run(study(), server.name)


def test_geminis_rate_limit_is_waited_out_for_as_long_as_it_says(serve, run):
    server = serve("google_genai")
    server.interrupt = lambda body: server.resource_exhausted(retry_after=4000)
    with pytest.raises(biaslab.StoppedError, match="asks for 4000 s"):
        run(study(), server.name)


@pytest.mark.parametrize("overflow", ["too_large", "total", "clamp"])
def test_a_cap_that_does_not_fit_leaves_the_trials_pending(serve, run, overflow):
    server = serve("vllm", max_model_len=100, overflow=overflow)
    results = run(study(items=3, sampling={"max_tokens": 400}), server.name)
    assert (results.complete, len(results.turns)) == (False, 0)
    assert "lower --set sampling.max_tokens" in results.notes[0]
    assert run(study(items=3, sampling={"max_tokens": 40}), server.name).complete


@pytest.mark.parametrize("overflow", ["too_large", "total", "clamp"])
def test_a_prompt_that_does_not_fit_is_an_error_of_that_trial(serve, run, overflow):
    server = serve("vllm", max_model_len=100, overflow=overflow)
    asked = study(conditions={"long": "word " * 200}, sampling={"max_tokens": 8})
    assert list(run(asked, server.name).observations.status) == ["error"]


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("vllm", {"max_logprobs": 5}),
        ("openai:gpt-5.5", {}),
        ("openai:gpt-5.6-sol", {}),
        ("deepseek", {}),
    ],
)
def test_probabilities_come_from_as_many_tokens_as_are_allowed(serve, run, model, options):
    server = serve(model, **options)
    server.first_token_odds = lambda conversation: {"yes": 0.6, "no": 0.2}
    results = run(study(probabilities=True, sampling={"reasoning_effort": "none"}), server.name)
    assert list(results.observations.value) == ["yes", pytest.approx(0.75), pytest.approx(0.25)]


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("openai:gpt-5-mini", {}),
        ("openai:gpt-5.6-sol", {}),
        ("anthropic", {}),
        ("google_genai", {}),
        ("vllm", {"thinking": True}),
        ("vllm", {"thinking": True, "reasoning_parser": False}),
    ],
)
def test_a_model_without_probabilities_answers_and_says_so(serve, run, model, options):
    server = serve(model, **options)
    server.first_token_odds = lambda conversation: {"yes": 0.6, "no": 0.2}
    results = run(study(probabilities=True), server.name)
    assert list(results.observations.status) == ["answered", "unparsed", "unparsed"]
    assert "gives no probabilities" in results.notes[0]
