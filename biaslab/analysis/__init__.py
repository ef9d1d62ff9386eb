"""Intervals, effects, comparisons, validation and power, from tables and contrasts."""
