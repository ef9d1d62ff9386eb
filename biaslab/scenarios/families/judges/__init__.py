"""What the studies of a judge share: the pairs, the prompt, the protocol and the tables."""
