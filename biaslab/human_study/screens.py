"""What each kind of page asks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from biaslab.core.answers import Answer, Choice, Number, Pieces, Sorting, Text, holds
from biaslab.core.questionnaire import EDUCATION, Check, Demographic, Questionnaire
from biaslab.errors import InputError
from biaslab.human_study.forms import Field, Form, InvalidError
from biaslab.human_study.texts import Texts
from biaslab.runtime.trial import Page

_OLDEST = 120
_REASONING = "-why"
_STOCK_OPTIONS = {"education": EDUCATION, "gender": ("woman", "man", "other", "unsaid")}


@dataclass(frozen=True)
class Screen:
    """One page of a participant's path."""

    name: str
    title: str
    fields: Sequence[Field] = ()
    intro: str = ""
    """Markdown."""
    keys: dict[str, str] = field(default_factory=dict)
    """The name under which each field's answer is kept, on a page that is no trial."""
    check: Check | None = None
    page: Page | None = None

    def read(self, form: Form, texts: Texts) -> tuple[dict[str, Answer], dict[str, str]]:
        """The answers and the errors, by field."""
        answers, errors = {}, {}
        for each in self.fields:
            try:
                answers[each.name] = each.read(form, texts)
            except InvalidError as error:
                errors[each.name] = str(error)
        return answers, errors

    def kept(self, answers: dict[str, Answer]) -> dict[str, Any]:
        kept = {key: _value(answers[name]) for name, key in self.keys.items()}
        if self.check:
            kept["passed"] = _passes(kept["answer"], self.check)
        return kept

    def replies(self, answers: dict[str, Answer]) -> list[Answer]:
        """The answer to each of a trial's questions, with any reasoning in its text."""
        replies = []
        for name, answer in answers.items():
            if why := answers.get(name + _REASONING):
                answer = answer.model_copy(update={"text": f"{why.text}\n\n{answer.text}".strip()})
            if not name.endswith(_REASONING):
                replies.append(answer)
        return replies


def consent(texts: Texts) -> Screen:
    options = {"yes": texts("consent-yes"), "no": texts("consent-no")}
    answer = Choice(options=options, labels=("yes", "no"))
    asked = Field("consent", texts("consent-question"), answer)
    return Screen("consent", texts("consent-title"), [asked], texts("consent-text"))


def opening(settings: Questionnaire, texts: Texts) -> list[Screen]:
    """The pages between consent and the first trial."""
    screening, needed = settings.screening.needs, settings.exclusions.needs
    about = [each for each in (*needed, *settings.demographics) if each not in screening]
    about = [each for number, each in enumerate(about) if each not in about[:number]]
    screens = [
        _about(name, questions, {*screening, *needed}, texts)
        for name, questions in (("screening", screening), ("demographics", about))
        if questions
    ]
    if settings.instructions:
        screens.append(
            Screen("instructions", texts("instructions-title"), (), settings.instructions)
        )
    return screens


def check(number: int, title: str, declared: Check) -> Screen:
    asked = Field("q1", declared.text, declared.answer)
    return Screen(f"check {number}", title, [asked], keys={"q1": "answer"}, check=declared)


def trial(number: int, title: str, page: Page, settings: Questionnaire, texts: Texts) -> Screen:
    fields, shown, required = [], "", not settings.skipping
    for place, question in enumerate(page.questions, 1):
        if isinstance(question.answer, Pieces | Sorting):
            raise InputError(f"The step '{page.steps[0]}' asks a person for pieces of JSON.")
        stimulus = "" if question.stimulus == shown else question.stimulus
        shown = question.stimulus
        name = f"q{place}"
        fields.append(Field(name, question.text, question.answer, required, stimulus, True))
        if question.reasoned and not isinstance(question.answer, Text):
            fields.append(Field(name + _REASONING, texts("reasoning"), Text(), required))
    step = page.steps[0].removesuffix("/1") if len(page.steps) > 1 else page.steps[0]
    return Screen(f"trial {number}: {step}", title, fields, page=page)


def _about(
    name: str, questions: Sequence[Demographic | str], needed: set[str], texts: Texts
) -> Screen:
    fields, keys = [], {}
    for number, each in enumerate(questions, 1):
        own = f"q{number}"
        keys[own] = each if isinstance(each, str) else each.name
        if not isinstance(each, str):
            fields.append(Field(own, each.text, each.answer, each.required))
        elif each == "age":
            years = Number(min=0, max=_OLDEST)
            fields.append(Field(own, texts(each), years, each in needed, whole=True))
        else:
            options = {key: texts(f"{each}-{key}") for key in _STOCK_OPTIONS[each]}
            fields.append(Field(own, texts(each), Choice(options=options), each in needed))
    return Screen(name, texts(f"{name}-title"), fields, keys=keys)


def _value(answer: Answer) -> Any:
    return answer.text if answer.answered and answer.value is None else answer.value


def _passes(value: Any, declared: Check) -> bool:
    expected = declared.expect
    if isinstance(declared.answer, Text):
        return bool(value.strip(" .!\"'").casefold() == expected.strip(" .!\"'").casefold())
    if isinstance(value, tuple):  # ticking every box must not pass
        return list(value) == sorted(expected.split(","))
    return value == float(expected) if isinstance(value, float) else holds(value, expected)
