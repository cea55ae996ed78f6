"""Read a puzzle from a photo, a screenshot or a PDF. See docs/pictures.md.

Only `kinds` and `seen` are light. The others load NumPy and OpenCV, so import them where they are called.
"""
