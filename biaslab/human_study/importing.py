"""From responses that were collected elsewhere to a study's trials and observations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from biaslab.agents import subject
from biaslab.core.answers import Answer, AnswerType, Number, Text, YesNo
from biaslab.core.hashing import canonical
from biaslab.core.items import OUTSIDE, Item
from biaslab.core.questions import Observation, Question
from biaslab.core.study import Study
from biaslab.core.templates import variables
from biaslab.core.trials import TrialId
from biaslab.errors import InputError, counted, listed, unknown
from biaslab.graphs import single_turn
from biaslab.human_study import cells
from biaslab.human_study.responses import Response

Trials = list[tuple[TrialId, list[Observation]]]


@dataclass
class Reader:
    """Reads responses as one study's answers. `measure` says what else they are."""

    study: Study
    measure: str | None
    cleaned: bool

    def __post_init__(self) -> None:
        self._posed: dict[tuple[str, str, str], subject.Posed] = {}
        study = self.study
        measures = list(dict.fromkeys([*(c.measure for c in study.contrasts), *study.rubrics]))
        if study.is_single_turn:
            measures = ["answer", *study.measures]
        self.measure = self.measure or next(iter(measures), "answer")
        if measures and self.measure not in measures:
            raise unknown("measure", self.measure, measures)

    def readable(self, text: str) -> bool:
        if not self._are_answers:
            known = cells.is_blank(text) or cells.matched(text, self._outcomes)
            return bool(known) or cells.number(text) is not None
        found = (cells.answer(text, kind) for kind in self._kinds)
        return any(each and each.status in ("answered", "refused") for each in found)

    def trials(self, responses: Sequence[Response]) -> tuple[Trials, list[str]]:
        """Their cast is left empty. Nothing is stored."""
        numeric = all(cells.is_blank(r.text) or cells.number(r.text) is not None for r in responses)
        found: dict[tuple[str, ...], tuple[TrialId, list[Observation]]] = {}
        repeats: Counter[tuple[str, ...]] = Counter()
        for r in responses:
            seen = self._single(r) if self._are_answers else self._own(r, numeric)
            tags = r.tags | ({"cleaned": "yes"} if self.cleaned else {})
            if self.study.is_single_turn:
                tags = self._pose(r.item, r.condition, r.factors).tags | tags
            seen = [each.model_copy(update={"tags": each.tags | tags}) for each in seen]
            # Rows that differ in a tag, such as the side, are parts of one trial of a protocol.
            place = (r.participant, r.item, r.condition, canonical(r.factors))
            part = (*place, "" if self.study.is_single_turn else canonical(r.tags))
            repeat, repeats[part] = repeats[part], repeats[part] + 1
            trial = TrialId("", 0, r.item, r.condition, r.factors, repeat, r.participant)
            found.setdefault((*place, str(repeat)), (trial, []))[1].extend(seen)
        trials = list(found.values())
        return trials, self._notes(trials)

    @property
    def _are_answers(self) -> bool:
        return self.study.is_single_turn and self.measure == "answer"

    @cached_property
    def _outcomes(self) -> list[str]:
        own = [c.outcome for c in self.study.contrasts if c.outcome and c.measure == self.measure]
        return list(dict.fromkeys(own + ["yes", "no"] * bool({"yes", "no"} & set(own))))

    @cached_property
    def _items(self) -> dict[str, Item]:
        return {item.id: item for item in self.study.items}

    @cached_property
    def _kinds(self) -> list[AnswerType]:
        study = self.study
        if not isinstance(study.answer, str):
            return [study.answer or Text()]
        levels = {
            name: min(own) for name, own in study.factors.items() if name not in study.model_factors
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
                name: min(own) for name, own in study.factors.items() if name in study.model_factors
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
        answer = _answer(response, posed.question.answer)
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
        if self._outcomes and not (rubric or cells.is_blank(text) or "yes" in self._outcomes):
            value = cells.matched(text, self._outcomes) or text
            return [Observation(measure=measure, value=value, text=text)]
        kind: AnswerType = rubric.answer if rubric else YesNo() if self._outcomes else Number()
        return [Observation.of(measure, _answer(response, kind))]

    def _notes(self, trials: Trials) -> list[str]:
        firsts = [seen[0] for _, seen in trials]
        unread = [each.text for each in firsts if each.status not in ("answered", "refused")]
        examples = listed([f"'{text[:40]}'" for text in dict.fromkeys(unread)][:5])
        if unread and not any(each.status == "answered" for each in firsts):
            raise InputError(
                f"No answer can be read, as with {examples}. Check --answer, or --recode."
            )
        again = sum(trial.repeat > 0 for trial, _ in trials)
        arms = Counter(
            place[:2] for place in {(t.participant, t.item, t.condition) for t, _ in trials}
        )
        crossed, people = ({who for (who, _), n in arms.items() if n > least} for least in (1, 0))
        few = len(crossed) * (2 * len(crossed) <= len(people))
        named = {name for c in self.study.contrasts for cell in c.cells for name in cell.where}
        named -= {"condition", *self.study.factors, *(t for each in firsts for t in each.tags)}
        some_are = counted(len(unread), "answer", "are")
        notes = {
            f"Only {few} participants are in several conditions of one item. Check their ids.": few,
            f"{some_are} unreadable or off the scale: {examples}.": unread,
            f"{again} answers repeat a person's item and condition, and count as repeats.": again,
            "No item was named, so the answers are filed as one item with wording of its own.": any(
                trial.item == OUTSIDE for trial, _ in trials
            ),
            f"Some contrasts need the tag {listed(sorted(named))}. Add --tag COLUMN=NAME.": named,
        }
        return [note for note, applies in notes.items() if applies]


def _answer(response: Response, kind: AnswerType) -> Answer:
    if (answer := cells.answer(response.text, kind)) is None:
        whole = " Give all of them, in order." * (kind.type == "ranking")
        raise InputError(
            f"Participant {response.participant}: unknown answer '{response.text}'. "
            f"Choose from: {listed(cells.choices(kind))}.{whole} "
            f"To map it, add --recode '{response.text}=NAME'."
        )
    return answer
