"""The replies on the page: which are shown, and how."""
