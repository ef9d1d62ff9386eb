"""Live groups: the lobby, the groups at play, and their pages."""
