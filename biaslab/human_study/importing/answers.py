"""Reading responses as answers, a column at a time, since its cells show how it is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from biaslab.core.answers import Answer, AnswerType, MultiChoice, Number, Options, Ranking, YesNo
from biaslab.core.questions import Question
from biaslab.errors import InputError, counted, listed
from biaslab.human_study import cell_choices, cell_numbers, cells
from biaslab.human_study.cell_choices import Naming
from biaslab.human_study.importing import missing_codes
from biaslab.human_study.importing.responses import Response
from biaslab.loading.tables.stored_numbers import LabelledCode

_MAX_EXAMPLES = 5
_MAX_EXAMPLE_LENGTH = 40


@dataclass(frozen=True)
class Notation:
    """What the user has said about how the file writes its answers."""

    locale: str | None
    options_by: Naming | None


class Asked(NamedTuple):
    response: Response
    question: Question


class Answers(NamedTuple):
    by_response: list[Answer]
    """In the order of the responses."""
    unread: int
    notes: list[str]


def read_answers(asked: Sequence[Asked], notation: Notation) -> Answers:
    places_by_column: dict[str, list[int]] = {}
    for place, (response, _) in enumerate(asked):
        places_by_column.setdefault(response.column, []).append(place)

    answer_by_place: dict[int, Answer] = {}
    notes = []
    for places in places_by_column.values():
        column = [asked[place] for place in places]
        answers = _read_column(column, notation)
        answer_by_place.update(zip(places, answers, strict=True))
        entries = [
            missing_codes.Entry(response, question.answer, answer)
            for (response, question), answer in zip(column, answers, strict=True)
        ]
        notes += missing_codes.check(entries)

    answers = [answer_by_place[place] for place in range(len(asked))]
    unread = [answer.text for answer in answers if answer.status == "unparsed"]
    if unread:
        notes = _notes_on_unread(unread, answers, notation.locale) + notes
    return Answers(answers, len(unread), notes)


def can_take(text: str, answer_type: AnswerType) -> bool:
    """Whether a text is blank, or is an answer of this type, or is one of its options."""
    if cells.is_blank(text):
        return True
    if isinstance(answer_type, Options) and cell_choices.option_key(text, answer_type):
        return True
    if isinstance(answer_type, Options | YesNo):
        return cell_choices.answer(text, answer_type) is not None
    if isinstance(answer_type, Number):
        return any(cell_numbers.answer(text, answer_type, mark).answered for mark in ".,")
    return True


def _read_column(column: Sequence[Asked], notation: Notation) -> list[Answer]:
    """In a long file, one column can hold answers of several types."""
    numbers = []
    options_by_cell = {}
    for response, question in column:
        if response.is_recoded:
            continue
        if isinstance(question.answer, Number):
            numbers.append(response.text)
        if isinstance(question.answer, Options):
            cell = (response.text, response.item, response.condition)
            options_by_cell[cell] = (response.text, question.answer)
    if not notation.options_by:
        cell_choices.check_one_meaning(options_by_cell.values(), column[0].response.column)
    mark = cell_numbers.decimal_mark(numbers, notation.locale)
    return [_read(response, question, mark, notation.options_by) for response, question in column]


def _read(
    response: Response, question: Question, mark: str | None, naming: Naming | None
) -> Answer:
    if isinstance(question.answer, Options | YesNo):
        return _closed_answer(response, question.answer, naming)
    if isinstance(question.answer, Number):
        prompt = f"{question.stimulus}\n\n{question.text}"
        try:
            return cell_numbers.answer(response.text, question.answer, mark, prompt)
        except cell_numbers.TwoReadingsError as error:
            raise InputError(f"{response.place}: {error}") from None
    if cells.is_blank(response.text):
        return Answer(status="refused")
    return Answer(status="answered", text=str(response.text))


def _closed_answer(
    response: Response, answer_type: Options | YesNo, naming: Naming | None
) -> Answer:
    text = response.text
    if response.is_recoded or cells.is_blank(text):
        naming = None  # --options-by is about the file's codes
    answer = cell_choices.answer(text, answer_type, naming)
    if answer:
        return answer

    shown = f"'{text}' (code {text.code})" if isinstance(text, LabelledCode) else f"'{text}'"
    message = (
        f"{response.place}: unknown answer {shown}. "
        f"Choose from: {listed(cell_choices.choices(answer_type))}."
    )
    if isinstance(answer_type, Ranking):
        message += " Give all of them, in order."
    message += (
        f" To map it, add --recode='{_unknown_part(text, answer_type)}=NAME', "
        "with no NAME if it stands for a missing answer."
    )
    if isinstance(answer_type, Options) and cell_choices.answer(text, answer_type, "position"):
        message += " If the file numbers the options from 1, add --options-by position."
    raise InputError(message)


def _unknown_part(text: str, answer_type: Options | YesNo) -> str:
    """In a list of options, the first that is none of them. Otherwise the whole text."""
    if isinstance(answer_type, MultiChoice | Ranking):
        for part in cell_choices.SEPARATOR.split(text)[::2]:
            if not cell_choices.option_key(part, answer_type):
                return part.strip()
    return text


def _notes_on_unread(unread: list[str], answers: list[Answer], locale: str | None) -> list[str]:
    """Raises if nothing else was read, since the column or the locale is then the wrong one."""
    advice = []
    if locale:
        mark = cell_numbers.decimal_mark([], locale)
        in_other_style = [
            text for text in unread if cell_numbers.mark_shown_by(text) not in (None, mark)
        ]
        if in_other_style:
            advice.append(
                f"The locale {locale} has the decimal mark '{mark}', which does not fit "
                f"{_examples(in_other_style)}. If the whole file is written so, import it with "
                "another --locale and --replace."
            )
    if not any(answer.answered for answer in answers):
        cause = f"No answer can be read, as with {_examples(unread)}. Check --answer, or --recode."
        raise InputError(" ".join([cause, *advice]))
    filled = [answer for answer in answers if answer.status != "refused"]
    count = (
        f"Not read: {len(unread):,} of {counted(len(filled), 'filled cell')}, such as "
        f"{_examples(unread)}. What is unreadable or off the scale is stored as unparsed, with "
        "its text. To give it a value, or to make it missing, use --recode and --replace."
    )
    return [count, *advice]


def _examples(texts: list[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    return listed(f"'{text[:_MAX_EXAMPLE_LENGTH]}'" for text in distinct[:_MAX_EXAMPLES])
