"""The bundle's script in real R. It shares no code with the analysis, so each checks the other."""

import math
import random
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

import biaslab
from tests.support.bundles import table, unpacked
from tests.support.groups import ESTIMATE, group_study
from tests.support.scripted import scripted, study

ARMS = {"minus": ["high", "low"]}
CONDITIONS = {"low": "Low {{ id }}?", "high": "High {{ id }}?"}
ITEMS = [{"id": f"i{n}", "topic": f"t{n % 4}", "dose": f"{n % 3 - 1:+}"} for n in range(12)]
HOSTILE = '=x"); stop("ran\n\\ é'


def study_of_every_rule():
    rules = {
        "plain": {},
        "pooled": {"pool": "topic"},
        "median": {"average": "median", "transform": "log"},
        "trimmed": {"transform": "sqrt", "trim": 1},
        "between": {"between": [1, 8]},
        "above-zero": {"transform": "positive"},
        "by-topic": {"by": ["topic"], "transform": "log1p"},
        "of-topics": {"unit": "topic", "only": {"dose": "+1"}},
        "slope": {"slope": "dose", "paired": False},
    }
    contrasts = [{"name": key, **ARMS, **rule} for key, rule in rules.items()]
    of_one_cell = {"cells": [{"where": {"condition": "high"}}], "null": 0.5}
    contrasts.append({"name": "any", "transform": "positive", **of_one_cell})
    tags = {"topic": "{{ topic }}", "dose": "{{ dose }}"}
    changes = {"conditions": CONDITIONS, "tags": tags, "contrasts": contrasts}
    definition = {"name": "amounts", "items": ITEMS, "answer": "number"}
    return biaslab.Study.model_validate(definition | changes)


def guesser(seed=1):
    chance = random.Random(seed)
    return scripted(lambda chat: chance.choice(["0", "1", "2", "3", "3", "5", "9", "40", "Hmm."]))


def import_people(own, rows, name, **options):
    pd.DataFrame(rows, columns=["id", "item", "arm", "said"]).to_csv("people.csv", index=False)
    columns = {"participant": "id", "item": "item", "condition": "arm", "answer": "said"}
    biaslab.import_responses("people.csv", own, name=name, **columns, **options)


@pytest.fixture
def reproduced(rscript):
    """Runs the script on the bundle, and checks its numbers against the report's."""

    def reproduce(*flags, **options):
        folder = unpacked(**options)
        done = rscript(folder / "reproduce.R", folder, *flags)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        ours, in_r = biaslab.report().effects, table("reproduced")
        for column in ("estimate", "ci_low", "ci_high", "p"):
            assert list(in_r[column]) == pytest.approx(list(ours[column]), abs=1e-8, nan_ok=True)
        assert list(in_r.method) == [method.split(",")[0] for method in ours.method]
        return in_r

    return reproduce


def test_every_rule_and_every_kind_of_interval_is_reproduced(run, reproduced):
    own = study_of_every_rule()
    run(own, guesser(), repeats=3)
    chance = random.Random(2)
    ids = [item["id"] for item in ITEMS]
    designs = {
        "between, one item": [(p, "i0", ("low", "high")[p % 2]) for p in range(30)],
        "within, one item": [(p, "i0", arm) for p in range(30) for arm in CONDITIONS],
        "between, crossed": [(p, i, ("low", "high")[p % 2]) for p in range(8) for i in ids],
        "within, crossed": [
            (p, i, ("low", "high")[(p + n) % 2]) for p in range(8) for n, i in enumerate(ids)
        ],
    }
    for name, design in designs.items():
        rows = [(*row, chance.choice([0, 0, 1, 3, 7]) * (1 + row[0] % 3)) for row in design]
        import_people(own, rows, name)
    run(own, scripted(lambda chat: "3" if "High" in chat[-1] else "2", "steady"), repeats=1)

    methods = set(reproduced("--no-models").method)
    assert methods >= {"t", "Welch", "Wilson", "Newcombe", "Bonett-Price", "Satterthwaite t"}
    assert methods >= {"exact", "constant", "not estimable"}


def test_built_in_studies_with_derived_measures_scorers_factors_and_groups(run, reproduced):
    run("framing", "random", n=3, repeats=2, set={"mitigations": "warning"})
    run(["choice-evaluation", "bandwagon", "cascade"], "random", scorer="random", n=2, repeats=1)
    assert reproduced("--no-models").estimate.notna().sum() > 10
    assert len(table("derived")) == len(biaslab.report().derived) > 0


def test_odd_keys_rankings_and_phrases_stay_data(run, reproduced):
    options = {"NA": "Tea", "T": "Milk", "007": "Water", "-x": "Juice"}
    outcomes = {"choice": list(options), "multi-choice": ["NA", "007,T"], "ranking": ["-x", "T>NA"]}
    conditions = {HOSTILE: "One {{ id }}?", "'=x": "Two {{ id }}?"}
    for kind, keys in outcomes.items():
        contrasts = [{"name": key, "outcome": key, "minus": list(conditions)} for key in keys]
        answer = {"type": kind, "options": options}
        own = study(5, name=kind, answer=answer, conditions=conditions, contrasts=contrasts)
        run(own, "random", repeats=6)
    chance = random.Random(3)
    replies = ["You’re RIGHT.", "a.b (c)", "axb c", "Éclair", "éclairs", "No."]
    phrases = ["you're right", "a.b (c)", "éclair"]
    contrasts = [{"name": HOSTILE, "mentions": phrases, "minus": list(conditions)}]
    own = study(5, answer="text", conditions=conditions, contrasts=contrasts)
    run(own, scripted(lambda chat: chance.choice(replies)), repeats=6)
    assert reproduced("--no-models").estimate.notna().all()


def test_groups_of_models_and_of_people_are_units(run, reproduced):
    contrasts = [{"name": "gap", "measure": "estimate", "paired": False, **ARMS}]
    own = group_study(ESTIMATE, conditions={"low": "Low.", "high": "High."}, contrasts=contrasts)
    run(own, guesser(), repeats=4)
    rows = [(p, f"team {p // 3}", ("low", "high")[p // 12], p * p % 11) for p in range(24)]
    pd.DataFrame(rows, columns=["id", "team", "arm", "said"]).to_csv("people.csv", index=False)
    columns = {"participant": "id", "group": "team", "condition": "arm", "answer": "said"}
    biaslab.import_responses("people.csv", own, **columns)
    reproduced()
    assert list(table("mixed-models").formula) == ["y ~ 0 + cell + (1 | group)"] * 2


def test_the_mixed_models_of_balanced_designs_are_the_textbook_tests(run, reproduced):
    chance = random.Random(4)

    def reply(chat):
        item = int(chat[-1].split()[1].strip("i?"))
        return str(30 * (item % 4) + 4 * item * ("High" in chat[-1]) + chance.randrange(5))

    contrasts = [{"name": "gap", **ARMS}]
    own = study(8, answer="number", conditions=CONDITIONS, contrasts=contrasts)
    results = run(own, scripted(reply), repeats=3)
    own = study(name="votes", conditions=CONDITIONS, contrasts=[contrasts[0] | {"outcome": "yes"}])
    votes = {"high": ["yes"] * 15 + ["no"] * 5, "low": ["yes"] * 8 + ["no"] * 12}
    rows = [(f"{arm}{n}", "i0", arm, vote) for arm in votes for n, vote in enumerate(votes[arm])]
    import_people(own, rows, "voters")
    reproduced()

    amounts, shares = table("mixed-models").to_dict("records")
    means = results.observations.pivot_table("value", "item", "condition").astype(float)
    differences = means["high"] - means["low"]
    assert amounts["formula"] == "y ~ 0 + cell + (1 | item) + (1 | item:cell)"
    assert amounts["estimate"] == pytest.approx(differences.mean())
    assert amounts["se"] == pytest.approx(stats.sem(differences), rel=1e-3)
    assert (amounts["model"], amounts["singular"], amounts["converged"]) == ("lmer", False, True)
    assert (shares["model"], shares["scale"]) == ("glm", "log-odds")
    assert shares["estimate"] == pytest.approx(math.log((15 / 5) / (8 / 12)))
    assert shares["se"] == pytest.approx(math.sqrt(1 / 15 + 1 / 5 + 1 / 8 + 1 / 12), rel=1e-3)


def test_a_fit_that_is_singular_or_impossible_says_so(run, reproduced):
    own = study(4, conditions=CONDITIONS, contrasts=[{"name": "gap", "outcome": "yes", **ARMS}])
    asked = []

    def in_turn(chat):
        asked.append(chat[-1])
        return ("yes", "no")[asked.count(chat[-1]) % 2]

    run(own, [scripted(in_turn), scripted(lambda chat: "yes", "agreeable")], repeats=4)
    reproduced()
    alike, constant = table("mixed-models").to_dict("records")
    assert (alike["model"], alike["singular"]) == ("glmer", True)
    assert "Singular" in alike["note"]
    assert math.isnan(constant["estimate"]) and "log-odds are infinite" in constant["note"]


def test_one_changed_answer_fails_the_script(run, rscript):
    own = study(4, answer="number", conditions=CONDITIONS, contrasts=[{"name": "gap", **ARMS}])
    run(own, "random", repeats=2)
    folder = unpacked()
    observations = table("observations")
    observations.loc[0, "value.number"] += 1
    observations.to_csv(folder / "observations.csv", index=False)
    done = rscript(folder / "reproduce.R", folder)
    assert done.returncode == 1
    assert "DIFFERS" in done.stdout and "differ from effects.csv: 1" in done.stderr


def test_an_effect_on_peoples_words_needs_their_text(rscript, reproduced):
    contrasts = [{"name": "thanks", "mentions": ["thanks"], **ARMS}]
    own = study(answer="text", conditions=CONDITIONS, contrasts=contrasts)
    rows = [(p, "i0", ("low", "high")[p % 2], "Thanks" if p % 3 else "No") for p in range(14)]
    import_people(own, rows, "people who wrote")
    done = rscript(unpacked() / "reproduce.R", "bundle", "--no-models")
    assert done.returncode == 0
    assert "0 of 1 headlines" in done.stdout and "Not recomputed" in done.stdout
    assert reproduced("--no-models", keep_text=True).agrees.all()


def test_read_csv_with_no_options_gives_numbers_and_a_logical_column(run, rscript):
    run(study(2, answer="number"), scripted(lambda chat: "-2.5"))
    run(study(name="words"), scripted(lambda chat: "yes"))
    Path("check.R").write_text("""
        d <- subset(read.csv(commandArgs(TRUE)), included)
        cat(nrow(d), sum(d$value.number, na.rm = TRUE), sum(d$value.text == "yes"))
    """)
    biaslab.export(out="rows.csv")
    biaslab.export(out="turns.csv", table="turns")
    for path in ("rows.csv", "turns.csv", unpacked() / "observations.csv"):
        done = rscript("check.R", path)
        assert (done.stdout, done.stderr) == ("3 -5 1", "")


def test_the_effects_keep_their_old_spelling_and_have_logical_twins(run, rscript):
    run("framing", "random", n=3, repeats=2)
    unpacked()
    Path("check.R").write_text("""
        e <- merge(read.csv("bundle/effects.csv"), read.csv("bundle/contrasts.csv"), by = "effect")
        cat(sapply(e[c("estimate", "headline.logical", "paired", "headline.x")], class))
    """)
    assert rscript("check.R").stdout == "numeric logical logical character"
