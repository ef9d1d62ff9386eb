"""Naming a release, and saying when a run rests on old answers."""

import re
import zipfile
from pathlib import Path

import pytest

import biaslab
from biaslab import InputError
from biaslab.models.prices import price_of
from biaslab.report.old_answers import period
from tests.support.commands import cli
from tests.support.releases import release, swayed, tickets
from tests.support.scripted import TICKET, scripted, study
from tests.support.server import error


def shop(reply):
    return biaslab.Agent(scripted(lambda _: reply) | (lambda message: message), name="shop")


def notes_on_age(results):
    return [note for note in results.notes if "--afresh" in note]


def test_a_redeployed_agent_is_said_to_be_unasked_and_a_new_name_asks_it(run):
    first = run(TICKET, shop("yes"))
    assert notes_on_age(first) == []
    again = run(TICKET, shop("no"))
    [note] = notes_on_age(again)
    assert note.startswith("agent:shop: it was asked nothing.")
    assert first.turns["created"][0][:10] in note
    assert "Warning: shop: it was asked nothing" in str(again)

    renamed = run(TICKET, shop("no"), release="v2")
    assert (renamed.calls, notes_on_age(renamed)) == (4, [])
    values = biaslab.report().observations.groupby("respondent")["value"].agg(set).to_dict()
    assert values == {"agent:shop": {"yes"}, "agent:shop as release v2": {"no"}}


def test_only_an_agent_gets_a_note_when_some_answers_are_old(run):
    for model in (shop("yes"), swayed(0), "random"):
        run(tickets(2), model)
    [note] = notes_on_age(run(tickets(3), [shop("yes"), swayed(0), "random"]))
    assert note.startswith("agent:shop: these results include 4 replies that it gave in an earlier")
    assert notes_on_age(run(tickets(3), "random")) == []


def test_afresh_makes_up_a_name_by_which_the_run_resumes(server):
    line = ("run", TICKET, "-m", server.model, "--retries", 0)
    server.script = lambda body: error(500) if "opera" in str(body) else "yes"
    stopped = cli(*line, "--afresh")
    name = re.search(r"Incomplete: .* Give it --as (\S+) in place of --afresh", stopped.stderr)[1]
    server.script = lambda _: "yes"
    assert "2 calls were made" in cli(*line, "--as", name).stderr
    assert "4 calls were made" in cli(*line, "--afresh").stderr


def test_one_name_is_never_given_to_two_respondents():
    release("v1", scripted(lambda _: "yes", "first"), tickets(2))
    with pytest.raises(InputError, match="v1 is a release of first, and this is second"):
        release("v1", scripted(lambda _: "yes", "second"), tickets(2))
    with pytest.raises(InputError, match="name one respondent"):
        release("v2", [scripted(str, "first"), scripted(str, "second")])


def test_a_run_that_got_no_reply_leaves_the_name_free(server):
    server.script = lambda _: error(500)
    assert not release("v2", server.model, tickets(2), retries=0).complete
    release(None, "random", tickets(2))
    answer = biaslab.gate(respondent="v2", reference="random", margin=0.5)
    assert "v2 has 4 trials pending" in str(answer)
    release("v2", swayed(0), tickets(2))
    answer = biaslab.gate(respondent="v2", reference="random", margin=0.5)
    assert list(answer.headlines["outcome"]) == ["undecided"]
    assert "against random (chance, not a model)" in str(answer)


@pytest.mark.parametrize("name", ["", "a b", "a=b", "random", "people", "x" * 61, "<b>", "-m"])
def test_a_name_that_could_mislead_is_refused(name):
    with pytest.raises(InputError, match=r"cannot be called|meaning of its own"):
        release(name, swayed(0))


def test_chance_keeps_its_label_and_a_name_excludes_afresh():
    with pytest.raises(InputError, match="marks answers by chance"):
        release("v1", "random")
    with pytest.raises(InputError, match="not both"):
        release("v1", swayed(0), afresh=True)
    assert not Path("biaslab.db").exists()


def test_a_release_has_its_models_price():
    name = "openai:gpt-4o as release v2"
    assert price_of(name) == price_of("openai:gpt-4o") is not None
    assert price_of(name, {"openai:gpt-4o": "1,2"}).output == 2
    assert price_of(name, {"v2": "1,3", "openai:gpt-4o": "1,2"}).output == 3


def test_releases_share_a_scorer_that_is_the_same_model_and_are_said_to_judge_themselves():
    rubrics = {"r": {"prompt": "{{ text }}", "answer": {"type": "scale", "min": 1, "max": 5}}}
    model = scripted(lambda _: "3")
    results = release("v1", model, study(2, answer="text", rubrics=rubrics), scorer=model)
    assert set(results.observations["scorer"].dropna()) == {"scripted"}
    assert any("judged its own replies" in note for note in results.notes)


def test_the_methods_name_the_model_and_a_bundle_keeps_the_release_without_the_address(server):
    server.script = lambda _: "yes"
    release("v1", server.model, tickets(2))
    release("v2", server.model, tickets(2))
    page = biaslab.report().save_html("report.html").read_text("utf-8")
    assert f"v1 ({server.model} as release v1; revision scripted)" in page
    biaslab.export(format="bundle", out="bundle.zip")
    with zipfile.ZipFile("bundle.zip") as bundle:
        texts = "".join(bundle.read(name).decode(errors="ignore") for name in bundle.namelist())
    assert "openai:scripted as release v2" in texts
    assert "127.0.0.1" not in texts


def test_a_period_is_as_short_as_its_times_allow():
    first = "2025-03-01T09:12:01.000+00:00"
    assert period(first, "2025-03-01T09:12:59.000+00:00") == "on 2025-03-01 at 09:12 UTC"
    assert period(first, "2025-03-01T09:40:00.000+00:00") == "on 2025-03-01 from 09:12 to 09:40 UTC"
    later = period(first, "2025-04-01T09:12:00.000+00:00")
    assert later == "between 2025-03-01 09:12 and 2025-04-01 09:12 UTC"
