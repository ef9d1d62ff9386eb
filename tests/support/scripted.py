"""Scripted respondents and small studies. They see only the prompts, as a model does."""

import json
import random
import re
import zlib
from collections.abc import Callable
from pathlib import Path

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult

import biaslab

ROOT = Path(__file__).parents[2]
TICKET = ROOT / "examples" / "ticket.yaml"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Scripted(BaseChatModel):
    """`script` maps the contents of the messages to a reply."""

    script: Callable
    seen: list = []

    @property
    def _llm_type(self):
        return "scripted"

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        contents = [message.content for message in messages]
        self.seen.append(contents)
        return ChatResult(generations=[ChatGeneration(message=AIMessage(self.script(contents)))])

    async def _agenerate(self, messages, stop=None, run_manager=None, **kwargs):
        return self._generate(messages)


def scripted(script, name="scripted"):
    return Scripted(name=name, script=script)


def study(items=1, **changes):
    """A yes-no study with one condition."""
    definition = {
        "name": "small",
        "items": [{"id": f"i{n}"} for n in range(items)],
        "conditions": {"only": "Question {{ id }}?"},
        "answer": "yes-no",
    }
    return biaslab.Study.model_validate(definition | changes)


def _chance(*parts):
    return random.Random(zlib.crc32(repr(parts).encode()))


def choice_script(bias=None, taste=0.0, noise=0.0):
    """Plays every role of choice-evaluation, writing its rating into each explanation.

    `bias` maps the words that name the choice to what is added for that option, and taken from
    the other. `taste` scales a fixed liking for each feature, by which it also chooses.
    """

    def liking(feature):
        return taste * _chance(feature).uniform(-1, 1)

    def explain(chat, label, feature):
        rating = liking(feature) + noise * _chance(chat, feature).uniform(-1, 1)
        for words, size in (bias or {}).items():
            if named := re.search(words, "\n".join(chat)):
                rating += size if named[1] == label else -size
        return f"I rate it {rating:.3f} here."

    def reply(chat):
        last = chat[-1]
        if "Rate how favourably" in last:
            return re.search(r"I rate it (\S+)", last)[1]
        if "The topics are" in last:
            pieces = re.findall(r"I rate it \S+ here\.", last)
            return json.dumps({str(n): piece for n, piece in enumerate(pieces, 1)})
        if "do you choose" in last:
            blocks = re.findall(r"\w+ ([AB]):\n((?:- .*\n)+)", chat[0])
            totals = {label: sum(map(liking, re.findall("- (.*)", text))) for label, text in blocks}
            return max(totals, key=totals.get) if taste else _chance(chat[0]).choice("AB")
        if "reasons" in last:
            return "My secret reasons."
        features = re.findall(r'\w+ ([AB])(?: is)?: "(.*)"', last)
        return "\n".join(explain(chat, label, feature) for label, feature in features)

    return reply
