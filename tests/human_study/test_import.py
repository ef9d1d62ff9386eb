import json
from pathlib import Path

import pytest

import biaslab
from examples.import_many_labs import import_all
from tests.support.commands import cli
from tests.support.scripted import TICKET, choice_script, scripted, study

LONG = "ID,Event,Group,Go\n1,opera,PAID,Yes\n2,Opera,free,no\n3,derby,Paid,yes\n4,derby,free,\n"
COLUMNS = {"participant": "id", "condition": "group", "answer": "go"}


def imported(text, source=TICKET, **options):
    Path("people.csv").write_text(text, "utf-8")
    return biaslab.import_responses("people.csv", source, **COLUMNS | options)


def stored(*columns):
    rows = biaslab.report().observations.sort_values(["participant", "item", "condition"])
    return [
        tuple(row)
        for row in rows[list(columns or ("participant", "item", "condition", "value"))].to_numpy()
    ]


def test_a_long_file_in_any_case_is_imported_once():
    assert imported(LONG, item="event").added == 4
    again = cli(
        *("import", "people.csv", "--study"),
        TICKET,
        *("--participant", "ID", "--condition", "Group", "--answer", "Go", "--item", "Event"),
    )
    assert "0 trials added" in again.stdout
    assert stored() == [
        ("1", "opera", "paid", "yes"),
        ("2", "opera", "free", "no"),
        ("3", "derby", "paid", "yes"),
        ("4", "derby", "free", None),
    ]
    assert set(stored("kind", "respondent")) == {("human", "imported")}


def test_a_wide_file_gives_what_the_long_one_would():
    imported("id,group,opera,q2\n1,paid,yes,no\n", answer=["opera", "q2=derby"])
    imported(
        "id,a,derby_free\n2,no,\n3,,yes\n", answer=["a=opera/paid", "derby_free"], condition=None
    )
    assert stored() == [
        ("1", "derby", "paid", "no"),
        ("1", "opera", "paid", "yes"),
        ("2", "opera", "paid", "no"),
        ("3", "derby", "free", "yes"),
    ]


def test_a_recoding_finds_the_column_that_can_take_it():
    done = imported(
        "id,group,go\n1,1,2\n2,2,1.0\n3,1,-99\n",
        recode=["1=paid", "2=free", "1=yes", "2=no", "-99=", "7=no"],
    )
    assert stored("condition", "value") == [("paid", "no"), ("free", "yes"), ("paid", None)]
    assert "--recode 7=no matched nothing." in done.notes


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (LONG + "5,derby,gift,no\n", {}, "unknown condition 'gift'. Choose from: paid, free"),
        (LONG + "5,derby,free,1\n", {}, "unknown answer '1'. Choose from: yes, no"),
        (
            LONG + "5,gig,free,no\n",
            {"item": "event"},
            "unknown item 'gig'. Choose from: opera, derby",
        ),
        (LONG, {"answer": "went"}, "no column 'went'.*columns are: id, event, group, go"),
        (LONG, {"condition": None}, "Add --condition"),
        (LONG, {"name": "people"}, "cannot be called"),
        ("id,group,go\n1,1,1\n", {"recode": ["1=payed"]}, "could be for"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(text, options, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        imported(text, **options)
    assert not Path("biaslab.db").exists()


def test_a_changed_answer_is_refused_whole_unless_it_is_a_correction():
    imported(LONG)
    changed = LONG.replace("Group,Go\n", "Group,Go\n0,opera,free,no\n").replace("Yes", "No")
    with pytest.raises(biaslab.InputError, match=r"participant 1, .*--as NAME"):
        imported(changed)
    assert len(stored()) == 4
    done = imported(changed, replace=True)
    assert (done.added, done.replaced, done.unchanged) == (1, 1, 3)
    assert stored("value")[1] == ("no",)


def test_numbers_off_the_scale_are_counted_and_not_guessed():
    scale = study(answer={"type": "scale", "min": 1, "max": 9})
    done = imported("id;go\n1;2,5\n2;NA\n3;99\n4;9\n", scale, condition=None)
    assert stored("value", "status") == [
        (2.5, "answered"),
        (None, "refused"),
        (None, "unparsed"),
        (9, "answered"),
    ]
    assert "'99'" in done.notes[0]


def test_an_imported_person_can_be_erased():
    imported(LONG.replace("\n2,", "\nR_secret,"))
    biaslab.erase("R_secret")
    assert len(stored()) == 3
    assert b"R_secret" not in Path("biaslab.db").read_bytes()


def test_explanations_are_imported_to_be_scored():
    rows = [
        f"{who},own,{side},I rate it {n + who} here."
        for who in (0, 1, 2)
        for side, n in (("chosen", 2), ("rejected", -1))
    ]
    imported("\n".join(["id,group,side,go", *rows]), "choice-evaluation", tags=["side"])
    effects = biaslab.score(scorer=scripted(choice_script()), progress=False).effects
    assert effects[["contrast", "estimate", "n_units"]].to_numpy().tolist() == [["gap/own", 3, 3]]


@pytest.mark.parametrize("name", ["sample_scrubbed", "sample_legacy_scrubbed"])
@pytest.mark.parametrize("column", ["Q1", "This is a multiple choice question."])
def test_qualtrics_exports(test_data, name, column):
    file = test_data / "exports" / f"qualtrics_{name}.csv"
    biaslab.import_responses(
        file,
        study(),
        participant="ResponseId",
        answer=column,
        recode={"2": "no"},
        finished_only=True,
    )
    assert stored() == [("R_000000000000001", "i0", "only", "no")]


def test_qualtrics_previews_are_left_out_and_counted():
    head = "StartDate,Status,Finished,ResponseId,Q1,Q2,Q2\nStart Date,Type,Finished,ID,Go?,a,b\n"
    head += ",".join(['"{""ImportId"":""x""}"'] * 7)
    rows = "\n2020,Survey Preview,True,R_1,yes\n2020,1,1,R_2,yes"
    rows += "\n2020,0,0,R_3,no\n2020,IP Address,1,R_4,no"
    done = imported(head + rows, study(), participant="ResponseId", answer="Q1", condition=None)
    assert stored("participant") == [("R_3",), ("R_4",)]
    assert "2 rows that Qualtrics marks" in done.notes[0]


def test_many_labs_gives_the_published_figures(test_data):
    import_all(test_data / "manylabs1", "biaslab.db")
    effects = biaslab.report().effects.set_index("contrast")
    assert effects.estimate["framing"] == pytest.approx(1974 / 3174 - 1038 / 3097)
    assert effects.estimate["scale-ranges"] == pytest.approx(695 / 2820 - 221 / 3079)
    assert list(effects["size"].round(2))[1:-1] == [0.63, 0.27, 1.17, 1.79, 2.23, 2.42, 0.32]
    # The cells that ship with the study are those of these rows.
    found = json.loads(biaslab.compare(reference="published").to_json())["comparisons"]
    assert [row["own"] for row in found] == pytest.approx([row["other"] for row in found], rel=1e-5)


def test_a_models_answers_to_many_labs_are_cleaned_by_the_same_rules(run):
    given = {"6,000": iter([4000, 5000, 6000]), "1,500": iter([2000, 3000, 20])}
    given |= {"6 and a 6": iter([9] * 19 + [10_000]), "6 and a 3": iter([4] * 20)}

    def reply(chat):
        return str(next((next(own, "") for words, own in given.items() if words in chat[-1]), ""))

    effects = run("many-labs", scripted(reply), repeats=20).effects.set_index("contrast")
    assert list(effects.estimate[["anchor/distance", "gambler"]]) == [2000, 1]


def groups(*more):
    rows = [f"{n},{1 + n % 2},{5 * (n % 2) + n % 3}" for n in range(40)]
    return "\n".join(["id,group,go", *rows, *more])


NUMERIC = study(
    conditions={"a": "A", "b": "B"}, answer="number", contrasts=[{"name": "c", "minus": ["a", "b"]}]
)


def test_a_correction_moves_people_and_does_not_copy_them():
    imported(groups(), NUMERIC, recode=["group:1=a", "group:2=b"])
    with pytest.raises(biaslab.InputError, match="--replace"):
        imported(groups(), NUMERIC, recode=["group:1=b", "group:2=a"])
    imported(groups(), NUMERIC, recode=["group:1=b", "group:2=a"], replace=True)
    [effect] = biaslab.report().effects.itertuples()
    assert (effect.n_answers, effect.estimate) == (40, pytest.approx(5, abs=0.1))


def test_a_few_who_took_part_twice_are_left_out_and_not_everyone_else():
    done = imported(
        groups("0,2,9", "2,2,9", "NA,1,0", "NA,2,0"), NUMERIC, recode=["group:1=b", "group:2=a"]
    )
    assert done.notes == [
        "Left out: 2 answers with no participant.",
        "Only 2 participants are in several conditions of one item. Check their ids.",
    ]
    [effect] = biaslab.report().effects.itertuples()
    assert (effect.n_units, effect.method) == (38, "Welch, by participant")
    assert "several groups: 2" in effect.note


def test_a_word_among_continental_numbers_leaves_their_size_alone():
    imported("id;go\n1;1.500\n2;2,5\n3;dunno\n", study(answer="number"), condition=None)
    assert stored("value") == [(1500,), (2.5,), (None,)]


def test_a_column_for_another_condition_than_the_rows_is_an_error():
    with pytest.raises(biaslab.InputError, match="Participant 2 is in 'free'"):
        imported(LONG, answer="go=paid")


def test_a_constant_rating_in_many_labs_has_an_exact_interval(run):
    effect = run("many-labs", scripted(lambda chat: "9"), n=2, repeats=10).effects.iloc[1]
    reach = 8 * (1 - 0.025 ** (1 / 10))
    assert (effect.ci_low, effect.ci_high) == pytest.approx((-reach, reach))


def test_a_spreadsheets_own_notations_are_not_read_as_their_digits():
    text = 'id,go\n1,(3)\n2,3-\n3,#DIV/0!\n4,$(3)\n5,"$1,200"\n6,12 miles\n'
    miles = study(answer="number", conditions={"only": "How many miles?"})
    imported(text, miles, condition=None, locale="en")
    assert stored("value") == [(None,)] * 4 + [(1200,), (12,)]
