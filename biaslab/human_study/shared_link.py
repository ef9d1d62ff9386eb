"""The settings that several studies have in common when one link serves them all."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from biaslab.core.questionnaire import Questionnaire
from biaslab.core.study import Study
from biaslab.core.validation import validated
from biaslab.errors import InputError
from biaslab.human_study.study_changes import with_settings
from biaslab.human_study.texts import Texts

_ONE_FOR_ALL = (
    "language",
    "language_file",
    "institution",
    "contact",
    "screening",
    "exclusions",
    "lottery",
    "recruitment",
    "target",
    "idle_minutes",
    "shared_computers",
    "model_seconds",
)
"""Any of the studies may set these, but no two may differ."""
_POOLED = ("demographics", "checks")
"""Each question that any of the studies has is asked once."""
_DEFAULTS = Questionnaire()


def with_shared_settings(studies: Sequence[Study]) -> list[Study]:
    """The studies, each with the link's settings in the place of its own."""
    [(name, times)] = Counter(study.name for study in studies).most_common(1)
    if times > 1:
        raise InputError(f"{name} is named twice. Each study of a link needs a name of its own.")
    if len(studies) == 1:
        return list(studies)

    shared = {key: _shared_value(key, studies) for key in _ONE_FOR_ALL}
    studies = [with_settings(study, **shared) for study in studies]
    for key in _POOLED:
        shared[key] = _pooled(key, studies)
    shared["texts"] = _shared_texts(studies)
    validated(Questionnaire, shared, "the questionnaire of these studies together")
    return [with_settings(study, **shared) for study in studies]


def shared_language(studies: Sequence[Study]) -> str:
    return str(_shared_value("language", studies))


def _shared_value(key: str, studies: Sequence[Study]) -> Any:
    default = getattr(_DEFAULTS, key)
    values = {study.name: getattr(study.questionnaire, key) for study in studies}
    stated = {name: value for name, value in values.items() if value != default}
    return _agreed(f"questionnaire.{key}", stated) if stated else default


def _agreed(what: str, value_by_study: dict[str, Any]) -> Any:
    (first_name, first_value), *others = value_by_study.items()
    for name, value in others:
        if value != first_value:
            raise InputError(
                f"{first_name} and {name} differ in {what}, of which one link has only one. "
                "Set it in one of the studies, or for all of them with --set."
            )
    return first_value


def _pooled(key: str, studies: Sequence[Study]) -> tuple[Any, ...]:
    questions: list[Any] = []
    for study in studies:
        questions += [each for each in getattr(study.questionnaire, key) if each not in questions]
    return tuple(questions)


def _shared_texts(studies: Sequence[Study]) -> dict[str, str]:
    by_text: dict[str, dict[str, str]] = {}
    for study in studies:
        for text_name, text in study.questionnaire.texts.items():
            by_text.setdefault(text_name, {})[study.name] = text
        # A number is typed in one way on all pages, so a study's locale counts here, too.
        decimal_mark = Texts.of(study).decimal_mark
        if decimal_mark:
            by_text.setdefault("decimal-mark", {})[study.name] = decimal_mark

    texts = {}
    for text_name, by_study in by_text.items():
        if text_name == "debrief-text":
            debriefings = [study.questionnaire.all_texts[text_name] for study in studies]
            texts[text_name] = _joined(debriefings)
        else:
            texts[text_name] = _agreed(f"the text '{text_name}'", by_study)
    return texts


def _joined(debriefings: list[str]) -> str:
    """Every study's debriefing, once. A study that was served before holds all of them already."""
    distinct = list(dict.fromkeys(debriefings))
    needed = [text for text in distinct if sum(text in other for other in distinct) == 1]
    return "\n\n".join(needed)
