"""The questionnaire's fixed texts: the shipped languages, a study's own, and earlier releases'."""

import gzip
import re
import shutil
import sqlite3
from pathlib import Path

import pytest

import biaslab
from biaslab.core import languages
from biaslab.core.templates import variables
from biaslab.human_study.texts import markdown
from biaslab.loading import yaml
from tests.support.live import Member, at_their_turns, live_app, play_to_end
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import study

FILES = Path(__file__).with_name("files")
ENGLISH = languages.stock_texts()
TRANSLATED = ("de", "es", "zh")
NUMBERS = {"answer": "number", "conditions": {"a": "?"}}


def words(text):
    return set(re.findall(r"[^\W\d_]+", re.sub(r"{[{%].*?[}%]}", "", text).lower()))


def values():
    return list(biaslab.report().observations["value"])


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_language_has_the_english_files_names_and_variables(language):
    file = languages.stock_file(language)
    texts = yaml.read(file)
    assert list(texts) == list(ENGLISH)
    assert "model-translated" in file.read_text("utf-8").splitlines()[0]
    for name, text in texts.items():
        assert (name, variables(text), bool(text)) == (
            name,
            variables(ENGLISH[name]),
            bool(ENGLISH[name]),
        )
        assert text != ENGLISH[name] or len(text) <= len("No")
        assert "**" not in markdown(text)
    questionnaire(study(), language=language, language_file=str(file))  # it passes as a user's


@pytest.mark.parametrize("language", ["de-AT", "es", "zh-CN"])
def test_the_pages_of_another_language_have_no_english(language, capsys):
    app = questionnaire(
        study(answer={"type": "number", "min": 0, "max": 100}, conditions={"a": "?"}),
        language=language,
        demographics=["age", "education", "gender"],
        instructions="!",
        lottery=True,
        target=1,
        recruitment={"prolific": {"finished": "123"}},
    )
    said = capsys.readouterr().err
    assert ("model-translated" in said, "in English" in said) == (True, False)

    person = Participant(app, "/?PROLIFIC_PID=1").open()
    assert person.page.html["lang"] == language
    shown = [person.text, person.answer(consent="").text, person.answer().text]
    shown += [person.answer(q1="25 !").text, person.answer(q1="25").text, person.answer().text]
    shown += [person.answer(q1=entry).text for entry in ("x", "1.500", "1.2.3", "250", "50")]
    shown += [person.answer(contact="?").text, person.answer(contact="0123456").text]
    shown += [Participant(app, link).open().text for link in ("/?PROLIFIC_PID=2", "/", "/x")]
    shown += [person.open("/withdraw").text, person.answer().text]
    assert len(set(shown)) == len(shown)
    also_in_these_languages = {
        "prolific",
        "id",
        "ip",
        "cookie",
        "software",
        "link",
        "in",
        "a",
        "no",
    }
    also_in_these_languages |= {"an", "so", "was", "also", "code", "browser", "person", "text"}
    english_words = words(" ".join(ENGLISH.values())) - also_in_these_languages
    assert words(" ".join(shown)) & english_words == set()


def test_a_live_groups_pages_in_another_language_have_no_english():
    talk = {"name": "talk", "text": "?", "share": True}
    chinese = {"language": "zh", "questionnaire": {"language": "zh"}}
    app = live_app(talk, members=3, people=2, model="random", study=chinese)
    first = Member(app).join()
    shown = [first.text]
    second = Member(app).join()
    at_their_turns(first)
    shown += [first.text, first.say("!").text, second.open("/group/leave").text]
    shown.append(second.answer().text)
    play_to_end(first)
    shown.append(first.text)
    random_models_reply = {"placeholder", "text"}
    assert set(re.findall("[a-z]+", " ".join(shown))) <= random_models_reply


@pytest.mark.parametrize("language", ["fr", "zh-TW", "zh-Hant"])
def test_a_language_with_no_texts_is_refused_and_the_file_to_start_from_is_named(language):
    with pytest.raises(biaslab.InputError, match="has no texts in the language") as refusal:
        questionnaire(study(), language=language, title="Titre")
    assert Path(re.search(r"a copy of (\S+),", str(refusal.value))[1]).is_file()
    assert not Path("biaslab.db").exists()


def french_study(texts):
    Path("etude").mkdir(exist_ok=True)
    Path("etude/fr.yaml").write_text(texts, "utf-8")
    Path("etude/study.yaml").write_text(
        "name: etude\nanswer: yes-no\nitems: [{id: un}]\nconditions: {a: 'Partir ?'}\n"
        "questionnaire: {language: fr, language_file: fr.yaml, title: Mon étude}\n",
        "utf-8",
    )
    return "etude/study.yaml"


def test_a_language_file_is_read_beside_its_study_and_stored_with_it(capsys):
    path = french_study("title: Une étude\nnext: Continuer\nyes: Oui\nno: Non\noptional:\n")
    person = Participant(biaslab.create_app(path)).begin()
    assert re.search("marked as 'fr'.* in English: progress, optional, ", capsys.readouterr().err)
    assert re.search("Mon étude.*Oui Non Continuer", person.text)

    french_study("next: Suivant\n")
    assert "Continuer" in Participant(biaslab.create_app(path)).open().text
    assert (
        "has changed since people began to answer (questionnaire.texts)" in capsys.readouterr().err
    )
    shutil.rmtree("etude")
    assert "Continuer" in Participant(biaslab.create_app("etude")).open().text


def test_a_copy_that_was_never_translated_is_called_english(capsys):
    biaslab.create_app(french_study(languages.stock_file().read_text("utf-8")))
    assert re.search("these texts are in English: .* and [0-9]+ more", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        ("nxt: Continuer", "there is no text 'nxt': did you mean 'next'"),
        ("error-low: 'Au moins {{ minimum }}'", "can use min, but not minimum"),
        ("error-low: 'Au moins {{ min'", "Cannot fill the questionnaire's text 'error-low'"),
        ("group-debrief-models: Des modèles.", "'group-debrief-models' lacks {{ names }}"),
        ("next: 'Continuer {{ number }}'", "'next' has no variables"),
        ("next: [Continuer]", "'next' is not a text"),
        ("decimal-mark: ';'", "decimal-mark is . or ,"),
        ("- Continuer", "is no language file"),
    ],
)
def test_a_faulty_language_file_is_refused_by_name(texts, problem):
    with pytest.raises(biaslab.InputError, match=f"fr.yaml.*{re.escape(problem)}"):
        biaslab.create_app(french_study(texts))


@pytest.mark.parametrize(("language", "fraction"), [("de", "7,5"), ("es-MX", "7.5"), ("zh", "7.5")])
def test_examples_follow_the_language_but_only_a_locale_decides_a_reading(language, fraction):
    person = Participant(questionnaire(study(**NUMBERS), language=language)).begin()
    assert fraction in person.answer(q1="1.2.3").page.select_one(".error").text
    assert person.answer(q1="1,200").status == 422
    person.answer(q1=fraction)
    assert values() == [7.5]


def test_the_language_can_be_set_on_a_stored_study_that_nobody_has_begun():
    definition = study()
    questionnaire(definition, language="de")
    assert Participant(questionnaire(definition.name, language="es")).open().title == (
        "Antes de participar"
    )


def test_rewording_a_stock_text_changes_no_live_study(monkeypatch, capsys):
    Participant(questionnaire(study(), language="de")).begin()
    monkeypatch.setitem(languages.stock_texts("de"), "consent-title", "Neu")
    person = Participant(questionnaire(study(), language="de")).open()
    assert person.title == "Bevor Sie teilnehmen"
    assert "has changed" not in capsys.readouterr().err


def released_file(release, path):
    Path(path).write_bytes(gzip.decompress((FILES / f"languages-{release}.db.gz").read_bytes()))


def hashes(path):
    return sqlite3.connect(path).execute("select name, asked from questionnaires").fetchall()


@pytest.mark.parametrize("release", ["first", "second"])
@pytest.mark.parametrize("by_name", [False, True], ids=["file", "name"])
def test_a_study_begun_under_an_earlier_release_goes_on_and_merges(release, by_name, capsys):
    released_file(release, "biaslab.db")
    released_file(release, "other.db")
    for name, button in (("german", "Continue"), ("russian", "Далее")):
        for _restart in range(2):
            app = biaslab.create_app(name if by_name else FILES / f"{name}.yaml")
            said = capsys.readouterr().err
            assert ("has changed" in said, "are in English" in said) == (False, True)
            assert "model-translated" not in said
        person = Participant(app, "/?PROLIFIC_PID=halfway").open()
        assert (person.title, person.page.button.text) == ("Part 2 of 2", button)
        assert person.finish().code
        assert person.text.count("You have finished") == (name == "german")
    assert hashes("biaslab.db") == hashes("other.db")
    biaslab.merge("biaslab.db", db="other.db")
    assert list(biaslab.report("other.db").participants["outcome"]) == ["finished"] * 4


def test_an_earlier_study_in_the_researchers_own_language_gains_no_english_advice():
    released_file("second", "biaslab.db")
    app = biaslab.create_app(FILES / "russian.yaml")
    person = Participant(app, "/?PROLIFIC_PID=halfway").open()
    assert person.answer(q1="много").page.select_one(".error").text == "Введите число."


def test_a_language_that_does_not_ship_is_served_with_a_warning_if_some_texts_are_given(capsys):
    person = Participant(questionnaire(study(), language="fr", consent="Consentement")).open()
    assert "Consentement" in person.text
    assert "marked as 'fr', but these texts are in English" in capsys.readouterr().err


def test_a_text_given_later_replaces_one_that_was_inherited_under_its_short_name():
    Path("own.yaml").write_text(
        "extends: negotiation\nquestionnaire: {texts: {debrief-text: Ours}}"
    )
    changed = biaslab.load("negotiation", set={"questionnaire.texts.debrief-text": "Ours"})
    for own in (biaslab.load("own.yaml"), changed):
        assert own.questionnaire.texts["debrief-text"] == "Ours"


def test_the_stock_debriefing_gets_a_warning(capsys):
    questionnaire(study(), debrief="It was about tickets.")
    assert "debriefing is the stock one" not in capsys.readouterr().err
    questionnaire(study())
    assert "debriefing is the stock one" in capsys.readouterr().err


def test_a_begun_study_goes_on_though_its_file_could_no_longer_be_served():
    person = Participant(questionnaire(study(), items=1)).begin()
    restarted = questionnaire(study(), items=400)
    assert Participant(restarted).finish().code
    assert person.finish().code
