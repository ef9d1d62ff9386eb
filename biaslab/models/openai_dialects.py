"""The three kinds of server that speak OpenAI's protocol, and what each must be sent."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from biaslab.core.sampling import NEUTRAL, Effort
from biaslab.models.dialect import DEFAULT_ROOM, Dialect, Form, room_at

if TYPE_CHECKING:
    from langchain_openai.chat_models.base import BaseChatOpenAI

ServerKind = Literal["openai", "deepseek", "compatible"]
"""The first is OpenAI's own server or Azure's."""

_LEAST_RESPONSES_CAP = 16
_SHARED_NAMES = {"temperature": ("temperature",), "top_p": ("top_p",)}
_COMPATIBLE_NAMES = _SHARED_NAMES | {
    "top_k": ("top_k",),
    "min_p": ("min_p",),
    "repetition_penalty": ("repetition_penalty", "repeat_penalty"),  # vLLM's, llama.cpp's
    "max_tokens": ("max_completion_tokens", "max_tokens"),  # the newer name, the older
}
ALL_NAMES = frozenset(name for names in _COMPATIBLE_NAMES.values() for name in names)
_DEEPSEEK_EFFORT = {"minimal": "low", "medium": "high", "xhigh": "high"}
"""DeepSeek has fewer levels, and takes these others to mean one of them."""


def dialect_of_unknown_model(kind: ServerKind) -> Dialect:
    """For a model of which nothing is known but its server."""
    dialect = Dialect(
        names=_COMPATIBLE_NAMES,
        sends_neutral=True,
        effort_forms=_compatible_forms,
        reasoning_excludes_samplers=kind != "compatible",
        gives_probabilities=True,
    )
    if kind == "deepseek":
        names = _SHARED_NAMES | {"max_tokens": ("max_tokens",)}
        return replace(dialect, names=names, effort_forms=_deepseek_forms)
    if kind == "openai":
        names = _SHARED_NAMES | {"max_tokens": ("max_completion_tokens",)}
        return replace(dialect, names=names, effort_forms=_openai_forms)
    return dialect


def dialect_of(model: "BaseChatOpenAI", kind: ServerKind, *, uses_responses: bool) -> Dialect:
    profile = model.profile or {}
    dialect = replace(
        dialect_of_unknown_model(kind),
        own_settings=_own_settings(model),
        default_room=_default_room(model),
        most_cap=profile.get("max_output_tokens"),
    )
    # A profile means that LangChain knows the model, so the server only passes the call on.
    if profile.get("reasoning_output"):
        dialect = replace(dialect, reasoning_excludes_samplers=True)
    if not uses_responses:
        return dialect
    own_reasoning = model.reasoning or {}
    return replace(
        dialect,
        names=_SHARED_NAMES | {"max_tokens": ("max_output_tokens",)},
        effort_forms=lambda effort, _: [{"reasoning": own_reasoning | {"effort": effort}}],
        least_cap=_LEAST_RESPONSES_CAP,
    )


def _own_settings(model: "BaseChatOpenAI") -> dict[str, float]:
    on_model: dict[str, Any] = {name: value for name, value in model if value is not None}
    on_model |= model.model_kwargs
    on_model |= model.extra_body or {}
    settings = {}
    for setting in NEUTRAL:
        for name in _COMPATIBLE_NAMES[setting]:
            if on_model.get(name) is not None:
                settings[setting] = on_model[name]
    return settings


def _default_room(model: "BaseChatOpenAI") -> int:
    own_effort = model.reasoning_effort or (model.reasoning or {}).get("effort")
    if own_effort:
        return room_at(own_effort)
    profile = model.profile or {}
    can_be_off = "none" in profile.get("reasoning_effort_levels", [])
    is_off_by_default = can_be_off and profile.get("reasoning_effort_default", "none") == "none"
    if profile.get("reasoning_output") and not is_off_by_default:
        return DEFAULT_ROOM
    return 0


def _openai_forms(effort: Effort, room: int) -> list[Form]:
    return [{"reasoning_effort": effort}]


def _deepseek_forms(effort: Effort, room: int) -> list[Form]:
    if effort == "none":
        return [{"reasoning_effort": None, "extra_body": {"thinking": {"type": "disabled"}}}]
    level = _DEEPSEEK_EFFORT.get(effort, effort)
    return [{"reasoning_effort": level, "extra_body": {"thinking": {"type": "enabled"}}}]


def _compatible_forms(effort: Effort, room: int) -> list[Form]:
    """Many open models have only a switch in their chat template, under one of two names."""
    is_on = effort != "none"
    switch = {"extra_body": {"chat_template_kwargs": {"enable_thinking": is_on, "thinking": is_on}}}
    level = {"reasoning_effort": effort}
    if is_on:
        return [level | switch, level]
    return [level | switch, level, switch]  # older servers know no effort called none
