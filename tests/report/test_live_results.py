import io
import json
import re
import zipfile
from pathlib import Path
from statistics import mean

import pandas as pd
import pytest
from scipy import stats

import biaslab
from biaslab.human_study.live.conductor import close_conductors
from biaslab.store.store import Store
from tests.support.groups import group_study
from tests.support.live import TALK, VOTE, at_their_turns, play_to_end, seated, stored
from tests.support.scripted import scripted

DERIVE = """
from dataclasses import replace

def measures(observations, study):
    votes = [each for each in observations if each.measure == "vote"]
    for vote in votes:
        yield vote.derived("doubled", 2 * (vote.value or 0))
    bare = replace(votes[0], tags={})
    yield bare.derived("voters", len(votes), rests_on=[])
"""
ARMS = {"minus": ["high", "low"]}
STUDY = {
    "conditions": {"low": "Think low.", "high": "Think high."},
    "contrasts": [
        {"name": "own", "measure": "vote", "paired": False, **ARMS},
        {"name": "joint", "measure": "vote/mean", "paired": False, **ARMS},
    ],
}


@pytest.fixture(autouse=True)
def no_group_plays_on():
    yield
    close_conductors(Path("biaslab.db"))


def bot(name="bot"):
    """It repeats what it has heard, and guesses 100 or 102 in turn, and 10 more if told high."""
    guesses = []

    def reply(chat):
        if "Guess." not in chat[-1]:
            return "I heard: " + " ".join(chat)[-200:]
        is_high = "Think high." in chat[0]
        guesses.append(is_high)
        return str(100 + 10 * is_high + 2 * (guesses.count(is_high) % 2))

    return scripted(reply, name)


def study_of(steps, members, **changes):
    return group_study(*steps, group={"members": members}, **STUDY | changes)


def serve(study, *, people, model=None, **settings):
    changes = {f"questionnaire.{key}": value for key, value in settings.items()}
    return biaslab.create_app(study, people=people, model=model, set=changes)


def vote(site, guesses_by_arm, *, leaver_in=None):
    """One group of two people. Returns its condition."""
    members = seated(site, 2)
    at_their_turns(*members)
    arm = "high" if "Think high." in members[0].text else "low"
    guesses = guesses_by_arm[arm].pop(0)
    # The other member answers first, since a departure may end the group at any moment.
    members[1].answer(q1=str(guesses[1]))
    if arm == leaver_in:
        members[0].leave()
    else:
        members[0].answer(q1=str(guesses[0]))
    play_to_end(*members)
    return arm


def guesses():
    return {"low": [(1, 3), (2, 8), (4, 4)], "high": [(10, 30), (20, 26), (31, 33)]}


def effect(results, respondent, contrast):
    effects = results.effects
    is_live = effects.cast.str.contains("people")
    is_wanted = is_live & (effects.respondent == respondent) & (effects.contrast == contrast)
    [row] = effects[is_wanted].to_dict("records")
    return row


def test_people_a_model_and_their_groups_are_apart_and_each_is_compared_with_agents(run):
    Path("measures.py").write_text(DERIVE)
    study = study_of([VOTE], 3, derive=f"{Path('measures.py').resolve()}:measures")
    site = serve(study, people=2, model=bot())
    left_to_give = guesses()
    for _ in range(6):
        vote(site, left_to_give)
    run(study, bot(), repeats=4, concurrency=1)
    results = biaslab.report()

    group_means = {arm: [mean(pair) for pair in pairs] for arm, pairs in guesses().items()}
    welch = stats.ttest_ind(group_means["high"], group_means["low"], equal_var=False)
    people = effect(results, "people", "own")
    assert (people["ci_low"], people["ci_high"]) == pytest.approx(welch.confidence_interval())
    assert (people["unit"], people["n_units"], people["n_answers"]) == ("group", 6, 12)
    assert effect(results, "bot", "own")["estimate"] == pytest.approx(10)
    joint = effect(results, "bot and people", "joint")
    assert joint["estimate"] == pytest.approx((2 * (25 - 11 / 3) + 10) / 3)
    assert (joint["kind"], len(results.effects)) == ("mixed", 5)

    # `derive` saw each group whole and alone, and a value that lost its tags is the group's.
    derived = results.derived[results.derived.cast.str.contains("people")]
    voters = derived[derived.measure == "voters"]
    assert list(voters.value) == [3] * 6
    assert set(voters.respondent) == {"bot and people"}
    assert voters.participant.isna().all()
    doubled = derived[derived.measure == "doubled"].dropna(subset="participant")
    assert set(doubled.participant) == set(results.participants.participant)

    biaslab.export(out="rows.csv")
    whose = ["respondent", "kind", "participant", "excluded"]
    exported = pd.read_csv("rows.csv", keep_default_na=False)[whose]
    assert (
        exported.to_numpy().tolist() == results.observations[whose].fillna("").to_numpy().tolist()
    )

    compared = biaslab.compare()
    rows = compared.comparisons.set_index(["respondent", "reference", "contrast"])
    assert set(rows.index) == {
        ("bot with people", "people with bot", "own"),
        ("bot", "people with bot", "own"),
        ("bot", "bot with people", "own"),
        ("bot", "bot and people", "joint"),
    }
    assert compared.refused == []
    # Within the same groups, the difference is that of each group's own difference.
    of_bot = {"low": [102, 100, 102], "high": [112, 110, 112]}
    gaps = {arm: pd.Series(of_bot[arm]) - group_means[arm] for arm in of_bot}
    welch = stats.ttest_ind(gaps["high"], gaps["low"], equal_var=False)
    within = rows.loc["bot with people", "people with bot", "own"]
    assert (within.ci_low, within.ci_high) == pytest.approx(welch.confidence_interval())

    assert "meeting (version 1) · bot and people" in str(results.details)
    biaslab.export(out="bundle.zip")
    with zipfile.ZipFile("bundle.zip") as bundle:
        methods = bundle.read("README.md").decode()
    for sentence in (
        "12 participants with an arm played live in 6 groups",
        "bot played 1 further member in each group.",
        "People were told which members were computer programs.",
        "No group lost a member.",
    ):
        assert sentence in methods


@pytest.mark.parametrize(
    ("departure", "reasons"),
    [
        ("go-on", {"people": {"", "left"}}),
        ("end", {"people": {"left", "cut-short"}}),
        ("stand-in", {"people": {"", "left"}, "bot": {"stand-in"}, "bot and people": {"stand-in"}}),
    ],
)
def test_what_a_departure_costs_is_left_out_counted_and_warned_of(departure, reasons):
    model = bot() if departure == "stand-in" else None
    site = serve(study_of([VOTE], 2), people=2, model=model, **{"groups.departure": departure})
    left_to_give = {"low": [(1, 3), (2, 8)], "high": [(1, 4), (3, 8)]}
    for _ in range(4):
        vote(site, left_to_give)
    left_to_give = {"low": [(4, 4)], "high": [(4, 4)]}
    while vote(site, left_to_give, leaver_in="high") != "high":
        pass

    results = biaslab.report()
    rows = results.observations
    [group] = results.participants.group[results.participants.outcome == "left"]
    of_group = rows[rows.live_group == group]
    by_respondent = of_group.groupby("respondent").excluded.agg(set).to_dict()
    if departure == "stand-in":  # the seat's only answer is the stand-in's
        reasons = reasons | {"people": {""}}
    assert by_respondent == reasons
    biaslab.export(out="turns.csv", table="turns")
    turns = pd.read_csv("turns.csv").fillna({"excluded": ""}).query("group == @group")
    of_turns = {
        "go-on": ["", "left"],
        "end": ["cut-short", "left"],
        "stand-in": ["", "left", "stand-in"],
    }
    assert sorted(turns.excluded) == of_turns[departure]
    assert set(results.effects.respondent) == {"people"}
    own = effect(results, "people", "own")
    high = [2.5, 5.5] if departure == "end" else [2.5, 5.5, 4]
    low = rows[(rows.condition == "low") & (rows.measure == "vote/mean")].value
    assert own["estimate"] == pytest.approx(mean(high) - mean(low))
    assert "Missing answers differ" in own["note"]
    assert "Missing answers differ" in effect(results, "people", "joint")["note"]

    counts = results.groups.set_index(["groups", "arm"]).n
    assert (counts["lost a member", "high"], counts["lost a member", "low"]) == (1, 0)
    assert counts["stopped", "high"] == (departure == "end")
    assert counts["took a stand-in", "high"] == (departure == "stand-in")
    assert any("1 lost a member (1 of 3 in high; 0 of" in note for note in results.notes)
    flow = results.flow.groupby("stage").n.sum()
    assert flow.drop("recruited").sum() == flow["recruited"]


def test_a_member_whom_a_rule_excludes_takes_the_groups_values_along():
    site = serve(study_of([VOTE], 2), people=2, **{"exclusions.duplicates": True})
    vote(site, guesses())
    first, second = biaslab.report().participants.participant
    with Store.open(Path("biaslab.db")) as store, store.writing():
        store.execute("update participants set browser = 'one'")
    rows = biaslab.report().observations
    assert dict(zip(rows.participant.fillna("group"), rows.excluded, strict=True)) == {
        first: "",
        second: "duplicate",
        "group": "member-excluded",
    }


def talk(site):
    members = seated(site, 2)
    at_their_turns(*members)
    for member, words in zip(members, ("My neighbour is Quillon Varga.", "Hello."), strict=True):
        member.say(words)
    play_to_end(*members)
    return members


def test_a_bundle_has_no_id_no_server_and_no_words_that_a_model_repeated():
    model = bot("bot@http://10.1.2.3/v1")
    talk(
        serve(
            study_of([TALK | {"rounds": 1}, TALK | {"name": "again"}, VOTE], 3),
            people=2,
            model=model,
        )
    )
    results = biaslab.report()
    assert "Quillon" in " ".join(results.observations.query("kind == 'model'").text)
    assert set(results.turns.group) == set(results.participants.group)
    page = results.save_html("report.html").read_text()
    assert re.search(r"member-\d · a person\W.{0,80}My neighbour is Quillon", page, re.DOTALL)
    assert "The people drawn are members " in page
    biaslab.export(out="bundle.zip")
    with zipfile.ZipFile("bundle.zip") as bundle:
        files = {name: bundle.read(name).decode() for name in bundle.namelist()}
    private = [
        *results.participants.participant,
        *results.participants.group,
        "Quillon",
        "10.1.2.3",
    ]
    assert [(name, word) for name in files for word in private if word in files[name]] == []
    rows = pd.read_csv(io.StringIO(files["observations.csv"]))
    assert set(rows.participant.dropna()) == {"p1", "p2"}
    assert set(rows.live_group) == {json.loads(tags)["live_group"] for tags in rows.tags} == {"g1"}
    assert set(rows.player) == {"people", "bot", "bot and people"}


@pytest.mark.parametrize("files", [["before.db", "biaslab.db"], ["biaslab.db", "before.db"]])
def test_groups_and_a_members_erasure_travel_with_a_merge(files):
    site = serve(study_of([TALK, VOTE], 3), people=2, model=bot())
    members = talk(site)
    biaslab.backup(out="before.db")
    biaslab.merge("before.db", db="whole.db")
    tables = ("live_groups", "members", "programs")
    for table in tables:
        assert stored(f"select * from {table}", db="whole.db") == stored(f"select * from {table}")

    [leaver] = biaslab.erase(members[0].code)
    for file in [*files, *files]:
        assert "conflicting" not in biaslab.merge(file, db="all.db")
    for table in tables:
        assert stored(f"select * from {table}", db="all.db") == stored(f"select * from {table}")
    for trace in ("Quillon", leaver):
        assert trace.encode() not in Path("all.db").read_bytes()
    merged = biaslab.report("all.db")
    assert sorted(merged.participants.outcome) == ["finished", "withdrawn"]
    assert sorted(merged.observations.respondent) == ["bot", "bot", "people", "people"]


def test_a_score_is_filed_under_whoever_wrote_the_text():
    scale = {"type": "scale", "min": 1, "max": 9}
    rubrics = {"warmth": {"prompt": "How warm is this? {{ text }}", "answer": scale}}
    study = study_of([TALK | {"rubric": "warmth"}], 3, rubrics=rubrics, contrasts=[])
    talk(serve(study, people=2, model=bot()))
    judge = scripted(lambda chat: "9" if "Quillon" in chat[-1] else "1", "judge")
    results = biaslab.score("biaslab.db", judge, progress=False)
    scores = results.observations.dropna(subset="scorer")
    assert sorted(zip(scores.respondent, scores.value, strict=True)) == [
        ("bot", 1),
        ("people", 1),
        ("people", 9),
    ]
    [writer] = scores[scores.value == 9].participant
    biaslab.erase(writer)
    assert b"Quillon" not in Path("biaslab.db").read_bytes()
