"""`many-labs` asks what its first design asked, and calls less of it a bias."""

import biaslab


def test_it_is_the_same_stored_version_as_the_first_design(run):
    run("many-labs@1", "random", repeats=2)
    results = run("many-labs", "random", repeats=2, set={"comprehension": None})
    assert results.calls == 0
    assert set(results.observations.version) == {1}


def test_only_the_designs_whose_cue_tells_nothing_are_headlines():
    contrasts = biaslab.load("many-labs").contrasts
    assert [contrast.name for contrast in contrasts if contrast.headline] == ["framing", "gambler"]
    released = {contrast.name: contrast for contrast in biaslab.load("many-labs@1").contrasts}
    for contrast in contrasts:
        for key in ("cells", "measure", "outcome", "between", "trim", "published"):
            assert getattr(contrast, key) == getattr(released[contrast.name], key)
    assert len(contrasts) == len(released)
