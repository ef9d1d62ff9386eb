"""The sampling that a study requested, and the settings that each model was really sent."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from biaslab.core.trials import MEASURING_ROLES
from biaslab.core.turns import AS_SHIPPED
from biaslab.errors import counted
from biaslab.models import chance
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import Namer, alike, joined, quoted, some_of
from biaslab.store.reply_counts import REJECTED, ModelTurns
from biaslab.store.trial_counts import CastTrials

# Each provider has its own names. A pattern is for a whole name in lower case with no underscores,
# which has dots between the levels of a nested one. The rest of a request does not shape the reply,
# and may name a user or a folder.
_PLAIN_NAMES = {
    r"(.*\.)?temperature": "temperature",
    r"(.*\.)?topp": "top-p",
    r"(.*\.)?topk": "top-k",
    r"(.*\.)?minp": "min-p",
    r".*(repetition|repeat)penalty": "repetition penalty",
    r".*frequencypenalty": "frequency penalty",
    r".*presencepenalty": "presence penalty",
    r".*(thinking\.type|enablethinking)|(.*\.)?thinking": "thinking",
    r".*(reasoning\.?effort|outputconfig\.effort|thinkinglevel)": "reasoning effort",
    r".*(budgettokens|thinkingbudget|reasoning\.?(max)?tokens)": "reasoning budget",
    r"(.*\.)?(max\w*tokens|numpredict)": "token limit",
}
_KEYS_OF_A_REQUEST = ("model", "generationConfig", "source")
"""A record with none of these holds a LangChain model's fields, which its library may not send."""
_NUMBER_OF_A_MEMBER = re.compile(r"-\d+$")
_NO_SETTINGS = "no sampling settings"
_NONE_REQUESTED = "no particular sampling"

Settings = tuple[str, ...]
"""Each as a phrase, such as "temperature 0.7"."""


class _Variant(NamedTuple):
    """One of the ways in which a model was asked."""

    settings: Settings
    parts: tuple[str, ...]
    reasoning_tokens: int
    """The mean for a reply."""


class _Sent(NamedTuple):
    """Models that agree in all of this share a sentence."""

    variants: tuple[_Variant, ...]
    is_known_to_be_sent: bool
    withheld: str
    """For a model that got no settings, the requested ones that it could not be sent."""


def sentences(facts: StudyFacts) -> list[str]:
    """If casts differ in their sampling, the sentences on their trials say what each requested."""
    if not facts.players:
        return []
    requests = requests_in(facts.casts)
    opening = "The study"
    if len(requests) > 1:
        requests = requests_in(facts.of_questionnaire)
        opening = "In trials with people, the study"
    requested = [f"{opening} requested {each}." for each in requests if each != _NONE_REQUESTED]
    return requested + sent_sentences(facts.players, facts)


def requests_in(casts: Sequence[CastTrials]) -> list[str]:
    """The different samplings that these casts asked for."""
    return [request for request in dict.fromkeys(map(requested_of, casts)) if request]


def requested_of(cast: CastTrials) -> str:
    """Empty if people have every role."""
    roles_by_settings = alike(cast.sampling, lambda role: _phrases(cast.sampling[role]))
    if len(roles_by_settings) < 2:
        return "".join(joined(settings) or _NONE_REQUESTED for settings in roles_by_settings)
    common = _in_common(list(roles_by_settings))
    phrases = []
    for settings, own_roles in roles_by_settings.items():
        if own := [each for each in settings if each not in common]:
            phrases.append(f"{joined(own)} for {some_of(map(quoted, own_roles))}")
    return ", with ".join(filter(None, [joined(common), ", and ".join(phrases)]))


def _in_common(all_settings: Sequence[Settings]) -> list[str]:
    return [phrase for phrase in all_settings[0] if all(phrase in each for each in all_settings)]


def sent_sentences(turns: Sequence[ModelTurns], facts: StudyFacts) -> list[str]:
    """What the models got in the protocol's roles, or in one measuring role."""
    replied = [each for each in turns if each.outcome != REJECTED]
    turns_by_model = alike(replied, lambda each: each.respondent)
    turns_by_model.pop(chance.NAME, None)
    sentences = []
    given_none: set[str] = set()
    for sent, models in alike(turns_by_model, lambda name: _sent(turns_by_model[name])).items():
        own_turns = [each for model in models for each in turns_by_model[model]]
        role = own_turns[0].role
        has_settings = any(variant.settings for variant in sent.variants)
        if role in MEASURING_ROLES and not has_settings:
            continue  # such as a classifier, which draws nothing
        who = facts.models_named(models, opening=True)
        if role in MEASURING_ROLES:
            who = f"As {role}, {facts.namer.several(models)}"
        verb = "was" if len(models) == 1 else "were"
        settings = _variants_phrase(sent.variants, own_turns)
        if not has_settings:
            sentences += _without_settings(sent, models, facts)
            given_none.update(models)
        elif sent.is_known_to_be_sent:
            sentences.append(f"{who} {verb} queried with {settings}.")
        else:
            sentences.append(
                f"{who} {verb} set to {settings}; whether the library sent all of this is not "
                "recorded."
            )
    others = {model: own for model, own in turns_by_model.items() if model not in given_none}
    return sentences + _not_sent_sentences(others, facts.namer)


def _without_settings(sent: _Sent, models: Sequence[str], facts: StudyFacts) -> list[str]:
    """A record with no settings shows that none were sent only if it is of the request itself."""
    who = facts.models_named(models)
    is_one = len(models) == 1
    if sent.withheld:
        sentence = f"The requested {sent.withheld} could not be sent to {who}"
        sentence += f", so {'its' if is_one else 'their'} own settings applied."
    elif all(name.startswith(AS_SHIPPED) for name in models):
        sentence = f"No sampling settings were set for {who}"
        sentence += f", so {'its' if is_one else 'their'} own applied."
    elif sent.is_known_to_be_sent:
        sentence = f"The requests to {who} held {_NO_SETTINGS}."
    else:
        sentence = f"The results file does not record which sampling settings were sent to {who}."
    subject = "It" if is_one else "They"
    return [sentence, *(f"{subject} used {each}." for each in _reasoning(sent.variants[0]))]


def part_of(role: str) -> str:
    """`juror` for `juror-3`."""
    return _NUMBER_OF_A_MEMBER.sub("", role)


def plain_name(name: str) -> str:
    return _plain_name_if_any(name) or name


@cache
def _plain_name_if_any(name: str) -> str | None:
    bare_name = name.lower().replace("_", "")
    for pattern, plain in _PLAIN_NAMES.items():
        if re.fullmatch(pattern, bare_name):
            return plain
    return None


def _phrases(settings: Mapping[str, Any]) -> Settings:
    """In the same words and order for every provider."""
    values = {_plain_name_if_any(name): value for name, value in _flattened(settings)}
    names = [name for name in _PLAIN_NAMES.values() if name in values]
    return tuple(f"{name} {_value(values[name])}" for name in names)


def _flattened(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif value is not None:
            yield prefix + key, value


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "enabled" if value else "disabled"
    if isinstance(value, int | float):
        return f"{value:,.15g}"
    return str(value).lower()


def _sent(turns: Sequence[ModelTurns]) -> _Sent:
    variants = []
    is_known = True
    turns_by_settings = alike(turns, lambda each: _phrases(each.settings))
    has_settings = any(turns_by_settings)
    for settings, own_turns in turns_by_settings.items():
        parts = {part_of(each.role) for each in own_turns}
        tokens = sum(each.reasoning_tokens for each in own_turns)
        mean_tokens = round(tokens / sum(each.turns for each in own_turns))
        variants.append(_Variant(settings, tuple(sorted(parts)), mean_tokens))
        is_a_request = not own_turns[0].settings.keys().isdisjoint(_KEYS_OF_A_REQUEST)
        if not is_a_request and (settings or not has_settings):
            is_known = False
    if len(variants) == 1:  # its roles are not told, so they must not keep models apart
        variants = [variants[0]._replace(parts=())]
    withheld = "" if has_settings else _names_not_sent(turns)
    return _Sent(tuple(sorted(variants)), is_known, withheld)


def _names_not_sent(turns: Sequence[ModelTurns]) -> str:
    return joined(sorted({plain_name(name) for each in turns for name in each.not_sent}))


def _variants_phrase(variants: Sequence[_Variant], turns: Sequence[ModelTurns]) -> str:
    """What all requests had in common, and then the rest with the number of replies to it."""
    first = variants[0]
    if len(variants) == 1:
        return joined(first.settings) + _in_brackets(_reasoning(first))

    common = _in_common([variant.settings for variant in variants])
    parts_differ = len({variant.parts for variant in variants}) > 1
    turns_by_settings = alike(turns, lambda each: _phrases(each.settings))
    alternatives = []
    for variant in variants:
        replies = counted(sum(each.turns for each in turns_by_settings[variant.settings]), "reply")
        if parts_differ:
            replies += f" as {some_of(variant.parts)}"
        own = [each for each in variant.settings if each not in common]
        otherwise = "nothing else" if common else _NO_SETTINGS
        counts = _in_brackets([replies, *_reasoning(variant)])
        alternatives.append((joined(own) or otherwise) + counts)
    either = f"either {', or '.join(alternatives)}"
    return f"{joined(common)}, and with {either}" if common else either


def _reasoning(variant: _Variant) -> list[str]:
    if not variant.reasoning_tokens:
        return []
    return [f"{counted(variant.reasoning_tokens, 'reasoning token')} on average"]


def _in_brackets(phrases: Sequence[str]) -> str:
    return f" ({'; '.join(phrases)})" if phrases else ""


def _not_sent_sentences(turns_by_model: Mapping[str, list[ModelTurns]], namer: Namer) -> list[str]:
    def what_was_not_sent(model: str) -> tuple[str, bool]:
        turns = turns_by_model[model]
        return _names_not_sent(turns), all(each.not_sent == turns[0].not_sent for each in turns)

    sentences = []
    for (names, is_always), models in alike(turns_by_model, what_was_not_sent).items():
        if names:
            requests = "the requests" if is_always else "some requests"
            who = namer.several(models)
            sentences.append(f"The requested {names} had to be left out of {requests} to {who}.")
    return sentences
