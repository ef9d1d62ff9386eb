"""A prompt shows an item's cells as they were typed, and computes with what they mean."""

import json
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

import biaslab
from biaslab import InputError


def study_of(prices, template, **keys):
    rows = [f"i{number}\t{price}\n" for number, price in enumerate(prices)]
    Path("items.tsv").write_text("id\tprice\n" + "".join(rows), "utf-8")
    definition = {"name": "s", "items": "items.tsv", "conditions": {"a": template}}
    Path("s.json").write_text(json.dumps(definition | {"answer": "number"} | keys))
    return "s.json"


def prompts(study):
    [preview] = biaslab.show(study)
    return [prompt.messages[-1].content.split("\n")[0] for prompt in preview.prompts]


@pytest.mark.parametrize("locale", [None, "en", "de"])
def test_a_cell_that_is_only_printed_stays_as_typed(locale):
    cells = ["2,4", "1.500", "1.234", "1,200", "007", "true", "false"]
    assert prompts(study_of(cells, "{{ price }}", locale=locale)) == cells


@pytest.mark.parametrize(
    ("locale", "cells", "doubled"),
    [
        ("de", ["1.500", "1.234", "9,5", "-0,25", "12"], ["3000", "2468", "19.0", "-0.5", "24"]),
        ("en", ["1.500", "1,234", "9.50"], ["3.0", "2468", "19.0"]),
        ("fr", ["1\u00a0200", "1,125"], ["2400", "2.25"]),
        (None, ["1.500", "9,5"], ["3000", "19.0"]),
        (None, ["1e+05", "9.5E+00", "-2,5e-1"], ["200000", "19.0", "-0.5"]),
        (None, ["1.125", "0.5"], ["2.25", "1.0"]),
    ],
)
def test_a_template_computes_by_the_locale(locale, cells, doubled):
    study = study_of(cells, "{{ price }} {{ price * 2 }}", locale=locale)
    assert prompts(study) == [" ".join(pair) for pair in zip(cells, doubled, strict=True)]


@pytest.mark.parametrize(
    "keys",
    [
        {"template": "{{ price + 1 }}"},
        {"template": "{{ 'dear' if price > 100 else 'cheap' }}"},
        {"template": "{% set cost = price %}{{ cost | round }}"},
        {"template": "{{ '%.2f' | format(price) }}"},
        {"template": "{{ anchor / 2 }}", "factors": {"anchor": {"own": "{{ price }}"}}},
        {"template": "How much?", "measures": {"right": "{{ value == price }}"}},
    ],
)
@pytest.mark.parametrize("cell", ["1.500", "1.234", "1,200"])
def test_a_number_with_two_readings_needs_a_locale(keys, cell):
    with pytest.raises(InputError, match=f"column 'price': {cell} can be .* `locale`"):
        biaslab.load(study_of([cell, "12"], **keys))


def test_a_number_of_another_locale_is_refused():
    with pytest.raises(InputError, match=r"9\.50 is no number in the study's `locale`, de"):
        biaslab.load(study_of(["9.50"], "{{ price * 2 }}", locale="de"))


def test_a_key_is_compared_by_the_locale(run, server):
    server.script = lambda body: "1500"
    measures = {"right": "{{ value == price }}"}
    study = study_of(["1.500", "1,5"], "{{ id }}?", locale="de", measures=measures)
    rows = run(study, server.model).observations.query("measure == 'right'")
    assert dict(zip(rows["item"], rows["value"], strict=True)) == {"i0": "yes", "i1": "no"}


def test_a_key_with_a_unit_is_refused():
    with pytest.raises(InputError, match="15% is compared with a number"):
        biaslab.load(study_of(["15%"], "?", measures={"right": "{{ value == price }}"}))


def test_an_exponent_in_json_computes():
    Path("a.json").write_text('[{"price": 1.5e3}]')
    assert prompts(study_of([], "{{ price + 1 }}", items="a.json", locale="de")) == ["1501"]


def test_a_factor_that_repeats_a_field_has_its_value():
    factors = {"anchor": {"own": "{{ price }}"}}
    study = study_of(["1.500"], "{{ anchor }} {{ anchor + 1 }}", locale="de", factors=factors)
    assert prompts(study) == ["1.500 1501"]


def test_a_slope_is_not_taken_along_misread_numbers():
    contrasts = [{"name": "c", "cells": [{"weight": 1, "where": {}}], "slope": "dose"}]
    keys = {"locale": "de", "contrasts": contrasts}
    with pytest.raises(InputError, match=r"price \| float"):
        biaslab.load(study_of(["1.500"], "?", tags={"dose": "{{ price }}"}, **keys))
    study = study_of(["1.500"], "{{ price | float }}", tags={"dose": "{{ price | float }}"}, **keys)
    assert prompts(study) == ["1500.0"]


def test_a_stored_number_needs_no_locale_and_a_label_computes_as_its_code():
    labels = {"price": {2: "dear"}}
    pyreadstat.write_sav(pd.DataFrame({"price": [1.125, 2]}), "a.sav", variable_value_labels=labels)
    study = study_of([], "{{ price }} {{ price * 2 }}", items="a.sav", locale="de")
    assert prompts(study) == ["1.125 2.25", "dear 4"]


def test_items_that_were_read_right_keep_their_fields_and_so_their_version():
    study = study_of(["9.50", "0.5", "12", "true"], "{% if price %}{{ price * 2 }}{% endif %}")
    fields = [item.fields for item in biaslab.load(study).items]
    assert fields == [{"price": "9.50"}, {"price": 0.5}, {"price": 12}, {"price": True}]


def test_a_printed_truth_value_can_still_be_tested():
    template = "{{ price }} {{ 'on' if price else 'off' }} {{ price == true }}"
    expected = ["true on True", "false off False"]
    assert prompts(study_of(["true", "false"], template)) == expected
    assert prompts(study_of([], template, items=[{"price": True}, {"price": False}])) == expected


@pytest.mark.parametrize("mark", ["NA", "n/a", "NaN", "NULL", ".", "#N/A", "#DIV/0!"])
def test_a_missing_number_is_named(mark):
    with pytest.raises(InputError, match="item 'i0': 'price' is undefined"):
        biaslab.show(study_of([mark, "9.50"], "${{ price }}"))


@pytest.mark.parametrize(
    ("cells", "template", "expected"),
    [
        (["NA", "EU"], "{{ price }}", ["NA", "EU"]),
        (["NA", "5"], "{{ price | default('NA') }}", ["NA", "5"]),
        (["NA", "5"], "{{ price if price != 'NA' else 'free' }}", ["free", "5"]),
    ],
)
def test_na_is_no_fault_among_words_or_where_a_template_expects_it(cells, template, expected):
    assert prompts(study_of(cells, template)) == expected


@pytest.mark.parametrize("path", ["items.tsv", Path("items.tsv")])
def test_a_study_in_python_can_name_its_items_file(path):
    study_of(["5"], "")
    study = biaslab.Study(name="s", items=path, conditions={"a": "{{ price }}"}, answer="number")
    assert prompts(study) == ["5"]


def test_a_python_file_in_capitals_names_files_beside_it():
    Path("own").mkdir()
    Path("own/pairs.csv").write_text("price\n5\n")
    Path("own/S.PY").write_text(
        "from biaslab import Study\n"
        "study = Study(name='s', items='pairs.csv', conditions={'a': '{{ price }}'}, answer='text')"
    )
    assert prompts("own/S.PY") == ["5"]


def test_too_many_combinations_of_levels_are_refused():
    factors = {f"f{number}": ["x", "y", "z"] for number in range(20)}
    with pytest.raises(InputError, match="limit of 100,000 combinations"):
        biaslab.load(study_of(["5"], "?", factors=factors))
    ten_factors = dict(list(factors.items())[:10])
    with pytest.raises(InputError, match="limit of 10,000,000 prompts"):
        biaslab.show(study_of(["5"] * 200, "?", factors=ten_factors))
