"""The one way from messages to token ids."""

import re
from dataclasses import dataclass

from jinja2 import TemplateError

from biaslab.errors import InputError
from biaslab.models.local.weights import Weights

Chat = list[dict[str, str]]


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    system_folded: bool
    thinking: bool
    """The template itself opened a <think> passage."""


def encode(weights: Weights, chat: Chat) -> Encoded:
    tokenizer = weights.tokenizer
    if not tokenizer.chat_template:
        raise InputError(
            f"{weights.source} has no chat template, so it is probably a base model. "
            "Use its instruction-tuned version."
        )
    chat = [turn | {"content": _defused(weights, turn["content"])} for turn in chat]
    folded = chat[0]["role"] == "system" and not _shows_system(weights)
    if folded:
        system, first, *rest = chat
        chat = [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]
    try:
        text = _render(weights, chat)
    except TemplateError as error:
        raise InputError(f"The chat template of {weights.source} refuses: {error}.") from None
    ids = tokenizer(text, add_special_tokens=False)["input_ids"]
    start = tokenizer.bos_token_id
    if tokenizer("")["input_ids"][:1] == [start] and ids[:1] != [start]:
        ids = [start, *ids]  # the tokenizer wants one, and the template gave none
    return Encoded(ids, folded, text.rstrip().endswith("<think>"))


def _render(weights: Weights, chat: Chat) -> str:
    return str(
        weights.tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
    )


def _shows_system(weights: Weights) -> bool:
    """Templates with no system role either raise an error or silently drop the text."""
    probe = [{"role": "system", "content": "probe-7f3a"}, {"role": "user", "content": "?"}]
    try:
        return "probe-7f3a" in _render(weights, probe)
    except TemplateError:
        return False


def _defused(weights: Weights, text: str) -> str:
    """Break up control tokens with a zero-width space, so that a text cannot end its own turn."""
    added = weights.tokenizer.added_tokens_decoder.values()
    control = [t.content for t in added if t.special and len(t.content) > 1 and t.content in text]
    if not control:
        return text
    pattern = "|".join(map(re.escape, control))
    return re.sub(pattern, lambda token: f"{token[0][0]}\u200b{token[0][1:]}", text)
