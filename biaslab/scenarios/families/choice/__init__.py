"""What the studies of choice-supportive bias share: scenarios, prompts and steps."""
