"""Attention in open-weight models. `kernel` needs only torch, transformers and numpy."""
