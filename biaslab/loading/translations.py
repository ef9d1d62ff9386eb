"""Reading a study's translations from their files, and refusing one that does not fit."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from biaslab.core.languages import ENGLISH
from biaslab.core.stimulus_languages import nearest
from biaslab.core.study import Study
from biaslab.core.translation_checks import problems_of
from biaslab.errors import InputError
from biaslab.loading import yaml
from biaslab.loading.files import user_path
from biaslab.loading.language_files import with_language_file_read
from biaslab.loading.study_code import Definition
from biaslab.loading.tables.reader import read_cells, typed_row

_MOST_PROBLEMS_SHOWN = 8


def with_translations_read(definition: Definition, folder: Path) -> Definition:
    """A translation may be a path, and so may its `items`. Each is relative to its own file."""
    translations = definition.get("translations")
    if not isinstance(translations, dict):
        return definition
    read = {
        language: _read(translation, folder)
        for language, translation in translations.items()
        if translation is not None  # null takes an inherited translation away
    }
    return definition | {"translations": read}


def _read(translation: Any, folder: Path) -> Any:
    if isinstance(translation, str | Path):
        path = folder / user_path(translation)
        folder = path.parent
        translation = yaml.read(path)
        if not isinstance(translation, dict):
            raise InputError(f"{path} is no translation: it needs keys such as `conditions`.")
    if not isinstance(translation, dict):
        return translation  # the study's validation says what is wrong with it
    translation = {key: value for key, value in translation.items() if value is not None}
    if isinstance(translation.get("items"), str | Path):
        rows = read_cells(folder / user_path(translation["items"]), {"id"})
        translation["items"] = [typed_row(row) for row in rows]
    return with_language_file_read(translation, folder)


def with_questionnaire_translated(definition: Definition, changed: Collection[str]) -> Definition:
    """The questionnaire gets the words of its language, but keeps the keys that were changed."""
    settings = definition.get("questionnaire") or {}
    if not isinstance(settings, dict):
        return definition
    own_language = definition.get("language", ENGLISH)
    if own_language != ENGLISH and not settings.get("language"):
        settings = settings | {"language": own_language}
        definition = definition | {"questionnaire": settings}

    translations = definition.get("translations")
    if not isinstance(translations, dict):
        return definition
    language = nearest(str(settings.get("language") or ENGLISH), [str(own_language), *translations])
    translation = translations.get(language)
    if not isinstance(translation, dict) or not isinstance(translation.get("questionnaire"), dict):
        return definition
    settings = dict(settings)
    for key, value in translation["questionnaire"].items():
        dotted = f"questionnaire.{key}"
        if any(name == dotted or name.startswith(f"{dotted}.") for name in changed):
            continue
        if isinstance(value, dict) and isinstance(settings.get(key), dict):
            value = settings[key] | value  # so a translated `replace` keeps the limits
        settings[key] = value
    return definition | {"questionnaire": settings}


def check_translations(study: Study, origin: str) -> None:
    for language in study.translations:
        problems = problems_of(study, language)
        if not problems:
            continue
        shown = problems[:_MOST_PROBLEMS_SHOWN]
        if len(problems) > len(shown):
            shown.append(f"and {len(problems) - len(shown)} more")
        raise InputError(
            f"{origin}: the translation '{language}' does not fit: {'; '.join(shown)}."
        )
