"""The roles, their prompts, and reading an answer out of a reply."""
