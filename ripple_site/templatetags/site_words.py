from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def words_script() -> str:
    """The address of the scripts' messages. It changes with the scripts and the language, so it is cached."""
    return f"{reverse('words')}?v={settings.STATIC_DIGEST}-{get_language()}"
