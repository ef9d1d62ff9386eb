"""Simulated respondents, and the check that a study finds a bias only where there is one."""
