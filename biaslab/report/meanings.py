"""What a contrast is, in a phrase: the study's own, or else one that is made from its cells."""

from biaslab.analysis import labels
from biaslab.core.contrasts import Cell, Contrast

_OF_TRANSFORM = {"log": "log", "log1p": "log(1 + x)", "sqrt": "square root"}


def meaning_of(contrast: Contrast) -> str:
    """It completes "The effect is ..."."""
    return contrast.meaning or formula_of(contrast)


def formula_of(contrast: Contrast) -> str:
    """As in "the share of answers that are 'yes' in paid minus that in free"."""
    first, *others = contrast.cells
    phrase = f"{_weight(first.weight)}{quantity_of(contrast)}{_place(first)}"
    for cell in others:
        operation = "plus" if cell.weight > 0 else "minus"
        phrase += f" {operation} {_weight(abs(cell.weight))}that{_place(cell)}"
    if contrast.null and not contrast.slope:
        operation = "minus" if contrast.null > 0 else "plus"
        size = abs(contrast.null)
        phrase += f", {operation} {100 * size:g}%" if contrast.binary else f", {operation} {size:g}"
    if contrast.only:
        phrase += f", for {labels.key_values(contrast.only)}"
    if contrast.slope:
        phrase = f"the change, for each step of {contrast.slope}, in {phrase}"
        if contrast.null:
            phrase += f", counted from {contrast.null:g}"
    return phrase


def quantity_of(contrast: Contrast) -> str:
    """What is averaged in each cell."""
    is_answer = contrast.measure == "answer"
    values = "answers" if is_answer else f"values of '{contrast.measure}'"
    if contrast.tag:
        return f"the share of {values} whose {contrast.tag} is '{contrast.outcome}'"
    if contrast.outcome is not None:
        return f"the share of '{contrast.outcome}' among the {values}"
    if contrast.mentions:
        words = " or ".join(f"'{word}'" for word in contrast.mentions)
        return f"the share of replies that mention {words}"
    if contrast.binary:
        return f"the share of {contrast.transform} {values}"
    value = "answer" if is_answer else f"'{contrast.measure}'"
    if contrast.transform in _OF_TRANSFORM:
        return f"the mean {_OF_TRANSFORM[contrast.transform]} of the {values}"
    return f"the mean {value}"


def arm_of(cell: Cell) -> str:
    """The cell's condition, and then its other levels, as in "told (side=chosen)"."""
    levels = dict(cell.where)
    condition = levels.pop("condition", "")
    if condition and levels:
        return f"{condition} ({labels.key_values(levels)})"
    return condition or labels.key_values(levels) or "all"


def _place(cell: Cell) -> str:
    if not cell.where:
        return ""
    preposition = "in" if "condition" in cell.where else "for"
    return f" {preposition} {arm_of(cell)}"


def _weight(weight: float) -> str:
    return "" if weight == 1 else f"{weight:g} times "
