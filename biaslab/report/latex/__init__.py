"""Sheets as LaTeX tables that each fit a page, with only the packages booktabs and adjustbox."""
