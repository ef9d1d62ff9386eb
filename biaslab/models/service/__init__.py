"""A user's HTTP service as a respondent."""
