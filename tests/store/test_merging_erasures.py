from pathlib import Path

import pytest

import biaslab
from biaslab.store import erasure
from biaslab.store.store import Store
from tests.support.commands import cli
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import TICKET, study

IMPORTED = "id,group,event,go\nleaver-7,paid,opera,yes\nstayer-8,free,opera,no\n"


def import_people(**options):
    Path("people.csv").write_text(IMPORTED)
    columns = {"participant": "id", "condition": "group", "item": "event", "answer": "go"}
    biaslab.import_responses("people.csv", TICKET, **columns | options)


@pytest.fixture
def erased():
    """before.db has two participants and two imported people. biaslab.db has lost one of each."""
    site = questionnaire(TICKET)
    Participant(site, "/?source=tell-tale").finish()
    Participant(site).finish()
    import_people()
    leaver, stayer = biaslab.report().participants.participant
    biaslab.backup(out="before.db")
    biaslab.erase(leaver, "leaver-7")
    return leaver, stayer


@pytest.mark.parametrize(
    "merges",
    [
        [["before.db"], ["biaslab.db"]],
        [["biaslab.db"], ["before.db"]],
        [["before.db", "biaslab.db", "before.db"], ["biaslab.db"], ["before.db"]],
    ],
)
def test_an_erasure_holds_in_whatever_order_files_are_merged(erased, merges):
    leaver, stayer = erased
    for files in merges:
        biaslab.merge(files, db="all.db")
    # It goes on through a file that has never had the person.
    biaslab.merge("all.db", db="later.db")
    assert biaslab.merge("before.db", db="later.db")["erased"] == 2
    for db in ("all.db", "later.db"):
        results = biaslab.report(db)
        assert sorted(results.participants.outcome) == ["finished", "withdrawn"]
        assert set(results.observations.participant) == {stayer, "stayer-8"}
        for trace in (leaver, "tell-tale", "leaver-7"):
            assert trace.encode() not in Path(db).read_bytes()
    assert leaver in set(biaslab.report("before.db").observations.participant)


def test_someone_who_is_erased_from_both_files_is_counted_once(erased):
    biaslab.erase(erased[0], db="before.db")
    merged = cli("merge", "before.db")
    assert "1 participant was erased from one file" in merged.stderr
    assert sorted(biaslab.report().participants.outcome) == ["finished", "withdrawn"]


def test_the_same_id_in_another_sample_or_imported_again_stays(erased):
    import_people(name="other", db="other.db")
    assert "erased" not in biaslab.merge("other.db")
    import_people()
    assert "erased" not in biaslab.merge("before.db", db="other.db")
    assert biaslab.merge("biaslab.db", db="other.db")["erased"] == 1  # the participant alone
    rows = biaslab.report("other.db").observations
    assert set(rows[rows.participant == "leaver-7"].respondent) == {"imported", "other"}


def test_someone_who_took_several_studies_is_one_person():
    site = biaslab.create_app([study(name="first"), study(name="second")])
    leaver, _ = [Participant(site).finish() for _ in range(2)]
    people = biaslab.report().participants
    assert set(people.study_order) == {"first > second", "second > first"}
    assert people.groupby("participant").study_place.agg(set).tolist() == [{1, 2}, {1, 2}]
    biaslab.merge("biaslab.db", db="all.db")
    [erased_id] = biaslab.erase(leaver.code, study="second")
    biaslab.merge("biaslab.db", db="all.db")
    rows = biaslab.report("all.db").observations
    assert sorted(rows.study) == ["first", "second"]
    assert erased_id not in set(rows.participant)


def test_erasing_takes_no_more_steps_in_a_larger_file(run):
    def steps_to_erase(code):
        steps = []
        with Store.open(Path("biaslab.db")) as store:
            store.db.conn.set_progress_handler(lambda: steps.append(1), 1)
            erasure.erase(store, *erasure.find(store, code.lower()))
        return len(steps)

    site = questionnaire(TICKET)
    first, second, _ = [Participant(site).finish().code for _ in range(3)]
    run(TICKET, "random")
    in_a_small_file = steps_to_erase(first)
    run(TICKET, "random", repeats=500)
    assert steps_to_erase(second) < 1.2 * in_a_small_file
