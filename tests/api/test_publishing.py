"""The page, the tables and the exports that go with a paper."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import biaslab
from biaslab.report.printable import records
from tests.support.commands import cli
from tests.support.scripted import TICKET, scripted, study

NASTY = '=HYPERLINK("x") </p><script>alert(1)</script> \\input{x} 100% a_b | [c](d) $e$ \x07'


@pytest.fixture
def nasty(run):
    conditions = {NASTY: "One {{ id }} <b>?", "plain": "Two {{ id }}?"}
    contrasts = [{"name": NASTY, "minus": [NASTY, "plain"], "mentions": ["alert"]}]
    own = study(3, conditions=conditions, answer="text", contrasts=contrasts, description=NASTY)
    return run(own, scripted(lambda chat: NASTY if "One" in chat[-1] else "#N/A fine", "<i>m</i>"))


def page(results, **options):
    return BeautifulSoup(results.save_html("r.html", **options).read_text("utf-8"), "html.parser")


def test_the_status_table_counts_every_measure(run):
    results = run("choice-memory", "random", n=2)
    rows, table = len(results.observations), str(results.details).partition("Status rates")[2]
    assert f"of these {rows} observations" in table
    assert all(measure in table for measure in results.observations["measure"].unique())


def test_many_unreadable_replies_get_advice(run):
    assert "Many could not be read" in str(run(TICKET, scripted(lambda chat: "Hmm.")))


def test_text_stays_text_in_the_page(nasty):
    soup = page(nasty)
    assert len(soup.select("script")) == 1
    assert not soup.select("i, .prompt b")
    assert soup.select_one(".reply").text.endswith(NASTY)
    assert all(
        tag.get("src", tag.get("href")).startswith(("data:", "#"))
        for tag in soup.select("[src], [href]")
    )


def test_text_stays_text_in_latex_and_markdown(nasty):
    tex = nasty.save_tables("t.tex").read_text("utf-8")
    assert r"\textbackslash{}input\{x\} 100\% a\_b \textbar{} {[}c{]}(d) \$e\$" in tex
    assert r"\input" not in tex
    html = MarkdownIt().enable("table").render(nasty.save_tables("t.md").read_text("utf-8"))
    soup = BeautifulSoup(html, "html.parser")
    assert NASTY[:-2] in [cell.text for cell in soup.select("td")]
    assert not soup.select("script, a, i")


def test_text_stays_text_in_a_workbook(nasty):
    assert biaslab.export(out="a.xlsx") == 6
    book = openpyxl.load_workbook("a.xlsx")
    assert book.sheetnames == ["observations", "codebook"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "b"}
    texts = {row[13] for row in book["observations"].values}
    assert texts == {"text", NASTY.replace("\x07", "_x0007_"), "#N/A fine"}


def test_a_text_too_long_for_excel_is_refused_and_not_cut(run):
    run(study(answer="text"), scripted(lambda chat: "a" * 40_000))
    with pytest.raises(biaslab.InputError, match="Use csv or parquet"):
        biaslab.export(out="a.xlsx")
    assert not Path("a.xlsx").exists()


def test_parquet_keeps_numbers_and_words(run):
    run(study(2, answer="number"), scripted(lambda chat: "2.5"))
    biaslab.export(out="a.parquet")
    assert list(pd.read_parquet("a.parquet").value) == [2.5, 2.5]
    run(study(name="words"), scripted(lambda chat: "yes"))
    biaslab.export(out="a.parquet")
    frame = pd.read_parquet("a.parquet")
    assert (list(frame.value), frame["value.number"].sum()) == (["2.5", "2.5", "yes"], 5)
    with pytest.raises(biaslab.InputError, match="--out"):
        biaslab.export(format="parquet")


def test_the_frame_the_export_and_the_codebook_agree(run):
    run(
        ["framing", "choice-evaluation"], "random", n=2, repeats=2, set={"sampling.top_p": [1, 0.5]}
    )
    biaslab.export(out="rows.jsonl"), biaslab.export(out="codebook.csv", table="codebook")
    rows = [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]
    frame = biaslab.report().observations
    assert list(rows[0]) == [*frame.columns, "included", "value.number", "value.text"]
    assert [{name: row[name] for name in frame.columns} for row in rows] == records(frame)
    assert set(pd.read_csv("codebook.csv").query("table == 'observations'").column) == set(rows[0])


def test_the_bundle_names_no_person_and_no_server(run, server):
    own = study(answer="text")
    run(own, server.model)
    rows = [f"R_secret{n},I am Ada {n},ada@example.org" for n in range(30)]
    Path("people.csv").write_text("\n".join(["id,said,email", *rows]))
    biaslab.import_responses("people.csv", own, participant="id", answer="said", tags=["email"])

    def files(**options):
        assert biaslab.export(out="bundle.zip", **options) == 31
        with zipfile.ZipFile("bundle.zip") as bundle:
            return {name: bundle.read(name).decode() for name in bundle.namelist()}

    found = files()
    for secret in ("R_secret", "Ada", "example.org", "127.0.0.1", str(Path.cwd())):
        assert secret not in "".join(found.values())
    assert len(found["turns.jsonl"].splitlines()) == 1
    assert biaslab.Study.model_validate_json(found["studies/small-v1.json"]).items == own.items
    people = pd.read_csv(io.StringIO(files(keep_text=True)["observations.csv"])).query(
        "kind == 'human'"
    )
    assert list(people.participant) == [f"p{n}" for n in range(1, 31)]
    assert list(people.text) != [f"I am Ada {n}" for n in range(30)]


def test_the_page_says_what_was_found_and_what_was_run(run):
    model = scripted(lambda chat: "yes" if "paid" in chat[-1] else "no")
    results = run(TICKET, model, n=1, repeats=30, set={"sampling.temperature": 0.9})
    soup = page(results)
    assert soup.section["id"] == "scorecard"
    assert soup.li.text == "A bias was found for scripted in ticket."
    finding = soup.select_one(".forest .row p").text
    assert "A bias in the expected direction: +100.0 percentage points" in finding
    methods = soup.select_one("#methods").text
    assert "1 item × 2 conditions (paid and free) × 30 repeats, with the seed 42" in methods
    assert "requested temperature 0.9" in methods


def test_a_file_with_no_result_still_gives_every_output():
    biaslab.register(TICKET)
    assert cli("report", "--html", "r.html", "--tables", "t.tex", "--json").exit_code == 0
    assert "no effect to report" in Path("r.html").read_text("utf-8")
    assert [biaslab.export(out=f"a.{end}") for end in ("xlsx", "parquet", "zip")] == [0, 0, 0]
