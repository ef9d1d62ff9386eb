"""The kind of answer that a stored turn asked for, which the results file does not hold."""

from typing import NamedTuple

from biaslab.agents import chat, subject
from biaslab.analysis.grouping import Row
from biaslab.core.answers import AnswerType
from biaslab.core.items import Item, balanced_order
from biaslab.core.stimulus_languages import LANGUAGE
from biaslab.core.study import Study
from biaslab.core.translating import in_language
from biaslab.errors import InputError
from biaslab.store.definitions import study_of
from biaslab.store.store import Store
from biaslab.store.transcripts import StoredTrial


class Wanted(NamedTuple):
    answer_type: AnswerType | None = None
    locale: str | None = None


class _Posed(NamedTuple):
    text: str
    options: str
    answer_type: AnswerType


class AnswerTypes:
    """Words a single-turn study's question again. It runs no code of the study's own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._worded: dict[tuple[int, str | None], tuple[Study, dict[str, Item]]] = {}
        self._posed: dict[tuple[object, ...], _Posed | None] = {}

    def of(self, study_id: int, trial: StoredTrial, turn: Row) -> Wanted:
        """Nothing, unless the question that is worded now is in the prompt that was sent."""
        study, items = self._in_language(study_id, trial.factors.get(LANGUAGE))
        position = trial.position
        if len(items) == 1:  # its options were then balanced over its repeats
            position += trial.repeat
        # Every reply to one question has the same key, whichever model gave it.
        key = (study_id, trial.item, trial.condition, *trial.factors.items(), trial.seed, position)
        if key not in self._posed:
            self._posed[key] = _posed(study, items[trial.item], trial, position)
        posed = self._posed[key]

        sent = "\n".join(message["content"] for message in turn["messages"])
        if posed is None or posed.text not in sent or posed.options not in sent:
            return Wanted()
        return Wanted(posed.answer_type, study.locale_in(study.language))

    def _in_language(self, study_id: int, language: str | None) -> tuple[Study, dict[str, Item]]:
        if (study_id, language) not in self._worded:
            study = study_of(self._store, study_id)
            if study.translations and language:
                study = in_language(study, language)
            self._worded[study_id, language] = (study, {item.id: item for item in study.items})
        return self._worded[study_id, language]


def _posed(study: Study, item: Item, trial: StoredTrial, position: int) -> _Posed | None:
    def order(keys: list[str]) -> list[str]:
        return balanced_order(keys, position, seed=trial.seed, name="options")

    try:
        fields = study.fields(item, trial.factors)
        question = subject.pose(study, item, trial.condition, fields, order).question
        options = chat.listed_options(question.answer, study.prompts)
    except (InputError, KeyError):  # the stored definition has lost the condition or the level
        return None
    return _Posed(question.text, options, question.answer)
