"""Users' own Python agents as respondents: functions, runnables and graphs."""
