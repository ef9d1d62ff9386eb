"""Tables as people save them: CSV, TSV, xlsx, JSON and JSONL. `reader.py` is the way in."""
