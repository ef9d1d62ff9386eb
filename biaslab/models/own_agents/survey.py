"""What can be told of an agent before it runs: its tools, and what a sandbox would not cover."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from types import FunctionType

from langchain_core.retrievers import BaseRetriever
from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolNode
from langgraph.pregel import Pregel
from langgraph.pregel.protocol import PregelProtocol
from langgraph.store.base import BaseStore

from biaslab.core.tool_use import Decision, Tool
from biaslab.errors import InputError, listed
from biaslab.models.own_agents.identity import is_a_library, names_used, own_classes
from biaslab.models.own_agents.reach import reach
from biaslab.models.own_agents.wrapping import marked_name, unwrapped, with_subclasses

_LIKENESS_OF_A_TYPO = 0.8
_WRITING_METHODS = {"put", "aput", "delete", "adelete"}


class Survey:
    def __init__(self, roots: Sequence[object]) -> None:
        self.tools: set[str] = set()
        """The names of the tools that can be stubbed."""
        self.reads_context = False
        self.warnings: list[str] = []
        self._own_functions: set[str] = set()
        self._texts: set[str] = set()
        """The keys and texts that it holds, such as the name of a structured response."""
        self._has_tool_node = False
        self._picks_tools_as_it_runs = False
        for reached in reach(*roots):
            self._texts.add(reached.name)
            if isinstance(reached.value, str):
                self._texts.add(reached.value)
            self._note_tool(reached.value)
            self._note_memory(reached.value)

    def _note_tool(self, value: object) -> None:
        if isinstance(value, BaseTool):
            self.tools.add(value.name)
        elif isinstance(value, BaseRetriever):
            self.tools.add(value.get_name())
        elif isinstance(value, ToolNode):
            self._has_tool_node = True
        elif marked_name(value):
            self.tools.add(marked_name(value))

        function = unwrapped(value)
        if isinstance(function, FunctionType) and not is_a_library(function.__module__):
            names = names_used(function.__code__)
            self.reads_context |= "context" in names
            self._own_functions.add(function.__name__)
            # Middleware brings a tool of its own with `request.override(tool=...)`.
            self._picks_tools_as_it_runs |= "override" in names

    def _note_memory(self, value: object) -> None:
        warning = None
        if isinstance(value, PregelProtocol) and not isinstance(value, Pregel):
            warning = "It calls a graph on a server, whose memory and tools biaslab cannot isolate."
        elif isinstance(value, BaseStore) and _has_own_writing_methods(value):
            warning = (
                f"Its {type(value).__name__} has writing methods of its own. Trials are "
                "isolated only if those write through `batch` or `abatch`."
            )
        if warning and warning not in self.warnings:
            self.warnings.append(warning)

    def cautions(self, name: str, tools: Mapping[str, Tool]) -> list[str]:
        """Which tools will really run. Raises for a stub that would miss its tool."""
        changed = [tool for tool in tools if tools[tool].is_stub or tools[tool].adds]
        unseen = [tool for tool in changed if tool not in self.tools]
        for tool in unseen:
            self._refuse_if_absent(name, tool)

        cautions = []
        real = sorted(tool for tool in self.tools if not tools.get(tool, Tool()).is_stub)
        if real:
            cautions.append(
                f"{name} has tools that are not stubbed, and can really run: {listed(real)}. The "
                "study's `tools` stubs a tool by its name."
            )
        if not self.tools:
            cautions.append(
                f"biaslab sees no tools in {name}. If it has any, they will really run."
            )
        elif not real:
            cautions.append(
                f"{name} has its tools stubbed: {listed(sorted(self.tools))}. "
                "Whatever else its code calls will really run."
            )
        if unseen:
            cautions.append(
                f"{name} has no tool {listed(unseen)} that biaslab can see. The study's `tools` "
                "apply only to LangChain's tools and retrievers, and to functions marked with "
                "@biaslab.tool."
            )
        return cautions

    def refuse_a_typo(self, name: str, decision: Decision) -> None:
        """Any other name may be right, since a model can propose a call that nothing runs."""
        for tool in decision.tool:
            alike = get_close_matches(tool, self.tools, n=1, cutoff=_LIKENESS_OF_A_TYPO)
            if alike and alike[0] not in decision.tool and tool not in self._texts:
                raise InputError(
                    f"The study's `decision` names `{tool}`, which {name} does not have. Did you "
                    f"mean `{alike[0]}`?"
                )

    def _refuse_if_absent(self, name: str, tool: str) -> None:
        if tool in self._own_functions:
            raise InputError(
                f"{name} has a function `{tool}` that is no tool of that name, so the real one "
                "would run. Mark it with @biaslab.tool, or use the name that it has as a tool."
            )
        if tool in (retriever.__name__ for retriever in with_subclasses(BaseRetriever)):
            return  # a node often makes its retriever as it runs
        alike = get_close_matches(tool, self.tools, n=1, cutoff=_LIKENESS_OF_A_TYPO)
        are_all_known = self._has_tool_node and not self._picks_tools_as_it_runs
        if not (alike or are_all_known):
            return
        suggestion = f" Did you mean `{alike[0]}`?" if alike else ""
        raise InputError(
            f"The study's `tools` name `{tool}`, which {name} does not have.{suggestion} Its "
            f"tools are: {listed(sorted(self.tools)) or '(none)'}."
        )


def _has_own_writing_methods(store: BaseStore) -> bool:
    return any(_WRITING_METHODS & set(vars(owner)) for owner in own_classes(type(store)))
