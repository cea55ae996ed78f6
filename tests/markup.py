import re


def on_one_line(html):
    """With a space for each line break that the templates' formatter puts between attributes or words."""
    return re.sub(r"\s*\n\s*", " ", html)
