"""Open-weight models in this process or on a Ray cluster. Only they and `interp` import torch."""
