import secrets

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def press() -> str:
    """A token by which a form that arrives twice can be known for one press of its button."""
    return format_html('<input type="hidden" name="press" value="{}">', secrets.token_hex(12))
