"""Who answered and who judged. Only here does the methods text give a model's full name."""

from collections.abc import Sequence

from biaslab.models import chance
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import Namer, alike, days, joined, quoted, with_full_stop
from biaslab.store import reads
from biaslab.store.reply_counts import ModelTurns
from biaslab.store.store import Store

_ON_A_SETTING = " was not sent"
"""Such a warning is left to the passage on the study that requested the setting."""


def paragraphs(store: Store, studies: Sequence[StudyFacts]) -> list[list[str]]:
    namer = studies[0].namer
    turns = []
    for facts in studies:
        turns += [*facts.players, *facts.comprehension_turns, *facts.judges]
    turns_by_model = alike(turns, lambda each: each.respondent)
    chance_has_judged = turns_by_model.pop(chance.NAME, None) is not None
    players = [name for name in namer.models if name in turns_by_model]
    judges = [name for name in turns_by_model if name not in players]

    of_models = []
    if players:
        opening = "The model was" if len(players) == 1 else f"The {len(players)} models were"
        of_models += _model_sentences(opening, players, turns_by_model, namer)
    if judges:
        opening = "Replies were read or scored with"
        of_models += _model_sentences(opening, judges, turns_by_model, namer)
    casts = [cast for facts in studies for cast in facts.casts]
    if chance_has_judged or any(chance.NAME in cast.roles.values() for cast in casts):
        of_models.append(f"{quoted(chance.NAME)} is not a model: it answers by chance.")

    warnings = [
        (model, text)
        for model, text in reads.warnings(store)
        if model in turns_by_model and _ON_A_SETTING not in text
    ]
    return [of_models, _warning_sentences(warnings, namer), _people_sentences(studies)]


def _model_sentences(
    opening: str, models: Sequence[str], turns_by_model: dict[str, list[ModelTurns]], namer: Namer
) -> list[str]:
    """Dates that all of the models share are given once."""
    dates = {}
    for model in models:
        turns = turns_by_model[model]
        dates[model] = days([day for each in turns for day in (each.first_day, each.last_day)])
    share_dates = len(set(dates.values())) == 1

    phrases = []
    for model in models:
        details = _details(model, turns_by_model[model], namer)
        if not share_dates:
            details.append(f"queried {dates[model]}")
        phrase = namer.one(model)
        if details:
            phrase += f" ({'; '.join(details)})"
        phrases.append(phrase)
    sentences = [f"{opening} {joined(phrases)}."]
    if share_dates:
        subject = "It was" if len(models) == 1 else "They were"
        sentences.append(f"{subject} queried {dates[models[0]]}.")
    return sentences


def _details(model: str, turns: Sequence[ModelTurns], namer: Namer) -> list[str]:
    details = []
    if namer.one(model) != model:
        details.append(model)
    revisions = dict.fromkeys(str(each.revision) for each in turns if each.revision)
    if revisions:
        noun = "revision" if len(revisions) == 1 else "revisions"
        details.append(f"{noun} {joined(revisions)}")
    number_formats = dict.fromkeys(each.settings.get("dtype") for each in turns)
    number_formats.pop(None, None)
    if number_formats:
        details.append(f"run in {joined(map(str, number_formats))}")
    return details


def _warning_sentences(warnings: Sequence[tuple[str, str]], namer: Namer) -> list[str]:
    sentences = []
    for text, pairs in alike(warnings, lambda pair: pair[1]).items():
        models = namer.several(model for model, _ in pairs)
        warning = quoted(with_full_stop(namer.names.in_text(text)))
        sentences.append(f"A warning was recorded for {models}: {warning}")
    return sentences


def _people_sentences(studies: Sequence[StudyFacts]) -> list[str]:
    namer = studies[0].namer
    dates = []
    for facts in studies:
        for turns in facts.recruited.turns if facts.recruited else ():
            dates += [turns.first_day, turns.last_day]
    sentences = []
    if dates:
        sentences.append(f"People answered in a web questionnaire {days(dates)}.")
    elif any(facts.recruited for facts in studies):
        sentences.append("People were recruited to a web questionnaire.")

    samples = dict.fromkeys(cast.respondent for facts in studies for cast in facts.imported)
    names = []
    for sample in samples:
        name = quoted(namer.one(sample))
        if namer.one(sample) != sample:
            name += f" ({sample})"
        names.append(name)
    if names:
        verb = "stands" if len(names) == 1 else "stand"
        sentences.append(
            f"{joined(names)} {verb} for people whose answers were collected elsewhere."
        )
    return sentences
