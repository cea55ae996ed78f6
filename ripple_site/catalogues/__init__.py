"""Keeping the translations in step with the source. The running site never imports this."""
