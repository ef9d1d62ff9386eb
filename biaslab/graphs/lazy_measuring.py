"""The measuring graph, imported only once a run has a text to score."""

from collections.abc import Sequence

from biaslab.core.trials import TrialId
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan


async def measure(plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[Exception]:
    """Imported here, so that a run with no text to score need not wait for LangGraph."""
    from biaslab.graphs import measuring

    return await measuring.measure(plan, ids, calls)
