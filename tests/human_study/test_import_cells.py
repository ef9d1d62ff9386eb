"""Files as people really save them give the right values, or a message that names the cause."""

import json
import re
import shlex
import sqlite3
from pathlib import Path

import openpyxl
import pandas as pd
import pyreadstat
import pytest

import biaslab
from biaslab.human_study import participant_ids
from tests.support.commands import cli
from tests.support.scripted import study

FILES = Path(__file__).with_name("files")
ARMS = dict.fromkeys(["low", "high", "paid", "free"], "How many miles?")
DRINKS = {"tea": "Tea, black", "milk": "Milk", "water": "Water"}
SEVERAL = {"type": "multi-choice", "options": DRINKS}
CODES = ["1=tea", "2=milk", "3=water"]


def imported(file, answer_type="number", answer="ans", own=None, **options):
    source = study(answer=answer_type, conditions=ARMS, **own or {})
    options = {"participant": "id", "condition": "group"} | options
    return biaslab.import_responses(file, source, answer=answer, **options)


def column(*cells):
    rows = [(f"p{number}", "low", cell) for number, cell in enumerate(cells, 1)]
    pd.DataFrame(rows, columns=["id", "group", "ans"]).to_csv("people.csv", index=False)
    return "people.csv"


def stored(field="value"):
    """In the order of the file's rows."""
    query = f"select {field} from observations join trials on trials.id = trial order by trial"
    cells = [cell for (cell,) in sqlite3.connect("biaslab.db").execute(query)]
    return [json.loads(cell) for cell in cells] if field == "value" else cells


def refused(cause, *arguments, **options):
    with pytest.raises(biaslab.InputError, match=cause):
        imported(*arguments, **options)
    assert not Path("biaslab.db").exists()


def test_a_number_with_two_readings_stops_the_import_until_a_locale_is_stated():
    file = FILES / "semicolon-dot-thousands.csv"
    refused(r"row 2 \(participant p1\): '1.500' .* 1.5 or as 1500.*--locale", file)
    refused("'klingon' is no locale", file, locale="klingon")
    imported(file, own={"locale": "de"})
    assert stored() == [1500, 12000, 800]
    imported(file, own={"locale": "de"}, locale="en-GB", replace=True)
    assert stored() == [1.5, 12, 800]


@pytest.mark.parametrize(
    "cells",
    [
        ["$1,250"],
        ["about 1.500 miles"],
        ["1,250", "2.5", "2,5"],
        ["1.500", "5."],
        ["1.500", "see 2.5 above"],
        ["1,250", "1.500"],
    ],
)
def test_only_numbers_that_agree_settle_a_columns_decimal_mark(cells):
    refused("two ways", column(*cells))


def test_a_limit_does_not_choose_between_two_readings():
    refused("two ways", column("$1.500"), {"type": "number", "max": 100})


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.500", "2.25"], [1.5, 2.25]),
        (["1.500", "1.200.000"], [1500, 1200000]),
        (["1,250", "$3.50"], [1250, 3.5]),
        (["1,125 miles", "1,5E+03"], [1.125, 1500]),
        (["2.5", "2,5", "9e+05"], [2.5, 2.5, 900000]),
        (["from 1,500 to 2,500", "7"], [None, 7]),
    ],
)
def test_other_cells_of_a_column_settle_its_decimal_mark(cells, values):
    imported(column(*cells))
    assert stored() == values


def test_spss_decimals_with_no_leading_zero():
    imported(FILES / "spss-leading-comma.csv")
    assert stored() == [0.5, 4.25, 1.25]


def test_a_number_that_does_not_fit_the_locale_is_unread_and_named():
    done = imported(column("2.5", "3,5", "half"), locale="de", recode=["half=0.5"])
    assert stored() == [None, 3.5, 0.5]
    assert "does not fit '2.5'" in done.notes[1]


def test_no_locale_applies_to_a_number_that_the_file_stores_as_one():
    book = openpyxl.Workbook()
    for row in [("id", "group", "ans"), (1, "low", 1.125), (2, "low", "1.125")]:
        book.active.append(row)
    book.save("people.xlsx")
    Path("people.json").write_text('[{"id": 3, "group": "low", "ans": 1.500}]')
    imported("people.xlsx", locale="de")
    imported("people.json")
    assert stored() == [1.125, 1125, 1.5]


def test_each_form_of_a_number_gives_its_value_or_none():
    imported(FILES / "number-forms.csv", answer="amount")
    assert stored() == [
        12.5,
        1200.5,
        1200,
        1200,
        None,
        None,
        2000,
        50,
        *[None] * 5,
        -3,
        None,
        1.2e6,
    ]


def test_words_beside_a_number_leave_it_unread_with_its_text():
    texts = pd.read_csv(FILES / "typed-amounts.csv")["ans"].tolist()
    texts.remove("5 millions")
    texts += ["- 5", "(3)", "50¢", "5\n6", "10²", "3 or 4", "#5", "I cannot answer", "5. I guess 7"]
    done = imported(column("7", "", *texts))
    assert stored("status") == ["answered", "refused"] + ["unparsed"] * 13
    assert stored("text")[2:] == texts
    assert done.unread == 13
    assert done.notes[0].startswith("Not read: 13 of 14 filled cells, such as '3 Millionen', ")


def test_a_sign_must_fit_a_question_that_has_one():
    source = study(answer="number", conditions={"low": "How much of $10 do you send?"})
    file = column("$5", "€5", "50%", "5")
    biaslab.import_responses(file, source, participant="id", answer="ans")
    assert stored() == [5, None, None, 5]


def test_a_percentage_is_a_share_where_the_answer_ends_at_one():
    imported(column("50%", "0.5%", "0.5"), {"type": "number", "min": 0, "max": 1})
    assert stored() == [0.5, 0.005, 0.5]


def test_every_part_of_a_trial_counts_among_the_unread():
    rows = ["1,own,chosen,3", "1,own,rejected,50", "2,own,chosen,60", "2,own,rejected,70"]
    Path("people.csv").write_text("\n".join(["id,group,side,score", *rows]))
    columns = {"participant": "id", "condition": "group", "answer": "score", "tags": ["side"]}
    assert biaslab.import_responses("people.csv", "choice-evaluation", **columns).unread == 3


def test_a_code_for_a_missing_answer_must_be_recoded():
    file = FILES / "qualtrics-minus99.csv"
    options = {"answer": "Q1", "participant": "ResponseId"}
    refused(r"row 5 \(participant R_1\): -99 .*--recode=-99= ", file, **options)
    imported(file, recode=["-99="], **options)
    assert stored() == [120, None, 300, None]
    imported(file, recode=["-99=-99"], replace=True, **options)
    assert stored() == [120, -99, 300, -99]


@pytest.mark.parametrize("code", ["-9", "-77", "-98", "-999", "-99.0", "-99,00", "999", "9998"])
def test_other_usual_codes_stop_the_import(code):
    refused("code for a missing answer.*--recode", column("20", code, "35"))


@pytest.mark.parametrize("cell", ["−99", "-99,0", "$9 999"])
def test_the_advised_recoding_fits_the_cell_as_it_is_spelt(cell):
    with pytest.raises(biaslab.InputError) as refusal:
        imported(column("20", cell))
    [option] = shlex.split(re.search("add (.*) and if", str(refusal.value))[1])
    imported("people.csv", recode=[option.removeprefix("--recode=")])
    assert stored() == [20, None]


def test_a_code_among_texts_stops_the_import():
    refused("--recode=-99=", column("It was cheap.", "-99"), "text")


@pytest.mark.parametrize(
    ("cells", "answer_type", "is_noted"),
    [
        (["120", "999", "300"], "number", True),
        (["3", "-1", "4"], "number", True),
        (["3", "-99"], {"type": "number", "min": -100}, True),
        (["120", "999", "3000"], "number", False),
        (["-120", "-99", "-1"], "number", False),
        (["2", "99"], {"type": "scale", "min": 0, "max": 100}, False),
        (["2", "-1"], {"type": "scale", "min": -3, "max": 3}, False),
    ],
)
def test_a_value_that_may_well_be_an_answer_is_imported(cells, answer_type, is_noted):
    done = imported(column(*cells), answer_type)
    assert stored() == [float(cell) for cell in cells]
    assert any("--recode" in note for note in done.notes) == is_noted


def test_each_code_in_a_list_of_options_is_recoded():
    file = FILES / "qualtrics-multi-codes.csv"
    options = {"answer": "Q1", "participant": "ResponseId"}
    refused("--recode='1=NAME'.*--options-by position", file, SEVERAL, **options)
    assert imported(file, SEVERAL, recode=CODES, **options).notes == []
    assert stored() == [["milk", "tea"], ["water"], ["milk", "water"]]
    assert imported(file, SEVERAL, options_by="position", **options).unchanged == 3


def test_a_list_of_two_codes_is_no_decimal_number():
    numbered = {"type": "multi-choice", "options": {"1": "Tea", "2": "Milk", "3": "Water"}}
    imported(FILES / "multi-choice.tsv", numbered, answer="amount")
    assert stored() == [["1", "3"], ["2"]]


def test_an_options_own_comma_does_not_cut_it():
    imported(FILES / "checkbox-comma-in-option.csv", SEVERAL)
    assert stored() == [["milk", "tea"], ["water"]]


def test_an_accent_may_be_saved_as_a_character_of_its_own():
    answer_type = {"type": "choice", "options": {"tea": "Th\u00e9", "milk": "Lait"}}
    imported(column("The\u0301"), answer_type)
    assert stored() == ["tea"]


def test_a_ranking_may_mix_wordings_and_recodings():
    file = column("Water;Tea, black;Milk;", "Leche, entera > 1 > water")
    imported(file, SEVERAL | {"type": "ranking"}, recode=["1=tea", "Leche, entera=milk"])
    assert stored() == ["water>tea>milk", "milk>tea>water"]


def test_a_list_that_can_be_cut_in_two_ways_is_refused():
    options = DRINKS | {"plain": "Tea", "colour": "black"}
    refused("unknown answer", column("Tea, black, Milk"), SEVERAL | {"options": options})


@pytest.mark.parametrize(
    ("keys", "rival", "ways"),
    [
        ("abcd", "position", {"text": "d", "position": "a", "index": "b"}),
        ("1234", "key", {"text": "4", "key": "1"}),
    ],
)
def test_a_cell_that_can_name_two_options_needs_the_way_to_be_stated(keys, rival, ways):
    answer_type = {"type": "choice", "options": dict(zip(keys, "2341", strict=True))}
    refused(f"--options-by text or --options-by {rival}", column("1"), answer_type)
    for way, key in ways.items():
        imported("people.csv", answer_type, options_by=way, replace=True)
        assert stored() == [key]


def test_a_cell_that_is_no_position_shows_that_the_column_holds_texts():
    imported(column("1", "0"), {"type": "choice", "options": {"none": "0", "one": "1"}})
    assert stored() == ["one", "none"]


@pytest.mark.parametrize(("name", "values"), [("Q1_1", [2, 3]), ("q11", [6, 7])])
def test_columns_that_differ_by_a_break_between_digits_are_two(name, values):
    imported(FILES / "columns-Q1_1-and-Q11.csv", answer=name)
    assert stored() == values


def test_a_column_is_not_taken_for_one_with_a_similar_name():
    Path("people.csv").write_text("_id,id,group,Q11,Q1_a,Q1a\nx,p1,low,1,2,3\n")
    refused("no column 'Q1_1'", "people.csv", answer="Q1_1")
    imported("people.csv", answer="Q1_a")
    assert (stored("participant"), stored()) == (["p1"], [2])


@pytest.mark.parametrize("format", ["json", "csv"])
def test_one_of_several_answers_in_a_cell_is_named_by_its_path(format):
    file = FILES / "jspsych-two-questions.json"
    if format == "csv":
        rows = pd.DataFrame(json.loads(file.read_text()))
        file = "people.csv"
        rows.assign(ans=rows["ans"].map(json.dumps)).to_csv(file, index=False)
    refused("several answers: Q0, Q1.*--answer ans.Q0", file)
    refused("no column 'ans.Q2'", file, answer="ans.Q2")
    imported(file, answer="ans.Q0")
    assert stored() == [3, None, 2]


def test_a_lone_answer_in_an_object_or_list_is_read_and_two_are_not_joined():
    cells = [{"Q0": 3}, [4], [1, 500]]
    rows = [{"id": number, "group": "low", "ans": cell} for number, cell in enumerate(cells)]
    Path("people.json").write_text(json.dumps(rows))
    imported("people.json", locale="en")
    assert stored() == [3, 4, None]


def test_a_workbook_that_would_lose_answers_is_refused():
    refused("formula", FILES / "formula.xlsx", answer="amount")
    refused("wave1.*wave2", FILES / "two-sheets.xlsx", answer="amount")
    imported(FILES / "two-sheets.xlsx#wave2", answer="amount")
    assert stored("participant") == ["3", "4"]


@pytest.fixture(params=["sav", "dta"])
def labelled(request):
    """Its third person has a value that is declared as missing in each answer."""
    is_spss = request.param == "sav"
    missing = -99 if is_spss else "a"
    rows = pd.DataFrame(
        {
            "id": [101.0, 102.0, 103.0],
            "group": [1, 2, 1],
            "drink": [2, 1, missing],
            "liking": [5, 2, missing],
            "amount": [1.125, 1500.0, missing],
            "hours": [40, 98, 120],
        }
    )
    labels = {
        "group": {1: "Low", 2: "High"},
        "drink": {1: "Tea, black", 2: "Milk"},
        "liking": {1: "Not at all", 5: "Very much"},
        "hours": {98: "Don't know"},
    }
    file = f"people.{request.param}"
    declared = {name: [missing] for name in ("drink", "liking", "amount")}
    if is_spss:
        pyreadstat.write_sav(rows, file, variable_value_labels=labels, missing_ranges=declared)
    else:
        pyreadstat.write_dta(rows, file, variable_value_labels=labels, missing_user_values=declared)
    return file


@pytest.mark.parametrize(
    ("name", "answer_type", "options", "values"),
    [
        ("drink", {"type": "choice", "options": DRINKS}, {}, ["milk", "tea", None]),
        ("drink", "yes-no", {"recode": ["drink:1=yes", "Milk=no"]}, ["no", "yes", None]),
        ("liking", {"type": "scale", "min": 1, "max": 5}, {}, [5, 2, None]),
        ("amount", "number", {"locale": "de"}, [1.125, 1500, None]),
        ("hours", "number", {"recode": ["98="]}, [40, None, 120]),
    ],
)
def test_spss_and_stata_files(labelled, name, answer_type, options, values):
    imported(labelled, answer_type, answer=name, **options)
    assert stored() == values
    assert stored("participant") == ["101", "102", "103"]
    assert stored("condition") == ["low", "high", "low"]
    assert stored("status").count("refused") == 1


def test_a_labelled_code_among_amounts_must_be_recoded(labelled):
    refused(r"row 2 .*98 \('Don't know'\) looks like a code", labelled, answer="hours")


def person(id, condition="low"):
    Path("person.csv").write_text(f"id;group;ans\n{id};{condition};5\n")
    return imported("person.csv")


def test_an_id_with_decimal_zeros_is_the_same_person():
    person("101")
    assert person("101.0").unchanged == 1
    person("101,00", "high")
    for other in ("1010", "0101", "101.5", "101.000"):
        person(other)
    assert biaslab.erase("101.0") == ["101"]
    assert stored("participant") == ["1010", "0101", "101.5", "101.000"]


def test_a_file_that_holds_both_spellings_gains_no_copies_and_erases_both(monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(participant_ids, "id_in", str)
        for id, condition in [("101", "low"), ("101.0", "high"), ("102.0", "low")]:
            person(id, condition)
    again = person("101", "high")
    assert (again.added, again.unchanged) == (0, 1)
    assert "101 and 101.0" in again.notes[0]
    person("102", "high")
    assert biaslab.erase("101") == ["101", "101.0"]
    assert stored("participant") == ["102.0", "102.0"]


def test_the_command_takes_a_locale_and_says_what_it_did_not_read():
    Path("own.yaml").write_text(
        "{name: own, answer: number, items: [{id: a}], conditions: {low: 'How many?'}}"
    )
    file = column("1.500", "lots")
    columns = ("--participant", "id", "--answer", "ans")
    done = cli("import", file, "--study", "own.yaml", *columns, "--locale", "de")
    assert "Not read: 1 of 2 filled cells, such as 'lots'" in done.stderr
    assert stored() == [1500, None]
