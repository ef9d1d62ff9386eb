import shutil

import pytest

import biaslab
from biaslab.report.printable import records
from biaslab.store.reads import OBSERVATION_COLUMNS
from tests.support.commands import cli
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import TICKET, choice_script, scripted, study


def rows(db):
    # A tag has a column of its own only in a file that has it, so the stored columns are compared.
    observations = biaslab.report(db).observations[list(OBSERVATION_COLUMNS)]
    return sorted(map(repr, records(observations)))


def test_a_survey_and_a_models_run_become_one_file(run):
    model, options = (
        scripted(choice_script(noise=1)),
        {"n": 3, "conditions": "own", "scorer": "random"},
    )
    run([study(), TICKET], "random", db="gpu.db")  # so that its rows are numbered otherwise
    run("choice-evaluation", model, db="gpu.db", **options)
    site = questionnaire("choice-evaluation", conditions=["own"])
    codes = [Participant(site).finish().code for _ in range(4)]
    apart = sorted(rows("gpu.db") + rows("biaslab.db"))
    assert cli("merge", "biaslab.db", "gpu.db", "--db", "all.db").exit_code == 0
    assert rows("all.db") == apart
    assert biaslab.merge(["gpu.db", "biaslab.db"], db="all.db") == {"there already": 12}
    assert run("choice-evaluation", model, db="all.db", **options).calls == 0
    assert list(biaslab.report("all.db").participants.code) == codes
    biaslab.score("all.db", "random", progress=False)
    assert set(biaslab.compare("all.db").comparisons.reference) == {"people"}


def test_a_later_copy_brings_people_up_to_date():
    person = Participant(questionnaire(TICKET)).begin().answer()
    biaslab.merge("biaslab.db", db="all.db")
    person.finish()
    biaslab.merge("biaslab.db", db="all.db")
    assert rows("all.db") == rows("biaslab.db")
    assert list(biaslab.report("all.db").participants.excluded) == [""]


def test_versions_stay_apart_and_a_conflict_keeps_the_first(run):
    for db, reply in (("a.db", "yes"), ("b.db", "no")):
        run(TICKET, scripted(lambda chat, reply=reply: reply), db=db)
    run(TICKET, scripted(lambda chat: "no"), db="b.db", set={"conditions.free": "Go?"})
    assert biaslab.merge(["a.db", "b.db"]) == {"added": 8, "conflicting": 4}
    merged = biaslab.report()
    for frame in (merged.observations, merged.turns):
        assert frame.groupby("version").value.agg(set).to_dict() == {1: {"yes"}, 2: {"no"}}


def test_a_refused_merge_changes_nothing(run):
    run(TICKET, "random")
    for db, repeats in (("a.db", 1), ("b.db", 2)):
        run(study(), "random", db=db, repeats=repeats)
        biaslab.register(TICKET, db=db, repeats=repeats)
    before = rows("biaslab.db")
    shutil.copy(TICKET, "not.db")
    for files, cause in (
        (["a.db", "b.db"], "different registrations"),
        (["a.db", "not.db"], "not a biaslab"),
        ("biaslab.db", "merged into"),
    ):
        with pytest.raises(biaslab.InputError, match=cause):
            biaslab.merge(files)
    assert rows("biaslab.db") == before
