"""A live group's trial as one conversation, made of its stored turns."""

from collections.abc import Iterator, Sequence

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.core.live_filing import kind_of
from biaslab.core.participants import PERSON
from biaslab.report.names import Names
from biaslab.report.transcripts.answer_passages import passage_of
from biaslab.report.transcripts.lines import Line, last_reading_of, reply_line

_WHY_MISSED = {
    "timeout": "let the time run out",
    "left": "had left",
    "erased": "has been erased",
    "ended": "was not asked, since the group had been stopped",
}


def lines(turns: Sequence[Row], names: Names) -> Iterator[Line]:
    """Round by round. Only a member's first prompt is shown, since the later ones repeat it."""
    yield Line(
        "note",
        "",
        "Each member's first prompt is shown, and then the replies alone, private ones included. "
        "`biaslab export --table turns` has every prompt.",
    )
    roles_of_people = {turn["role"] for turn in turns if turn["respondent"] == PERSON}
    prompted: set[str] = set()
    for heading, round_turns in _by_round(turns).items():
        yield Line("round", "", heading)
        for turn in round_turns:
            role = turn["role"]
            if missed := turn["details"].get("missed"):
                yield Line("note", "", f"{role} {_WHY_MISSED.get(missed, 'gave no answer')}.")
                continue
            if role not in prompted:
                prompted.add(role)
                for message in turn["messages"]:
                    yield Line("prompt", f"to {role}", message["content"])
            yield _reply(turn, names, is_in_a_persons_seat=role in roles_of_people)


def _by_round(turns: Sequence[Row]) -> dict[str, list[Row]]:
    """A group's turn is named STEP/ROUND/ROLE. Any other has a heading of its own."""
    rounds: dict[str, list[Row]] = {}
    for turn in turns:
        step, _, rest = turn["step"].partition("/")
        number, _, _ = rest.partition("/")
        heading = f"{step}, round {number}" if number.isdecimal() else turn["step"]
        rounds.setdefault(heading, []).append(turn)
    return rounds


def _reply(turn: Row, names: Names, *, is_in_a_persons_seat: bool) -> Line:
    facts = [turn["role"]]
    if turn["respondent"] == PERSON:
        facts.append("a person")
    else:
        player = labels.respondent_of(turn | {"kind": kind_of(turn["respondent"])})
        facts.append(names.in_label(player))
        if is_in_a_persons_seat:
            facts.append("stand-in")
    facts.append(last_reading_of(turn))
    return reply_line(turn, facts, passage_of(turn))
