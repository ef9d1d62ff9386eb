"""Workbooks, and the files of SPSS and Stata."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pyreadstat
import pytest

from biaslab import InputError
from biaslab.loading.tables import limits
from biaslab.loading.tables.reader import read_cells, read_table

WANTED = ["id", "price"]


def workbook(price, number_format="General"):
    book = openpyxl.Workbook()
    book.active.append(["id", "price"])
    book.active.append(["a", price])
    book.active["B2"].number_format = number_format
    book.save("a.xlsx")
    return book


def replace_in_sheet(old, new):
    with zipfile.ZipFile("a.xlsx") as packed:
        parts = {name: packed.read(name).decode() for name in packed.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    parts[sheet] = parts[sheet].replace(old, new)
    with zipfile.ZipFile("a.xlsx", "w") as packed:
        for name, text in parts.items():
            packed.writestr(name, text)


@pytest.mark.parametrize(
    ("stored", "number_format", "shown", "value"),
    [
        (100 / 3, "0.00", "33.33", 100 / 3),
        (2.5, "0", "3", 2.5),
        (9.5, '"$"#,##0.00', "9.50", 9.5),
        (-1234.567, '#,##0.00\\ "€";[Red]-#,##0.00\\ "€"', "-1234.57", -1234.567),
        (9.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "9.50", 9.5),
        (90, "0.00", "90", 90),
        (0.1 + 0.2, "General", "0.3", 0.3),
        (0.00012, "0.00E+00", "0.00012", 0.00012),
        (0.07, "0%", "7%", 7),
        (1 / 3, "0.0%", "33.3%", 100 / 3),
        (15, '0"%"', "15", 15),
        (7, "000", "007", 7),
    ],
)
def test_a_number_is_rounded_as_its_cell_shows_it(stored, number_format, shown, value):
    workbook(stored, number_format)
    [row] = read_cells("a.xlsx", WANTED)
    assert (row["price"], row["price"].value) == (shown, pytest.approx(value))


@pytest.mark.parametrize(
    ("stored", "number_format", "text"),
    [
        ("1.500", "@", "1.500"),
        ("#N/A", "General", "#N/A"),
        (True, "General", "true"),
        (datetime.date(2024, 10, 5), "d-mmm", "2024-10-05"),
    ],
)
def test_other_cells_are_plain_text(stored, number_format, text):
    workbook(stored, number_format)
    [row] = read_cells("a.xlsx", WANTED)
    assert (row["price"], type(row["price"])) == (text, str)


@pytest.mark.parametrize(
    ("saved", "row"),
    [
        ('<c r="B2"><f>2+3</f><v>5</v></c>', {"id": "a", "price": 5}),
        ('<c r="B2" t="str"><f>""</f><v></v></c>', {"id": "a"}),
        ('<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', {"id": "a", "price": "#DIV/0!"}),
    ],
)
def test_a_formula_gives_its_saved_result(saved, row):
    workbook(1)
    replace_in_sheet('<c r="B2" t="n"><v>1</v></c>', saved)
    assert read_table("a.xlsx", WANTED) == [row]


def test_a_formula_with_no_result_is_named():
    workbook("=2+3")
    with pytest.raises(InputError, match="cell B2: the formula has no saved result"):
        read_table("a.xlsx", WANTED)


def test_of_two_sheets_that_fit_one_must_be_named():
    book = workbook(1)
    second = book.create_sheet("Wave 2")
    second.append(["id", "price"])
    second.append(["b", 2])
    book.save("a.xlsx")
    with pytest.raises(InputError, match=r"Sheet, Wave 2.*a\.xlsx#Sheet"):
        read_table("a.xlsx", WANTED)
    assert read_table("a.xlsx#wave 2", WANTED) == [{"id": "b", "price": 2}]
    with pytest.raises(InputError, match="Choose from: Sheet, Wave 2"):
        read_table("a.xlsx#Wave 3", WANTED)


@pytest.mark.parametrize("place", ["A1048576", "XFD3", "XFD1048576"])
def test_a_far_cell_counts_only_if_it_holds_something(place):
    row = place.lstrip("AXFD")
    workbook(9)
    replace_in_sheet("</sheetData>", f'<row r="{row}"><c r="{place}" s="0"/></row></sheetData>')
    assert read_table("a.xlsx", WANTED) == [{"id": "a", "price": 9}]
    replace_in_sheet('s="0"/>', 's="0"><v>1</v></c>')
    with pytest.raises(InputError, match="limit"):
        read_table("a.xlsx", WANTED)


def test_an_open_document_spreadsheet():
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="9.5"/>'
    rows = [text.format("id") + text.format("price"), text.format("a") + number]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile("a.ods", "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr("content.xml", f'<table:table table:name="S">{table}</table:table>')
    assert read_table("a.ods", WANTED) == [{"id": "a", "price": 9.5}]


@pytest.mark.parametrize("name", ["a.sav", "a.zsav"])
def test_spss_gives_labels_and_leaves_out_declared_missing_values(name):
    frame = pd.DataFrame({"ID": ["é", "b", "c"], "Arm": [1, 2, 9], "price": [1.125, -99, None]})
    pyreadstat.write_sav(
        frame,
        name,
        compress=name == "a.zsav",
        variable_value_labels={"Arm": {1: "paid", 9: "no answer"}},
        missing_ranges={"Arm": [9], "price": [{"lo": -100, "hi": -90}]},
    )
    assert read_table(name, WANTED) == [
        {"id": "é", "arm": "paid", "price": 1.125},
        {"id": "b", "arm": 2},
        {"id": "c"},
    ]
    assert read_cells(name, WANTED)[0]["arm"].code == "1"


def test_a_stata_file_that_pandas_wrote():
    frame = pd.DataFrame({"id": ["é", "b"], "arm": pd.Categorical(["paid", "free"])})
    frame["price"] = pd.Series([0.1, None], dtype="float32")
    frame["day"] = pd.Timestamp("2024-10-05")
    frame.to_stata("a.dta", write_index=False, version=118, convert_dates={"day": "td"})
    assert read_table("a.dta", WANTED) == [
        {"id": "é", "arm": "paid", "price": 0.1, "day": "2024-10-05"},
        {"id": "b", "arm": "free", "day": "2024-10-05"},
    ]


def test_statas_lettered_missing_values_are_left_out():
    frame = pd.DataFrame({"id": ["a", "b"], "price": [5, "a"]})
    pyreadstat.write_dta(frame, "a.dta", missing_user_values={"price": ["a"]})
    assert read_table("a.dta", WANTED) == [{"id": "a", "price": 5}, {"id": "b"}]


@pytest.mark.parametrize("name", ["a.sav", "a.dta", "a.xls", "a.ods"])
def test_another_kind_of_file_under_that_ending_is_refused(name):
    Path(name).write_text("id,price\na,1\n")
    with pytest.raises(InputError, match="is not a readable"):
        read_table(name, WANTED)


@pytest.mark.parametrize(
    "wrong_bytes",
    [{200: 0}, {305: 30, 436: 164}],
    ids=["a variable with no name", "a crash in pyreadstat 1.3.9"],
)
def test_a_damaged_spss_file_is_refused(wrong_bytes):
    frame = pd.DataFrame({"id": ["a", "bé"], "g": [1, 2], "p": [1.5, None]})
    pyreadstat.write_sav(frame, "a.sav", variable_value_labels={"g": {1: "x"}})
    data = bytearray(Path("a.sav").read_bytes())
    for place, byte in wrong_bytes.items():
        data[place] = byte
    Path("a.sav").write_bytes(data)
    with pytest.raises(InputError, match="is not a readable SPSS file"):
        read_table("a.sav", WANTED)


def test_a_compressed_file_is_held_to_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 5)
    pyreadstat.write_sav(pd.DataFrame({"id": [1, 2, 3], "price": 0}), "a.zsav", compress=True)
    with pytest.raises(InputError, match="limit of 5 cells"):
        read_table("a.zsav", WANTED)
