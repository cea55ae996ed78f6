from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView

admin.site.site_header = admin.site.site_title = "Ripple admin"


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icon.svg"))


urlpatterns = [
    path("", include("game.urls")),
    path("solver/", include("solver.urls")),
    path("admin/", admin.site.urls),
    path("favicon.ico", favicon),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
]

handler400 = "ripple_site.errors.bad_request"
handler403 = "ripple_site.errors.forbidden"
handler404 = "ripple_site.errors.not_found"
handler500 = "ripple_site.errors.server_error"
