"""The one way from messages to token ids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from biaslab.core.sampling import Effort
from biaslab.models.local.effort import Setting
from biaslab.models.local.template import Chat
from biaslab.models.local.thoughts import Marks, opened_by
from biaslab.models.local.weights import Weights

_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    system_folded: bool
    """Whether the system prompt went into the first turn, for want of a system role."""
    open_thoughts: Marks | None
    """The marks of the thoughts that the template itself has opened."""
    effort: Setting
    date: str | None
    """The date that the prompt gives as today's, if it gives one."""


def encode(
    weights: Weights, chat: Chat, effort: Effort | None = None, effort_levels: Sequence[Effort] = ()
) -> Encoded:
    """`effort_levels` are those of a factor, which the template must tell apart."""
    tokenizer = weights.tokenizer
    template = weights.template
    chat = [turn | {"content": _break_control_tokens(tokenizer, turn["content"])} for turn in chat]
    system_folded = chat[0]["role"] == "system" and not template.has_system_role
    if system_folded:
        chat = _fold_system_prompt(chat)
    weights.effort_control.check_tells_apart(chat, effort_levels)
    setting = weights.effort_control.setting(chat, effort)
    rendered = template.render(chat, setting.variables)
    return Encoded(
        ids=_token_ids(tokenizer, rendered.text),
        system_folded=system_folded,
        open_thoughts=opened_by(rendered.text),
        effort=setting,
        date=rendered.date,
    )


def _token_ids(tokenizer: Any, text: str) -> list[int]:
    """The text's tokens, with a start token if the tokenizer wants one and the text has none."""
    ids: list[int] = tokenizer(text, add_special_tokens=False)["input_ids"]
    start_token = tokenizer.bos_token_id
    wants_start_token = tokenizer("")["input_ids"][:1] == [start_token]
    if wants_start_token and ids[:1] != [start_token]:
        return [start_token, *ids]
    return ids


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
