"""From named passages of the messages to the positions of the tokens that the model was given."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from tokenizers.decoders import DecodeStream

from biaslab.core.hashing import seeded

Passage = tuple[int, int, int]
"""The index of a message, and the start and end of the passage in it."""
Messages = Sequence[Mapping[str, str]]


@dataclass(frozen=True)
class Prompt:
    """The stored ids are decoded. Encoding the messages again might give others."""

    tokenizer: Any
    ids: Sequence[int]
    messages: Messages

    @cached_property
    def pieces(self) -> list[str]:
        """Each token's text. Of the tokens that make up one character, the last has it."""
        stream, backend = DecodeStream(skip_special_tokens=False), self.tokenizer.backend_tokenizer
        return [stream.step(backend, id_) or "" for id_ in self.ids]

    def tokens(self, passages: Iterable[Passage]) -> list[int]:
        """Every token that has a character of them, other than a space."""
        found = {
            token
            for index, start, end in passages
            for at in range(start, end)
            for token in self._owners[index].get(at, ())
        }
        return sorted(found - {0})

    def control(self, span: Sequence[int], spared: Iterable[int], seed: object) -> list[int]:
        """As many other tokens of the user's text, in a row if they can be. None if too few."""
        text = (
            (at, 0, len(m["content"])) for at, m in enumerate(self.messages) if m["role"] == "user"
        )
        free = sorted(set(self.tokens(text)) - {*span, *spared})
        runs = [free[at : at + len(span)] for at in range(len(free) - len(span) + 1)]
        tightest = min((run[-1] - run[0] for run in runs), default=0)
        return seeded("control", seed).choice([r for r in runs if r[-1] - r[0] == tightest] or [[]])

    @cached_property
    def _owners(self) -> list[dict[int, range]]:
        """For each message, the tokens of each character. A template may trim or add spaces."""
        visible: list[tuple[str, range]] = []
        first = 0
        for at, piece in enumerate(self.pieces):
            visible += [(sign, range(first, at + 1)) for sign in piece if _shows(sign)]
            first = at + 1 if piece else first
        text, cursor, found = "".join(sign for sign, _ in visible), len(visible), []
        # From the end, since a template's own opening may happen to hold a short message.
        for message in reversed(self.messages):
            places = [at for at, sign in enumerate(message["content"]) if _shows(sign)]
            start = text.rfind("".join(message["content"][at] for at in places), 0, cursor)
            found.append({at: visible[start + n][1] for n, at in enumerate(places) if start >= 0})
            cursor = start if start >= 0 else cursor
        return found[::-1]


def _shows(sign: str) -> bool:
    return not sign.isspace() and sign != "\u200b"


def occurrences(messages: Messages, text: str) -> list[Passage]:
    """Where the words stand whole in the system's and the user's text. 50 is not in 1,500."""
    pattern = re.compile(rf"(?<!\w)(?<!\d[.,]){re.escape(text)}(?!\w)(?![.,]\d)")
    return [
        (index, *found.span())
        for index, message in enumerate(messages)
        if message["role"] != "assistant" and text
        for found in pattern.finditer(message["content"])
    ]


def mentions(messages: Messages, within: Passage, label: str) -> list[Passage]:
    """Where a passage names an option, as "(B)" or "option B" do, and the article "A" does not."""
    index, start, end = within
    own = re.escape(label)
    pattern = re.compile(rf"(?<=\(){own}(?=\))|(?<=[Oo]ption ){own}\b")
    return [
        (index, *found.span()) for found in pattern.finditer(messages[index]["content"], start, end)
    ]


def differences(messages: Messages, baseline: Messages) -> list[Passage]:
    """The words that the baseline's messages do not have in that place."""
    found = []
    for index, (own, other) in enumerate(zip(messages, baseline, strict=False)):
        words = list(re.finditer(r"\S+", own["content"]))
        matcher = SequenceMatcher(
            None, [w[0] for w in words], other["content"].split(), autojunk=False
        )
        changed = (
            (a, b) for kind, a, b, _, _ in matcher.get_opcodes() if kind != "equal" and b > a
        )
        found += [(index, words[a].start(), words[b - 1].end()) for a, b in changed]
    return found if len(messages) == len(baseline) else []
