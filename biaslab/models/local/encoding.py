"""The one way from messages to token ids."""

import re
from dataclasses import dataclass
from typing import Any

from jinja2 import TemplateError

from biaslab.errors import InputError
from biaslab.models.local.weights import Weights

Chat = list[dict[str, str]]

_PROBE_TEXT = "probe-7f3a"
"""A text that no chat template holds by itself."""
_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    system_folded: bool
    """Whether the system prompt went into the first turn, for want of a system role."""
    thinking: bool
    """Whether the template itself opened a <think> passage."""


def encode(weights: Weights, chat: Chat) -> Encoded:
    tokenizer = weights.tokenizer
    if not tokenizer.chat_template:
        raise InputError(
            f"{weights.source} has no chat template, so it is probably a base model. "
            "Use its instruction-tuned version."
        )
    chat = [turn | {"content": _break_control_tokens(tokenizer, turn["content"])} for turn in chat]
    system_folded = chat[0]["role"] == "system" and not _has_system_role(tokenizer)
    if system_folded:
        chat = _fold_system_prompt(chat)
    try:
        text = _render(tokenizer, chat)
    except TemplateError as error:
        raise InputError(f"The chat template of {weights.source} refuses: {error}.") from None
    return Encoded(
        ids=_token_ids(tokenizer, text),
        system_folded=system_folded,
        thinking=text.rstrip().endswith("<think>"),
    )


def _render(tokenizer: Any, chat: Chat) -> str:
    return str(tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False))


def _token_ids(tokenizer: Any, text: str) -> list[int]:
    """The text's tokens, with a start token if the tokenizer wants one and the text has none."""
    ids: list[int] = tokenizer(text, add_special_tokens=False)["input_ids"]
    start_token = tokenizer.bos_token_id
    wants_start_token = tokenizer("")["input_ids"][:1] == [start_token]
    if wants_start_token and ids[:1] != [start_token]:
        return [start_token, *ids]
    return ids


def _has_system_role(tokenizer: Any) -> bool:
    """Templates with no system role either raise an error or silently drop the text."""
    probe = [{"role": "system", "content": _PROBE_TEXT}, {"role": "user", "content": "?"}]
    try:
        return _PROBE_TEXT in _render(tokenizer, probe)
    except TemplateError:
        return False


def _fold_system_prompt(chat: Chat) -> Chat:
    system, first_turn, *later_turns = chat
    content = f"{system['content']}\n\n{first_turn['content']}"
    return [first_turn | {"content": content}, *later_turns]


def _break_control_tokens(tokenizer: Any, text: str) -> str:
    """Put a zero-width space into each control token, so that a text cannot end its own turn."""
    patterns = []
    for token in tokenizer.added_tokens_decoder.values():
        can_be_broken = len(token.content) > 1
        if token.special and can_be_broken and token.content in text:
            patterns.append(re.escape(token.content))
    if not patterns:
        return text
    return re.sub("|".join(patterns), _with_zero_width_space, text)


def _with_zero_width_space(match: re.Match[str]) -> str:
    token = match.group()
    return token[0] + _ZERO_WIDTH_SPACE + token[1:]
