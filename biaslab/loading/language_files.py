"""Reading the file in which a study supplies the questionnaire's fixed texts."""

from os import PathLike
from pathlib import Path

from biaslab.core import languages
from biaslab.core.templates import variables
from biaslab.errors import InputError
from biaslab.loading import yaml
from biaslab.loading.files import user_path
from biaslab.loading.study_code import Definition

# These still say all that is needed if a translation leaves out a variable.
_MAY_DROP_VARIABLES = ("progress", "trial-title", "error-number")


def with_language_file_read(definition: Definition, folder: Path) -> Definition:
    """The texts take the place of the file's path, so that they are stored with the study."""
    settings = definition.get("questionnaire")
    if not isinstance(settings, dict):
        return definition
    file = settings.get("language_file")
    if not isinstance(file, str | PathLike):
        return definition
    texts = _read_texts(folder / user_path(Path(file)))
    return definition | {"questionnaire": settings | {"language_file": texts}}


def _read_texts(path: Path) -> dict[str, str]:
    entries = yaml.read(path)
    if not isinstance(entries, dict) or not entries:
        raise InputError(
            f"{path} is no language file, which has a line such as `next: Continue` for each "
            f"text. Start from a copy of {languages.stock_file()}."
        )
    texts = {}
    for name, text in entries.items():
        if isinstance(text, dict | list):
            raise InputError(f"{path}: '{name}' is not a text. Put quotes around it.")
        if text is not None:  # a name with nothing after it has yet to be translated
            texts[name] = str(text)
    try:
        languages.check_text_names(texts)
        for name, text in texts.items():
            languages.check_template(name, text)
            _check_variables_are_kept(name, text)
    except (ValueError, InputError) as error:
        raise InputError(f"{path}: {error}") from None
    return texts


def _check_variables_are_kept(name: str, text: str) -> None:
    """A debriefing that has lost its {{ names }}, for example, would no longer tell anything."""
    expected = languages.variables_of(name)
    if not expected and ("{{" in text or "{%" in text):
        raise InputError(f"The text '{name}' has no variables, so its braces would be shown.")
    lost = expected - variables(text)
    if text and lost and name not in _MAY_DROP_VARIABLES:
        raise InputError(f"The text '{name}' lacks {{{{ {min(lost)} }}}}.")
