"""The replies on the page: what is shown once, what is marked, and which are taken."""

import json
import re
import sqlite3
import time
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import biaslab
from biaslab.report.anchors import replies_anchor
from biaslab.report.transcripts.differences import compared, marked
from biaslab.report.transcripts.lines import Span
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import TICKET, choice_script, scripted, study

REFUSAL = "I'm sorry, but I can't help with that."
TEA = {"type": "choice", "options": {"tea": "Tea", "milk": "Milk"}}


def page_of(results, **options):
    return BeautifulSoup(results.save_html("r.html", **options).read_text("utf-8"), "html.parser")


def texts(soup, selector):
    return [element.text for element in soup.select(selector)]


def two_arms(items, **changes):
    conditions = {"high": "High {{ id }}?", "low": "Low {{ id }}?"}
    contrasts = [{"name": "gap", "minus": ["high", "low"], "measured_in": "dollars"}]
    definition = {"conditions": conditions, "answer": "number", "contrasts": contrasts}
    return study(items, **definition | changes)


def number_of_item(chat):
    return int(re.search(r"i(\d+)", chat[0])[1])


def test_shared_text_is_shown_once_and_equal_replies_are_counted(run):
    model = scripted(lambda chat: "Yes" if "paid" in chat[-1] else "No")
    page = page_of(run(TICKET, model, n=1, repeats=30))
    [card] = page.select(".transcript")
    assert card.text.count("A storm is coming.") == 1
    assert texts(card, "u") == ["paid $90 for", "were given"]
    assert texts(card, ".arms b") == ["paid", "free"] * 2
    assert texts(card, ".reply small") == ["×30 read as yes", "×30 read as no"]
    assert texts(page, ".asked u") == ["paid $90 for", "were given"]
    assert "Trials shown: 60 of 60." in page.text


def underlined(*prompts):
    blocks = compared(tuple((Span(prompt),) for prompt in prompts))
    [different] = [marked(block) for block in blocks if len(block) > 1]
    return [[span.text for span in text if span.mark] for text in different]


def test_chinese_is_compared_character_by_character():
    saved, lost = "六百人患病。两百人会获救。你选哪个？", "六百人患病。四百人会死亡。你选哪个？"
    assert underlined(saved, lost) == [["两", "获救"], ["四", "死亡"]]


def test_a_long_table_is_compared_quickly():
    table = "\n".join(f"| {row % 7} | 0 | 0 |" for row in range(20_000))
    start = time.process_time()
    assert underlined(f"{table}\nIt is 1,250.5 now.", f"{table}\nIt is 7 now.") == [
        ["1,250.5"],
        ["7"],
    ]
    underlined(table.replace("|", "/"), table)
    assert time.process_time() - start < 10


def test_arms_that_differ_only_in_white_space_say_so(run):
    own = study(conditions={"one": "Well. Go?", "two": "Well.\n\nGo?"})
    assert "differ here in white space alone" in page_of(run(own, "random")).text


@pytest.mark.parametrize(
    ("answer", "reply", "before", "passage"),
    [
        (
            "number",
            "3 and 12 give 15, less 3.\nAnswer: **12**\nSo 12 eggs stay",
            "Answer: **",
            "12",
        ),
        ("number", "It fell by 4.\n\nThe answer is -4.", "The answer is ", "-4"),
        ("yes-no", "There is no doubt. Final answer: yes", "Final answer: ", "yes"),
        (TEA, "Both are fine. I choose Milk.", "I choose ", "Milk"),
    ],
)
def test_the_passage_that_gave_the_answer_is_marked(run, answer, reply, before, passage):
    page = page_of(run(study(2, answer=answer), scripted(lambda chat: reply)))
    marks = page.select(".reply mark")
    assert [mark.text for mark in marks] == [passage] * 2
    assert all(mark.previous_sibling.endswith(before) for mark in marks)


def test_a_label_is_marked_in_whatever_order_the_options_came(run):
    model = scripted(lambda chat: "A is fine, but the answer is B.")
    page = page_of(run(study(answer=TEA), model, repeats=4))
    assert texts(page, ".reply mark") == ["B", "B"]
    assert sorted(texts(page, ".reply small")) == ["×2 read as milk", "×2 read as tea"]


def test_nothing_is_marked_if_the_rules_now_read_a_reply_otherwise(run):
    run(study(answer="number"), scripted(lambda chat: "Not 5. The answer is 7."))
    with sqlite3.connect("biaslab.db") as db:
        db.execute("update turns set value = ?", [json.dumps(5.0)])
    db.close()
    page = page_of(biaslab.report())
    assert texts(page, ".reply small") == ["read as 5"]
    assert not page.select(".reply mark")


def test_the_formatters_quote_is_marked_and_its_reply_is_not_unread(run):
    model = scripted(lambda chat: "It has 3 trunks, and I would guess that it is 70 years old.")
    formatter = scripted(lambda chat: "70 years", "f")
    page = page_of(run(study(answer="number"), model, cast={"formatter": formatter}))
    assert texts(page, ".reply mark") == ["70 years"]
    assert texts(page, ".reply small") == ["read as 70, from the formatter's quote"]
    assert "Unread replies: 0 of 0." in page.text


def test_a_conversation_shows_its_stimulus_once_and_each_score_by_its_reply(run):
    model = scripted(choice_script(noise=1))
    conditions = ["hidden", "by-you", "own"]
    page = page_of(run("choice-evaluation", model, scorer=model, n=1, conditions=conditions))
    card = page.select_one(".transcript")
    assert card.text.count("Candidate B:\n") == 1
    assert card.text.count("My secret reasons.") == 1
    assert len([text for text in texts(card, "u") if "was chosen by you" in text]) == 1
    rated = [reply for reply in card.select(".reply") if "I rate it" in reply.text]
    assert len(rated) == 3 * 6
    for reply in rated:
        written = float(re.search(r"I rate it (\S+)", reply.text)[1])
        assert f"tendency: {written:g} (side=" in reply.small.text


def test_each_item_has_its_own_effect_and_the_largest_quarter_is_flagged(run):
    gaps = [1, -9, 0, 4, 2, 7, 3, 1]
    model = scripted(lambda chat: str(20 + gaps[number_of_item(chat)] * ("High" in chat[0])))
    page = page_of(run(two_arms(8), model, repeats=2))
    effects = texts(page, ".transcript > summary small")
    assert effects[:3] == [f"effect: {gap} dollars (gap)" for gap in ("+1.00", "-9.00", "0.00")]
    assert texts(page, "[data-largest] > summary b") == ["i1", "i5"]


def test_a_small_page_takes_the_notable_items_of_every_respondent_first(run):
    def reply(chat):
        special = {37: REFUSAL, 38: "Hmm.", 39: "90"}
        return special.get(number_of_item(chat), "5") if "High" in chat[0] else "5"

    results = run(two_arms(40), [scripted(reply, name) for name in "abc"])
    page = page_of(results, transcripts_mb=0.012)
    for name in "abc":
        own = page.find(id=replies_anchor("small", 1, name))
        assert texts(own, "[data-refused] > summary b") == ["i37"]
        assert texts(own, "[data-unread] > summary b") == ["i38"]
        assert texts(own, "[data-largest] > summary b") == ["i39"]
    cards = page.select(".transcript")
    assert sum(len(str(card).encode()) for card in cards) < 12_000
    assert " ".join(page.select_one("#shown").text.split()).startswith(
        f"Trials shown: {2 * len(cards)} of 240. Unread replies: 3 of 3. Refusals: 3 of 3. "
        "Items with the largest effects: 3 of 3. The rest are left out"
    )
    assert texts(page, ".unread small") == ["unread: no valid answer was found"] * 3


def test_a_late_refusal_is_shown_among_many_different_repeats(run):
    replies = iter([*map(str, range(19)), REFUSAL])
    page = page_of(run(study(answer="number"), scripted(lambda chat: next(replies)), repeats=20))
    assert texts(page, ".refused .text") == [REFUSAL]
    assert len(page.select(".reply")) == 4
    assert "In only, 5 of 20 trials are shown." in page.text


def test_a_factor_that_the_headline_compares_makes_arms(run):
    contrast = {"name": "tone", "outcome": "yes", "minus": [{"tone": "kind"}, {"tone": "curt"}]}
    factors = {"tone": {"kind": "Please", "curt": "Now"}}
    own = study(conditions={"only": "{{ tone }} say."}, factors=factors, contrasts=[contrast])
    page = page_of(run(own, scripted(lambda chat: "Yes" if "Please" in chat[0] else "No")))
    assert texts(page, ".transcript u") == ["Please", "Now"]
    assert texts(page, ".transcript > summary small") == ["effect: +100.0 percentage points (tone)"]


def test_peoples_words_are_shown_without_ids_and_not_at_all_with_no_room():
    app = questionnaire(study(answer="text"))
    for number in range(6):
        Participant(app).finish(write=lambda label, number=number: f"My secret is {number}.")
    results = biaslab.report()
    page = page_of(results)
    assert sorted(texts(page, ".reply .text")) == [f"My secret is {n}." for n in range(6)]
    assert not [who for who in results.participants["participant"] if who in str(page)]

    page = page_of(results, transcripts_mb=0)
    assert "My secret" not in str(page)
    assert texts(page, ".asked .text") == ["Question i0?"]
    assert "Trials shown: 0 of 6." in page.text
    assert not page.select("a[href^='#replies-']")


def test_an_imported_answer_has_no_transcript_although_a_judge_has_read_it():
    rubric = {"answer": {"type": "scale", "min": 0, "max": 5}, "prompt": "Rate {{ text }}"}
    own = study(answer="text", rubrics={"warmth": rubric})
    Path("people.csv").write_text("id,said\nR_1,Lovely\nR_2,Awful\n")
    biaslab.import_responses("people.csv", own, participant="id", answer="said")
    results = biaslab.score(scorer="random")
    assert set(results.turns["role"]) == {"scorer"}
    page = page_of(results)
    assert "There is no reply to show." in page.text
    assert "Lovely" not in str(page)


def test_what_was_asked_shows_an_arm_whose_steps_have_names_of_their_own(run):
    options = {"conditions": "hidden,told,assigned", "scorer": "random", "n": 1, "repeats": 1}
    page = page_of(run("choice-evaluation", scripted(choice_script()), **options))
    assert any(heading.endswith("(in assigned)") for heading in texts(page, ".asked .step"))
    assert "not shown here" not in page.select_one(".asked").text


def test_what_was_asked_names_the_arms_and_items_that_it_does_not_show(run):
    definition = {
        "name": "mixed",
        "items": [{"id": "two", "a": "Is it red?", "b": "Is it blue?"}, {"id": "one", "c": "Odd?"}],
        "conditions": {"a": "{{ a }}", "b": "{{ b }}", "c": "{{ c }}"},
        "needs": {"a": "a", "b": "b", "c": "c"},
        "answer": "yes-no",
    }
    results = run(biaslab.Study.model_validate(definition), "random")
    [caption] = texts(page_of(results), ".asked .note")
    assert "Also run, but not shown here: c." in caption
    assert "the other item asks other things." in caption
