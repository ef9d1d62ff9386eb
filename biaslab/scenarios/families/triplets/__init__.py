"""What the triplet studies share: their items, derived measures and tests between models."""
