"""The report: its tables, and their forms for a terminal, a page and a paper."""
