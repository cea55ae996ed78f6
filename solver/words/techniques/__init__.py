"""All the words of each technique, by its key."""

from solver.language import gettext
from solver.words.techniques import chains, forks, patterns, singles

WORDS = singles.WORDS | patterns.WORDS | forks.WORDS | chains.WORDS

MISTAKE = "mistake"
"""Stands where a technique's key would, in a hint that points at a mistake. It is stored too."""


def technique_name(key: str) -> str:
    return gettext("mistake") if key == MISTAKE else str(WORDS[key].name)


def technique_anchor(key: str) -> str:
    """Its part in addresses, the same in every language."""
    return key.replace(" ", "-")
