from collections import Counter
from pathlib import Path

import pytest

import biaslab
from biaslab.core.templates import render
from biaslab.loading.study_files import parse_change
from biaslab.scenarios.families.choice.scenarios import STOCK_SCENARIOS, stock_scenario
from tests.support.scripted import TICKET

TEXT = TICKET.read_text()


def load(text, encoding="utf-8"):
    Path("study.yaml").write_bytes(text.encode(encoding))
    return biaslab.load("study.yaml")


def test_a_change_to_one_load_does_not_reach_the_next():
    assert biaslab.load(TICKET, set={"sampling.temperature": 1}).sampling.temperature == 1
    assert biaslab.load(TICKET).sampling.temperature == 0.4


def test_scalars_stay_as_typed():
    loaded = load("""
name: typed
items: [{id: 007, price: 9.50, day: 2024-01-02, code: 1e3, place: NO}, {id: 7}]
conditions: {on: x, 1: y}
answer: {type: choice, options: {no: 100, true: 1.0}}
contrasts: [{name: c, outcome: no, minus: [on, 1]}]
""")
    assert [item.id for item in loaded.items] == ["007", "7"]
    filled = render(
        "{{ price }} {{ price * 2 }} {{ day }} {{ code }} {{ place }}",
        loaded.items[0].fields,
        what="",
    )
    assert filled == "9.50 19.0 2024-01-02 1e3 NO"
    assert loaded.answer.options == {"no": "100", "true": "1.0"}
    assert [cell.where["condition"] for cell in loaded.contrasts[0].cells] == ["on", "1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_saved_on_windows_gives_the_same_study(encoding):
    text = TEXT.replace("opera", "café")
    assert load(text.replace("\n", "\r\n"), encoding) == load(text)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("- a list", "not a study"),
        ("name: [open", "line 1: not valid YAML"),
        (TEXT + "name: again", "'name' appears twice"),
        (TEXT + "repeat: 3", "did you mean 'repeats'"),
        (TEXT + "system: {{ x }}", "put quotes"),
        (TEXT.replace("conditions", "arms"), "'conditions' is missing"),
        (TEXT.replace("[paid, free]", "[paid, gift]"), "'gift' .* is not one of: paid, free"),
        (TEXT.replace("outcome: yes", "outcome: go"), "'go' .* is not one of: yes, no"),
        (TEXT.replace("outcome: yes, ", ""), "needs an `outcome`"),
        (TEXT.replace("yes-no", "boolean"), "yes-no"),
        (TEXT.replace("id: derby", "id: opera"), "'opera' is used 2 times"),
        (TEXT.replace("0.4", "warm"), "sampling.temperature"),
        (TEXT.replace("answer: {type: yes-no}", ""), "needs an `answer`"),
        ("a: " + "[" * 5000, "nested|not valid"),
        (TEXT.replace("outcome: yes", "outcome: yes, tag: zz"), "tag 'zz'"),
        (TEXT + "summaries: [{name: s, outcome: yes, where: {condition: pad}}]", "'pad'"),
        (TEXT + "rubrics: {r: {prompt: Rate it, answer: {min: 1, max: 5}}}", "must use"),
        ("a: &a [*a]", "nested"),
        (BOMB, "more than 500,000 values"),
    ],
    ids=range(20),
)
def test_a_broken_study_names_the_cause(text, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        load(text)


def test_a_broken_python_file_names_the_line():
    Path("mine.py").write_text("x = 1\ny = x / 0\n")
    with pytest.raises(biaslab.InputError, match=r"ZeroDivisionError.*mine\.py, line 2"):
        biaslab.load("mine.py")


def test_an_items_file_is_found_beside_the_study(tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "far" / "events.csv").write_text("ID,Event,Price\nopera,opera,90\nderby,derby,45\n")
    start, end = TEXT.index("items:"), TEXT.index("conditions:")
    (tmp_path / "far" / "s.yaml").write_text(f"{TEXT[:start]}items: events.csv\n{TEXT[end:]}")
    assert biaslab.load("far/s.yaml") == biaslab.load(TICKET)


def test_a_later_built_in_study_hides_no_folder_of_a_user_but_can_be_extended_there(tmp_path):
    for name in ("escalation", "framing"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "study.yaml").write_text(f"extends: {name}\ndescription: Mine\nn: 1\n")
    assert biaslab.load("escalation").description == "Mine"
    assert biaslab.load("escalation").group is not None
    assert biaslab.load("framing").description != "Mine"


def test_another_package_offers_a_study_through_the_entry_point(tmp_path, monkeypatch):
    (tmp_path / "lab_studies.py").write_text(f"from pathlib import Path\nT = Path({str(TICKET)!r})")
    (about := tmp_path / "lab-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: lab\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[biaslab.studies]\nlab-ticket = lab_studies:T\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert biaslab.studies()["lab-ticket"].startswith("The sunk-cost effect")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("sampling.top_p=0.9", 0.9),
        ("sampling.temperature=0, 0.5", [0, 0.5]),
        ("sampling.top_k=null", None),
        ("prompts.system=Note: a, b = c", "Note: a, b = c"),
        ("conditions.a={{ id }}?", "{{ id }}?"),
        ("generator.scenarios=[hiring]", ["hiring"]),
    ],
)
def test_a_change_is_read_as_it_was_meant(typed, value):
    assert parse_change(typed)[1] == value


@pytest.mark.parametrize(
    "template",
    [
        "{{ x.__class__.__mro__ }}",
        "{{ x * 3 }}",
        "{{ [1, 2] | random }}",
        "{{ 9 ** 999 }}",
        "{% if",
    ],
)
def test_a_template_that_is_unsafe_or_wrong_is_refused(template):
    with pytest.raises(biaslab.InputError, match="Cannot fill the test"):
        render(template, {"x": "1,200"}, what="the test")


def test_a_fields_text_is_never_a_template():
    assert render("{{ x }}", {"x": "{{ 7 * 7 }} <b>"}, what="") == "{{ 7 * 7 }} <b>"


@pytest.mark.parametrize("name", STOCK_SCENARIOS)
def test_each_scenario_has_twenty_distinct_features_of_each_valence(name):
    pools = stock_scenario(name)
    assert min(map(len, (pools.positive, pools.negative, pools.neutral))) >= 20
    assert max(Counter(pools.positive + pools.negative + pools.neutral).values()) == 1


def test_generated_items_are_balanced_and_come_from_the_seed():
    items = biaslab.load("choice-evaluation").items
    assert biaslab.load("choice-evaluation", set={"n": 7}).items == items[:7]
    assert biaslab.load("choice-evaluation", set={"seed": 1}).items[0].fields != items[0].fields
    hiring = biaslab.load("choice-evaluation", set={"generator.scenarios": "hiring"}).items
    assert hiring[:10] == items[::5]
    orders = set()
    for item in items:
        first, second = item["options"].values()
        assert len({feature["text"] for feature in first + second}) == 18
        for features in (first, second):
            assert set(Counter(feature["valence"] for feature in features).values()) == {3}
            orders.add(tuple(feature["valence"] for feature in features))
    assert len(orders) > 80


def test_a_key_left_empty_has_its_default():
    assert load(TEXT + "repeats:\nfactors:\n") == load(TEXT)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("{options: [a, b]}", "'answer' needs a `type`, such as `type: choice` or `type: scale`."),
        ("nmber", "answer: unknown type 'nmber' (known: 'choice', 'multi-choice', 'ranking',"),
        ("{type: choice}", "'answer.choice.options' is missing."),
    ],
)
def test_a_faulty_answer_gets_one_plain_message(answer, message):
    Path("s.yaml").write_text(TEXT.replace("answer: {type: yes-no}", f"answer: {answer}"))
    with pytest.raises(biaslab.InputError) as raised:
        biaslab.load("s.yaml")
    assert str(raised.value).startswith(f"s.yaml: {message}")
    assert "from-item" not in str(raised.value)
