from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from biaslab import InputError
from biaslab.loading.files import read_text
from biaslab.loading.tables import limits
from biaslab.loading.tables.reader import read_table

WANTED = {"id", "event", "ticket_price"}
ROWS = [
    {"id": "007", "event": "café, late", "ticket_price": 9.5},
    {"id": 8, "event": 'the "derby"', "ticket_price": 45},
]
CLEAN = 'id,event,ticket_price\n007,"café, late",9.5\n8,"the ""derby""",45\n'
OBJECTS = [
    '{"ID": "007", "event": "café, late", "ticket_price": 9.5}',
    '{"id": 8, "event": "the \\"derby\\"", "ticket_price": "45"}',
]


def read(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(Path(name), WANTED)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        *(("a.CSV", CLEAN.encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        ("a.csv", CLEAN.replace("\n", "\r\n\r\n")),
        ("a.csv", CLEAN.replace("\n", ",,\r")),
        (
            "a.csv",
            "Our events, 2024\n\n"
            + CLEAN.replace("id,event,ticket_price", "ID, Event ,Ticket Price"),
        ),
        ("a.csv", 'id;event;ticket_price\n007;café, late;9.5\n8;"the ""derby""";45\n;;\n'),
        ("a.csv", "sep=,\n" + CLEAN),
        ("a.tsv", 'id\tevent\tticket_price\n007\tcafé, late\t9.5\n8\tthe "derby"\t45'),
        ("a.json", f"[{', '.join(OBJECTS)}]"),
        ("a.json", f'{{"title": "x", "items": [{", ".join(OBJECTS)}]}}'),
        ("a.jsonl", "\n\n".join(OBJECTS)),
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_gives_the_same_rows(name, content):
    assert read(name, content) == ROWS


def test_a_workbook_with_a_cover_sheet_and_a_title():
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet()
    for row in (["Events"], [], ["Id", "Event", "Ticket price"], *(list(r.values()) for r in ROWS)):
        sheet.append(row)
    book.save("a.xlsx")
    assert read_table(Path("a.xlsx"), WANTED) == ROWS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,event\n", "no rows"),
        ("a.csv", "id,event\n1,a,b\n", "row 2: more cells"),
        ("a.csv", 'id,event\n1,"open\n2,b\n', "quote is unbalanced"),
        ("a.csv", "id,Event,event\n1,a,b\n", "2 columns are named 'event'"),
        ("a.csv", "id,event\n1,é\n".encode() + b"2,\xe9", "mixes two encodings"),
        ("a.json", '[{"id": 1},\n oops]', "line 2: not valid JSON"),
        ("a.json", '[{"id": 1, "id": 2}]', "twice"),
        ("a.json", "[1, 2]", "row 1: expected an object"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.xlsx", "id,event", "not a readable xlsx"),
        ("a.docx", "id", "save it as"),
    ],
    ids=range(11),
)
def test_an_ambiguous_or_broken_file_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="limit of 2 rows"):
        read("a.csv", CLEAN)


def test_digits_in_a_text_file_stay_as_typed():
    rows = read("a.tsv", "id\tticket_price\n1\t1,3\n2\t1\u00a0200\n3\t1.500\n")
    assert [row["ticket_price"] for row in rows] == ["1,3", "1\u00a0200", "1.500"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("cell", ["Müller", "9,50 €", "É", "°C", "½", "„groß“", "it’s £5", "plain"])
def test_a_short_file_with_one_special_character(encoding, cell):
    for text in (f"id,name\n1,{cell}\n", f"id;preis\n1;{cell}\n2;x", f"x{cell},id\nx,1\n"):
        Path("a.csv").write_bytes(text.encode(encoding))
        assert read_text(Path("a.csv"), max_mb=1) == text


@pytest.mark.parametrize(
    "content",
    [
        b"id\n\x81\x8d",
        b"id,event\n1,a\x00b\n",
        b"id,event\n1,a\x00bc\n",
        CLEAN.encode("utf-16")[:-1],
    ],
)
def test_an_unknown_encoding_is_refused(content):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read("a.csv", content)


@pytest.mark.parametrize(
    ("content", "first_row"),
    [
        ("event\nopera, late\nderby\n", {"event": "opera, late"}),
        ("event\n1,5\n2,5\n", {"event": "1,5"}),
        ("x,y\n1,a|b|c|d\n2,e|f|g\n", {"x": 1, "y": "a|b|c|d"}),
        ("x;y\n1,5;2,5\n3,5;4,5\n", {"x": "1,5", "y": "2,5"}),
        ("x\ty\na, b, c, d\t1\ne\t2\n", {"x": "a, b, c, d", "y": 1}),
        ("id;cost, net, EUR\n1;5\n", {"id": 1, "cost,_net,_eur": 5}),
    ],
)
def test_a_separator_within_cells_is_not_taken_for_the_delimiter(content, first_row):
    assert read("a.csv", content)[0] == first_row


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "id\tevent\n1\n2\ta\tb\n3\n"), ("a.jsonl", '{"id": 1}\n{"id": 3}\n{"id": \n')],
)
def test_a_broken_row_can_be_counted(name, content):
    Path(name).write_text(content)
    skipped = Counter()
    assert read_table(name, WANTED, skipped=skipped) == [{"id": 1}, {"id": 3}]
    assert skipped.total() == 1
