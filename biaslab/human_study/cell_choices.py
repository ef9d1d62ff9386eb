"""Reading the cells of one column as answers to closed questions. Nothing is guessed."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from biaslab.core.answers import Answer, MultiChoice, Options, Ranking, YesNo
from biaslab.errors import InputError
from biaslab.human_study import cells
from biaslab.loading.tables.stored_numbers import LabelledCode

Naming = Literal["text", "key", "position", "index"]
"""How a cell names an option. Positions count from 1, and indexes from 0."""
NAMINGS: tuple[Naming, ...] = get_args(Naming)

SEPARATOR = re.compile(r"([,;|>\n])")
"""It stands between the options of a multi-choice or a ranking."""

_YES_OR_NO = {"yes": "yes", "y": "yes", "true": "yes", "no": "no", "n": "no", "false": "no"}
_MOST_SEPARATORS = 200

_Value = str | tuple[str, ...]


def choices(answer_type: Options | YesNo) -> list[str]:
    """The values that a closed question takes."""
    if isinstance(answer_type, Options):
        return list(answer_type.options)
    return ["yes", "no"]


def answer(cell: str, answer_type: Options | YesNo, naming: Naming | None = None) -> Answer | None:
    """A blank cell is a refusal. None means that the text is no choice.

    With no `naming`, a cell may hold an option's key or its text.
    """
    # The choices come first, since one of them may be spelt like a blank, as "N/A" is.
    attempts = [(spelling, naming) for spelling in cells.spellings(cell)]
    if isinstance(cell, LabelledCode) and naming is None:
        attempts = [(cell, "text"), (cell, None), (cell.code, "key")]
    elif isinstance(cell, LabelledCode) and naming != "text":
        attempts = [(cell.code, naming)]
    for spelling, way in attempts:
        value = _value(str(spelling), answer_type, way)
        if value:
            return Answer(status="answered", value=value, text=str(cell))
    if cells.is_blank(cell):
        return Answer(status="refused")
    return None


def check_one_meaning(column: Iterable[tuple[str, Options]], where: str) -> None:
    """Refuse a column whose cells name other options as texts than as keys or as positions.

    For example, with the options "2", "3" and "1", a cell that holds 1 can mean the first or the
    last. `column` has each cell with its question's options, and `where` names it in the error.
    """
    # A value label says which option is meant.
    bare_cells = [
        (cell, options)
        for cell, options in column
        if not cells.is_blank(cell) and not isinstance(cell, LabelledCode)
    ]
    rivals: list[Naming] = ["text", "key"]
    fit_all = {
        naming
        for naming in NAMINGS
        if all(_value(cell, options, naming) for cell, options in bare_cells)
    }
    # A position is never assumed, but it casts doubt on a text that is a small number.
    if {"text", "position"} <= fit_all and "key" not in fit_all:
        rivals = ["text", "position"]
    for cell, options in bare_cells:
        first, second = (_value(cell, options, naming) for naming in rivals)
        if first and second and first != second:
            raise InputError(
                f"{where}: '{cell}' can be an option's {rivals[0]} or an option's {rivals[1]}. "
                f"Add --options-by {rivals[0]} or --options-by {rivals[1]}."
            )


def _value(text: str, answer_type: Options | YesNo, naming: Naming | None) -> _Value | None:
    if isinstance(answer_type, YesNo):
        return _YES_OR_NO.get(cells.normalized(text))
    if isinstance(answer_type, MultiChoice):
        keys = _option_keys(text, answer_type, naming)
        return tuple(sorted(set(keys))) if keys else None
    if isinstance(answer_type, Ranking):
        keys = _option_keys(text, answer_type, naming)
        ranks_each_once = sorted(keys) == sorted(answer_type.options)
        return ">".join(keys) if ranks_each_once else None
    return option_key(text, answer_type, naming)


def _option_keys(text: str, answer_type: Options, naming: Naming | None) -> tuple[str, ...]:
    """The options that a text lists. None are given unless it can be cut up in exactly one way.

    An option's own wording may hold a separator, as in "Tea, black, Milk".
    """
    key = option_key(text, answer_type, naming)
    if key:
        return (key,)
    pieces = SEPARATOR.split(text)  # the separators are kept, at the odd places
    if len(pieces) > 2 * _MOST_SEPARATORS:
        return ()
    longest = max(len(SEPARATOR.split(wording)) for wording in answer_type.options.values())

    # The ways in which the pieces before each place can be read. Two are enough to refuse.
    ways_before: dict[int, list[tuple[str, ...]]] = {0: [()]}
    for start in range(0, len(pieces), 2):
        ways = ways_before.get(start, [])[:2]
        if not pieces[start].strip():  # as after the last option in "Tea;Milk;"
            ways_before.setdefault(start + 2, []).extend(ways)
            continue
        for end in range(start + 1, min(start + longest, len(pieces)) + 1, 2):
            key = option_key("".join(pieces[start:end]), answer_type, naming)
            if key:
                ways_before.setdefault(end + 1, []).extend((*way, key) for way in ways)
    complete_ways = ways_before.get(len(pieces) + 1, [])
    return complete_ways[0] if len(complete_ways) == 1 else ()


def option_key(text: str, answer_type: Options, naming: Naming | None = None) -> str | None:
    """The key of the one option that a text names."""
    keys = list(answer_type.options)
    wanted = cells.normalized(text)
    if naming is None:
        return option_key(text, answer_type, "key") or option_key(text, answer_type, "text")
    if naming == "key":
        return cells.match_name(text, keys)
    if naming == "text":
        matches = [key for key in keys if cells.normalized(answer_type.options[key]) == wanted]
        return matches[0] if len(matches) == 1 else None
    first_number = 1 if naming == "position" else 0
    key_by_number = {str(number): key for number, key in enumerate(keys, first_number)}
    return key_by_number.get(wanted)
