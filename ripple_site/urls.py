from django.conf import settings
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

from ripple_site import languages
from ripple_site.sitemap import Guide

admin.site.site_header = admin.site.site_title = "Ripple admin"


words = cache_control(max_age=settings.WHITENOISE_MAX_AGE)(
    JavaScriptCatalog.as_view(packages=["ripple_site"])
)


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icon.svg"))


urlpatterns = [
    path("", include("game.urls")),
    path("solver/", include("solver.urls")),
    path("admin/", admin.site.urls),
    path("words.js", words, name="words"),
    path("language/", languages.switch, name="language"),
    path("sitemap.xml", sitemap, {"sitemaps": {"guide": Guide}}, name="sitemap"),
    path("favicon.ico", favicon),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
]

handler400 = "ripple_site.errors.bad_request"
handler403 = "ripple_site.errors.forbidden"
handler404 = "ripple_site.errors.not_found"
handler500 = "ripple_site.errors.server_error"
