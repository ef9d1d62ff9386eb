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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{id: a, price: 1,200}", "the key '200' has no value"),
        ("{event: derby, with a friend , price: 45}", "the key 'with a friend' has no value"),
        ("[500, 1,200]", "1,200 is two values"),
        (f"a: &a {'x' * 20_000}\nb: [{'*a, ' * 600}]", "more than 10,000,000 characters"),
    ],
    ids=range(4),
)
def test_a_comma_that_splits_a_value_and_a_flood_of_aliases_are_refused(text, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        parse(text, "it")


def test_empty_values_and_lists_without_spaces_are_read():
    text = "{a: , b : , c: '', d: [50,100,200], e: [1,2, 3]}"
    expected = {"a": None, "b": None, "c": "", "d": [50, 100, 200], "e": [1, 2, 3]}
    assert parse(text, "it") == expected
