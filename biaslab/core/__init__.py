"""The types: study, item, question, answer, turn, contrast and version."""
