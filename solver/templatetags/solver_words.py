"""Filters that turn the key of a technique or a difficulty into what a page shows."""

from django import template

from solver.words.kinds import difficulty_name
from solver.words.techniques import MISTAKE, technique_anchor, technique_name

register = template.Library()
register.filter(difficulty_name)
register.filter(technique_anchor)
register.filter(technique_name)


@register.filter
def lesson_address(key: str) -> str:
    """Relative to the guide's."""
    return f"#{key}" if key == MISTAKE else f"{technique_anchor(key)}/"
