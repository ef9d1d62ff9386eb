"""Reading what users write: study files, their code, and tables."""
