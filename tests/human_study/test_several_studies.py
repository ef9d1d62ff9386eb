"""One link that serves several studies."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli
from tests.support.participant import Participant, questionnaire, researcher
from tests.support.scripted import study


def named(name, **settings):
    conditions = {arm: f"{name} {arm} {{{{ id }}}}?" for arm in ("low", "high")}
    settings = {"instructions": f"How to do {name}."} | settings
    return study(name=name, conditions=conditions, questionnaire=settings)


def texts_of_path(person):
    texts = []
    person.open()
    while person.asking:
        texts.append(person.text)
        person.answer()
    return texts


def test_orders_and_each_studys_arms_are_balanced_and_reach_the_export():
    app = questionnaire([named("a"), named("b"), named("c")])
    shown = []
    for _ in range(12):
        texts = " ".join(texts_of_path(Participant(app)))
        shown.append(tuple(sorted("abc", key=lambda name: texts.index(f"How to do {name}."))))
    assert set(Counter(pair for order in shown for pair in enumerate(order)).values()) == {4}
    assert set(Counter(pair for order in shown for pair in pairwise(order)).values()) == {4}

    results = biaslab.report()
    people = results.participants
    assert list(people.query("study == 'b'")["study_order"]) == [" > ".join(each) for each in shown]
    assert list(people.groupby(["study", "arm"]).size()) == [6] * 6
    assert set(people.groupby("participant")["code"].nunique()) == {1}
    arms = people.pivot(index="participant", columns="study", values="arm")
    answered = results.observations.pivot(index="participant", columns="study", values="condition")
    assert arms.to_dict() == answered.to_dict()
    assert set(arms["a"] == arms["b"]) == set(arms["b"] == arms["c"]) == {True, False}


def test_consent_and_questions_about_the_person_come_once_and_instructions_before_each():
    first = named("a", demographics=["gender"], debrief="About a.")
    second = named("b", demographics=["gender"], screening={"min_age": 18}, debrief="About b.")
    person = Participant(questionnaire([first, second])).open()
    titles = []
    progress = []
    while person.asking:
        titles.append(person.title)
        progress += [int(bar["value"]) for bar in person.page.select("progress")]
        if person.title == "Instructions":
            name = "a" if "How to do a." in person.text else "b"
            assert f"{name} low" in person.answer().text or f"{name} high" in person.text
        else:
            person.answer()
    assert titles[3:] == ["Instructions", "Part 1 of 2", "Instructions", "Part 2 of 2"]
    assert progress == sorted(progress)
    assert person.code and "About a. About b." in person.text
    assert list(biaslab.report().participants["age"]) == [30, 30]


def test_a_study_on_a_link_has_the_effect_that_it_has_alone():
    def effect_of_b(studies, db):
        app = biaslab.create_app(studies, db=db)
        arrivals = Counter()
        for _ in range(8):
            person = Participant(app).open()
            while person.asking:
                arm = next((arm for arm in ("low", "high") if f"b {arm}" in person.text), None)
                arrivals[arm] += 1
                says_no = arm and arrivals[arm] <= {"low": 3, "high": 1}[arm]
                person.answer(q1="no" if says_no else "yes")
        effects = biaslab.report(db).effects.query("study == 'b'")
        return effects[["estimate", "ci_low", "ci_high"]].values.tolist()

    contrast = {"name": "rise", "outcome": "yes", "minus": ["high", "low"]}
    second = biaslab.load(named("b"), set={"contrasts": [contrast]})
    together = effect_of_b([named("a"), second], "together.db")
    assert together == effect_of_b(second, "alone.db")
    assert together[0][0] == pytest.approx(3 / 4 - 1 / 4)


def test_a_failed_check_excludes_from_every_study():
    check = {"text": "Say no.", "answer": "yes-no", "expect": "no"}
    strict = named("b", checks=[check], exclusions={"max_failed_checks": 0})
    Participant(questionnaire([named("a"), strict])).finish()
    assert list(biaslab.report().observations["excluded"]) == ["attention"] * 2


@pytest.mark.parametrize("by", ["participant", "researcher"])
def test_erasing_takes_the_answers_to_every_study(by):
    app = questionnaire([named("a"), named("b")])
    leaver = Participant(app).finish()
    Participant(app).finish()
    if by == "participant":
        leaver.open("/withdraw").answer()
    else:
        biaslab.erase(leaver.code)
    results = biaslab.report()
    assert sorted(results.observations["study"]) == ["a", "b"]
    assert Counter(results.participants["outcome"]) == {"withdrawn": 2, "finished": 2}


def test_a_restart_goes_on_in_any_order_of_names_but_not_with_other_studies():
    person = Participant(questionnaire([named("a"), named("b")])).begin().answer().answer()
    app = biaslab.create_app(["b", "a"])
    back = Participant(app, cookies=dict(person.http.cookies)).open()
    assert back.text == person.text
    assert back.finish().code
    for other in (["b"], ["a"], ["a", "b", named("c")], [named("c"), "b"]):
        with pytest.raises(biaslab.InputError, match="`biaslab serve a b`"):
            biaslab.create_app(other)
    assert biaslab.create_app(["a", "b"])


def test_a_study_that_was_begun_alone_joins_no_link():
    Participant(questionnaire(named("b"))).begin()
    with pytest.raises(biaslab.InputError, match="began b by itself"):
        questionnaire([named("a"), named("b")])


def test_until_someone_begins_a_link_can_be_taken_apart():
    replaced = Participant(questionnaire([named("a"), named("b")])).open()
    assert Participant(questionnaire(named("b"))).finish().code
    assert replaced.answer().status == 503
    assert list(biaslab.report().participants["study"]) == ["b"]


def test_the_preview_and_the_researchers_page_have_every_study():
    app = questionnaire([named("a"), named("second")])
    texts = " ".join(texts_of_path(Participant(app, app.config["BIASLAB_LINKS"]["Preview"])))
    assert "How to do a." in texts and "How to do second." in texts
    Participant(app).finish()
    page = researcher(app)
    tables = [link["href"] for link in page.page.select("a[href*='observations.csv']")]
    assert [page.http.get(table).text.count("\n") for table in tables] == [2, 2]


def test_merged_files_keep_each_studys_arms():
    for db in ("one.db", "two.db"):
        app = biaslab.create_app([named("a"), named("b")], db=db)
        Participant(app).finish(), Participant(app).finish()
    biaslab.merge("two.db", db="one.db")
    people = biaslab.report("one.db").participants
    assert list(people.groupby(["study", "arm"]).size()) == [2] * 4


def test_a_suite_is_served_on_one_link():
    Path("suite.yaml").write_text("studies: [framing, sunk-cost]")
    assert Participant(questionnaire("suite.yaml", items=1)).finish().code
    assert sorted(set(biaslab.report().observations["study"])) == ["framing", "sunk-cost"]


@pytest.mark.parametrize(
    ("studies", "message"),
    [
        ([named("a"), named("a")], "a is named twice"),
        ([named("a", consent="One."), named("b", consent="Two.")], "differ in the text 'consent"),
        ([named("a", target=1), named("b", target=2)], "a and b differ in questionnaire.target"),
        ([study(name="a", locale="en"), study(name="b", locale="de")], "decimal-mark"),
        ([], "at least one study"),
    ],
)
def test_studies_that_cannot_share_a_link_are_refused(tmp_path, studies, message):
    with pytest.raises(biaslab.InputError, match=message):
        questionnaire(studies)
    assert list(tmp_path.iterdir()) == []


def test_the_command_takes_several_studies_and_refuses_a_live_one_among_them():
    result = cli("serve", "framing", "hidden-profile", "--port", "0")
    assert (result.exit_code, "serve it by itself" in result.stderr) == (2, True)


def test_a_study_with_the_stock_debriefing_keeps_it_beside_one_with_its_own():
    person = Participant(questionnaire([named("a"), named("b", debrief="It was all made up.")]))
    assert "It was all made up." in person.finish().text
    assert "This study looks at how" in person.text


def test_the_language_that_one_study_sets_translates_the_others_instructions():
    biaslab.examples()
    for name, settings in (("a", "{language: de}"), ("b", "{}")):
        text = f"extends: examples/translated.yaml\nname: {name}\nquestionnaire: {settings}"
        Path(f"{name}.yaml").write_text(text)
    pages = texts_of_path(Participant(biaslab.create_app(["a.yaml", "b.yaml"])))
    assert sum("Stellen Sie sich jede Situation vor" in page for page in pages) == 2


def test_merging_in_a_link_that_nobody_used_gives_its_studies_no_people():
    Participant(biaslab.create_app(named("a"), db="alone.db")).finish()
    biaslab.create_app([named("a"), named("b")], db="unused.db")
    biaslab.run(named("b"), "random", db="unused.db")
    biaslab.merge(["alone.db", "unused.db"])
    assert list(biaslab.report().participants["study"]) == ["a"]
