"""What protocols are built from: the single-turn graph and the measuring graph."""
