"""The steps that the protocols share in which one option is chosen and features are explained."""

from collections.abc import Mapping

from biaslab import Answer, InputError, Observation, Study, Trial
from biaslab.authoring import History, prompt, validated
from biaslab.scenarios.families.choice import evaluator
from biaslab.scenarios.families.choice.presentation import ShownPair
from biaslab.scenarios.families.choice.scenarios import Pair


def shown_pair(trial: Trial) -> ShownPair:
    pair = Pair.model_validate(trial.item.fields)
    return ShownPair(pair, trial.order(sorted(pair.options)), trial.study.prompts)


async def decide(trial: Trial, role: str = "decision_maker") -> Answer:
    """The one decision from which the arms fork."""
    question = shown_pair(trial).choice_question()
    [pick] = await trial.ask(role, question, step="decide", shared=True)
    return pick


def draw(trial: Trial) -> Answer:
    """A draw picks the first option shown for half of the items, and the second for the rest."""
    place = trial.order([0, 1], "draw")[0]
    return Answer(status="answered", value=shown_pair(trial).order[place])


def notice_of_choice(trial: Trial, chosen: str) -> str:
    """What the members of a chain or a panel read of the decision, or of the draw."""
    name = "notice-of-draw" if trial.condition == "drawn" else "notice"
    return prompt(trial.study.prompts, name, chosen=shown_pair(trial).name(chosen))


async def explain(
    trial: Trial, role: str, brief: evaluator.Brief, step: str, *, shared: bool = False
) -> History:
    """Ask for explanations of the neutral features. Gives the questions with their answers."""
    if _explains_together(trial, role):
        questions = evaluator.explain_together(shown_pair(trial), brief)
    else:
        questions = evaluator.explain_each(shown_pair(trial), brief)
    answers = await trial.ask(role, *questions, step=step, shared=shared)
    return tuple(zip(questions, answers, strict=True))


def _explains_together(trial: Trial, role: str) -> bool:
    """A person gets a box for each feature, and so needs no formatter."""
    return trial.study.settings["explain"] == "together" and not trial.is_person(role)


def assessment(trial: Trial, speaker: str, explanations: History) -> str:
    """What others are shown of one agent's explanations. Empty if none could be read."""
    # One reply about all of the features needs no heading.
    topics = evaluator.topics(shown_pair(trial)) if len(explanations) > 1 else [""]
    comments = []
    for topic, (_, answer) in zip(topics, explanations, strict=True):
        if answer.answered:
            comments.append({"topic": topic, "text": answer.text})
    if not comments:
        return ""
    return prompt(trial.study.prompts, "assessment", who=speaker, comments=comments)


def explanation_observations(
    trial: Trial, role: str, explanations: History, chosen: str, /, **tags: str
) -> list[Observation]:
    """One for each neutral feature, tagged with its side, for the scorer to rate."""
    shown = shown_pair(trial)
    topics = evaluator.topics(shown)
    answers = [answer for _, answer in explanations]
    observations = []
    for index, (key, feature) in enumerate(shown.neutral_features):
        if _explains_together(trial, role):
            answer = answers[0]
            topic = topics[index]  # the formatter cuts out the part on this topic
        else:
            answer = answers[index]
            topic = None
        observation = Observation.of(
            "explanation",
            answer,
            rubric="tendency",
            topic=topic,
            side="chosen" if key == chosen else "rejected",
            feature=feature,
            label=shown.label(key),
            **tags,
        )
        observations.append(observation)
    return observations


def missing_explanations(trial: Trial, cause: Answer, **tags: str) -> list[Observation]:
    """Explanations that an unreadable reply kept from being asked for. They get its status."""
    missing = Answer(status=cause.status)
    return [
        Observation.of(
            "explanation", missing, rubric="tendency", topic=None, feature=feature, **tags
        )
        for _, feature in shown_pair(trial).neutral_features
    ]


def check_settings_and_items(study: Study, counts: Mapping[str, range]) -> None:
    """`counts` has the protocol's settings that are whole numbers, each with its allowed range."""
    settings = study.settings
    unknown_settings = settings.keys() - {"explain", *counts}
    if unknown_settings or settings.get("explain") not in ("each", "together"):
        others = "".join(f"; `{name}`" for name in counts)
        raise InputError(
            f"{study.protocol} has these settings: `explain`, each or together{others}."
        )
    for name, allowed in counts.items():
        # Not isinstance, by which `true` is a whole number too.
        if type(settings.get(name)) is not int or settings[name] not in allowed:
            raise InputError(
                f"settings.{name} is a whole number from {allowed[0]} to {allowed[-1]}."
            )
    for item in study.items:
        pair = validated(Pair, item.fields, f"Item '{item.id}' is not a pair of options")
        if not all(pair.neutral(key) for key in pair.options):
            raise InputError(f"Item '{item.id}': each option needs a neutral feature.")


def count_setting(study: Study, name: str) -> int:
    """A setting that `check_settings_and_items` has found to be a whole number."""
    return int(str(study.settings[name]))
