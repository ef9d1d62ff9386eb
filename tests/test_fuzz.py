"""Whatever is in a reply or a file, the outcome is a value or one of our own errors."""

import copy
import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import biaslab
from biaslab.agents.reading import read
from biaslab.core.answers import Pieces, Sorting
from biaslab.graphs.designs import designs
from biaslab.loading import yaml
from biaslab.loading.tables.reader import read_table
from tests.released.make_built_in import FILES
from tests.support.scripted import ROOT, TICKET

OPTIONS = {"a": "tea", "b": "milk (hot)", "c": "1.5"}
PLACES = {"x": "Flat A", "y": "Flat B", "new": "Neither"}
KINDS = [
    *(kind(options=OPTIONS) for kind in (biaslab.Choice, biaslab.MultiChoice, biaslab.Ranking)),
    *(biaslab.YesNo(), biaslab.Number(), biaslab.Scale(min=1, max=9), biaslab.Text()),
    Pieces(keys=("1",), source="A B"),
    Sorting(things=("tea", "hot milk", "the"), places=PLACES, labels=("A", "B", "new")),
]
WORDS = [
    *("A", "B", "(A)", "new", '"1"', "yes", "no", "not", "or", "tea", "Answer:", "Feature 2"),
    *("1e999", "1,5", "3.", "0", "9" * 400, "million", "out of", "<think>", "</think>", "**"),
    *':{}[],\n-−²٣%$ "\\>\u2028/.',
]


@given(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14),
    st.sampled_from(["", " "]),
    st.sampled_from(KINDS),
    st.sampled_from(["stop", "length"]),
)
def test_any_reply_has_a_value_that_fits_or_none(words, gap, kind, finish):
    found = read(gap.join(words), kind, finish=finish, prompt="9 kg")
    json.dumps(found.value, allow_nan=False)
    assert found.answered or found.value is None
    if found.answered and isinstance(kind, biaslab.Choice):
        assert found.value in OPTIONS
    if found.answered and isinstance(kind, biaslab.Scale):
        assert 1 <= found.value <= 9


TABLES = [
    ("csv", b"id,group,go\n1,paid,yes\n2,free,no\n"),
    ("csv", b"id;group;go\n1;paid;2,5\n"),
    (
        "csv",
        b'StartDate,ResponseId,Finished,id,go\nStart,Id,Done,Who,Go\n"{""ImportId"":1}"\n,,,1,2',
    ),
    ("json", b'[{"id":1,"group":"paid","go":"yes"}]'),
    ("jsonl", b'{"id":1,"group":"paid","go":["a"]}\n{"id":2,"go":{"x":1}}\n'),
    ("xlsx", b"PK\x03\x04"),
]
BYTES = [
    b"NA",
    b"\xef\xbb\xbf",
    b"1e999",
    b"\\ud800",
    b"sep=",
    *(bytes([b]) for b in b'",;\n\r\xff\0{[\t'),
]


def damage():
    inserted = st.sampled_from(BYTES) | st.binary(max_size=3)
    return st.lists(st.tuples(st.integers(0, 400), st.integers(0, 8), inserted), max_size=5)


def damaged(data, edits):
    for place, cut, inserted in edits:
        place %= len(data) + 1
        data = data[:place] + inserted + data[place + cut :]
    return data


@given(st.sampled_from(TABLES), damage())
def test_any_table_gives_rows_that_can_be_stored_or_an_input_error(table, edits):
    path = Path(f"table.{table[0]}")
    path.write_bytes(damaged(table[1], edits))
    with suppress(biaslab.InputError):
        rows = read_table(path, ["id", "go"])
        assert rows and b"\0" not in json.dumps(rows, ensure_ascii=False, allow_nan=False).encode()


# The released files name their code in a way that holds from any folder.
BUILT_IN = ("choice-chain", "choice-memory", "choice-panel", "many-labs", "injection", "framing")
STUDIES = [
    yaml.read(path)
    for path in (
        *(TICKET, ROOT / "examples" / "flats.yaml", ROOT / "examples" / "with_people.yaml"),
        *(FILES / "studies" / f"{name}.yaml" for name in BUILT_IN),
    )
]
JUNK = [None, "", 0, -1, 1.5, True, [], {}, [1], ["a", "a"], {"a": None}, {"a": {"b": 1}}, [[1]]]
JUNK += ["{{ x }}", "all", "{%", 10**30, "x.yaml", [{}], "a:b", ":", "~nobody/x", "x" * 300, "."]
JUNK += ["x.py:y", ["x.py:y"], {"kind": "x.py:y"}, [{"kind": "os:getcwd"}], {"kind": "os:getcwd"}]
KEYS = [*biaslab.Study.model_fields, "scenario", "extends"]


def loads_or_is_refused(content):
    Path("study.yaml").write_bytes(content)
    with suppress(biaslab.InputError):
        [design] = designs("study.yaml", None, None, n=1)
        assert biaslab.Study.model_validate_json(design.study.model_dump_json()).items


@given(st.sampled_from(STUDIES), st.sampled_from(JUNK), st.data())
def test_a_study_with_any_value_in_any_place_loads_or_is_refused(study, junk, data):
    holder = study = copy.deepcopy(study)
    key = data.draw(st.sampled_from([*study, *study, *KEYS]))
    while isinstance(
        inner := (holder if holder is not study else dict.fromkeys(KEYS) | study)[key], dict | list
    ):
        if not inner or data.draw(st.integers(0, 3)) == 3:
            break
        holder = inner
        key = data.draw(
            st.sampled_from(list(inner if isinstance(inner, dict) else range(len(inner))))
        )
    holder[key] = junk
    loads_or_is_refused(json.dumps(study).encode())


@given(damage())
def test_a_study_with_damaged_text_loads_or_is_refused(edits):
    loads_or_is_refused(damaged(TICKET.read_bytes(), edits))
