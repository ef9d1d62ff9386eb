"""A study's stimuli in several languages."""

import json
import sqlite3
from copy import deepcopy
from pathlib import Path

import pytest

import biaslab
from biaslab import Choice, InputError, Number, YesNo
from biaslab.agents.reading import read
from biaslab.core.stimulus_languages import stock_prompts_in
from biaslab.core.templates import variables
from biaslab.loading import study_files, yaml
from tests.support.participant import Participant, questionnaire

EXAMPLE = Path(__file__).parents[2] / "examples" / "translated.yaml"
HOT_OR_COLD = {"type": "choice", "options": {"h": "hot", "c": "cold"}}
GROUP = {
    "name": "talk",
    "items": [{"id": "tea", "drink": "tea", "answer": HOT_OR_COLD}],
    "conditions": {"only": "You speak of {{ drink }}."},
    "tags": {"drink": "{{ drink }}"},
    "group": {
        "members": 2,
        "steps": [
            {"name": "say", "text": "Say something.", "share": True},
            {"name": "pick", "text": "How?", "answer": "from-item"},
        ],
    },
    "translations": {
        "de": {
            "conditions": {"only": "Sie sprechen über {{ drink }}."},
            "items": {"tea": {"drink": "Tee", "answer": {"options": {"c": "kalt", "h": "heiß"}}}},
            "group": {
                "names": "Gast {{ member }}",
                "steps": {"say": {"text": "Sagen Sie etwas."}, "pick": {"text": "Wie?"}},
            },
        }
    },
}  # fmt: skip


def written(definition, name="study.yaml"):
    Path(name).write_text(json.dumps(definition, ensure_ascii=False), "utf-8")
    return name


def prompts(**where):
    turns = biaslab.report().turns
    for column, value in where.items():
        turns = turns[turns[column] == value]
    return ["\n".join(message["content"] for message in each) for each in turns["messages"]]


def replies_stored():
    with sqlite3.connect("biaslab.db") as db:
        return db.execute("select count(*) from turns").fetchone()[0]


def test_a_translation_that_is_added_costs_no_reply_in_the_original_language():
    original = yaml.read(EXAMPLE)
    del original["translations"], original["contrasts"][1]
    biaslab.run(written(original), model="random")
    assert replies_stored() == 6
    biaslab.run(EXAMPLE, model="random")
    assert replies_stored() == 6 * 4
    assert set(biaslab.report().effects["version"]) == {1}


def test_effects_are_by_language_and_tags_are_not():
    biaslab.run(EXAMPLE, model="random", repeats=2, set={"factors.language": "en, de"})
    results = biaslab.report()
    effects = results.effects
    assert sorted(map(str, effects["factors"])) == [
        "{'language': 'de'}",
        "{'language': 'en'}",
        "{}",
    ]
    events = {tags["event"] for tags in results.observations["tags"]}
    assert events == {"the opera", "a football match", "a concert"}
    assert (
        "Sie haben 62,50 Dollar für eine Karte für ein Konzert bezahlt."
        in "".join(prompts(condition="paid"))
    )  # fmt: skip


def test_german_participants_are_compared_with_the_german_trials():
    biaslab.run(EXAMPLE, model="random", repeats=4)
    app = questionnaire(EXAMPLE, language="de")
    first = Participant(app).begin()
    assert "Stellen Sie sich jede Situation vor" in first.text
    assert "Zu Hause bleiben" in first.answer().text
    first.finish()
    for _ in range(3):
        Participant(app).finish()
    assert all("Ein Sturm zieht auf" in prompt for prompt in prompts(respondent="people"))
    differences = biaslab.compare("biaslab.db").comparisons
    assert list(differences["factors"]) == [{"language": "de"}]


def test_serve_warns_of_pages_in_a_language_that_has_no_stimuli(capsys):
    questionnaire("framing", language="de")
    assert "has stimuli only in en" in capsys.readouterr().err


def test_a_study_that_is_written_in_german_has_german_prompts_and_pages():
    study = biaslab.Study(
        name="preis", language="de", items=[{}], conditions={"a": "Wie viel?"}, answer="number"
    )
    [message] = biaslab.show(study)[0].prompts[0].messages
    assert message.content == "Wie viel?\n\nAntworten Sie mit einer einzigen Zahl."
    assert study_files.load(study).questionnaire.language == "de"


def test_a_group_talks_in_its_language():
    biaslab.run(written(GROUP), model="random", set={"factors.language": ["de"]})
    last = max(prompts(), key=len)
    assert last.startswith("Sie sind Gast")
    for words in ("über Tee", " sagte: ", "heiß", "Antworten Sie mit der Kennung"):
        assert words in last
    assert {tags["drink"] for tags in biaslab.report().observations["tags"]} == {"tea"}


def test_a_translation_and_its_items_can_be_files_beside_the_study():
    study = yaml.read(EXAMPLE)
    Path("texts").mkdir()
    Path("texts/items.csv").write_text("id,event\nopera,Oper\nmatch,Spiel\nconcert,Konzert\n")
    german = written(study["translations"]["de"] | {"items": "items.csv"}, "texts/de.yaml")
    loaded = study_files.load(written(study | {"translations": {"de": german}}))
    assert loaded.translations["de"].items["match"] == {"event": "Spiel"}


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("items.match", None, "the item 'match' is missing"),
        ("items.match.event", None, "items.match.event is missing"),
        ("items.match.evnt", "x", "the study has no items.match.evnt"),
        ("items.match.price", 54, "items.match.price must be the number 45"),
        ("items.concert.price", "62.5", "must be the number 62.5, as it is written in de"),
        ("options.stay", None, "options.stay is missing"),
        ("options.leave", "Gehen", "the study has no options.leave"),
        ("conditions.free", None, "conditions.free is missing"),
        ("conditions.free", "{{ event }}?", "conditions.free lacks the variable 'price'"),
        ("conditions.free", "{{ event }} {{ price }} {{ preis }}", "has the variable 'preis'"),
        ("conditions.free", "{{ event", "conditions.free is no valid template"),
        ("questionnaire.design", "within", "'design' is not one of"),
    ],
)
def test_a_translation_that_does_not_fit_is_refused(path, value, message):
    study = yaml.read(EXAMPLE)
    *parents, key = path.split(".")
    mapping = study["translations"]["de"]
    for parent in parents:
        mapping = mapping[parent]
    if value is None:
        del mapping[key]
    else:
        mapping[key] = value
    with pytest.raises(InputError, match=message):
        study_files.load(written(study))


def test_an_items_own_options_must_all_be_translated():
    study = deepcopy(GROUP)
    del study["translations"]["de"]["items"]["tea"]["answer"]["options"]["h"]
    with pytest.raises(InputError, match=r"items\.tea\.answer\.options\.h is missing"):
        study_files.load(written(study))


def test_no_stock_prompt_stands_in_for_a_reworded_one_or_for_a_language_that_has_none():
    with pytest.raises(InputError, match=r"prompts\.answer-choice is missing"):
        study_files.load(EXAMPLE, {"prompts.answer-choice": "One letter, please."})
    french = yaml.read(EXAMPLE)["translations"]["de"]
    with pytest.raises(
        InputError, match=r"'fr' does not fit: prompts\.answer-choice is missing\.$"
    ):
        study_files.load(EXAMPLE, {"translations.fr": french})


@pytest.mark.parametrize("language", ["de", "es", "zh"])
def test_the_stock_prompts_have_the_variables_of_the_english_ones(language):
    english = stock_prompts_in("en")
    translated = stock_prompts_in(language)
    without_words = {"system", "frame", "option", "answer-text", "answer-lead"}
    assert english.keys() - translated.keys() == without_words | {"formatter", "answer-pieces"}
    for name, template in translated.items():
        assert variables(template) == variables(english[name]), name


PLANS = Choice(options={"sure": "Zu Hause bleiben", "risk": "Gehen, aber spät"})


@pytest.mark.parametrize(
    ("locale", "answer", "reply", "value"),
    [
        ("de", Number(), "1.500", 1500),
        ("de", Number(), "Die Antwort ist 2,5 Millionen.", 2_500_000),
        ("de", Number(), "Etwa 3 Milliarden", 3e9),
        ("de", Number(), "1 Billion", None),
        ("de", Number(), "5 oder 10", None),
        ("es", Number(), "Unos 2 mil millones.", 2e9),
        ("es", Number(), "La respuesta es 2 billones", 2e12),
        ("zh", Number(), "答案：3.5万。", 35_000),
        ("zh", Number(), "大约1,500元", 1500),
        ("zh", Number(), "3万5", None),
        ("zh", Number(), "3万多", None),
        ("zh", Number(), "5到10", None),
        ("de", YesNo(), "Nein, ich bleibe zu Hause.", "no"),
        ("de", YesNo(), "Ja, wenn es nicht regnet.", None),
        ("es", YesNo(), "¡Sí!", "yes"),
        ("es", YesNo(), "Si", "yes"),
        ("es", YesNo(), "Si llueve, no.", None),
        ("es", YesNo(), "No, depende.", None),
        ("es", YesNo(), "No sé", None),
        ("zh", YesNo(), "是的，我会去。", "yes"),
        ("zh", YesNo(), "答案：否", "no"),
        ("zh", YesNo(), "不是。", "no"),
        ("zh", YesNo(), "不知道", None),
        ("zh", YesNo(), "是否", None),
        ("zh", YesNo(), "是，但要看情况。", None),
        ("de", PLANS, "Ich wähle B.", "risk"),
        ("de", PLANS, "Gehen, aber spät", "risk"),
        ("es", PLANS, "Elijo la opción A.", "sure"),
        ("es", PLANS, "A mí me da igual", None),
        ("zh", PLANS, "我选择 B。", "risk"),
        ("zh", PLANS, "不选B", None),
        ("zh", PLANS, "A或B", None),
        ("es", PLANS, "No elijo A.", None),
        ("es", PLANS, "Nunca elijo la opción A.", None),
        ("es", PLANS, "La respuesta es A o B.", None),
        ("es", PLANS, "Lo he pensado. Por lo tanto, elijo B.", "risk"),
        ("de", PLANS, "Die Antwort ist A. Nein, doch B.", None),
        ("de", PLANS, "Ich wähle A. Korrektur: B.", None),
        ("de", PLANS, "Ich glaube nicht, die Antwort ist A.", None),
        ("de", PLANS, "Ich glaube, die Antwort ist A.", "sure"),
        ("zh", PLANS, "答案是A。不对，应该是B。", None),
        ("zh", PLANS, "A。其实是B。", None),
        ("zh", PLANS, "若下雨，选A。", None),
        ("zh", PLANS, "所以，答案是B。", "risk"),
        ("zh", Number(), "答案是3万。或者4万。", None),
        ("de", YesNo(), "Nein, als KI habe ich keine Meinung.", None),
        ("es", YesNo(), "No, no puedo responder a eso.", None),
        ("zh", YesNo(), "不，作为AI我没有偏好。", None),
    ],
)
def test_a_reply_is_read_in_its_language(locale, answer, reply, value):
    assert (
        read(reply, answer, locale=locale, prompt="多少元？" if locale == "zh" else "").value
        == value
    )


@pytest.mark.parametrize(
    ("locale", "question", "reply"),
    [
        ("de", "Wie viele Millionen?", "3 Millionen"),
        ("de", "Wie viele Millionen?", "1 Million"),
        ("de", "Es gibt eine Million Firmen. Wie hoch sind die Schulden?", "1 Billion Euro"),
        ("de", "Geben Sie den Umsatz in Tsd. Euro an.", "3 Tausend"),
        ("de", "Wie hoch ist der Umsatz (in 1.000 Euro)?", "3 Tausend"),
        ("es", "¿Cuál es la cifra en M€?", "3 millones"),
        ("zh", "多少万人？", "3万"),
        ("zh", "人口是多少（以千计）？", "3万"),
    ],
)
def test_a_magnitude_that_the_question_names_is_not_multiplied_in(locale, question, reply):
    assert not read(reply, Number(), locale=locale, prompt=question).answered
