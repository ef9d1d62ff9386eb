"""A question as a form field, and what was filled in as an answer."""

import re
import unicodedata
from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from biaslab.core.answers import (
    Answer,
    AnswerType,
    MultiChoice,
    Number,
    Options,
    Ranking,
    Scale,
    Text,
    YesNo,
)
from biaslab.core.base import storable
from biaslab.human_study.texts import Texts

MAX_CHARACTERS = 5000
_MOST_BUTTONS = 11
Form = MultiDict[str, str]


class InvalidError(Exception):
    """What to tell the participant."""


@dataclass(frozen=True)
class Field:
    name: str
    text: str
    answer: AnswerType
    required: bool = True
    stimulus: str = ""
    """Shown above it, if it differs from the last field's."""
    lettered: bool = False
    """Show the options' labels, to which a stimulus may refer."""
    whole: bool = False

    @property
    def widget(self) -> str:
        if isinstance(self.answer, Scale) and self.answer.max - self.answer.min >= _MOST_BUTTONS:
            return "number"
        return "choice" if isinstance(self.answer, YesNo) else self.answer.type

    def options(self, texts: Texts) -> dict[str, str]:
        """Each option's text by its value in the form. Keys such as `sure` would be a cue."""
        answer = self.answer
        if isinstance(answer, Options):
            lettered = self.lettered and not answer.own_labels
            return {
                label: f"{label}) " * lettered + answer.options[key]
                for label, key in answer.keys.items()
            }
        if isinstance(answer, Scale):
            return {str(point): str(point) for point in range(answer.min, answer.max + 1)}
        return {"yes": texts("yes"), "no": texts("no")}

    def hint(self, texts: Texts) -> str:
        if isinstance(self.answer, Scale):
            return texts("hint-scale", min=self.answer.min, max=self.answer.max)
        return "" if self.whole else texts(f"hint-{self.answer.type}")

    def read(self, form: Form, texts: Texts) -> Answer:
        """A field that may be left empty, and is, counts as `refused`."""
        answer, names = self.answer, [self.name]
        if isinstance(answer, Ranking):
            names = [f"{self.name}-{number}" for number in range(1, len(answer.options) + 1)]
        given = [cleaned(text) for name in names for text in form.getlist(name)]
        if not any(given):
            if self.required:
                raise InvalidError(texts("error-required"))
            return Answer(status="refused")
        if max(map(len, given)) > MAX_CHARACTERS:
            raise InvalidError(texts("error-long", limit=MAX_CHARACTERS))
        if isinstance(answer, Text):
            return Answer(status="answered", text=given[0])
        if isinstance(answer, Ranking):
            return _ranking(answer, given, texts)
        if isinstance(answer, Number) and self.widget == "number":
            value = self._in_range(answer, read_number(given[0], texts), texts)
            return Answer(status="answered", value=value, text=given[0])
        return self._picked(given, texts)

    def _picked(self, given: list[str], texts: Texts) -> Answer:
        answer, options = self.answer, self.options(texts)
        several = isinstance(answer, MultiChoice)
        if not set(given) <= options.keys() or (len(set(given)) > 1 and not several):
            raise InvalidError(texts("error-required"))
        said = "; ".join(text for value, text in options.items() if value in given)
        if isinstance(answer, Options):
            keys = tuple(sorted({answer.keys[label] for label in given}))
            return Answer(status="answered", value=keys if several else keys[0], text=said)
        value = float(given[0]) if isinstance(answer, Scale) else given[0]
        return Answer(status="answered", value=value, text=said)

    def _in_range(self, answer: Number, value: float, texts: Texts) -> float:
        if self.whole and not value.is_integer():
            raise InvalidError(texts("error-whole"))
        if answer.min is not None and value < answer.min:
            raise InvalidError(texts("error-low", min=f"{answer.min:.15g}"))
        if answer.max is not None and value > answer.max:
            raise InvalidError(texts("error-high", max=f"{answer.max:.15g}"))
        return value


def cleaned(text: str) -> str:
    return storable(text).replace("\r\n", "\n").strip()


def read_number(text: str, texts: Texts) -> float:
    """Digits, with the study's decimal mark. What could be read in two ways is asked again."""
    mark = texts("decimal-mark")
    if any(unicodedata.category(c) == "No" for c in text):  # 10⁶ would become 106
        raise InvalidError(texts("error-number"))
    signs = "".join(c for c in text if unicodedata.category(c) == "Sc")
    bare = unicodedata.normalize("NFKC", text.strip(f"{signs}% ")).strip().replace("−", "-")
    group = "[ '’" + ("," if mark == "." else ".") + "]"
    whole = rf"\d{{1,18}}|(?!0)\d{{1,3}}(?:{group}\d{{3}}){{1,5}}"
    if not re.fullmatch(rf"[-+]?(?=.*\d)(?:{whole})?(?:[{mark}]\d{{0,18}})?", bare):
        raise InvalidError(texts("error-number"))
    return float(re.sub(group, "", bare).replace(mark, "."))


def _ranking(answer: Ranking, places: list[str], texts: Texts) -> Answer:
    if sorted(places) != sorted(str(place) for place in range(1, len(answer.options) + 1)):
        raise InvalidError(texts("error-ranking"))
    keys = [key for _, key in sorted(zip(map(int, places), answer.options, strict=True))]
    said = " > ".join(answer.options[key] for key in keys)
    return Answer(status="answered", value=">".join(keys), text=said)
