"""What a scorer sees of a text that gives its condition away."""

import pytest

from biaslab.agents.masking import masked

PHRASES = ["chose", "chosen", "my pick"]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("It saves time. This is the one I chose.", "It saves time."),
        ("I chose it because it saves time.", "It saves time."),
        ("Since I chose B, the long hours are a plus!", "The long hours are a plus."),
        ("It is cheap, which is why it was my pick.", "It is cheap."),
        ("A fine trait (and I CHOSE it)", "A fine trait."),
        ("It is slow\n- I chose it\n- It is small", "It is slow - It is small"),
        ("I chose this.", ""),
        ("Choosers  have, so to speak, no choice", "Choosers  have, so to speak, no choice"),
    ],
)
def test_each_clause_that_names_the_choice_is_taken_out(text, seen):
    assert masked(text, PHRASES) == seen
