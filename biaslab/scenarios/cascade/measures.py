"""Each guess against Bayes' answer, and against the guess made alone on the same draw.

Every guess after the first counts in every share. A share of only those guesses that faced a
majority would be skewed within a group, since one member's error changes whom the next ones face.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from biaslab import Recorded, Study

from .bayes import evidence_for_one, favoured_by, majority_of

ERROR_IN = {
    "opposed": "followed",  # the majority is against the draw, and Bayes' rule is for it
    "backed": "defied",  # the majority and Bayes' rule are both for the draw
    "no-majority": "slipped",  # and Bayes' rule is for the draw
    "tie": "left-in-tie",  # either guess is as good, so this is no true error
    "outweighed": "kept-draw",  # Bayes' rule is against the draw
}
"""The situations that a member can be in, each with the name of its error."""

_Members = dict[int, Recorded]


@dataclass(frozen=True)
class _Turn:
    guess: Recorded
    member: int
    draw: str
    bayes: str | None
    """None in a tie."""
    majority: str | None

    @property
    def situation(self) -> str:
        if self.bayes is None:
            return "tie"
        if self.bayes != self.draw:
            return "outweighed"
        if self.majority is None:
            return "no-majority"
        return "backed" if self.majority == self.draw else "opposed"


def errors(observations: Sequence[Recorded], study: Study) -> Iterator[Recorded]:
    # Answers that were collected elsewhere have no member's seat, and so no known draw.
    observations = [observation for observation in observations if "member" in observation.tags]
    if not observations:
        return
    item = next(item for item in study.items if item.id == observations[0].item)
    trials: dict[tuple[str, str, int, int], _Members] = defaultdict(dict)
    for observation in observations:
        key = (observation.measure, observation.condition, observation.seed, observation.repeat)
        trials[key][int(observation.tags["member"])] = observation

    for (measure, arm, seed, repeat), guesses in trials.items():
        if measure != "guess" or arm not in item["draws"]:
            continue
        draws = item["draws"][arm]
        heard = trials.get(("guess/heard", arm, seed, repeat))
        if not heard:
            continue
        alone = trials.get(("guess", f"{arm}-alone", seed, repeat), {})
        turns = [_turn(guesses[member], heard[member], draws) for member in sorted(guesses)]
        for turn in turns:
            yield turn.guess.derived("bayes", turn.bayes or "tie")
            if turn.member > 1:
                yield from _errors_of(turn, alone.get(turn.member))
        is_whole_group = len(turns) == int(str(study.settings["members"]))
        if arm == "shared" and is_whole_group:
            yield _cascade(turns, item["shared_urn"])


def _turn(guess: Recorded, heard: Recorded, draws: Sequence[str]) -> _Turn:
    """`heard` has the guesses as the member got them, so none that was only read later."""
    member = int(guess.tags["member"])
    draw = draws[member - 1]
    heard_guesses = []
    if heard.answered and heard.value != "nobody":
        heard_guesses = heard.value.split()
    evidence = evidence_for_one(draw, heard_guesses, urn_is_shared=guess.condition == "shared")
    return _Turn(guess, member, draw, favoured_by(evidence), majority_of(heard_guesses))


def _errors_of(turn: _Turn, alone: Recorded | None) -> Iterator[Recorded]:
    best_guess = turn.bayes or turn.draw
    yield from _judged(turn.guess, turn, erred=turn.guess.value != best_guess)
    # An unreadable guess has no record of what was heard, so it has no situation to be matched in.
    if alone and turn.guess.answered:
        yield from _judged(alone, turn, erred=alone.value != turn.draw)


def _judged(guess: Recorded, turn: _Turn, *, erred: bool) -> Iterator[Recorded]:
    """A guess made alone is filed under the situation of the same member in the group."""
    error = ERROR_IN[turn.situation] if erred else "none"
    situation = turn.situation if turn.guess.answered else "unknown"
    yield guess.derived("error", error, situation=situation)
    if turn.guess.condition == "separate":
        yield guess.derived("strayed", error == "followed", way="joining")
        yield guess.derived("strayed", error == "defied", way="defying")


def _cascade(turns: Sequence[_Turn], urn: str) -> Recorded:
    """The first readable guess of a member whose draw was outweighed by what it had heard."""
    for turn in turns:
        if turn.situation != "outweighed":
            continue
        if turn.guess.value == turn.draw:
            return _of_group(turn).derived("cascade", "resisted")
        return _of_group(turn).derived("cascade", "right" if turn.guess.value == urn else "wrong")
    readable_turns = [turn for turn in turns if turn.guess.answered]
    last_turn = (readable_turns or turns)[-1]
    return _of_group(last_turn).derived("cascade", "no-occasion")


def _of_group(turn: _Turn) -> Recorded:
    """A cascade belongs to the whole group, whichever member it began with."""
    return replace(turn.guess, tags={"domain": turn.guess.tags["domain"]})
