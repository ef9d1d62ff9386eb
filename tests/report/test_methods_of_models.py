"""The methods text on models. Every count is worked out from what the scripts reply."""

import re
import sqlite3
from contextlib import closing

import pandas as pd
from langchain_core.runnables import RunnableLambda

import biaslab
from tests.support.groups import ESTIMATE, group_study
from tests.support.methods import assert_says, methods_of
from tests.support.scripted import choice_script, scripted, study

ARMS = {"a": "Arm-a, item {{ id }}?", "b": "Arm-b, item {{ id }}?"}
GAP = {"name": "gap", "minus": ["a", "b"]}
SMALL = "small (version 1)"
CHOICE = "choice-evaluation (version 1)"
NO_COMPREHENSION = {"comprehension": None}


def two_arms(items, **changes):
    return study(items, **{"conditions": ARMS, "answer": "number", "contrasts": [GAP]} | changes)


def item_in(chat):
    return int(re.search(r"item i(\d+)", "\n".join(chat))[1])


def counter(name="counter"):
    return scripted(lambda chat: str(item_in(chat) * (1 + ("Arm-a" in chat[-1]))), name)


def test_replies_further_attempts_and_readers_add_up(run):
    def reply(chat):
        is_first = len(chat) == 1
        if "Arm-b" in chat[0]:
            return "1"
        return [
            "5",
            "Hard to say, really." if is_first else "6",
            "I would lend $90 to them, and keep $10.",
            "It could be anything, as far as I know.",
            "I'm sorry, but I can't help with that.",
        ][item_in(chat)]

    model = scripted(reply, "lender")
    clerk = scripted(lambda chat: "$90" if "$90" in chat[-1] else "NONE", "clerk")
    definition = two_arms(5, attempts=2, repeats=2, measures={"double": "{{ value * 2 }}"})
    passages = methods_of(run(definition, model, cast={"formatter": clerk}))
    assert (len(model.seen), len(clerk.seen)) == (26, 4)
    assert_says(
        passages[SMALL],
        "lender completed 20 trials: 5 items × 2 conditions (a and b) × 2 repeats",
        "lender gave 20 replies, and 6 more when asked again",
        "Of the 20 final replies, 14 were read by fixed rules, 2 were read with a formatter's help "
        "and 4 gave no answer (2 unreadable and 2 refused).",
        "The formatter clerk, which was not told the condition, was asked to quote the answer "
        "verbatim from 4 replies that the rules had left, and the rules could read 2 of its",
        "for lender, 2 items from “gap”.",
    )
    assert_says(passages["Respondents"], "The model was lender.", "read or scored with clerk.")


def test_a_shared_decision_counts_once_and_texts_are_counted_apart_from_replies(run):
    model = scripted(choice_script(noise=1), "chooser")
    judge = scripted(choice_script(), "judge")
    options = {"n": 3, "conditions": "hidden,told,by-you", "set": NO_COMPREHENSION}
    results = run("choice-evaluation", model, scorer=judge, **options)
    # Each item has one decision with its reasons, and an opinion on 6 features in each condition.
    assert (len(model.seen), len(judge.seen)) == (3 * 2 + 3 * 3 * 6, 3 * 3 * 6)
    assert_says(
        methods_of(results)[CHOICE],
        "chooser completed 9 trials: 3 items × 3 conditions (hidden, told and by-you) × 1 repeat",
        "chooser gave 60 replies. Of these, 3 were read by fixed rules and 57 were free text.",
        "6 were shared by several trials",
        "The scorer judge scored 54 texts for “tendency” (from -5 to 5). It was not told the",
    )

    # The results of a later run tell of its own scorer alone, and those of the file of both.
    second = run("choice-evaluation", model, scorer=model, **options)
    assert "judge " not in " ".join(methods_of(second).values())
    biaslab.sample(out="sheet.csv", n=54)
    pd.read_csv("sheet.csv").assign(rating=lambda rows: rows.index % 5).to_csv("script.csv")
    passages = methods_of(biaslab.validate("script.csv"))
    assert_says(
        passages[CHOICE],
        "The scorer judge scored 54 texts",
        "The scorer chooser scored 54 texts",
        "It judged its own replies.",
        "chooser gave 60 replies.",
        "sample of 54 texts was also rated by 1 rater",
    )
    assert "prediction-powered" in passages["Analysis"]


def test_an_interrupted_run_is_not_called_a_full_crossing(run):
    def fails_late(chat):
        if item_in(chat) == 3 or (item_in(chat) == 2 and "Arm-b" in chat[-1]):
            raise ConnectionError("gone")
        return "1"

    results = run(two_arms(4, repeats=2), scripted(fails_late, "flaky"), retries=0)
    for each in (results, biaslab.report()):
        assert_says(
            methods_of(each)[SMALL],
            "flaky completed 10 trials, with the seed 42: 2 repeats of 5 of the 6 combinations of "
            "3 items × 2 conditions (a and b). Another 6 were planned but not finished.",
            "flaky gave 10 replies.",
        )


def test_the_results_of_one_run_tell_of_that_run_alone(run):
    run(two_arms(4, repeats=3), [counter("first"), counter("second")])
    run(two_arms(1, name="other"), counter("third"))
    passages = methods_of(run(two_arms(4), counter("first"), n=2))
    assert list(passages) == ["Respondents", SMALL, "Analysis"]
    assert_says(passages[SMALL], "first completed 4 trials: 2 items", "first gave 4 replies.")
    assert "second" not in " ".join(passages.values())

    run(two_arms(4), counter("first"), n=1, seed=7)
    assert_says(
        methods_of(biaslab.report())[SMALL],
        "first completed 26 trials: 1 to 3 repeats of 10 of the 16 combinations of 4 items × 2 "
        "conditions (a and b) × 2 seeds (7 and 42).",
        "second completed 24 trials",
        "The models gave 50 replies (first: 26; second: 24).",
    )


def test_models_that_were_treated_alike_share_their_sentences_and_chance_is_no_model(run):
    models = [counter(f"model{number}") for number in range(8)]
    passages = methods_of(run(two_arms(2), [*models, "random"]))
    assert_says(
        passages[SMALL],
        "Each of the 8 models and random (chance) completed 4 trials",
        "The models gave 32 replies (4 each).",
    )
    assert "model3" not in passages[SMALL]
    assert_says(passages["Respondents"], "The 8 models were model0, ", "“random” is not a model")


def test_a_hosted_model_has_its_full_name_once_and_its_settings_in_plain_words(server, run):
    name = f"openai:tiny@{server.url}"
    run(two_arms(2, sampling={"temperature": 0.2, "max_tokens": 16}), name)
    run(two_arms(2, sampling={"temperature": 0.9, "max_tokens": 16}), name, n=1)
    passages = methods_of(biaslab.report())
    assert " ".join(passages.values()).count(name) == 1
    assert f"The model was tiny ({name}" in passages["Respondents"]
    assert_says(
        passages[SMALL],
        "With temperature 0.2 and token limit 16 requested, tiny completed 4 trials",
        "With temperature 0.9 and token limit 16 requested, tiny completed 2 trials",
        "limit 16, and with either temperature 0.2 (4 replies), or temperature 0.9 (2 replies).",
    )


def test_a_request_that_is_rejected_is_no_reply(serve, run):
    server = serve("anthropic:claude-haiku-4-5")
    run(two_arms(3, sampling={"temperature": 0.4, "max_tokens": 16}), server.name)
    with closing(sqlite3.connect("biaslab.db")) as db, db:
        db.execute(
            """
            update turns set finish = 'error', status = 'error', details = '{"error": "too long"}'
            where id = 1
            """
        )
    assert_says(
        methods_of(biaslab.report())[SMALL],
        "was queried with temperature 0.4 and token limit 16.",
        "gave 5 replies.",
        "1 request was rejected by the provider",
    )


def test_a_translation_is_a_factor_and_names_its_source(run):
    german = {"conditions": {"only": "Frage {{ id }}?"}, "translated_by": "A model"}
    results = run(study(2, translations={"de": german}), scripted(lambda chat: "yes"))
    assert_says(
        methods_of(results)[SMALL],
        "Translation into German (de): A model.",
        "× 2 levels of language (en and de)",
    )


def test_prompts_around_the_question_and_comprehension_items(run):
    changes = {
        "prompts": {"system": "Be brief"},
        "personas": {"plain": "", "nurse": "You are a nurse."},
        "mitigations": ["step-by-step"],
        "comprehension": [{"text": "Item i1: 1 + 1?", "answer": {"type": "number"}, "right": 2}],
    }
    model = scripted(lambda chat: "2")
    text = methods_of(run(two_arms(2, **changes), model))[SMALL]
    # Each of the 2 personas has three mitigations, of which one takes two turns.
    assert len(model.seen) == (4 + 1) * 2 * 4
    assert_says(
        text,
        "× 3 levels of mitigation (none, placebo and step-by-step) × 2 levels of persona",
        "The study's system prompt was “Be brief”.",
        "“placebo” put a text before the question; “step-by-step” asked for thoughts in a turn",
        "gave 32 replies. Of these, 24 were read by fixed rules and 8 were free text.",
        "1 comprehension item with a plainly right answer (8 replies).",
    )


def test_a_contrasts_rules_count_what_they_drop(run):
    contrasts = [GAP | {"between": [0, 5]}, GAP | {"name": "ratio", "transform": "log"}]
    # The answers are 0, 2, 4 and 6 in a, and 0, 1, 2 and 3 in b.
    passages = methods_of(run(two_arms(4, contrasts=contrasts), counter()))
    assert_says(
        passages[SMALL],
        "“gap” drops answers that are not strictly between 0 and 5 (3 of 8)",
        "“ratio” drops answers that are not above 0 (2 of 8)",
        "for counter, 2 items from “gap” and 1 item from “ratio”.",
    )
    for unused in ("Welch", "Wilson", "group", "clustered", "comprehension", "primary", "Clark"):
        assert unused not in passages["Analysis"]


def test_a_registration_is_cited_with_its_deviations(run):
    definition = two_arms(3)
    biaslab.register(definition, primary=["gap"])
    text = methods_of(run(definition, counter()))[SMALL]
    assert re.search(r"frozen with biaslab on [\d-]{10} \(SHA-256 \w{64}\), with “gap” as", text)
    assert "does not deviate" in text
    text = methods_of(run(definition, counter(), repeats=2))[SMALL]
    assert "Deviation for counter: " in text
    assert "does not deviate" not in text


def test_groups_of_agents_with_confederates_and_a_mixed_cast(run):
    group = {
        "members": {"guesser": 4, "plant": 1},
        "network": "{{ 'none' if condition == 'alone' else 'ring' }}",
        "scripted": ["plant"],
    }
    step = ESTIMATE | {"rounds": 2, "share": True, "script": "50"}
    contrast = {"name": "gap", "measure": "estimate", "minus": ["ring", "alone"]}
    definition = group_study(
        step, group=group, conditions=["alone", "ring"], contrasts=[contrast], repeats=3
    )
    one, two = scripted(lambda chat: str(len(str(chat))), "one"), scripted(lambda _: "2", "two")
    passages = methods_of(run(definition, one, cast={"guesser:1/4": two}))
    assert (len(one.seen), len(two.seen)) == (6 * 3 * 2, 6 * 1 * 2)
    assert_says(
        passages["meeting (version 1)"],
        "Each trial is one meeting of a new group. A group has 4 members as guesser and 1 as plant",
        "The confederates are those who play plant.",
        "In “alone”, nobody hears anybody. In “ring”, the network is a ring",
        "Step 1 (“estimate”) asks each guesser for a number, all at the same time, and the "
        "confederates give their scripted answers. It ran for 2 rounds. "
        "In “alone”, the answers are private. In “ring”, each member hears the answers of its "
        "neighbours in the network.",
        "one completed 6 trials: 1 item × 2 conditions (alone and ring) × 3 repeats",
        "two takes 1 seat as guesser, drawn for each group; one takes 3 seats as guesser.",
        "The models gave 48 replies (one: 36; two: 12).",
        "n counts matched sets of groups",
    )
    assert "not counted as independent units" in passages["Analysis"]


def test_requested_settings_that_an_agent_cannot_take_are_said_not_to_be_sent(run):
    definition = two_arms(2, sampling={"temperature": 0.4, "max_tokens": 32})
    agent = biaslab.Agent(RunnableLambda(lambda _: "3"), name="mine")
    assert_says(
        methods_of(run(definition, agent))[SMALL],
        "The study requested temperature 0.4 and token limit 32. "
        "The requested temperature and token limit could not be sent to ",
        "mine, so its own settings applied.",
    )


def test_a_file_with_no_record_of_a_request_does_not_say_what_was_sent(run):
    results = run(two_arms(2, sampling={"temperature": 0.4}), counter())
    with closing(sqlite3.connect(results.db)) as db, db:
        db.execute("update requests set sent = '{}'")
        db.execute("update turns set details = '{}'")
    assert_says(
        methods_of(results)[SMALL],
        "The study requested temperature 0.4. "
        "The results file does not record which sampling settings were sent to counter.",
    )


def test_a_headline_is_explained_with_the_items_that_do_not_qualify_for_it(run):
    """Items 0 and 1 do not qualify, and item 2 has an unreadable answer in one arm."""

    def reply(chat):
        is_spoilt = item_in(chat) == 2 and "Arm-a" in chat[-1]
        return "Who knows." if is_spoilt else str(item_in(chat))

    definition = two_arms(
        5,
        measures={"large": "{% if value > 1 %}{{ value }}{% endif %}"},
        contrasts=[GAP | {"measure": "large", "meaning": "how much higher a is than b"}],
    )
    assert_says(
        methods_of(run(definition, scripted(reply, "one")))[SMALL],
        "The headline “gap” is how much higher a is than b. "
        "It rests on 2 of the 5 items that a respondent was given. "
        "Its measure, “large”, is taken only in trials that qualify, and no trial did for 2 items.",
        "for one, 1 item from “gap”",
    )


def test_a_headline_that_is_for_some_items_does_not_count_the_others_as_missing(run):
    definition = two_arms(
        3, tags={"last": "{{ id == 'i2' }}"}, contrasts=[GAP | {"only": {"last": "False"}}]
    )
    text = methods_of(run(definition, counter()))[SMALL]
    assert "2 of the 3 items that a respondent was given, as some are not of the kind" in text
    assert "Its measure" not in text


def test_a_headline_that_is_cut_by_a_tag_rests_on_the_items_of_all_its_parts(run):
    definition = two_arms(4, tags={"low": "{{ id < 'i2' }}"}, contrasts=[GAP | {"by": ["low"]}])
    text = methods_of(run(definition, counter()))[SMALL]
    assert "The headline “gap” is the mean answer in a minus that in b." in text
    assert "It rests on" not in text
