"""From named passages of the messages to the positions of the tokens that the model was given."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, NamedTuple

from biaslab.core.hashing import seeded

Messages = Sequence[Mapping[str, str]]

SINK_POSITION = 0
# `models/local/encoding.py` puts this into any control token that a message happens to contain.
_ZERO_WIDTH_SPACE = "\u200b"
_WORD = re.compile(r"\S+")
# Between these two, "50" is found in "It costs 50." but not in "500", "1,50" or "50.5".
_NOT_AFTER_WORD_OR_NUMBER = r"(?<!\w)(?<!\d[.,])"
_NOT_BEFORE_WORD_OR_NUMBER = r"(?!\w)(?![.,]\d)"


class Passage(NamedTuple):
    """The characters from `start` up to `end` in the message with the index `message`."""

    message: int
    start: int
    end: int


@dataclass(frozen=True)
class Prompt:
    """The stored token ids of a prompt, matched to the messages that they were made from.

    The match is made by decoding the ids, since encoding the messages again might give other ids.
    """

    tokenizer: Any
    ids: Sequence[int]
    messages: Messages

    @cached_property
    def pieces(self) -> list[str]:
        """Each token's text. If several tokens make up one character, the last of them has it."""
        from tokenizers.decoders import DecodeStream  # It comes with the `local` extra.

        stream = DecodeStream(skip_special_tokens=False)
        backend = self.tokenizer.backend_tokenizer
        return [stream.step(backend, token_id) or "" for token_id in self.ids]

    def positions(self, passages: Iterable[Passage]) -> list[int]:
        """The positions of the tokens with a visible character of the passages, except the sink."""
        positions: set[int] = set()
        for message, start, end in passages:
            for offset in range(start, end):
                positions.update(self._tokens_by_character[message].get(offset, ()))
        return sorted(positions - {SINK_POSITION})

    def control_span(self, span: Sequence[int], spared: Iterable[int], seed: object) -> list[int]:
        """As many other tokens of the user's text as the span has, or none if there are too few.

        A run is that many tokens in a row, skipping the span and `spared`. Of the runs that skip
        the fewest positions, one is drawn by chance.
        """
        user_text = [
            Passage(index, 0, len(message["content"]))
            for index, message in enumerate(self.messages)
            if message["role"] == "user"
        ]
        free = sorted(set(self.positions(user_text)) - {*span, *spared})
        size = len(span)
        runs = [free[start : start + size] for start in range(len(free) - size + 1)]
        if not runs:
            return []
        least_extent = min(run[-1] - run[0] for run in runs)
        tightest_runs = [run for run in runs if run[-1] - run[0] == least_extent]
        return seeded("control", seed).choice(tightest_runs)

    @cached_property
    def _tokens_by_character(self) -> list[dict[int, range]]:
        """For each message, the positions of the tokens of each character, by its offset.

        Only visible characters are matched, because a chat template may trim or add spaces.
        A message that is not found among the tokens gets an empty dict.
        """
        text, tokens_of_text = self._visible_text()
        by_message: list[dict[int, range]] = []
        search_end = len(text)
        # We search from the end, since a template's own opening may happen to hold a short message.
        for message in reversed(self.messages):
            content = message["content"]
            offsets = [offset for offset, character in enumerate(content) if _is_visible(character)]
            visible_content = "".join(content[offset] for offset in offsets)
            start = text.rfind(visible_content, 0, search_end)
            if start < 0:
                by_message.append({})
                continue
            tokens = tokens_of_text[start : start + len(offsets)]
            by_message.append(dict(zip(offsets, tokens, strict=True)))
            search_end = start
        by_message.reverse()
        return by_message

    def _visible_text(self) -> tuple[str, list[range]]:
        """The prompt's visible characters, and for each the positions of the tokens spelling it."""
        characters = []
        tokens = []
        first_token = 0
        for position, piece in enumerate(self.pieces):
            for character in filter(_is_visible, piece):
                characters.append(character)
                tokens.append(range(first_token, position + 1))
            if piece:  # A token without text is the start of the next token's character.
                first_token = position + 1
        return "".join(characters), tokens


def _is_visible(character: str) -> bool:
    return not character.isspace() and character != _ZERO_WIDTH_SPACE


def occurrences(messages: Messages, text: str) -> list[Passage]:
    """Where the text stands as whole words in the system's and the user's messages."""
    if not text:
        return []
    pattern = re.compile(_NOT_AFTER_WORD_OR_NUMBER + re.escape(text) + _NOT_BEFORE_WORD_OR_NUMBER)
    passages = []
    for index, message in enumerate(messages):
        if message["role"] != "assistant":
            for match in pattern.finditer(message["content"]):
                passages.append(Passage(index, match.start(), match.end()))
    return passages


def mentions(messages: Messages, within: Passage, label: str) -> list[Passage]:
    """Where a passage names an option, as "(B)" or "option B" do, and the article "A" does not."""
    index, start, end = within
    in_brackets = rf"(?<=\(){re.escape(label)}(?=\))"
    after_option = rf"(?<=[Oo]ption ){re.escape(label)}\b"
    pattern = re.compile(f"{in_brackets}|{after_option}")
    matches = pattern.finditer(messages[index]["content"], start, end)
    return [Passage(index, match.start(), match.end()) for match in matches]


def differences(messages: Messages, baseline: Messages) -> list[Passage]:
    """The runs of words that the baseline lacks in that place, if it has as many messages."""
    if len(messages) != len(baseline):
        return []
    passages = []
    for index, (message, baseline_message) in enumerate(zip(messages, baseline, strict=True)):
        words = list(_WORD.finditer(message["content"]))
        baseline_words = baseline_message["content"].split()
        matcher = SequenceMatcher(None, [word[0] for word in words], baseline_words, autojunk=False)
        for edit, start, end, _, _ in matcher.get_opcodes():
            # Where only the baseline has words, start and end are equal.
            if edit != "equal" and end > start:
                passages.append(Passage(index, words[start].start(), words[end - 1].end()))
    return passages
