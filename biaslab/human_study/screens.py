"""What each kind of page asks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from biaslab.core.answers import Answer, AnswerType, Choice, Number, Pieces, Sorting, Text, holds
from biaslab.core.questionnaire import EDUCATION, Check, Demographic, Questionnaire
from biaslab.errors import InputError
from biaslab.human_study.forms import Field, Form, InvalidAnswerError
from biaslab.human_study.texts import Texts
from biaslab.runtime.trial import Page

_MAX_AGE = 120
_STOCK_OPTIONS = {"education": EDUCATION, "gender": ("woman", "man", "other", "unsaid")}
_REASONING_SUFFIX = "-why"
"""The field "q1-why" holds the reasoning for the answer in "q1"."""
_NOTICE_SPAN = "notice"
"""A protocol gives this name to the passage that is its manipulation."""
_TRIAL = "trial "
_IGNORED_AROUND_TEXT = " .!\"'"


@dataclass(frozen=True)
class Screen:
    """One page of a participant's path."""

    name: str
    """The name under which the answered page is stored."""
    title: str
    fields: Sequence[Field] = ()
    intro: str = ""
    """Markdown to show above the fields."""
    stored_names: dict[str, str] = field(default_factory=dict)
    """By field, the name under which its answer is stored. A trial's answers are turns instead."""
    check: Check | None = None
    """The attention check that the screen shows, if it shows one."""
    page: Page | None = None
    """The questions of a trial that the screen shows, if it shows any."""

    @property
    def part(self) -> str:
        """How the names of the screens of its trial begin, or else its own name."""
        prefix, colon, _ = self.name.partition(":")
        return prefix + colon

    def read(self, form: Form, texts: Texts) -> tuple[dict[str, Answer], dict[str, str]]:
        """The answers and the error messages, each by the name of its field."""
        answers = {}
        errors = {}
        for form_field in self.fields:
            try:
                answers[form_field.name] = form_field.read(form, texts)
            except InvalidAnswerError as error:
                errors[form_field.name] = str(error)
        return answers, errors

    def values_to_store(self, answers: dict[str, Answer]) -> dict[str, Any]:
        values = {}
        for field_name, stored_name in self.stored_names.items():
            values[stored_name] = _value_or_text(answers[field_name])
        if self.check:
            values["passed"] = _passes(values["answer"], self.check)
        return values

    def trial_answers(self, answers: dict[str, Answer]) -> list[Answer]:
        """The answer to each of a trial's questions, with any reasoning in front of its text."""
        trial_answers = []
        for name, answer in answers.items():
            if name.endswith(_REASONING_SUFFIX):
                continue
            reasoning = answers.get(name + _REASONING_SUFFIX)
            if reasoning:
                text = f"{reasoning.text}\n\n{answer.text}".strip()
                answer = answer.model_copy(update={"text": text})
            trial_answers.append(answer)
        return trial_answers

    def characters_typed(self, answers: dict[str, Answer]) -> int:
        """The length of all the free text on the page."""
        characters = 0
        for form_field in self.fields:
            if isinstance(form_field.answer_type, Text):
                characters += len(answers[form_field.name].text)
        return characters


def consent(texts: Texts) -> Screen:
    options = {"yes": texts("consent-yes"), "no": texts("consent-no")}
    answer_type = Choice(options=options, labels=("yes", "no"))
    question = Field("consent", texts("consent-question"), answer_type)
    return Screen("consent", texts("consent-title"), [question], intro=texts("consent-text"))


def opening(settings: Questionnaire, texts: Texts) -> list[Screen]:
    """The pages between consent and the first trial."""
    screening = settings.screening.needs
    demographics: list[Demographic | str] = []
    for question in (*settings.exclusions.needs, *settings.demographics):
        if question not in screening and question not in demographics:
            demographics.append(question)
    needed_by_rules = {*screening, *settings.exclusions.needs}

    screens = []
    if screening:
        screens.append(_about_the_person("screening", screening, needed_by_rules, texts))
    if demographics:
        screens.append(_about_the_person("demographics", demographics, needed_by_rules, texts))
    if settings.instructions:
        title = texts("instructions-title")
        screens.append(Screen("instructions", title, intro=settings.instructions))
    return screens


def attention_check(number: int, title: str, check: Check) -> Screen:
    question = Field("q1", check.text, check.answer)
    return Screen(f"check {number}", title, [question], stored_names={"q1": "answer"}, check=check)


def trial(number: int, title: str, page: Page, settings: Questionnaire, texts: Texts) -> Screen:
    required = not settings.skipping
    fields = []
    last_stimulus = ""
    for question_number, question in enumerate(page.questions, 1):
        if isinstance(question.answer, Pieces | Sorting):
            raise InputError(f"The step '{page.steps[0]}' asks a person for pieces of JSON.")
        name = f"q{question_number}"
        fields.append(
            Field(
                name=name,
                text=question.text,
                answer_type=question.answer,
                required=required,
                stimulus="" if question.stimulus == last_stimulus else question.stimulus,
                show_labels=settings.wording.labels,
                show_limits=_is_percentage(question.answer),
                notice=question.spans.get(_NOTICE_SPAN, ""),
            )
        )
        last_stimulus = question.stimulus
        if question.reasoned and not isinstance(question.answer, Text):
            fields.append(Field(name + _REASONING_SUFFIX, texts("reasoning"), Text(), required))
    step = page.steps[0]
    if len(page.steps) > 1:
        step = step.removesuffix("/1")  # questions that are asked together are STEP/1, STEP/2 ...
    return Screen(f"{trial_prefix(number)} {step}", title, fields, page=page)


def trial_prefix(number: int) -> str:
    """How the names of all of a trial's screens begin."""
    return f"{_TRIAL}{number}:"


def is_of_a_trial(screen_name: str) -> bool:
    return screen_name.startswith(_TRIAL)


def _is_percentage(answer_type: AnswerType) -> bool:
    """Any other limits are kept from a trial's hint: models get none, and they would anchor."""
    return isinstance(answer_type, Number) and (answer_type.min, answer_type.max) == (0, 100)


def _about_the_person(
    name: str, questions: Sequence[Demographic | str], needed_by_rules: set[str], texts: Texts
) -> Screen:
    """A question is the researcher's own, or the name of a stock one such as "age"."""
    fields = []
    stored_names = {}
    for number, question in enumerate(questions, 1):
        field_name = f"q{number}"
        if isinstance(question, str):
            fields.append(_stock_field(field_name, question, question in needed_by_rules, texts))
            stored_names[field_name] = question
        else:
            fields.append(Field(field_name, question.text, question.answer, question.required))
            stored_names[field_name] = question.name
    return Screen(name, texts(f"{name}-title"), fields, stored_names=stored_names)


def _stock_field(field_name: str, question: str, required: bool, texts: Texts) -> Field:
    if question == "age":
        years = Number(min=0, max=_MAX_AGE)
        return Field(field_name, texts(question), years, required, whole_number=True)
    options = {key: texts(f"{question}-{key}") for key in _STOCK_OPTIONS[question]}
    return Field(field_name, texts(question), Choice(options=options), required)


def _value_or_text(answer: Answer) -> Any:
    is_free_text = answer.answered and answer.value is None
    return answer.text if is_free_text else answer.value


def _passes(value: Any, check: Check) -> bool:
    if isinstance(check.answer, Text):
        return _bare_text(value) == _bare_text(check.expect)
    if isinstance(value, tuple):
        # The ticks must be exactly the expected ones, or ticking every box would pass.
        return list(value) == sorted(check.expect.split(","))
    if isinstance(value, float):
        return value == float(check.expect)
    return holds(value, check.expect)


def _bare_text(text: str) -> str:
    return text.strip(_IGNORED_AROUND_TEXT).casefold()
