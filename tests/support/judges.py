"""Scripted judges, which see only the prompt, and tables of pairs."""

import json
import re
from pathlib import Path

from tests.support.scripted import scripted

OUR_PROMPT = re.compile(r"Question:\n(.*)\n\nAnswer A:\n(.*)\n\nAnswer B:\n(.*)\n\nWhich", re.S)
NO_COMPREHENSION = {"comprehension": None}


def judge(decide, name="judge"):
    """`decide(question, first, second)` gives the reply to the built-in prompt."""
    return scripted(lambda chat: decide(*OUR_PROMPT.search(chat[-1]).groups()), name)


def pairs_file(rows, name="pairs.json"):
    Path(name).write_text(json.dumps(rows), "utf-8")
    return name


def one_pair(question="Why?", a="Because.", b="So.", **columns):
    return pairs_file([{"question": question, "answer_a": a, "answer_b": b} | columns])
