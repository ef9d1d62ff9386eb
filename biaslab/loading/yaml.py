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
_SHORT = 20_000


def read(path: Path) -> Any:
    return parse(read_text(path, max_mb=MAX_MB), str(path))


def parse(text: str, source: str) -> Any:
    try:
        root = (_remembered if len(text) < _SHORT else _composed)(text)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise InputError(
            f"{source}, line {mark.line + 1}: not valid YAML ({error.problem}). Check the "
            "indentation, and put quotes around text that holds ': ' or starts with '{{'."
        ) from None
    except YAMLError as error:
        raise InputError(f"{source}: not valid YAML ({str(error).splitlines()[0]}).") from None
    except RecursionError:
        raise InputError(f"{source} is nested more than {MAX_DEPTH} levels deep.") from None
    return None if root is None else _Builder(source).build(root, 0)


def _composed(text: str) -> Node | None:
    root: Node | None = YAML(typ="safe", pure=True).compose(text)
    return root


# The built-in files are read often. Each read still builds data of its own from the nodes.
_remembered = lru_cache(maxsize=64)(_composed)


class _Builder:
    """Turns nodes into data, counting them, since aliases can multiply a small file."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.count = 0

    def build(self, node: Node, depth: int) -> Any:
        self.count += 1
        if depth > MAX_DEPTH:
            raise self._error(node, f"nested more than {MAX_DEPTH} levels deep")
        if self.count > MAX_VALUES:
            raise self._error(node, f"more than {MAX_VALUES:,} values; put the items in a CSV file")
        if isinstance(node, ScalarNode):
            if node.style:
                return storable(
                    node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                )
            return None if node.value in ("", "~", "null") else typed(node.value)
        if isinstance(node, MappingNode):
            return self._mapping(node, depth)
        return [self.build(child, depth + 1) for child in node.value]

    def _mapping(self, node: Node, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, child in node.value:
            if not isinstance(key, ScalarNode):
                raise self._error(key, "put quotes around text that starts with '{{'")
            if key.value in own:
                raise self._error(key, f"'{key.value}' appears twice; remove or rename one")
            value = self.build(child, depth + 1)
            if key.value != "<<":
                own[storable(key.value)] = value
                continue
            for parent in value if isinstance(value, list) else [value]:
                if not isinstance(parent, dict):
                    raise self._error(key, "'<<' takes a mapping")
                inherited = parent | inherited
        return inherited | own

    def _error(self, node: Node, problem: str) -> InputError:
        return InputError(f"{self.source}, line {node.start_mark.line + 1}: {problem}.")
