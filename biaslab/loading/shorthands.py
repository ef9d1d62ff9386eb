"""A questionnaire's `title`, `consent` and `debrief`, which can also be given under `texts`."""

from collections.abc import Collection

from biaslab.core.questionnaire import TEXT_OF_SHORTHAND
from biaslab.loading.study_code import Definition


def names_of_texts(definition: Definition) -> list[str]:
    """Those that a definition gives under `questionnaire.texts`."""
    settings = definition.get("questionnaire")
    texts = settings.get("texts") if isinstance(settings, dict) else None
    return list(texts) if isinstance(texts, dict) else []


def without_shorthands_for(text_names: Collection[str], definition: Definition) -> Definition:
    """A shorthand wins over `texts`, so it must go where a later file or change gives that text."""
    settings = definition.get("questionnaire")
    if not isinstance(settings, dict):
        return definition
    kept = {
        key: value
        for key, value in settings.items()
        if TEXT_OF_SHORTHAND.get(key) not in text_names
    }
    return definition | {"questionnaire": kept}
