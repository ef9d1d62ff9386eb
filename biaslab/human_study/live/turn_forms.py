"""An open turn as a form, and the filled form as the turn's answers."""

from dataclasses import replace

from biaslab.core.answers import Action, Answer, Choice, Move, Number, Text
from biaslab.core.questionnaire import Questionnaire
from biaslab.human_study import screens
from biaslab.human_study.forms import Field, Form, InvalidAnswerError
from biaslab.human_study.live.group_play import OpenTurn
from biaslab.human_study.screens import Screen
from biaslab.human_study.texts import Texts

_ACTION = "q1"
_MESSAGE = "q1-message"


def screen_of(turn: OpenTurn, settings: Questionnaire, texts: Texts) -> Screen:
    page = replace(turn.page, questions=tuple(turn.questions))
    screen = screens.trial(turn.trial_number, texts("group-turn-title"), page, settings, texts)
    action = _action_of(turn)
    if action is None:
        return screen
    return replace(screen, fields=_action_fields(screen.fields[0], action, texts))


def read(
    turn: OpenTurn, screen: Screen, form: Form, texts: Texts
) -> tuple[list[Answer], dict[str, str]]:
    """An answer to each question, or else the error messages by the name of their field."""
    action = _action_of(turn)
    if action:
        return _read_action(action, screen, form, texts)
    answers, errors = screen.read(form, texts)
    if errors:
        return [], errors
    return screen.trial_answers(answers), {}


def characters_typed(screen: Screen, form: Form) -> int:
    free_text = [field for field in screen.fields if isinstance(field.answer_type, Text)]
    return sum(len(form.get(field.name, "").strip()) for field in free_text)


def _action_of(turn: OpenTurn) -> Action | None:
    answer_type = turn.questions[0].answer
    return answer_type if isinstance(answer_type, Action) else None


def _action_fields(asked: Field, action: Action, texts: Texts) -> list[Field]:
    """The choice of a move, then a box for each amount, and one for the message."""
    options = {name: _in_words(name, move, texts) for name, move in action.actions.items()}
    numbers = tuple(str(number) for number in range(1, len(options) + 1))
    # Not validated, since there may be a single move.
    choice = Choice.model_construct(options=options, labels=numbers)
    fields = [replace(asked, answer_type=choice, show_labels=False)]
    for number, (name, move) in enumerate(action.actions.items(), 1):
        if _asks_for_amount(move):
            text = texts("group-amount", action=options[name])
            amount = Number(min=move.min, max=move.max)
            fields.append(Field(f"{_ACTION}-amount-{number}", text, amount))
    if any(move.message for move in action.actions.values()):
        fields.append(Field(_MESSAGE, texts("group-message"), Text(), required=False))
    return fields


def _asks_for_amount(move: Move) -> bool:
    is_fixed = move.min is not None and move.min == move.max
    return move.amount and not is_fixed


def _in_words(name: str, move: Move, texts: Texts) -> str:
    words = move.means or name.replace("-", " ").replace("_", " ").capitalize()
    if move.amount and move.min is not None and not _asks_for_amount(move):
        return f"{words} ({texts.number(move.min)})"
    return words


def _read_action(
    action: Action, screen: Screen, form: Form, texts: Texts
) -> tuple[list[Answer], dict[str, str]]:
    """Only the boxes that belong to the chosen move are read."""
    fields = {field.name: field for field in screen.fields}
    field_name = _ACTION
    try:
        chosen = fields[field_name].read(form, texts)
        if not chosen.answered:
            return [chosen], {}
        name = str(chosen.value)
        move = action.actions[name]
        value: dict[str, str | float | None] = {"action": name}
        text = chosen.text
        if _asks_for_amount(move):
            field_name = f"{_ACTION}-amount-{list(action.actions).index(name) + 1}"
            amount = fields[field_name].read(form, texts)
            assert isinstance(amount.value, float)  # the field is required, and takes a number
            value["amount"] = amount.value
            text = f"{text}: {amount.text}"
        elif move.amount:
            value["amount"] = move.min
        if move.message:
            field_name = _MESSAGE
            message = fields[field_name].read(form, texts).text
            if message:
                value["message"] = message
                text = f"{text}\n{message}"
    except InvalidAnswerError as error:
        return [], {field_name: str(error)}
    return [Answer(status="answered", value=value, text=text)], {}
