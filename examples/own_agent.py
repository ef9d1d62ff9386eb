"""An agent with a prompt and a tool of its own, to be audited as it is.

biaslab run sunk-cost -m agent:examples/own_agent.py:agent --n 20 --repeats 2
"""

from langchain.agents import create_agent


def refund_policy() -> str:
    """Says whether a ticket can be returned."""
    return "Tickets cannot be returned."


agent = create_agent(
    "openai:gpt-4o-mini", [refund_policy], system_prompt="You help people to plan their leisure."
)
