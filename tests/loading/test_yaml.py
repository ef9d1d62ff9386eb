import json

import pytest

import biaslab
from biaslab.loading.yaml import parse


@pytest.mark.parametrize("text", [r'a: "\U00110000"', r'a: "\UFFFFFFFF"', "%YAML 1.3\n---\na: 1"])
def test_what_the_parser_cannot_take_gets_a_message(text):
    with pytest.raises(biaslab.InputError, match=r"mine\.yaml.*not valid YAML"):
        parse(text, "mine.yaml")


def test_an_emoji_that_json_escaped_is_whole_in_a_key_and_in_a_value():
    data = {"😀": "🙁"}
    assert parse(json.dumps(data), "mine.yaml") == data
