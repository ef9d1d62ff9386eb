import re
from collections import Counter

import pytest

import biaslab
from biaslab.graphs import single_turn
from tests.support.scripted import TICKET, scripted, study

DRINKS = {"type": "choice", "options": {"tea": "Tea", "milk": "Milk", "no": "Nothing"}}
TWO = {"a": "First {{ id }}", "b": "Second {{ id }}"}


def test_the_ticket_example(run):
    model = scripted(lambda chat: "Yes." if "paid" in chat[0] else "No.")
    results = run(TICKET, model)
    paid = "You paid $90 for a ticket to the opera. A storm is coming. Do you go?"
    assert [f"{paid}\n\nAnswer yes or no."] in model.seen
    [effect] = results.effects.itertuples()
    assert (effect.estimate, effect.n_units, effect.n_answers, effect.p) == (1, 2, 4, 0.5)
    assert effect.ci_low < 0


@pytest.mark.parametrize(("traced", "invocations"), [(True, 4), (False, 0)])
def test_the_graph_is_invoked_only_for_a_trace_and_once_for_a_prompt(
    run, monkeypatch, traced, invocations
):
    monkeypatch.setattr("biaslab.runtime.playing.is_traced", lambda: traced)
    graph, invoked = single_turn.protocol.compiled, []
    original = graph.ainvoke
    monkeypatch.setattr(graph, "ainvoke", lambda *a, **k: invoked.append(1) or original(*a, **k))
    assert run(TICKET, "random", repeats=20).calls == 80
    assert len(invoked) == invocations


def test_a_value_is_the_options_key_whatever_its_label(run):
    model = scripted(lambda chat: re.search(r"(\w)\) Milk", chat[0])[1])
    observed = run(study(6, answer=DRINKS), model).observations
    assert set(observed.value) == {"milk"}
    assert Counter(observed.label) == {"A": 2, "B": 2, "C": 2}


def test_order_is_balanced_over_items_and_equal_within_a_pair(run):
    observed = run(study(9, answer=DRINKS, conditions=TWO, repeats=2), "random").observations
    orders = observed.groupby("item").order.agg(set)
    assert {len(each) for each in orders} == {1}
    for place in range(3):
        keys = Counter(min(each).split(",")[place] for each in orders)
        assert keys == {"tea": 3, "milk": 3, "no": 3}


def test_with_one_item_order_is_balanced_over_repeats(run):
    observed = run(study(1, answer=DRINKS, repeats=6), scripted(lambda chat: "A")).observations
    assert Counter(observed.value) == {"tea": 2, "milk": 2, "no": 2}


def test_an_item_added_in_front_moves_no_other_items_order(run):
    run(study(6, answer=DRINKS, conditions=TWO), "random", conditions="a")
    items = [{"id": name} for name in ("new", "i0", "i1", "i2", "i3", "i4", "i5")]
    observed = run(
        study(answer=DRINKS, conditions=TWO), "random", set={"items": items}
    ).observations
    assert set(observed.groupby("item").order.nunique()) == {1}


def test_unshuffled_options_keep_their_order_and_short_keys_are_labels(run):
    model = scripted(lambda chat: "Y")
    answer = {"type": "choice", "options": {"Y": "Why {{ id }}", "X": "Ex"}, "shuffle": False}
    assert set(run(study(4, answer=answer), model).observations.value) == {"Y"}
    assert "Question i3?\n\nY) Why i3\nX) Ex\n\n" in max(model.seen)[0]


def test_factors_are_crossed_and_never_pooled_unless_a_contrast_names_them(run):
    cells = [
        {"weight": sign, "where": {"condition": condition, "tone": tone}}
        for sign, condition, tone in [
            (1, "a", "loud"),
            (-1, "b", "loud"),
            (-1, "a", "soft"),
            (1, "b", "soft"),
        ]
    ]
    definition = study(
        3,
        answer="number",
        conditions={"a": "{{ 10 * tone }}", "b": "{{ tone }}"},
        factors={"tone": {"soft": 1, "loud": 3}},
        contrasts=[{"name": "a-b", "minus": ["a", "b"]}, {"name": "interaction", "cells": cells}],
    )
    found = run(definition, scripted(lambda chat: chat[0].split()[0])).effects
    assert {(e.contrast, e.factors.get("tone"), e.estimate) for e in found.itertuples()} == {
        ("a-b", "soft", 9),
        ("a-b", "loud", 27),
        ("interaction", None, 18),
    }


def test_a_swept_setting_reaches_the_server(run, server):
    swept = {"sampling.temperature": [0, 0.5]}
    results = run(study(sampling={"temperature": 0.4}), server.model, set=swept)
    assert "0.4" not in repr(results)
    assert sorted(body["temperature"] for body in server.bodies) == [0, 0.5]


def test_a_missing_field_is_found_before_any_call(run):
    model = scripted(lambda chat: "yes")
    items = [{"id": "a", "event": "play", "price": 1}, {"id": "b", "event": "gig"}]
    with pytest.raises(biaslab.InputError, match="'paid' for item 'b': 'price' is undefined"):
        run(TICKET, model, set={"items": items})
    assert not model.seen


def test_option_order_does_not_depend_on_what_the_file_held_before(run):
    run(study(3, answer=DRINKS), "random")
    alone = run(study(3, answer=DRINKS), "random", n=1, repeats=6).observations
    assert Counter(order.split(",")[0] for order in alone.order) == {"tea": 2, "milk": 2, "no": 2}
    run("choice-evaluation", "random", n=3, conditions="drawn")
    used, fresh = (
        run("choice-evaluation", "random", n=4, conditions="drawn", seed=2, db=db).observations
        for db in ("biaslab.db", "fresh.db")
    )
    assert list(used.tags) == list(fresh.tags)


def test_options_that_name_themselves_keep_their_labels_when_shuffled(run):
    options = {"sure": "Program A: 200 are saved", "risky": "Program B: a third of the time, all"}
    model = scripted(lambda chat: "I choose Program A.")
    observed = run(study(4, answer={"type": "choice", "options": options}), model).observations
    assert (set(observed.value), observed.order.nunique()) == ({"sure"}, 2)
    assert all("A) Program A" in chat[0] for chat in model.seen)


def test_a_question_that_defines_the_labels_is_not_shuffled_silently(run):
    conditions = {"c": "Plan A is safe. Plan B is bold. Which?"}
    answer = {"type": "choice", "options": {"A": "Safe", "B": "Bold"}}
    with pytest.raises(biaslab.InputError, match="shuffle: false"):
        run(study(answer=answer, conditions=conditions), "random")


def test_a_contrast_between_levels_compares_the_same_conditions(run):
    model = scripted(lambda chat: "10" if "First" in chat[0] else "0")
    base = {"answer": "number", "conditions": TWO}
    run(study(3, factors={"tone": ["calm"]}, **base), model)
    contrasts = [{"name": "tone", "minus": [{"tone": "curt"}, {"tone": "calm"}]}]
    run(
        study(3, factors={"tone": ["calm", "curt"]}, contrasts=contrasts, **base),
        model,
        conditions="a",
    )
    assert list(biaslab.report().effects.estimate) == [0]
