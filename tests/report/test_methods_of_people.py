"""The methods text on people. Every count is worked out from what the scripted people do."""

import time
from collections import Counter
from pathlib import Path

import pytest

import biaslab
from biaslab.human_study.live.conductor import close_conductors
from tests.support.live import VOTE, at_their_turns, live_app, play_to_end, seated
from tests.support.methods import assert_says, methods_of
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import scripted, study

ARMS = {"a": "Arm-a {{ id }}?", "b": "Arm-b {{ id }}?"}
GAP = {"name": "gap", "minus": ["a", "b"]}
CHECK = {"text": "Type 7.", "expect": "7", "answer": "number", "after": 0}
SMALL = "small (version 1)"


@pytest.fixture
def wait(monkeypatch):
    now, waited = time.time, []
    monkeypatch.setattr(time, "time", lambda: now() + sum(waited))
    return waited.append


@pytest.fixture(autouse=True)
def no_group_plays_on():
    yield
    close_conductors(Path("biaslab.db"))


def two_arms(items, **changes):
    return study(items, conditions=ARMS, answer="number", contrasts=[GAP], **changes)


def arm_of(person):
    return "a" if "Arm-a" in person.text else "b"


def test_between_subjects_everyone_is_counted_once_on_the_way_to_the_analysis(wait):
    rules = {"max_failed_checks": 0, "min_seconds": 30, "duplicates": True}
    app = questionnaire(
        two_arms(9), items=1, screening={"min_age": 18}, checks=[CHECK], exclusions=rules
    )
    arms = {"valid": Counter(), "other": Counter()}

    def at_the_trial(kind, check=7):
        person = Participant(app).begin().answer(q1=40).answer(q1=check)
        arms[kind][arm_of(person)] += 1
        return person

    def finish(person, seconds=60):
        wait(seconds)
        person.answer(q1=len(person.text))

    for _ in range(6):
        finish(at_the_trial("valid"))
    finish(at_the_trial("other", check=8))
    finish(at_the_trial("other", check=8), seconds=0)  # too fast as well, which comes second
    finish(at_the_trial("other"), seconds=0)
    at_the_trial("other").open("/withdraw").answer()
    at_the_trial("other"), at_the_trial("other")  # they drop out
    for _ in range(3):
        Participant(app).open().answer(consent="no")
    Participant(app).begin().answer(q1=17)
    Participant(app).begin()  # drops out at the screening
    wait(3600)
    at_the_trial("other")  # is still under way

    assigned = arms["valid"] + arms["other"]
    text = methods_of(biaslab.report())[SMALL]
    assert_says(
        text,
        "18 people answered the consent form (through an open link): 3 declined, and 15 consented.",
        "Screening turned away anyone with an age under 18.",
        "Before assignment to an arm, 1 was screened out and 1 dropped out.",
        f"13 people were assigned to an arm (a: {assigned['a']}; b: {assigned['b']})",
        "Of these, 2 dropped out, 1 withdrew or had their data erased and 1 was still under way, "
        "and 9 finished.",
        "failing the attention check (2 people), taking under 30 seconds (1 person) and sharing a "
        "browser or a long text with an earlier entry (0 people), each counted under the first",
        "6 participants were analysed (a: 3; b: 3).",
        "The design was between subjects: each participant had 1 item (3 different ones in all), "
        "in one of the 2 conditions (a and b).",
        "The analysed participants gave 6 answers",
    )
    assert "repl" not in text


@pytest.mark.parametrize(
    ("design", "n_answers", "how"),
    [("within", 16, ", with each item in only one"), ("repeated", 32, " with every item")],
)
def test_within_subjects_it_says_whether_the_items_recur(design, n_answers, how):
    app = questionnaire(two_arms(4), design=design, items=4)
    for number in range(4):
        Participant(app).finish(q1=number)
    passages = methods_of(biaslab.report())
    assert_says(
        passages[SMALL],
        "4 people were assigned to an arm (a > b: 2; b > a: 2)",
        "All of them finished. No rule was set to exclude any of those, so 4 participants",
        "The design was within subjects: each participant had the same 4 items, and met each of "
        f"the 2 conditions (a and b){how}.",
        "balanced Latin square",
        f"gave {n_answers} answers",
    )
    assert "model" not in passages["Respondents"]


def test_a_design_that_was_declared_within_but_had_one_item_is_told_as_it_went():
    app = questionnaire(two_arms(1), design="within")
    Participant(app).finish(), Participant(app).finish()
    assert (
        "had the same item, and met each of the 2 conditions (a and b)."
        in (methods_of(biaslab.report())[SMALL])
    )


def test_those_who_came_are_told_of_even_if_nobody_has_answered():
    app = questionnaire(two_arms(1))
    Participant(app).open().answer(consent="no")
    assert "1 declined, and 0 consented." in methods_of(biaslab.report())[SMALL]


def test_each_study_of_a_link_has_its_own_arms_and_the_pages_language():
    other = study(2, name="other", conditions=dict.fromkeys("xyz", "Yes?"))
    app = biaslab.create_app([two_arms(1), other], set={"questionnaire.language": "de"})
    for _ in range(6):
        Participant(app).finish()
    passages = methods_of(biaslab.report())
    both = [
        "one of 2 studies (small and other) that the same people took",
        "The pages were in German (de), and the stimuli in English (en).",
    ]
    assert_says(passages[SMALL], *both, "arm (a: 3; b: 3)", "gave 6 answers")
    assert_says(passages["other (version 1)"], *both, "arm (x: 2; y: 2; z: 2)", "gave 12 answers")


def test_imported_people_have_the_design_that_their_file_shows_and_no_flow():
    def add(name, rows, **options):
        Path("people.csv").write_text("\n".join(["who,arm,item,value", *rows]))
        columns = {"participant": "who", "condition": "arm", "answer": "value"}
        biaslab.import_responses("people.csv", two_arms(2), name=name, **columns, **options)

    add("lab", ["1,a,,1", "2,a,,2", "3,b,,4", "4,b,,7", "5,b,,"], cleaned=True)
    add("panel", ["1,a,i0,1", "1,b,i1,2", "2,a,i1,3", "3,b,i0,5"], item="item")
    passages = methods_of(biaslab.report())
    assert_says(
        passages[SMALL],
        "The answers of 5 participants were imported as “lab”. The design was between subjects",
        "For 1 of them, some answer was empty or could not be read. The file was declared free of",
        "The answers of 3 participants were imported as “panel”. The design was partly within "
        "subjects: each participant had 1 to 2 items (2 different ones in all), and met "
        "1 to 2 of the 2 conditions",
        "the wording that they saw, are not recorded.",
    )
    assert "consent" not in passages[SMALL]
    assert "questionnaire" not in passages["Respondents"]


def test_live_groups_with_a_departure_a_stand_in_and_a_model_of_their_own():
    contrast = {"name": "gap", "measure": "vote", "minus": ["a", "b"]}
    app = live_app(
        VOTE | {"rounds": 2},
        members=3,
        people=2,
        model=scripted(lambda chat: "9", "bot"),
        departure="stand-in",
        study={"conditions": {"a": "Arm-a", "b": "Arm-b"}, "contrasts": [contrast]},
    )
    for number in range(4):
        play_to_end(*seated(app, 2), q1=number)
    stayer, leaver = seated(app, 2)
    at_their_turns(stayer, leaver)
    arm = arm_of(stayer)
    leaver.leave()
    play_to_end(stayer)

    by_arm = {"a": 2, "b": 2} | {arm: 3}
    assert_says(
        methods_of(biaslab.report())["meeting (version 1)"],
        "A group has 3 members.",
        "Of these, 1 left their group, and 9 finished.",
        "10 participants with an arm played live in 5 groups "
        f"(a: {by_arm['a']}; b: {by_arm['b']}), 2 to a group. "
        "bot played 1 further member in each group.",
        "The design was between groups",
        "Of 5 groups, 1 lost a member",
        "1 took a stand-in",
        "bot took their seat as a stand-in",
        "The analysed participants gave 18 answers",  # 9 people in 2 rounds
        "bot gave 12 replies.",  # 2 in each group, and 2 as the stand-in
        "“people with bot” stands for the people's own answers",
        "“bot and people” stands for the values of a whole group",
        "“bot with people” stands for the answers of bot in these groups",
        "The unit of inference is the group.",
    )
