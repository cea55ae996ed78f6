"""The daily puzzle and its streak."""
