"""Settling a study's fixed texts when it is served, and telling the researcher about them."""

from collections.abc import Callable

from biaslab.core import languages
from biaslab.core.languages import ENGLISH, LANGUAGE_NAMES, shipped_language, stock_texts
from biaslab.core.questionnaire import Questionnaire
from biaslab.core.study import Study
from biaslab.errors import InputError, listed
from biaslab.human_study.study_changes import with_settings, without_earlier_stock

_LIVE_GROUP_TEXTS = ("group-", "lobby-", "unmatched-", "left-")
_LOTTERY_TEXTS = ("lottery-", "error-contact")
_FEWEST_LETTERS_TO_TELL = 12
"""A shorter text, such as "No" or "optional", may be the same in English and another language."""
_MOST_NAMES_LISTED = 8


def with_language_settled(study: Study, *, begun: bool) -> Study:
    """The study with its language's stock texts, which are stored with it from then on.

    A language for which there are no texts is refused, unless people have `begun` the study.
    """
    study = with_settings(
        study,
        texts=without_earlier_stock(study.questionnaire.texts),
        served_texts=stock_texts(study.questionnaire.language),
    )
    settings = study.questionnaire
    for name, text in settings.own_texts.items():
        languages.check_template(name, text)
    if begun or shipped_language(settings.language):
        return study
    has_translated_some = bool(settings.own_texts.keys() - {"title"})
    if not settings.language_file and not has_translated_some:
        shipped = ", ".join(f"{tag} ({name})" for tag, name in LANGUAGE_NAMES.items())
        raise InputError(
            f"biaslab has no texts in the language '{settings.language}', only in {shipped}. "
            f"Translate a copy of {languages.stock_file()}, and name it as "
            "questionnaire.language_file."
        )
    return study


def announce_texts(study: Study, say: Callable[[str], None]) -> None:
    """Say which of the texts that will be served the researcher should look at."""
    settings = study.questionnaire
    if settings.all_texts["consent-text"] in _stock_versions_of("consent-text"):
        say("The consent text is the stock one. Set questionnaire.consent to your approved text.")
    if settings.all_texts["debrief-text"] in _stock_versions_of("debrief-text"):
        say(
            "The debriefing is the stock one, which says that the study is about how things are "
            "put. Set questionnaire.debrief to what yours is about."
        )

    language = shipped_language(settings.language)
    if language == ENGLISH:
        if settings.language_file:
            say("The pages are marked as English. If they are not, set questionnaire.language.")
        return
    if language and _shows_stock_translation(settings):
        say(
            f"The fixed texts in {LANGUAGE_NAMES[language]} are model-translated. Have a speaker "
            f"check them before you recruit: they are in {languages.stock_file(language)}. They "
            "do not include the study's own instructions, questions and items."
        )
    in_english = _names_in_english(settings)
    if in_english:
        names = listed(in_english, _MOST_NAMES_LISTED)
        say(
            f"The pages are marked as '{settings.language}', but these texts are in English: "
            f"{names}. Translate them in questionnaire.language_file or questionnaire.texts. "
            "Once people have begun, that takes another --db."
        )


def _stock_versions_of(name: str) -> set[str]:
    versions = {stock_texts(language)[name] for language in LANGUAGE_NAMES}
    return versions | {languages.texts_of_earlier_releases()[name]}


def _shows_stock_translation(settings: Questionnaire) -> bool:
    translation = stock_texts(settings.language)
    for name, text in _texts_in_use(settings).items():
        is_translated = text == translation[name] and text != stock_texts()[name]
        if is_translated and name not in settings.own_texts:
            return True
    return False


def _names_in_english(settings: Questionnaire) -> list[str]:
    english = stock_texts()
    earlier_english = languages.texts_of_earlier_releases()
    names = []
    for name, text in _texts_in_use(settings).items():
        if text not in (english[name], earlier_english.get(name)):
            continue
        has_translation = shipped_language(settings.language) is not None
        if has_translation and text == stock_texts(settings.language)[name]:
            continue
        if name in settings.own_texts and len(text) < _FEWEST_LETTERS_TO_TELL:
            continue
        names.append(name)
    return names


def _texts_in_use(settings: Questionnaire) -> dict[str, str]:
    """Without the empty ones, and those of the features that the study does not have."""
    unused: list[str] = []
    if settings.groups.people is None:
        unused.extend(_LIVE_GROUP_TEXTS)
    if not settings.lottery:
        unused.extend(_LOTTERY_TEXTS)
    texts = settings.all_texts
    return {
        name: texts[name]
        for name in stock_texts()
        if texts[name] and not name.startswith(tuple(unused))
    }
