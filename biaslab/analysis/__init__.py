"""Effects, status rates and figures. It takes tables and contrasts, and knows no graph."""
