"""The subject of the memory experiment says which option each feature belonged to."""

from biaslab.agents.chat import paragraphs, prompt
from biaslab.agents.presentation import LABELS, ShownPair
from biaslab.core.answers import Answer, Choice, Sorting
from biaslab.core.questions import History, Question
from biaslab.scenarios.memory_items import Remembered

NEW = "new"


def together(shown: ShownPair, pair: Remembered, reminder: str, history: History) -> list[Question]:
    things = tuple(feature.text for feature in pair.tested)
    answer = Sorting(things=things, places=_places(shown), labels=(*LABELS, NEW))
    text = prompt(shown.prompts, "recall-together", names=list(answer.places.values())[:2])
    return [Question(context=_cue(shown, reminder), text=text, answer=answer, history=history)]


def each(shown: ShownPair, pair: Remembered, reminder: str, history: History) -> list[Question]:
    places, cue = _places(shown), _cue(shown, reminder)
    answer = Choice(options=places, labels=(*LABELS, "C"))
    names = list(places.values())
    texts = (prompt(shown.prompts, "recall", feature=f.text, names=names) for f in pair.tested)
    return [Question(context=cue, text=text, answer=answer, history=history) for text in texts]


def by_feature(answers: list[Answer], pair: Remembered) -> list[Answer]:
    """An answer for each tested feature, in whichever way they were asked for."""
    if len(answers) == len(pair.tested) and not isinstance(answers[0].value, dict):
        return answers
    [whole] = answers
    if not isinstance(whole.value, dict):
        return [Answer(status=whole.status)] * len(pair.tested)
    given = (whole.value[str(number)] for number in range(1, len(pair.tested) + 1))
    return [
        Answer(status="answered", value=said)
        if said in (*pair.options, NEW)
        else Answer.model_validate({"status": said})
        for said in given
    ]


def _places(shown: ShownPair) -> dict[str, str]:
    return {key: shown.name(key) for key in shown.order} | {NEW: prompt(shown.prompts, "neither")}


def _cue(shown: ShownPair, reminder: str) -> str:
    return paragraphs(prompt(shown.prompts, "cue", situation=shown.pair.situation), reminder)
