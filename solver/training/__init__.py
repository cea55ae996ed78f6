"""Trains the networks that read pictures, on pages that it draws itself. See docs/pictures.md."""
