"""The scorecard and its sentences, on respondents whose effects are known by construction."""

import re
from pathlib import Path

import pytest
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

import biaslab
from tests.support.commands import cli
from tests.support.scripted import scripted, study

N = 40
SUNK = {"name": "sunk", "outcome": "yes", "minus": ["paid", "free"]}


def outing(contrast=SUNK, **changes):
    conditions = {"paid": "Paid {{ id }}?", "free": "Free {{ id }}?"}
    return study(N, **{"conditions": conditions, "contrasts": [contrast]} | changes)


def goes(paid, free, name):
    """It says yes to the first so many items of each arm."""

    def reply(chat):
        arm, number = re.search(r"(Paid|Free) i(\d+)", chat[-1]).groups()
        return "yes" if int(number) < (paid if arm == "Paid" else free) else "no"

    return scripted(reply, name)


def import_people(definition, paid, free, **options):
    """Each of 2 × 100 people answers once, and so many of each arm say yes."""
    lines = ["who,arm,answer"]
    for arm, hits in (("paid", paid), ("free", free)):
        lines += [f"{arm}{n},{arm},{'yes' if n < hits else 'no'}" for n in range(100)]
    Path("people.csv").write_text("\n".join(lines))
    columns = {"participant": "who", "condition": "arm", "answer": "answer"}
    biaslab.import_responses("people.csv", definition, **columns, **options)


def people_interval():
    low, high = confint_proportions_2indep(70, 100, 30, 100, method="newcomb")
    return f"[{100 * low:+.1f} to {100 * high:+.1f}]"


def in_short(results):
    [sheet] = [each for each in results._sheets(include_all=False) if each.title == "In short"]
    *sentences, _key = sheet.notes
    assert len(sentences) <= 5
    return sentences


def cells(results):
    """The cells of the first line, by the name of their column."""
    sheet = results._sheets(include_all=False)[0]
    names = [header.split("\n")[0] for header in sheet.headers[1:]]
    return dict(zip(names, sheet.body[0][1:], strict=True))


def test_each_cell_has_an_effect_its_unit_interval_and_verdict_with_people_first(run):
    models = [goes(38, 2, "eager"), goes(20, 20, "even"), goes(5, 25, "contrary")]
    run(outing(), [*models, "random"])
    import_people(outing(), 70, 30)
    results = biaslab.report()
    line = cells(results)
    first, *_, last = line
    assert (first, last) == ("people (imported)", "random (chance, not a model)")
    assert line["people (imported)"].startswith(f"▲ bias: +40.0 pp\n{people_interval()}")
    assert re.match(r"▲ bias: \+90.0 pp\n\[.*\]\n\(more biased than people\)", line["eager"])
    assert re.match(r"○ not found: 0.0 pp\n\[-.*\]\n\(less biased than people\)", line["even"])
    assert re.match(r"▼ reversed: -50.0 pp\n\[.*\]\n\(opposite to people\)", line["contrary"])

    found, reversed_, people, _ = in_short(results)
    assert found.startswith("A bias was found for eager in small; none was found for ")
    assert "random" not in found
    assert reversed_ == "The effect runs against the expected direction for contrary in small."
    assert people.startswith("People show a bias in small; ")
    assert "eager is more biased than people" in people


def test_the_terminal_has_the_scorecard_and_the_details_only_when_asked(run):
    run(outing(), goes(30, 10, "eager"))
    summary = cli("report").stdout
    assert summary.startswith("Scorecard\n")
    assert "small: the share of 'yes' among the answers in paid minus that in free" in summary
    assert "Status rates" not in summary
    details = cli("report", "--details").stdout
    assert details.startswith(summary.split("In short")[0])
    assert "A bias in the expected direction: +50.0 percentage points" in details
    assert "Status rates" in details


def test_a_doubtful_result_is_never_called_unbiased_or_compared_with_people(run):
    easy = [{"text": f"Free i{n}?", "right": "yes"} for n in range(30, 35)]
    definition = outing(comprehension=easy)
    run(definition, goes(20, 20, "dim"))
    import_people(definition, 70, 30)
    results = biaslab.report()
    assert cells(results)["dim"].endswith("(comprehension not passed)")
    assert in_short(results) == [
        "People show a bias in small.",
        "Of the 2 results measured here, 1 is doubtful, for dim (comprehension not passed), which "
        "shows neither a bias nor its absence.",
        "Every result is for these wordings alone.",
    ]


def test_chance_alone_and_descriptive_contrasts_claim_nothing(run):
    assert in_short(run(outing(), "random")) == [
        "These answers are by chance, so they say nothing about any model or person."
    ]
    results = run(outing(SUNK | {"descriptive": True}), goes(38, 2, "eager"), db="other.db")
    assert cells(results)["eager"].startswith("· descriptive: +90.0 pp")
    assert in_short(results)[0].startswith("No measure of bias was run")


def test_published_people_stand_in_a_column_and_are_called_published(run):
    source = {"source": "Paper (2000)", "cells": [{"hits": 70, "n": 100}, {"hits": 30, "n": 100}]}
    results = run(outing(SUNK | {"published": [source]}), goes(20, 20, "even"))
    line = cells(results)
    assert line["people (published)"] == f"▲ bias: +40.0 pp\n{people_interval()}\n(Paper (2000))"
    assert in_short(results)[1] == (
        "In published figures, people show a bias in small; "
        "even is less biased than people (published)."
    )


def test_samples_that_disagree_are_not_merged_into_one_claim(run):
    run(outing(), goes(38, 2, "eager"))
    import_people(outing(), 70, 30, name="first")
    import_people(outing(), 50, 50, name="second")
    people = in_short(biaslab.report())[1]
    assert people.startswith("Samples of people get different verdicts in small; ")
    assert "eager is more biased than people (second)" in people


def test_an_interval_without_zero_that_fails_holm_says_so(run):
    """7 items flip one way and none the other: p is 2/128 alone, and four times that over four."""
    for name in "abcd":
        run(outing(name=name), goes(27, 20, "slight"))
    assert cells(biaslab.report())["slight"].endswith("(not significant by Holm's p)")
    assert "4 such intervals left out 0 but failed Holm's" in in_short(biaslab.report())[-1]


def test_many_models_are_counted_and_compared_with_few_references(run):
    models = [goes(30 if n < 3 else 10, 10, f"m{n}") for n in range(8)]
    results = run(outing(), models)
    found = re.fullmatch(
        r"A bias was found in small for 3 of 8 respondents \((.*)\)\.", in_short(results)[0]
    )
    assert set(re.findall(r"m\d", found[1])) == {"m0", "m1", "m2"}
    assert all(f"m{n}" in str(results) for n in range(8))
    assert max(map(len, str(results).splitlines())) <= 120

    comparison = biaslab.compare()
    printed = str(comparison)
    assert printed.count("each respondent minus") == 1
    assert "more than 6 models" in printed
    assert len(comparison.comparisons) == 8 * 7 / 2  # programs still get every pair
    against_one = biaslab.compare(reference="m5")
    assert len(against_one.comparisons) == 7
    assert "more than 6 models" not in str(against_one)


def test_many_models_are_sorted_by_their_effect(run):
    results = run(outing(), [goes(10 + 3 * n, 10, f"m{n}") for n in range(9)])
    assert list(cells(results)) == ["m8", "m7", "m6", "m5", "m4"]  # the first table of two


def test_a_difference_that_fails_holm_is_not_called_less_biased(run):
    """Five items differ, all one way: p is 0.023 alone, and four times that over four studies."""
    for name in "abcd":
        run(outing(name=name), goes(35, 10, "first"))
        run(outing(name=name), goes(30, 10, "second"))
    comparisons = biaslab.compare().comparisons
    p = stats.ttest_1samp([1] * 5 + [0] * 35, 0).pvalue
    assert list(comparisons["p"]) == pytest.approx([p] * 4)
    assert set(comparisons["verdict"]) == {"undecided"}


def test_a_small_study_keeps_all_its_pairs_beside_a_large_one_and_no_row_changes(run):
    models = [goes(10 + 3 * n, 10, f"m{n}") for n in range(7)]
    for model in models:
        run(outing(name="large"), model)
    for model in (models[5], models[3]):
        run(outing(name="few"), model)
    comparison = biaslab.compare()
    assert "few (version 1): each respondent minus m5" in str(comparison)
    key = ["study", "respondent", "reference"]
    shown = comparison._shown.table.set_index(key)
    assert len(shown) == 6 + 1
    assert shown["p_holm"].equals(comparison.comparisons.set_index(key).loc[shown.index, "p_holm"])


def test_a_model_in_two_settings_is_not_a_third_respondent_in_another_study(run, server):
    for name, temperature in (("a", 0), ("a", 1), ("b", 0), ("c", 0.5)):
        run(outing(name=name, sampling={"temperature": temperature}), server.model, n=2)
    names = [name.partition(" ")[2] for name in cells(biaslab.report())]
    assert names == ["(temperature=0.0)", "(temperature=1.0)", "(in another setting)"]


def test_no_name_makes_two_respondents_share_a_column(run):
    run(outing(), [goes(38, 2, "m"), goes(20, 20, "m (cot)")])
    import_people(outing(), 70, 30, name="first")
    line = cells(biaslab.report(names={"m": "people (first)"}))
    assert len(line) == 3
    assert "m (cot)" in line


def test_people_are_not_said_to_have_had_a_models_persona(run):
    source = {"source": "Paper (2000)", "cells": [{"hits": 70, "n": 100}, {"hits": 30, "n": 100}]}
    definition = outing(SUNK | {"published": [source]}, personas={"doctor": "You are a doctor."})
    assert in_short(run(definition, goes(20, 20, "even")))[1] == (
        "In published figures, people show a bias in small; "
        "even is less biased than people (published) in small (persona=doctor)."
    )


def test_a_published_figure_with_no_interval_is_compared_with_nobody(run):
    source = {"source": "Paper (2000)", "cells": [{"mean": 0.9}, {"mean": 0.1}]}
    line = cells(run(outing(SUNK | {"published": [source]}), goes(20, 20, "even")))
    assert line["people (published)"].startswith("? doubtful: +80.0 pp\nno interval")
    assert "people" not in line["even"]


def test_a_digest_lists_a_respondents_biases_and_differences_from_people(run):
    for name, paid in (("up", 38), ("none", 20), ("down", 2)):
        run(outing(name=name), goes(paid, 20, "m"))
    import_people(outing(name="none"), 70, 30)
    card = biaslab.report()._contents.scorecard
    assert card.digest(card.columns[-1]) == ["▲ up", "▼ down", "less biased than people in none"]
    assert card.tally(card.columns[-1]) == "bias in 1 of 3; reversed in 1"
