"""The questionnaire: any study as pages for people."""
