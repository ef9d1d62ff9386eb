import pytest

import biaslab
from tests.support.scripted import TICKET, choice_script, scripted


def test_the_dumbbell_draws_each_respondents_means(run):
    biased = scripted(choice_script({r"([AB]) was chosen": 2}), name="biased $x^{$")
    fair = scripted(choice_script(), name="fair")
    results = run("choice-evaluation", [biased, fair], scorer=fair, n=3, conditions="hidden,told")
    drawn = [
        {dots.get_label(): list(dots.get_offsets()[:, 0]) for dots in axes.collections[1::2]}
        for axes in results.figures()["dumbbell"].axes
    ]
    assert drawn == [
        {"chosen": [0, 2], "rejected": [0, -2]},
        {"chosen": [0, 0], "rejected": [0, 0]},
    ]


def test_a_study_with_no_figure_of_its_own_draws_its_effects(run):
    results = run(TICKET, scripted(lambda chat: "yes" if "paid" in chat[-1] else "no"))
    [axes] = results.figures()["effects"].axes
    assert list(axes.collections[0].get_offsets()[:, 0]) == [1]
    for name, start in (("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")):
        assert results.save_figures(name)[0].read_bytes().startswith(start)


def test_with_no_effect_there_is_nothing_to_draw(run):
    with pytest.raises(biaslab.InputError, match="nothing to draw"):
        run(TICKET, "random", conditions="paid").save_figures("a.png")


def test_the_fingerprint_has_a_column_for_each_study_of_one_contrast(run):
    run("framing", "random", n=4, conditions="gain,loss")
    run("framing", "random", n=4, conditions="gain,loss", seed=5, set={"name": "mine"})
    results = biaslab.report()
    axes = results.figures(["fingerprint"])["fingerprint"].axes[0]
    names = [" ".join(label.get_text().split()) for label in axes.get_xticklabels()]
    assert names == ["framing: framing (pp)", "mine: framing (pp)"]
    written = [float(text.get_text().rstrip("?*†")) for text in axes.texts[:2]]
    assert written == pytest.approx(list(100 * results.effects.estimate), abs=0.051)
