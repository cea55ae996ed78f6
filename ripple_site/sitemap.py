"""Lets search engines find each language of the guide."""

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from game.guide.lessons import LESSONS
from ripple_site.languages import query_for


class Guide(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        pages = [reverse("guide"), *(lesson.address for lesson in LESSONS.values())]
        return [f"{page}?{query_for(language)}" for page in pages for language, _ in settings.LANGUAGES]

    def location(self, item: str) -> str:
        return item
