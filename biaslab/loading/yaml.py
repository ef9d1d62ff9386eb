"""YAML in which every scalar keeps its spelling: `yes`, `no` and `007` are text."""

from functools import lru_cache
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
_CACHED_BELOW_CHARACTERS = 20_000
_NULL_SPELLINGS = ("", "~", "null")
_MERGE_KEY = "<<"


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
    return _Builder(source).build(root, depth=0)


def _node_tree(text: str) -> Node | None:
    root: Node | None = YAML(typ="safe", pure=True).compose(text)
    return root


# The built-in files are read often. Only the nodes are shared: each read builds its own data from
# them, which the caller is free to change.
_cached_node_tree = lru_cache(maxsize=64)(_node_tree)


class _Builder:
    """Turns nodes into data. It counts the values, since aliases can make a small file huge."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.values_built = 0

    def build(self, node: Node, depth: int) -> Any:
        self.values_built += 1
        if depth > MAX_DEPTH:
            raise self._error(node, f"nested more than {MAX_DEPTH} levels deep")
        if self.values_built > MAX_VALUES:
            raise self._error(node, f"more than {MAX_VALUES:,} values; put the items in a CSV file")
        if isinstance(node, ScalarNode):
            return _scalar(node)
        if isinstance(node, MappingNode):
            return self._mapping(node, depth)
        return [self.build(child, depth + 1) for child in node.value]

    def _mapping(self, node: Node, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        entries: dict[str, Any] = {}
        for key, child in node.value:
            # YAML reads an unquoted {{ field }} as a mapping whose key is a mapping.
            if not isinstance(key, ScalarNode):
                raise self._error(key, "put quotes around text that starts with '{{'")
            name = storable(_join_surrogate_pairs(key.value))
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
