"""`show` speaks of unasked reasoning only where a model may do it."""

import json
from pathlib import Path

import pytest

from tests.support.commands import cli

PLAIN = "{% for message in messages %}{{ message.content }}{% endfor %}"


def mentions_reasoning(*options):
    result = cli("show", "framing", "--n", 1, *options)
    assert result.exit_code == 0
    return "reason" in result.stdout.rpartition("calls in all")[2]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], True),
        (["-m", "random"], False),
        (["-m", "openai:gpt-4o-mini"], False),
        (["-m", "openai:o3"], True),
        (["-m", "openai:too-new-to-be-known"], True),
        (["-m", "openai:own@http://localhost:8000/v1"], True),
        (["-m", "hf:org/not-downloaded"], True),
        (["-m", "random", "-m", "openai:o3"], True),
        (["-m", "random", "--scorer", "openai:o3"], True),
    ],
)
def test_named_models(options, expected):
    assert mentions_reasoning(*options) == expected


@pytest.mark.parametrize(
    ("template", "added_token", "expected"),
    [
        (PLAIN, "<|im_end|>", False),
        (PLAIN, "<think>", True),
        (PLAIN + "{% if enable_thinking %}/think{% endif %}", "<|im_end|>", True),
    ],
)
def test_a_folder_is_judged_by_its_template_and_vocabulary(template, added_token, expected):
    Path("model").mkdir()
    Path("model/chat_template.jinja").write_text(template)
    vocabulary = {"added_tokens": [{"id": 0, "content": added_token}]}
    Path("model/tokenizer.json").write_text(json.dumps(vocabulary))
    assert mentions_reasoning("-m", "hf:model") == expected
