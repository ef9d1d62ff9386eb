"""The stimuli that a questionnaire's participants get: their language, and their wording."""

from collections.abc import Callable, Iterator
from itertools import product

from biaslab.agents import chat, subject
from biaslab.core.languages import stock_texts
from biaslab.core.questionnaire import TEXT_OF_SHORTHAND
from biaslab.core.questions import Question
from biaslab.core.stimulus_languages import LANGUAGE, nearest
from biaslab.core.study import Study
from biaslab.core.tool_use import IN_SYSTEM
from biaslab.core.translating import in_language
from biaslab.errors import InputError


def prepared(study: Study, say: Callable[[str], None]) -> Study:
    """The study with the one language in which it is served. `say` warns the researcher."""
    _refuse_what_people_cannot_get(study)
    language = study.language_for_people
    pages_language = study.questionnaire.language
    if nearest(pages_language, study.languages) is None:
        say(
            f"The pages of {study.name} are in '{pages_language}', but it has stimuli only in "
            f"{', '.join(study.languages)}, so people get those in '{language}'. Add "
            f"translations.{pages_language}, or if the study is written in that language, "
            f"`language: {pages_language}`."
        )
    if language in study.translations:
        _announce_untranslated(study, language, say)
    if study.translations:
        factors = study.factors | {LANGUAGE: {language: language}}
        study = study.model_copy(update={"factors": factors})
    _check_wording(in_language(study, language))
    field = study.questionnaire.one_item_per
    if field and not any(field in item.fields for item in study.items):
        say(f"questionnaire.one_item_per does nothing: no item of {study.name} has '{field}'.")
    return study


def _refuse_what_people_cannot_get(study: Study) -> None:
    if study.uses_tools or study.cue_in == IN_SYSTEM:
        raise InputError(
            f"People call no tools and get no system prompt, so {study.name} cannot be served. "
            "Write it for them without `tools`, `decision` and `cue_in`."
        )


def _announce_untranslated(study: Study, language: str, say: Callable[[str], None]) -> None:
    """Models need no translated questionnaire, so loading does not ask for one."""
    settings = study.questionnaire
    translated = study.translations[language].questionnaire
    has_words = {
        "instructions": bool(settings.instructions),
        "checks": bool(settings.checks),
        "demographics": any(not isinstance(question, str) for question in settings.demographics),
        "wording": bool(settings.wording.replace),
    }
    for key, text_name in TEXT_OF_SHORTHAND.items():
        text = settings.own_texts.get(text_name)
        is_own = text not in (None, stock_texts()[text_name])
        has_words[key] = is_own and not translated.keys() & {"texts", "language_file"}
    lacking = [key for key, has in has_words.items() if has and key not in translated]
    if lacking:
        say(
            f"The translation '{language}' of {study.name} has no questionnaire."
            f"{', '.join(lacking)}, so people get what the study itself has there."
        )


def _check_wording(study: Study) -> None:
    """Refuse a rewording that empties a question, or takes away what tells two arms apart.

    Only a single-turn study's questions are all known before anyone has answered.
    """
    wording = study.questionnaire.wording
    if not study.is_single_turn or not (wording.replace or wording.min or wording.max):
        return
    for item_id, fields, questions in _questions_by_arm(study):
        arm_by_text: dict[str, str] = {}
        for arm, question in questions.items():
            worded = wording.for_person(question, fields)
            if not worded.text:
                raise InputError(
                    f"questionnaire.wording leaves no question in '{arm}' for item '{item_id}'."
                )
            twin = arm_by_text.setdefault(_as_seen(worded), arm)
            if _as_seen(questions[twin]) != _as_seen(question):
                raise InputError(
                    f"questionnaire.wording makes '{twin}' and '{arm}' the same for item "
                    f"'{item_id}', so people would not get the manipulation. Replace less."
                )


def _questions_by_arm(study: Study) -> Iterator[tuple[str, dict[str, object], dict[str, Question]]]:
    """Each item's id, the fields for its limits, and its question in each arm."""
    factors = [name for name in study.factors if name not in study.model_factors]
    for item in study.items:
        questions = {}
        for levels in product(*(study.factors[name] for name in factors)):
            fields = study.fields(item, dict(zip(factors, levels, strict=True)))
            for condition in study.questionnaire.conditions or study.conditions:
                if study.applies(item, condition):
                    posed = subject.pose(study, item, condition, fields, order=list)
                    questions[", ".join([condition, *levels])] = posed.question
        yield item.id, {**item.fields, "id": item.id, "step": "answer"}, questions


def _as_seen(question: Question) -> str:
    [message] = chat.as_seen(question)
    return message.content
