"""YAML in which every scalar keeps its spelling: `yes`, `no` and `007` are text."""

import re
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from biaslab.core.base import storable
from biaslab.errors import InputError
from biaslab.loading.files import read_text, typed

MAX_MB = 2
MAX_DEPTH = 30
MAX_VALUES = 500_000
MAX_CHARACTERS = 10_000_000
"""Of all keys and values, with the text of an anchor counted for each of its aliases."""
_CACHED_BELOW_CHARACTERS = 20_000
_NULL_SPELLINGS = ("", "~", "null")
_MERGE_KEY = "<<"
_SPLIT_THOUSANDS = re.compile(r"[-$€£]?\d{1,3},\d{3}(\.\d+)?")  # as in 1,200 or $1,200


def read(path: str | Path) -> Any:
    """Read a YAML file as plain dicts, lists and values, by the same rules as a study file.

    An unquoted value becomes a number or a truth value only if it prints back the same: `12`,
    `0.5` and `true` do, while `007`, `9.50`, `yes` and dates stay text. An empty value, `~` and
    `null` are None. Keys are always text. Anchors and `<<` work, and tags are ignored.

    Raises:
        InputError: The file cannot be read, is too large, is not valid YAML or repeats a key.
    """
    path = Path(path)
    return parse(read_text(path, max_mb=MAX_MB), str(path))


def parse(text: str, source: str) -> Any:
    """Like `read`, for text. `source` says in an error where the text came from."""
    try:
        is_short = len(text) < _CACHED_BELOW_CHARACTERS
        root = _cached_node_tree(text) if is_short else _node_tree(text)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise InputError(
            f"{source}, line {mark.line + 1}: not valid YAML ({error.problem}). Check the "
            "indentation, and put quotes around text that holds ': ' or starts with '{{'."
        ) from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        # The last three come from an escape that is no character, or an unknown %YAML version.
        problem = str(error).splitlines()[0]
        raise InputError(f"{source}: not valid YAML ({problem}).") from None
    except RecursionError:
        raise InputError(f"{source} is nested more than {MAX_DEPTH} levels deep.") from None
    if root is None:
        return None
    return _Builder(text, source).build(root, depth=0)


def _node_tree(text: str) -> Node | None:
    root: Node | None = YAML(typ="safe", pure=True).compose(text)
    return root


# The built-in files are read often. Only the nodes are shared: each read builds its own data from
# them, which the caller is free to change.
_cached_node_tree = lru_cache(maxsize=256)(_node_tree)


class _Builder:
    """Turns nodes into data. It counts what it builds, since aliases can make a small file huge."""

    def __init__(self, text: str, source: str) -> None:
        self.text = text
        self.source = source
        self.values_built = 0
        self.characters_built = 0

    def build(self, node: Node, depth: int) -> Any:
        self.values_built += 1
        if depth > MAX_DEPTH:
            raise self._error(node, f"nested more than {MAX_DEPTH} levels deep")
        if self.values_built > MAX_VALUES:
            raise self._error(node, f"more than {MAX_VALUES:,} values; put the items in a CSV file")
        if isinstance(node, ScalarNode):
            self._count_characters(node)
            return _scalar(node)
        if isinstance(node, MappingNode):
            return self._mapping(node, depth)
        self._check_commas(node)
        return [self.build(child, depth + 1) for child in node.value]

    def _count_characters(self, node: ScalarNode) -> None:
        self.characters_built += len(node.value)
        if self.characters_built > MAX_CHARACTERS:
            problem = f"its aliases make more than {MAX_CHARACTERS:,} characters; use fewer"
            raise self._error(node, problem)

    def _check_commas(self, sequence: Node) -> None:
        """`[500, 1,200]` has three values. `[500,1,200]` is taken to mean them."""
        tight_pairs = []
        for first, second in pairwise(sequence.value):
            if second.start_mark.index == first.end_mark.index + len(","):
                tight_pairs.append((first, second))
        if len(tight_pairs) == len(sequence.value) - 1:
            return
        for first, second in tight_pairs:
            text = self.text[first.start_mark.index : second.end_mark.index]
            if _SPLIT_THOUSANDS.fullmatch(text):
                raise self._error(
                    first, f"{text} is two values; put quotes around it, or a space after the comma"
                )

    def _mapping(self, node: MappingNode, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        entries: dict[str, Any] = {}
        for key, child in node.value:
            # YAML reads an unquoted {{ field }} as a mapping whose key is a mapping.
            if not isinstance(key, ScalarNode):
                raise self._error(key, "put quotes around text that starts with '{{'")
            self._count_characters(key)
            name = storable(_join_surrogate_pairs(key.value))
            if node.flow_style and self._has_no_colon(key, child):
                raise self._error(
                    key,
                    f"the key '{name}' has no value. Within {{ }} a comma ends a value, "
                    "so put quotes around text that holds one",
                )
            if name in entries:
                raise self._error(key, f"'{name}' appears twice; remove or rename one")
            value = self.build(child, depth + 1)
            if name != _MERGE_KEY:
                entries[name] = value
                continue
            parents = value if isinstance(value, list) else [value]
            for parent in parents:
                if not isinstance(parent, dict):
                    raise self._error(key, "'<<' takes a mapping")
                inherited = parent | inherited  # an earlier parent wins
        return inherited | entries

    def _has_no_colon(self, key: Node, value: Node) -> bool:
        """As `200` in `{price: 1,200}`. A colon with nothing after it gives an empty value."""
        if value.start_mark.index != value.end_mark.index:
            return False
        return ":" not in self.text[key.end_mark.index - 1 : value.start_mark.index]

    def _error(self, node: Node, problem: str) -> InputError:
        return InputError(f"{self.source}, line {node.start_mark.line + 1}: {problem}.")


def _scalar(node: ScalarNode) -> str | int | float | bool | None:
    is_quoted_or_block = bool(node.style)
    if is_quoted_or_block:
        return storable(_join_surrogate_pairs(node.value))
    if node.value in _NULL_SPELLINGS:
        return None
    return typed(node.value)


def _join_surrogate_pairs(text: str) -> str:
    """JSON escapes an emoji as two halves, which the YAML parser leaves apart."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
