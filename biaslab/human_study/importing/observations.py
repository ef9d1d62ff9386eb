"""Reading an imported response as the observations that the study would have made of it."""

from dataclasses import replace
from functools import cached_property

from biaslab.agents import subject
from biaslab.core.answers import Answer, AnswerType, Number, Text, YesNo
from biaslab.core.hashing import canonical
from biaslab.core.items import OUTSIDE
from biaslab.core.questions import Observation, Question
from biaslab.core.study import Study
from biaslab.core.templates import variables
from biaslab.errors import InputError, listed, unknown
from biaslab.graphs import single_turn
from biaslab.human_study import cells
from biaslab.human_study.importing.responses import Response

READABLE_STATUSES = ("answered", "refused")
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
        self._items = {item.id: item for item in study.items}
        # By item, condition and the factors as JSON.
        self._posed: dict[tuple[str, str, str], subject.Posed] = {}

    def is_readable(self, text: str) -> bool:
        """Whether a text is blank, or is a value that the measure can take for some item."""
        if not self._reads_answers:
            return (
                cells.is_blank(text)
                or cells.match_name(text, self._outcomes) is not None
                or cells.number(text) is not None
            )
        for answer_type in self._answer_types:
            answer = cells.answer(text, answer_type)
            if answer and answer.status in READABLE_STATUSES:
                return True
        return False

    def observations(self, response: Response, file_is_numeric: bool) -> list[Observation]:
        """For a rubric, a file of numbers holds its scores, and any other holds texts to score."""
        if self._reads_answers:
            observations = self._from_answer(response)
        else:
            observations = [self._from_measure(response, file_is_numeric)]
        tags = {}
        if self._study.is_single_turn:
            tags.update(self._pose(response.item, response.condition, response.factors).tags)
        tags.update(response.tags)
        if self._cleaned:
            tags["cleaned"] = "yes"
        return [
            observation.model_copy(update={"tags": observation.tags | tags})
            for observation in observations
        ]

    def _from_answer(self, response: Response) -> list[Observation]:
        posed = self._pose(response.item, response.condition, response.factors)
        answer = _read_answer(response, posed.question.answer)
        study = self._study
        if response.item == OUTSIDE:
            study = study.model_copy(update={"measures": self._measures_without_an_item})
        return single_turn.observed(study, response.condition, posed, answer, posed.tags)

    def _from_measure(self, response: Response, file_is_numeric: bool) -> Observation:
        measure = self._measure
        text = response.text
        rubric = self._study.rubrics.get(measure)
        if rubric and file_is_numeric:
            return Observation.of(measure, _read_answer(response, rubric.answer))
        if rubric:
            return Observation.of("explanation", _read_answer(response, Text()), rubric=measure)
        if not self._outcomes:
            return Observation.of(measure, _read_answer(response, Number()))
        # A blank cell is read as a refusal, whatever the outcomes are.
        if "yes" in self._outcomes or cells.is_blank(text):
            return Observation.of(measure, _read_answer(response, YesNo()))
        # The contrasts name only the outcomes that they count, so any other text is valid too.
        value = cells.match_name(text, self._outcomes) or text
        return Observation(measure=measure, value=value, text=text)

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
        study = self._study
        item = self._items[item_id]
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


def _chosen_measure(study: Study, requested: str | None) -> str:
    if study.is_single_turn:
        measures = ["answer", *study.measures]
    else:
        in_contrasts = [contrast.measure for contrast in study.contrasts]
        measures = list(dict.fromkeys([*in_contrasts, *study.rubrics]))
    if not requested:
        return measures[0] if measures else "answer"
    if measures and requested not in measures:
        raise unknown("measure", requested, measures)
    return requested


def _read_answer(response: Response, answer_type: AnswerType) -> Answer:
    answer = cells.answer(response.text, answer_type)
    if answer is None:
        advice = " Give all of them, in order." if answer_type.type == "ranking" else ""
        raise InputError(
            f"Participant {response.participant}: unknown answer '{response.text}'. "
            f"Choose from: {listed(cells.choices(answer_type))}.{advice} "
            f"To map it, add --recode '{response.text}=NAME'."
        )
    return answer
