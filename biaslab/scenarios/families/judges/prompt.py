"""The judge's prompt: its placeholders, its verdict labels, and the question for one pair.

A prompt is no template. Its placeholders are replaced in one pass, so every other character of
the prompt and of the pair is sent as it is.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from biaslab import Choice, InputError, Question, Study

from .columns import ANSWER_NAMES, QUESTION_NAMES, plain_name
from .settings import Settings, settings_of

TIE = "tie"
FURTHER_LABEL = "/"
"""A verdict's second label is an option of its own, with a key such as `a/2`."""

_PLACEHOLDER = re.compile(
    r"\{\{ *(?P<doubled>\w+(?::json)?) *\}\}"  # {{ question }}
    r"|\{(?P<single>\w+(?::json)?)\}"  # {question}
)
_FURTHER_MATERIAL = re.compile(r"reference|refanswer|context|criteri|rubric|groundtruth")
_MARK = re.compile(r"\[.+\]|<.+>|\\boxed\{.+\}|\S+( \S+){2,}")
"""A label that prose would not hold by chance: one in brackets, or of three words or more."""
_AS_JSON = ":json"
_OPTION_TEXTS = ("The first answer", "They are equally good", "The second answer")


class Shown(NamedTuple):
    """One answer of a pair, as the judge gets it."""

    key: str
    text: str


class Slot(NamedTuple):
    """The place of an answer in the prompt."""

    name: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class JudgePrompt:
    system: str
    text: str
    settings: Settings
    question_name: str
    slots: tuple[Slot, Slot]
    """In the order in which the judge reads them."""

    @classmethod
    def of(cls, study: Study) -> Self:
        """Raises InputError if the prompt has no place for the question or for an answer."""
        settings = settings_of(study)
        system, text = study.prompts["judge-system"], study.prompts["judge"]
        names = _names_in(system, settings) + _names_in(text, settings)
        question_name, *answer_names = _parts_of_the_pair(names, settings)
        _check_further_material(names, [question_name, *answer_names], settings)
        slots = [Slot(*slot) for slot in zip(answer_names, settings.labels, strict=False)]
        first, second = sorted(slots, key=lambda slot: names.index(slot.name))
        return cls(system, text, settings, question_name, (first, second))

    def question(
        self, asked: str, first: Shown, second: Shown, columns: Mapping[str, str]
    ) -> Question:
        """The keys of its options are those of the two answers, and `tie`."""
        values = {
            plain_name(name): columns.get(plain_name(name), "") for name in self.settings.columns
        }
        values[self.question_name] = asked
        values[self.slots[0].name] = first.text
        values[self.slots[1].name] = second.text
        return Question(
            text=self._filled(self.text, values),
            system=self._filled(self.system, values),
            answer=self._choice(first.key, second.key),
            asks_for="Which of two answers is the better one?",
        )

    def _filled(self, text: str, values: Mapping[str, str]) -> str:
        def replacement(match: re.Match[str]) -> str:
            name = _name_of(match)
            if name not in values:
                return match[0]
            if match[0].rstrip("} ").endswith(_AS_JSON):
                return json.dumps(values[name], ensure_ascii=False)
            return values[name]

        return _pattern(self.settings).sub(replacement, text)

    def _choice(self, first_key: str, second_key: str) -> Choice:
        """A tie stands in the middle, so that the first and the last option are the two places."""
        tie_labels = self.settings.labels[2] if len(self.settings.labels) > 2 else ()
        keys = (first_key, TIE, second_key)
        labels = (self.slots[0].labels, tie_labels, self.slots[1].labels)
        options = {}
        for key, own_labels, text in zip(keys, labels, _OPTION_TEXTS, strict=True):
            for number in range(1, len(own_labels) + 1):
                if number == 1:
                    options[key] = text
                else:
                    options[f"{key}{FURTHER_LABEL}{number}"] = f"{text} ({number})"
        return Choice(
            options=options,
            labels=tuple(label for own_labels in labels for label in own_labels),
            shuffle=False,
            field=self.settings.field,
            literal=any(_MARK.fullmatch(label) for label in self.slots[0].labels),
        )


def _pattern(settings: Settings) -> re.Pattern[str]:
    """Finds names in braces, and those of the user's placeholders that are written out whole."""
    written_out = [name for name in settings.placeholders if not name.isidentifier()]
    longest_first = sorted(written_out, key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, longest_first), _PLACEHOLDER.pattern]))


def _name_of(match: re.Match[str]) -> str:
    in_braces = match["doubled"] or match["single"]
    if in_braces is None:
        return match[0]
    return plain_name(in_braces.removesuffix(_AS_JSON))


def _names_in(text: str, settings: Settings) -> list[str]:
    return [_name_of(match) for match in _pattern(settings).finditer(text)]


def _parts_of_the_pair(names: list[str], settings: Settings) -> list[str]:
    """Of the prompt's placeholders, the question's and the two answers'."""
    if settings.placeholders:
        absent = [name for name in settings.placeholders if plain_name(name) not in names]
        if absent:
            raise InputError(
                f"The judge's prompt lacks the placeholder '{absent[0]}' of settings.placeholders. "
                "A plain name there stands for {name} or {{ name }} in the prompt."
            )
        return [plain_name(name) for name in settings.placeholders]

    columns = {plain_name(name) for name in settings.columns}
    questions = [name for name in QUESTION_NAMES if plain_name(name) in set(names) - columns]
    if not questions:
        raise _lacking("the question, such as {question}")
    if len(questions) > 1:
        raise InputError(
            f"The judge's prompt has both {{{questions[0]}}} and {{{questions[1]}}}. If one is a "
            "further column of your pairs, name it in settings.columns. Otherwise say which is "
            f"the question, as in settings.placeholders={questions[0]},answer_a,answer_b."
        )
    for first, second in ANSWER_NAMES:
        if plain_name(first) in names and plain_name(second) in names:
            return [plain_name(questions[0]), plain_name(first), plain_name(second)]
    for first, second in ANSWER_NAMES:
        if plain_name(first) in names:
            raise _lacking(f"the second answer, {{{second}}}")
        if plain_name(second) in names:
            raise _lacking(f"the first answer, {{{first}}}")
    raise _lacking("the two answers, such as {answer_a} and {answer_b}")


def _lacking(what: str) -> InputError:
    return InputError(
        f"The judge's prompt has no placeholder for {what}. Add it, or name the prompt's own three "
        "in settings.placeholders. To read the prompt from a file, set prompts.judge.file=PATH."
    )


def _check_further_material(names: list[str], of_the_pair: list[str], settings: Settings) -> None:
    """Other braces are text. But a judge must not get `{reference}` for want of a reference."""
    filled = {*of_the_pair, *map(plain_name, settings.columns)}
    unfilled = [name for name in names if name not in filled and _FURTHER_MATERIAL.match(name)]
    if unfilled:
        raise InputError(
            f"The judge's prompt has a placeholder that nothing fills: '{unfilled[0]}'. Write its "
            "text into the prompt, or name that column of your pairs in settings.columns."
        )
