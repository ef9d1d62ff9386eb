"""The stock figures. `declared.py` lists those that a study can declare."""

from biaslab.core.figures import STOCK_KINDS

FOR_EVERY_STUDY = ("effects", "cells")
KINDS = (*STOCK_KINDS, *FOR_EVERY_STUDY)
