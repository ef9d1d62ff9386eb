"""A question as a form field, and what was filled in as an answer."""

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
from biaslab.human_study import typed_numbers
from biaslab.human_study.texts import Texts

Form = MultiDict[str, str]

_MAX_CHARACTERS = 5000
_MAX_SCALE_BUTTONS = 11
"""The rating on a scale with more points is typed."""
_WHOLE_IN_PERCENT = 100
# The examples in the text "error-number".
_EXAMPLE_WHOLE_NUMBER = 1200
_EXAMPLE_FRACTION = 7.5


class InvalidAnswerError(Exception):
    """Its message is for the participant, in the study's language."""


@dataclass(frozen=True)
class Field:
    name: str
    text: str
    answer_type: AnswerType
    required: bool = True
    stimulus: str = ""
    """Shown above the field. It is empty if the field before has the same one."""
    show_labels: bool = False
    """Put A), B) and so on before the options, since a stimulus may refer to them so."""
    whole_number: bool = False
    show_limits: bool = True
    """Say in the hint what the least and the greatest number are."""
    notice: str = ""
    """A passage of the stimulus that nobody should miss."""
    rows_read: int = 0
    """How many rows at the top of the stimulus the last page showed, too."""

    @property
    def widget(self) -> str:
        """The kind of control that form.html draws."""
        answer_type = self.answer_type
        if isinstance(answer_type, YesNo):
            return "choice"
        if isinstance(answer_type, Scale):
            points = answer_type.max - answer_type.min + 1
            if points > _MAX_SCALE_BUTTONS:
                return "number"
        return answer_type.type

    def options(self, texts: Texts) -> dict[str, str]:
        """Each option's text, by its value in the form."""
        answer_type = self.answer_type
        if isinstance(answer_type, Options):
            return self._options_by_label(answer_type)
        if isinstance(answer_type, Scale):
            points = range(answer_type.min, answer_type.max + 1)
            return {str(point): str(point) for point in points}
        return {"yes": texts("yes"), "no": texts("no")}

    def _options_by_label(self, answer_type: Options) -> dict[str, str]:
        """The form holds labels and not keys, since a key such as `sure` would be a cue."""
        add_labels = self.show_labels and not answer_type.own_labels
        options = {}
        for label, key in answer_type.keys.items():
            wording = answer_type.options[key]
            options[label] = f"{label}) {wording}" if add_labels else wording
        return options

    def hint(self, texts: Texts) -> str:
        if isinstance(self.answer_type, Scale):
            return texts("hint-scale", min=self.answer_type.min, max=self.answer_type.max)
        if self.whole_number:
            return ""
        hint = texts(f"hint-{self.answer_type.type}")
        if isinstance(self.answer_type, Number) and self.show_limits:
            return f"{hint} {_limits_in_words(self.answer_type, texts)}".strip()
        return hint

    def read(self, form: Form, texts: Texts) -> Answer:
        """A field that may be left empty, and is, counts as `refused`."""
        entries = self._entries(form)
        if not any(entries):
            if self.required:
                raise InvalidAnswerError(texts("error-required"))
            return Answer(status="refused")
        if any(len(entry) > _MAX_CHARACTERS for entry in entries):
            raise InvalidAnswerError(texts("error-long", limit=_MAX_CHARACTERS))
        answer_type = self.answer_type
        if isinstance(answer_type, Text):
            return Answer(status="answered", text=entries[0])
        if isinstance(answer_type, Ranking):
            return _read_ranking(answer_type, entries, texts)
        if isinstance(answer_type, Number) and self.widget == "number":
            return self._read_typed_number(answer_type, entries[0], texts)
        return self._read_ticks(entries, texts)

    def _entries(self, form: Form) -> list[str]:
        """What the form holds for this field. A ranking has one input for each option."""
        input_names = [self.name]
        if isinstance(self.answer_type, Ranking):
            numbers = range(1, len(self.answer_type.options) + 1)
            input_names = [f"{self.name}-{number}" for number in numbers]
        entries: list[str] = []
        for input_name in input_names:
            entries.extend(clean_text(entry) for entry in form.getlist(input_name))
        return entries

    def _read_typed_number(self, answer_type: Number, entry: str, texts: Texts) -> Answer:
        value = self._value_of(answer_type, entry, texts)
        if self.whole_number and not value.is_integer():
            raise InvalidAnswerError(texts("error-whole"))
        if answer_type.min is not None and value < answer_type.min:
            raise InvalidAnswerError(texts("error-low", min=texts.number(answer_type.min)))
        if answer_type.max is not None and value > answer_type.max:
            raise InvalidAnswerError(texts("error-high", max=texts.number(answer_type.max)))
        if _is_doubtful_percentage(entry, value, answer_type):
            request = texts("error-percent", number=texts.number(value))
            if request:
                raise InvalidAnswerError(request)
        return Answer(status="answered", value=value, text=entry)

    def _value_of(self, answer_type: Number, entry: str, texts: Texts) -> float:
        """The value of an entry such as "$1,200.50" or "12 %"."""
        number = typed_numbers.without_unit(entry)
        values = typed_numbers.values(number, texts.decimal_mark)
        if not values:
            raise InvalidAnswerError(self._request_for_a_number(answer_type, number, texts))
        if len(values) > 1:
            small, large = values
            their_mark = "," if "," in number else "."
            message = texts(
                "error-two-readings",
                entry=number,
                large=typed_numbers.spelling(large),
                small=typed_numbers.spelling(small, their_mark),
            )
            raise InvalidAnswerError(message)
        return float(values[0])

    def _request_for_a_number(self, answer_type: Number, entry: str, texts: Texts) -> str:
        """Advice that fits what was typed, with no example that this field would refuse."""
        with_examples = texts("error-number", fraction=texts.number(_EXAMPLE_FRACTION))
        if any(character.isalpha() for character in entry):
            return texts("error-digits") or with_examples
        if self.whole_number:
            return texts("error-whole")
        if _allows(answer_type, _EXAMPLE_FRACTION) and _allows(answer_type, _EXAMPLE_WHOLE_NUMBER):
            return with_examples
        return texts("error-mark", mark=texts.shown_decimal_mark) or with_examples

    def _read_ticks(self, entries: list[str], texts: Texts) -> Answer:
        """The answer of radio buttons or checkboxes."""
        answer_type = self.answer_type
        options = self.options(texts)
        ticked = set(entries)
        too_many = len(ticked) > 1 and not isinstance(answer_type, MultiChoice)
        if too_many or not ticked <= options.keys():
            raise InvalidAnswerError(texts("error-required"))
        text = "; ".join(wording for option, wording in options.items() if option in ticked)
        if isinstance(answer_type, MultiChoice):
            keys = sorted(answer_type.keys[label] for label in ticked)
            return Answer(status="answered", value=tuple(keys), text=text)
        if isinstance(answer_type, Options):
            return Answer(status="answered", value=answer_type.keys[entries[0]], text=text)
        if isinstance(answer_type, Scale):
            return Answer(status="answered", value=float(entries[0]), text=text)
        return Answer(status="answered", value=entries[0], text=text)  # "yes" or "no"


def clean_text(text: str) -> str:
    return storable(text).replace("\r\n", "\n").strip()


def _allows(answer_type: Number, value: float) -> bool:
    is_too_low = answer_type.min is not None and value < answer_type.min
    is_too_high = answer_type.max is not None and value > answer_type.max
    return not (is_too_low or is_too_high)


def _is_doubtful_percentage(entry: str, value: float, answer_type: Number) -> bool:
    """Whether a typed % sign suggests a slip that the field's limits do not catch."""
    if not typed_numbers.has_percent_sign(entry):
        return False
    if answer_type.max is None:
        return value > _WHOLE_IN_PERCENT  # no share is, though a growth may be
    # Where a share is asked for from 0 to 1, "1%" would be stored as certainty.
    return answer_type.max <= 1 and value != 0


def _limits_in_words(answer_type: Number, texts: Texts) -> str:
    low, high = answer_type.min, answer_type.max
    if low is not None and high is not None:
        return texts("hint-scale", min=texts.number(low), max=texts.number(high))
    if high is not None:
        return texts("hint-at-most", max=texts.number(high))
    if low is not None and low != 0:  # that an amount is not negative goes without saying
        return texts("hint-at-least", min=texts.number(low))
    return ""


def _read_ranking(ranking: Ranking, ranks: list[str], texts: Texts) -> Answer:
    """`ranks` has the rank that was given to each option, in the order of the options."""
    all_ranks = [str(rank) for rank in range(1, len(ranking.options) + 1)]
    if sorted(ranks) != sorted(all_ranks):
        raise InvalidAnswerError(texts("error-ranking"))
    key_by_rank = dict(zip(ranks, ranking.options, strict=True))
    keys = [key_by_rank[rank] for rank in all_ranks]
    text = " > ".join(ranking.options[key] for key in keys)
    return Answer(status="answered", value=">".join(keys), text=text)
