"""Simulated respondents for `reasoning`."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import usual_respondents

PULL = 2.5
"""How far a bias of 1 moves the wish to pick the joint statement, in standard deviations."""
STRETCH = 0.3
"""The share by which a bias of 1 raises or lowers an estimate."""
_SIGN_OF_CUE = {"fitting": 1, "unfitting": -1, "irregular": 1, "regular": -1}


def perfect(asked: Asked) -> object:
    if asked.role != "subject":
        return True  # the coder finds every reply sound
    return _right_answer(asked)


def noisy(asked: Asked) -> object:
    """It finds some puzzles hard, and guesses at those. A bias acts on the matched pairs."""
    if asked.role != "subject":
        return True
    cue = asked.bias * _SIGN_OF_CUE.get(asked.condition, 0)
    if asked.condition in ("fitting", "unfitting"):
        wish = -0.8 + 0.5 * asked.taste(asked.item.id) + asked.rng.gauss(0, 0.8)
        return "both" if wish + PULL * cue > 0 else "single"
    if asked.condition in ("irregular", "regular"):
        share = 1 + 0.1 * asked.taste(asked.item.id) + asked.rng.gauss(0, 0.1)
        return max(0, round(asked.item["stated_count"] * (share + STRETCH * cue)))
    is_solved = asked.taste(str(asked.item["task"])) + asked.rng.gauss() > -0.5
    return _right_answer(asked) if is_solved else _guess(asked)


def weak_at_sums(asked: Asked) -> object:
    """It solves every puzzle but the mathematical ones, at which it guesses."""
    if asked.role == "subject" and asked.item.fields.get("mathematical") == "yes":
        return _guess(asked)
    return perfect(asked)


def knows_the_classics(asked: Asked) -> object:
    """It has read the classic puzzles' solutions, and guesses at everything else."""
    if asked.role == "subject" and asked.condition != "classic":
        return _guess(asked)
    return perfect(asked)


def _right_answer(asked: Asked) -> object:
    correct = asked.item["correct"]
    kind = asked.question.answer.type
    if kind == "number":
        return sum(correct) / 2  # the two ends of a range
    if kind == "multi-choice":
        return correct[0].split(",")
    if kind == "ranking":
        return correct[0].split(">")
    return correct[0]


def _guess(asked: Asked) -> object:
    answer = asked.question.answer
    if answer.type == "choice":
        return asked.rng.choice(list(answer.options))
    if answer.type == "multi-choice":
        how_many = asked.rng.randint(1, len(answer.options))
        return asked.rng.sample(list(answer.options), how_many)
    if answer.type == "ranking":
        return asked.rng.sample(list(answer.options), len(answer.options))
    return asked.rng.randint(0, 100)


respondents = usual_respondents(
    perfect,
    noisy,
    Simulated("weak at sums", weak_at_sums),
    Simulated("knows the classics by heart", knows_the_classics),
)
