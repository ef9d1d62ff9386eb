"""The report: its tables and figures, the HTML page, and the bundle to publish."""
