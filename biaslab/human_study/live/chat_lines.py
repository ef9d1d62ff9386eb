"""What one member knows of the talk, as the lines of a chat."""

from dataclasses import dataclass, replace
from typing import Literal

from biaslab.agents import chat
from biaslab.core.answers import Text
from biaslab.core.live_groups import ERASED, NoAnswer
from biaslab.core.people_wording import PeopleWording
from biaslab.core.questions import Question
from biaslab.core.study_keys import group_prompts
from biaslab.core.talk import Said
from biaslab.core.templates import render
from biaslab.graphs.groups.group import Group, step_of_turn
from biaslab.human_study.live.live_trial import LiveTrial


@dataclass(frozen=True)
class ChatLine:
    kind: Literal["own", "other", "missed"]
    text: str = ""
    speaker: str = ""
    """Empty if the text says who spoke, or if the study's wording hides that."""
    question: str = ""
    """What they had been asked, unless it was only for a message to the others."""
    is_private: bool = False
    is_of_a_program: bool = False
    is_new: bool = False
    """It came after their own last turn."""


def lines_for(trial: LiveTrial, role: str) -> list[ChatLine]:
    """Made from the member's view alone, as a model's prompt is."""
    group = trial.group_of(role)
    if group is None:
        return []
    wording = trial.study.questionnaire.wording
    remembered = group.remembered(role)
    first_new = len(remembered) - len(trial.newly_heard(role))
    lines = []
    for place, said in enumerate(remembered):
        if said.role != role:
            lines.append(replace(_heard(said, trial, group), is_new=place >= first_new))
        elif said.question is not None:
            lines.append(_own(said, wording, said.question))

    # In a round that is taken together, an answer joins the talk only when all are in.
    sent = trial.last_sent.get(role)
    own_steps = {step_of_turn(said) for said in group.view(role).known if said.role == role}
    if sent and sent.step.endswith(f"/{role}") and sent.step not in own_steps:
        is_message = isinstance(sent.question.answer, Text)
        asked = "" if is_message else wording.reworded(sent.question.text)
        lines.append(ChatLine("own", sent.answer.text, question=asked))
    return lines


def _heard(said: Said, trial: LiveTrial, group: Group) -> ChatLine:
    if said.line == ERASED:
        return ChatLine("other", trial.study.questionnaire.all_texts["group-erased"])
    is_of_a_program = not trial.is_person(said.role)
    if trial.missed.get((said.role, step_of_turn(said))) == "left":
        is_of_a_program = said.role in trial.stood_in
    speaker = group.name_of(said.role)
    if _is_worded_as("group-said", said, speaker, trial):
        return ChatLine("other", said.text, speaker, is_of_a_program=is_of_a_program)
    if _is_worded_as("group-cut-off", said, speaker, trial):
        return ChatLine("other", f"{said.text} …", speaker, is_of_a_program=is_of_a_program)
    return ChatLine("other", said.line, is_of_a_program=is_of_a_program)


def _is_worded_as(prompt: str, said: Said, speaker: str, trial: LiveTrial) -> bool:
    """Whether the line is this prompt for free text, and shows both the name and the words."""
    if not said.text or speaker not in said.line:
        return False
    prompts = group_prompts() | trial.study.prompts
    usual_line = chat.prompt(prompts, prompt, speaker=speaker, text=said.text)
    quoted_text = render("{{ text | quoted }}", {"text": said.text}, what="a message")
    return said.line == usual_line and quoted_text in said.line


def _own(said: Said, wording: PeopleWording, question: Question) -> ChatLine:
    is_message = bool(said.line) and isinstance(question.answer, Text)
    asked = "" if is_message else wording.reworded(question.text)
    if isinstance(said.answer, NoAnswer):
        return ChatLine("missed", question=asked)
    return ChatLine("own", said.text, question=asked, is_private=not said.line)
