"""Which sampling settings go to an OpenAI-compatible server, and under which names.

Every setting is sent, so that no default of the server's slips in. One that the server refuses is
left out from then on, unless the study or the user's model object asks for it.
"""

import re
from collections.abc import Collection
from typing import Any

from biaslab.core.sampling import Sampling
from biaslab.core.turns import TOP_TOKENS

_BEYOND_OPENAI = {
    "top_k": ("top_k",),
    "min_p": ("min_p",),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),
}
"""The settings that OpenAI lacks, each with its name in vLLM and then any other in llama.cpp."""
_CAP_NAMES = ("max_tokens", "max_completion_tokens")
"""The older and the newer name of the token cap in a chat completion."""
_RESPONSES_CAP_NAME = "max_output_tokens"
_LOGPROBS = {"logprobs": True, "top_logprobs": TOP_TOKENS}


class ServerSettings:
    """Chooses the settings for one server, and remembers the names that it has refused."""

    def __init__(self, model_arguments: dict[str, Any], *, official: bool) -> None:
        self._model_arguments = model_arguments
        self._official = official
        self._refused_names: set[str] = set()

    def sampling_arguments(self, sampling: Sampling) -> dict[str, Any]:
        """The arguments with which a LangChain model sends these settings."""
        required = self._required(sampling)
        values = sampling.complete | required
        extra_body = dict(self._model_arguments.get("extra_body") or {})
        arguments: dict[str, Any] = {}
        for setting in ("temperature", "top_p"):
            if self._names_to_send(setting, required):
                arguments[setting] = values[setting]
        if self._official:
            arguments["max_tokens"] = values["max_tokens"]
        else:
            # LangChain would send the cap only as max_completion_tokens, so it goes in the body.
            arguments["max_tokens"] = None
            for setting in ("max_tokens", *_BEYOND_OPENAI):
                for name in self._names_to_send(setting, required):
                    extra_body[name] = values[setting]
        arguments["extra_body"] = extra_body or None
        return arguments

    def probability_arguments(self) -> dict[str, Any]:
        """The arguments that ask for the likeliest tokens, unless the server has refused them."""
        if self._refused_names.isdisjoint(_LOGPROBS):
            return _LOGPROBS
        return {}

    def leave_out_refused(self, refusal: str, sent: Collection[str], sampling: Sampling) -> bool:
        """Stop sending what the server's message names, if a request can do without it.

        It can do without probabilities, a setting that nobody asked for, and a second spelling.
        Returns whether there was any such name, and so whether another try is worthwhile.
        """
        refused = set(re.findall(r"\w+", refusal)).intersection(sent)
        required = self._required(sampling)
        spare_names = refused.intersection(_LOGPROBS)
        for setting in sampling.complete:
            sent_names = [name for name in _names_of(setting) if name in sent]
            refused_names = [name for name in sent_names if name in refused]
            if not refused_names:
                continue
            if setting != "max_tokens" and setting not in required:
                spare_names.update(refused_names)
            elif len(sent_names) > 1:
                # The setting must be sent, so one of its names is given up at a time. The cap
                # keeps its newer name the longest, and any other setting its first.
                if setting == "max_tokens":
                    spare_names.add(refused_names[0])
                else:
                    spare_names.add(refused_names[-1])
        self._refused_names |= spare_names
        return bool(spare_names)

    def _required(self, sampling: Sampling) -> dict[str, float]:
        """The settings that the study or the user's model object names. The study's values win."""
        on_model = (self._model_arguments.get("extra_body") or {}) | self._model_arguments
        required = {}
        for setting in sampling.complete:
            if on_model.get(setting) is not None:
                required[setting] = on_model[setting]
        return required | sampling.requested

    def _names_to_send(self, setting: str, required: Collection[str]) -> list[str]:
        """The names not yet refused. A setting that must be sent always keeps one."""
        names = _CAP_NAMES if setting == "max_tokens" else _names_of(setting)
        accepted = [name for name in names if name not in self._refused_names]
        if not accepted and (setting == "max_tokens" or setting in required):
            return [names[0]]
        return accepted


def settings_not_sent(sampling: Sampling, sent: dict[str, Any]) -> list[str]:
    """The study's settings that are in the request under none of their names."""
    return [setting for setting in sampling.requested if sent.keys().isdisjoint(_names_of(setting))]


def _names_of(setting: str) -> tuple[str, ...]:
    if setting == "max_tokens":
        return (*_CAP_NAMES, _RESPONSES_CAP_NAME)
    return _BEYOND_OPENAI.get(setting, (setting,))
