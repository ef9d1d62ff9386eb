"""One LangGraph graph for each protocol, the measuring graph, and the runner."""
