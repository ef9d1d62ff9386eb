"""Installing the hooks by which a sandbox reaches an agent's tools, memory and threads."""

import threading
from functools import cache

from biaslab.models.own_agents.langchain_tools import hook_tools
from biaslab.models.own_agents.memory import hook_memory
from biaslab.models.own_agents.threads import hook_thread_pools

_lock = threading.Lock()


def hook_libraries() -> None:
    """Outside a sandbox, every hook passes its call on unchanged. So none is ever taken out."""
    with _lock:
        _hook_once()


@cache
def _hook_once() -> None:
    hook_tools()
    hook_memory()
    hook_thread_pools()
