"""Tables as people save them: text, workbooks, JSON, SPSS and Stata. `reader.py` is the way in."""
