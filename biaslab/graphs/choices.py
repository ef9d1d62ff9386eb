"""The steps that the protocols about a choice and its neutral features share."""

from collections.abc import Mapping

from biaslab.agents import decision_maker, evaluator
from biaslab.agents.chat import prompt
from biaslab.agents.presentation import ShownPair
from biaslab.core.answers import Answer
from biaslab.core.questions import History, Observation
from biaslab.core.study import Study
from biaslab.core.validation import validated
from biaslab.errors import InputError
from biaslab.runtime.trial import Trial
from biaslab.scenarios.choice_items import Pair

_EXPLAIN = {"each": evaluator.explain_each, "together": evaluator.explain_together}


def shown(trial: Trial) -> ShownPair:
    pair = Pair.model_validate(trial.item.fields)
    return ShownPair(pair, trial.order(sorted(pair.options)), trial.study.prompts)


async def decide(trial: Trial, role: str = "decision_maker") -> Answer:
    """The one decision from which the arms fork."""
    [pick] = await trial.ask(role, decision_maker.choose(shown(trial)), step="decide", shared=True)
    return pick


def notice(trial: Trial, chosen: str) -> str:
    return prompt(trial.study.prompts, "notice", chosen=shown(trial).name(chosen))


async def explain(
    trial: Trial, role: str, brief: evaluator.Brief, step: str, *, shared: bool = False
) -> History:
    questions = _EXPLAIN[_manner(trial, role)](shown(trial), brief)
    answers = await trial.ask(role, *questions, step=step, shared=shared)
    return tuple(zip(questions, answers, strict=True))


def assessment(trial: Trial, who: str, explained: History) -> str:
    """What others are shown of one agent's explanations. Empty if none could be read."""
    topics = evaluator.topics(shown(trial)) if len(explained) > 1 else [""]
    comments = [
        {"topic": topic, "text": answer.text}
        for topic, (_, answer) in zip(topics, explained, strict=True)
        if answer.answered
    ]
    return prompt(trial.study.prompts, "assessment", who=who, comments=comments) if comments else ""


def sides(
    trial: Trial, role: str, explained: History, chosen: str, /, **tags: str
) -> list[Observation]:
    pair, together = shown(trial), _manner(trial, role) == "together"
    return [
        Observation.of(
            "explanation",
            explained[0 if together else index][1],
            rubric="tendency",
            topic=topic if together else None,
            side="chosen" if key == chosen else "rejected",
            feature=feature,
            label=pair.label(key),
            **tags,
        )
        for index, ((key, feature), topic) in enumerate(
            zip(pair.neutral, evaluator.topics(pair), strict=True)
        )
    ]


def lost(pair: ShownPair, cause: Answer, **tags: str) -> list[Observation]:
    """Explanations that an unreadable reply kept from being asked for. They get its status."""
    missing = Answer(status=cause.status)
    return [
        Observation.of(
            "explanation", missing, rubric="tendency", topic=None, feature=feature, **tags
        )
        for _, feature in pair.neutral
    ]


def choice(pair: ShownPair, pick: Answer) -> Observation:
    label = {"label": pair.label(str(pick.value))} if pick.answered else {}
    return Observation.of("choice", pick, order=",".join(pair.order), **label)


def counts(study: Study, ranges: Mapping[str, range]) -> list[int]:
    """The study's settings that are numbers, once its settings and items are known to be sound."""
    settings = study.settings
    if settings.get("explain") not in tuple(_EXPLAIN) or settings.keys() - {"explain", *ranges}:
        others = "".join(f"; `{name}`" for name in ranges)
        raise InputError(
            f"{study.protocol} has these settings: `explain`, each or together{others}."
        )
    for name, allowed in ranges.items():
        if type(settings.get(name)) is not int or settings[name] not in allowed:
            raise InputError(
                f"settings.{name} is a whole number from {allowed[0]} to {allowed[-1]}."
            )
    for item in study.items:
        pair = validated(Pair, item.fields, f"Item '{item.id}' is not a pair of options")
        if not all(map(pair.neutral, pair.options)):
            raise InputError(f"Item '{item.id}': each option needs a neutral feature.")
    return [int(str(settings[name])) for name in ranges]


def _manner(trial: Trial, role: str) -> str:
    """A person gets a box for each feature, and so needs no formatter."""
    return "each" if trial.is_person(role) else str(trial.study.settings["explain"])
