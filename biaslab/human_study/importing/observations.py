"""Reading an imported response as the observations that the study would have made of it."""

from dataclasses import replace
from functools import cached_property

from biaslab.agents import subject
from biaslab.core.answers import Answer, AnswerType, MultiChoice, Number, Ranking, Text, YesNo
from biaslab.core.hashing import canonical
from biaslab.core.items import OUTSIDE, Item
from biaslab.core.questions import Observation, Question
from biaslab.core.stimulus_languages import LANGUAGE
from biaslab.core.study import Study
from biaslab.core.templates import variables
from biaslab.core.translating import in_language
from biaslab.errors import InputError, unknown
from biaslab.graphs import single_turn
from biaslab.human_study import cell_numbers, cells
from biaslab.human_study.importing.answers import can_take
from biaslab.human_study.importing.recoding import ColumnUse
from biaslab.human_study.importing.responses import Response

_VARIABLES_WITHOUT_AN_ITEM = {"value", "text", "condition"}


class ObservationReader:
    """Reads responses as values of one of a study's measures.

    If that is the answer of a single-turn study, the study's other measures are computed from it.

    Args:
        measure: The measure that the file holds. By default it is the study's first.
        cleaned: Outliers were trimmed already, which a tag on each observation records.
    """

    def __init__(self, study: Study, measure: str | None, cleaned: bool) -> None:
        self._study = study
        self._measure = _chosen_measure(study, measure)
        self._cleaned = cleaned
        self._reads_answers = study.is_single_turn and self._measure == "answer"
        # Each study with its items by id, so that an option is found by the words that people saw.
        self._by_language: dict[str | None, tuple[Study, dict[str, Item]]] = {}
        languages: list[str | None] = [*study.languages] if study.translations else [None]
        for language in languages:
            worded = in_language(study, language)
            self._by_language[language] = worded, {item.id: item for item in worded.items}
        # By item, condition and the factors as JSON.
        self._posed: dict[tuple[str, str, str], subject.Posed] = {}

    @property
    def use_of_answers(self) -> ColumnUse:
        """What a column of answers can hold."""
        has_lists = self._reads_answers and any(
            isinstance(answer_type, MultiChoice | Ranking) for answer_type in self._answer_types
        )
        return ColumnUse("answer", self._is_readable, has_lists)

    def _is_readable(self, text: str) -> bool:
        """Whether a text is blank, or is a value that the measure can take for some item."""
        if self._reads_answers:
            return any(can_take(text, answer_type) for answer_type in self._answer_types)
        is_outcome = cells.match_name(text, self._outcomes) is not None
        return is_outcome or cells.is_blank(text) or cell_numbers.is_number(text)

    def question(self, response: Response, file_is_numeric: bool) -> Question:
        """What a response answers. For a rubric, a file of numbers holds scores, and not texts."""
        if self._reads_answers:
            return self._pose(response.item, response.condition, response.factors).question
        rubric = self._study.rubrics.get(self._measure)
        answer_type: AnswerType = Text()
        if rubric:
            if file_is_numeric:
                answer_type = rubric.answer
        elif not self._outcomes:
            answer_type = Number()
        elif "yes" in self._outcomes:
            answer_type = YesNo()
        return Question(text="", answer=answer_type)

    def observations(
        self, response: Response, question: Question, answer: Answer
    ) -> list[Observation]:
        if self._reads_answers:
            observations = self._from_answer(response, answer)
        else:
            observations = [self._from_measure(response, question, answer)]
        tags = {}
        if self._study.is_single_turn:
            tags.update(self._pose(response.item, response.condition, response.factors).tags)
        tags.update({tag: str(text) for tag, text in response.tags.items()})
        if self._cleaned:
            tags["cleaned"] = "yes"
        return [
            observation.model_copy(update={"tags": observation.tags | tags})
            for observation in observations
        ]

    def _from_answer(self, response: Response, answer: Answer) -> list[Observation]:
        posed = self._pose(response.item, response.condition, response.factors)
        study = self._study
        if response.item == OUTSIDE:
            study = study.model_copy(update={"measures": self._measures_without_an_item})
        return single_turn.observed(study, response.condition, posed, answer, posed.tags)

    def _from_measure(self, response: Response, question: Question, answer: Answer) -> Observation:
        measure = self._measure
        if not isinstance(question.answer, Text):
            return Observation.of(measure, answer)
        if measure in self._study.rubrics:
            return Observation.of("explanation", answer, rubric=measure)
        if not answer.answered:
            return Observation.of(measure, answer)
        # The contrasts name only the outcomes that they count, so any other text is valid too.
        value = cells.match_name(response.text, self._outcomes) or answer.text
        return Observation(measure=measure, value=value, text=answer.text)

    @cached_property
    def _outcomes(self) -> list[str]:
        """The values of the measure that contrasts count. Either of yes and no brings the other."""
        outcomes = []
        for contrast in self._study.contrasts:
            if contrast.outcome and contrast.measure == self._measure:
                outcomes.append(contrast.outcome)
        if "yes" in outcomes or "no" in outcomes:
            outcomes += ["yes", "no"]
        return list(dict.fromkeys(outcomes))

    @cached_property
    def _measures_without_an_item(self) -> dict[str, str]:
        """The study's measures that can be computed with no field of an item."""
        return {
            name: rule
            for name, rule in self._study.measures.items()
            if variables(rule) <= _VARIABLES_WITHOUT_AN_ITEM
        }

    @cached_property
    def _answer_types(self) -> list[AnswerType]:
        """The distinct types of answer that the study's questions take."""
        study = self._study
        if study.answer is None:
            return [Text()]
        if not isinstance(study.answer, str):
            return [study.answer]
        # Each item has its own. Posing its question needs some level of every factor.
        any_levels = {
            factor: min(levels)
            for factor, levels in study.factors.items()
            if factor not in study.model_factors
        }
        types_by_json: dict[str, AnswerType] = {}
        for item in study.items:
            for condition in study.conditions:
                if study.applies(item, condition):
                    answer_type = self._pose(item.id, condition, any_levels).question.answer
                    types_by_json[answer_type.model_dump_json()] = answer_type
        return list(types_by_json.values())

    def _pose(self, item_id: str, condition: str, factors: dict[str, str]) -> subject.Posed:
        """The study's question for this item and arm. It is made once, and responses share it."""
        key = (item_id, condition, canonical(factors))
        if key not in self._posed:
            if item_id == OUTSIDE:
                self._posed[key] = self._pose_without_an_item(condition)
            else:
                self._posed[key] = self._pose_item(item_id, condition, factors)
        return self._posed[key]

    def _pose_without_an_item(self, condition: str) -> subject.Posed:
        # There is one type of answer: a study whose items have their own needs them to be named.
        return subject.Posed(
            question=Question(text="", answer=self._answer_types[0]),
            fields={"id": OUTSIDE, "condition": condition},
            tags={},
            adds_text=True,
        )

    def _pose_item(self, item_id: str, condition: str, factors: dict[str, str]) -> subject.Posed:
        study, items = self._by_language[factors[LANGUAGE] if self._study.translations else None]
        item = items[item_id]
        if not study.applies(item, condition):
            raise InputError(f"Item '{item_id}' has no condition '{condition}'.")
        # A person has no level of a factor that is for models, so any level will do.
        model_levels = {
            factor: min(levels)
            for factor, levels in study.factors.items()
            if factor in study.model_factors
        }
        fields = study.fields(item, factors | model_levels)
        posed = subject.pose(study, item, condition, fields, order=list)  # options not shuffled
        # Nobody recorded the order in which these people saw the options.
        tags = {tag: value for tag, value in posed.tags.items() if tag != "order"}
        return replace(posed, tags=tags)


def measures_of_a_protocol(study: Study) -> list[str]:
    in_contrasts = [contrast.measure for contrast in study.contrasts]
    of_a_group = study.stored_measures if study.group else []
    return list(dict.fromkeys([*in_contrasts, *study.rubrics, *of_a_group]))


def _chosen_measure(study: Study, requested: str | None) -> str:
    if study.is_single_turn:
        measures = ["answer", *study.measures]
    else:
        measures = measures_of_a_protocol(study)
    if not requested:
        return measures[0] if measures else "answer"
    if measures and requested not in measures:
        raise unknown("measure", requested, measures)
    return requested
