"""Open-weight models in this process. Nothing else imports torch."""
