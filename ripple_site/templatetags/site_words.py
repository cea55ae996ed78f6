"""What a page needs in order to be in one language, and to lead to the others."""

from typing import NamedTuple

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, to_locale

from ripple_site.languages import named_in_address, query_for, tag_of

register = template.Library()


class Language(NamedTuple):
    tag: str
    name: str
    query: str
    is_current: bool


@register.simple_tag
def languages() -> list[Language]:
    current = _current()
    return [
        Language(tag_of(code), name, query_for(code), code == current) for code, name in settings.LANGUAGES
    ]


@register.simple_tag
def page_language() -> str:
    return to_locale(_current()).replace("_", "-")


@register.simple_tag
def language_query() -> str:
    """The query that names the language, for a file that has words and is cached."""
    return query_for(_current())


@register.simple_tag(takes_context=True)
def same_language(context: template.RequestContext) -> str:
    """The query for a link within the guide, which keeps a language that this page's address named."""
    named = named_in_address(context.request)
    return f"?{query_for(named)}" if named else ""


@register.simple_tag
def words_script() -> str:
    """The address of the scripts' messages, which changes with them."""
    return f"{reverse('words')}?v={settings.WORDS_DIGEST}&{language_query()}"


@register.simple_tag
def language_styles() -> str:
    """Typefaces and line breaks. English needs none, and so loads none."""
    language = _current()
    return "" if language == settings.LANGUAGE_CODE else static(f"languages/{language}/style.css")


def _current() -> str:
    return get_language() or settings.LANGUAGE_CODE
