"""A question with a plainly right answer, which shows whether a respondent can do the task."""

import re
from typing import Any, Self

from pydantic import model_validator

from biaslab.core.answers import AnswerType, Number, Options, YesNo
from biaslab.core.base import Frozen, Name

_NUMBER = re.compile(r"-?\d+(\.\d{1,2})?")
"""Not 1.500, which is 1500 in some countries."""


class ComprehensionItem(Frozen):
    """Its text is shown as it stands, and is no template."""

    text: Name
    answer: AnswerType
    right: tuple[float, float] | Name
    """An outcome, as a contrast names one. For a number, the lowest and highest that are right."""

    @model_validator(mode="before")
    @classmethod
    def _answer_type_from_the_rest(cls, data: Any) -> Any:
        """With `options` it is a choice. Otherwise the right answer shows its type."""
        if not isinstance(data, dict):
            return data
        data = dict(data)
        right = data.get("right")
        if right is None:
            raise ValueError("give its `right` answer")
        is_plain = not data.keys() & {"options", "answer"}
        if is_plain and isinstance(right, str) and _NUMBER.fullmatch(right):
            right = float(right)  # a number in quotes
        if "options" in data:
            data["answer"] = {"type": "choice", "options": data.pop("options")}
        elif isinstance(right, bool):
            data["right"] = "yes" if right else "no"
            data.setdefault("answer", {"type": "yes-no"})
        elif isinstance(right, int | float):
            data["right"] = (right, right)
            data.setdefault("answer", {"type": "number"})
        elif isinstance(right, list | tuple):
            data.setdefault("answer", {"type": "number"})
        else:
            data.setdefault("answer", {"type": "yes-no"})
        return data

    @model_validator(mode="after")
    def _right_is_a_possible_answer(self) -> Self:
        if isinstance(self.answer, Number):
            if isinstance(self.right, str) or self.right[0] > self.right[1]:
                raise ValueError("`right` must be a number, or [lowest, highest]")
            return self
        if isinstance(self.answer, Options):
            keys = list(self.answer.options)
        elif isinstance(self.answer, YesNo):
            keys = ["yes", "no"]
        else:
            raise ValueError("its answer must be yes or no, a number, or among options")
        named_keys = re.split("[>,]", str(self.right))
        if self.right not in keys and not set(named_keys) <= set(keys):
            raise ValueError(f"`right` is not one of: {', '.join(keys)}")
        return self
