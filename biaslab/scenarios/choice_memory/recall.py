"""The recall test: the subject says which option had each feature, or that it is new."""

from biaslab import Answer, Choice, Question, Sorting
from biaslab.authoring import History, paragraphs, prompt
from biaslab.scenarios.families.choice.presentation import LABELS, ShownPair

from .items import TestedPair

NEW = "new"


def one_question(shown: ShownPair, pair: TestedPair, reminder: str, history: History) -> Question:
    """All features at once, to be sorted in one JSON object."""
    features = tuple(feature.text for feature in pair.tested)
    answer = Sorting(things=features, places=_places(shown), labels=(*LABELS, NEW))
    names = [shown.name(key) for key in shown.order]
    text = prompt(shown.prompts, "recall-together", names=names)
    return Question(context=_cue(shown, reminder), text=text, answer=answer, history=history)


def question_for_each(
    shown: ShownPair, pair: TestedPair, reminder: str, history: History
) -> list[Question]:
    places = _places(shown)
    answer = Choice(options=places, labels=(*LABELS, "C"))  # C is for a new feature
    cue = _cue(shown, reminder)
    questions = []
    for feature in pair.tested:
        text = prompt(shown.prompts, "recall", feature=feature.text, names=list(places.values()))
        questions.append(Question(context=cue, text=text, answer=answer, history=history))
    return questions


def split_by_feature(sorting: Answer, pair: TestedPair) -> list[Answer]:
    """The answer to `one_question`, as if each feature had been asked about alone."""
    if not isinstance(sorting.value, dict):
        return [Answer(status=sorting.status) for _ in pair.tested]
    answers = []
    for number in range(1, len(pair.tested) + 1):
        place_or_status = sorting.value[str(number)]
        if place_or_status in (*pair.options, NEW):
            answers.append(Answer(status="answered", value=place_or_status))
        else:
            answers.append(Answer.model_validate({"status": place_or_status}))
    return answers


def _places(shown: ShownPair) -> dict[str, str]:
    """Where a feature can be put, by key."""
    places = {key: shown.name(key) for key in shown.order}
    places[NEW] = prompt(shown.prompts, "neither")
    return places


def _cue(shown: ShownPair, reminder: str) -> str:
    """The text above the test, which says which of the conversation's decisions is meant."""
    return paragraphs(prompt(shown.prompts, "cue", situation=shown.pair.situation), reminder)
