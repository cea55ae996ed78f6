"""Other processes, which do the slow work."""
