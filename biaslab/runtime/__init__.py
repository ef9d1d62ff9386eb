"""Running trials: `ask`, the calls in flight, casting, plans, budgets and the runner."""
