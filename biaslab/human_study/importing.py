"""From responses that were collected elsewhere to a study's trials and observations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from biaslab.agents import subject
from biaslab.errors import InputError, unknown
from biaslab.graphs import single_turn
from biaslab.human_study import cells
from biaslab.human_study.responses import Response, listed
from biaslab.scenarios.answers import Answer, AnswerType, Number, Text
from biaslab.scenarios.base import canonical
from biaslab.scenarios.items import OUTSIDE, Item
from biaslab.scenarios.questions import Observation, Question
from biaslab.scenarios.study import SINGLE_TURN, SWEPT, Study
from biaslab.scenarios.templates import variables
from biaslab.scenarios.trials import TrialId

Trials = list[tuple[TrialId, list[Observation]]]


@dataclass
class Reader:
    """Reads responses as one study's answers. `measure` is for a study with a protocol."""

    study: Study
    measure: str | None
    cleaned: bool

    def __post_init__(self) -> None:
        self._posed: dict[tuple[str, str, str], subject.Posed] = {}
        study = self.study
        measures = list(dict.fromkeys([*(c.measure for c in study.contrasts), *study.rubrics]))
        if study.protocol == SINGLE_TURN:
            measures = ["answer"]
        self.measure = self.measure or next(iter(measures), "answer")
        if measures and self.measure not in measures:
            raise unknown("measure", self.measure, measures)

    def readable(self, text: str) -> bool:
        found = (cells.answer(text, kind) for kind in self._kinds)
        return any(each and each.status in ("answered", "refused") for each in found)

    def trials(self, responses: Sequence[Response]) -> tuple[Trials, list[str]]:
        """Their cast is left empty. Nothing is stored."""
        numeric = all(cells.is_blank(r.text) or cells.number(r.text) is not None for r in responses)
        found: dict[tuple[str, ...], tuple[TrialId, list[Observation]]] = {}
        repeats: Counter[tuple[str, ...]] = Counter()
        for r in responses:
            seen = self._single(r) if self.study.protocol == SINGLE_TURN else self._own(r, numeric)
            tags = r.tags | ({"cleaned": "yes"} if self.cleaned else {})
            seen = [each.model_copy(update={"tags": each.tags | tags}) for each in seen]
            # Rows that differ in a tag, such as the side, are parts of one trial of a protocol.
            place = (r.participant, r.item, r.condition, canonical(r.factors))
            part = (*place, "" if self.study.protocol == SINGLE_TURN else canonical(r.tags))
            repeat, repeats[part] = repeats[part], repeats[part] + 1
            trial = TrialId("", 0, r.item, r.condition, r.factors, repeat, r.participant)
            found.setdefault((*place, str(repeat)), (trial, []))[1].extend(seen)
        trials = list(found.values())
        return trials, self._notes(trials)

    @cached_property
    def _items(self) -> dict[str, Item]:
        return {item.id: item for item in self.study.items}

    @cached_property
    def _kinds(self) -> list[AnswerType]:
        study = self.study
        if study.protocol != SINGLE_TURN:
            return [Text()]
        if not isinstance(study.answer, str):
            return [study.answer or Text()]
        levels = {
            name: min(own) for name, own in study.factors.items() if not name.startswith(SWEPT)
        }
        places = ((i, c) for i in study.items for c in study.conditions if study.applies(i, c))
        posed = (self._pose(item.id, condition, levels) for item, condition in places)
        return list(
            {
                each.question.answer.model_dump_json(): each.question.answer for each in posed
            }.values()
        )

    def _pose(self, item: str, condition: str, factors: dict[str, str]) -> subject.Posed:
        study, key = self.study, (item, condition, canonical(factors))
        if key in self._posed:
            return self._posed[key]
        if item == OUTSIDE:
            question = Question(text="", answer=self._kinds[0])
            posed = subject.Posed(question, {"id": item, "condition": condition}, {}, True)
        elif not study.applies(self._items[item], condition):
            raise InputError(f"Item '{item}' has no condition '{condition}'.")
        else:
            swept = {
                name: min(own) for name, own in study.factors.items() if name.startswith(SWEPT)
            }
            fields = study.fields(self._items[item], factors | swept)
            posed = subject.pose(study, self._items[item], condition, fields, list)
        # Nobody recorded the order in which these people saw the options.
        self._posed[key] = replace(
            posed, tags={k: v for k, v in posed.tags.items() if k != "order"}
        )
        return self._posed[key]

    def _single(self, response: Response) -> list[Observation]:
        posed = self._pose(response.item, response.condition, response.factors)
        kind = posed.question.answer
        if (answer := cells.answer(response.text, kind)) is None:
            whole = " Give all of them, in order." * (kind.type == "ranking")
            raise InputError(
                f"Participant {response.participant}: unknown answer '{response.text}'. "
                f"Choose from: {listed(cells.choices(kind))}.{whole} "
                f"To map it, add --recode '{response.text}=NAME'."
            )
        study = self.study
        if response.item == OUTSIDE:
            study = study.model_copy(update={"measures": self._free_measures})
        return single_turn.observed(study, response.condition, posed, answer, posed.tags)

    @cached_property
    def _free_measures(self) -> dict[str, str]:
        """Those that need no field of an item."""
        known = {"value", "text", "condition"}
        return {
            name: rule for name, rule in self.study.measures.items() if variables(rule) <= known
        }

    def _own(self, response: Response, numeric: bool) -> list[Observation]:
        measure = str(self.measure)
        rubric, text = self.study.rubrics.get(measure), response.text
        if rubric and not numeric:
            written = cells.answer(text, Text()) or Answer(status="refused")
            return [Observation.of("explanation", written, rubric=measure)]
        kind = rubric.answer if rubric and isinstance(rubric.answer, Number) else Number()
        answer = cells.answer(text, kind) or Answer(status="refused")
        if not numeric and not cells.is_blank(text):
            outcomes = [c.outcome for c in self.study.contrasts if c.outcome]
            answer = Answer(
                status="answered", value=cells.matched(text, outcomes) or text, text=text
            )
        return [Observation.of(measure, answer)]

    def _notes(self, trials: Trials) -> list[str]:
        firsts = [seen[0] for _, seen in trials]
        unread = [each.text for each in firsts if each.status not in ("answered", "refused")]
        examples = listed([f"'{text[:40]}'" for text in dict.fromkeys(unread)][:5])
        if unread and not any(each.status == "answered" for each in firsts):
            raise InputError(
                f"No answer can be read, as with {examples}. Check --answer, or --recode."
            )
        again = sum(trial.repeat > 0 for trial, _ in trials)
        named = {name for c in self.study.contrasts for cell in c.cells for name in cell.where}
        named -= {"condition", *self.study.factors, *(t for each in firsts for t in each.tags)}
        notes = {
            f"{len(unread)} answers are unreadable or off the scale: {examples}.": unread,
            f"{again} answers repeat a person's item and condition, and count as repeats.": again,
            "No item was named, so the answers are filed as one item with wording of its own.": any(
                trial.item == OUTSIDE for trial, _ in trials
            ),
            f"Some contrasts need the tag {listed(sorted(named))}. Add --tag COLUMN=NAME.": named,
        }
        return [note for note, applies in notes.items() if applies]
