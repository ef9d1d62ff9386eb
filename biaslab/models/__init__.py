"""Respondents that are not people: hosted, local and random; retries and limits."""
