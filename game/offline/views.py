from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.guide.lessons import LESSONS
from game.http import require_page
from game.offline.packing import pack, standing
from game.offline.release import static_files
from game.play.protocol import is_current, outdated
from game.players import dates, identity
from game.sets.visits import kept_offline

_PAPER = "#f6f2ea"


@require_page
def offline_page(request: HttpRequest) -> HttpResponse:
    """What a device shows when it can't reach us. It is also the list of all that the device should fetch."""
    if request.method != "POST":
        return redirect("home")
    if not is_current(request):
        return outdated()
    if not (player := identity.player_of(request)):
        return HttpResponse(status=204)
    packed = pack(player, dates.today_of(request), kept := kept_offline(request, player))
    files = [*static_files(get_language()), *(lesson.address for lesson in LESSONS.values())]
    context = {
        "packed": packed,
        "files": files,
        "standing": standing(player),
        "kept_set": kept and kept.puzzle_set,
    }
    with timezone.override(dates.zone_of(request)):
        response = render(request, "offline/page.html", context)
    return identity.remember(request, response)


@require_safe
def reload_page(request: HttpRequest) -> HttpResponse:
    """Where a game's page of another release is sent, since the device would serve that page again."""
    return render(request, "offline/reload.html")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The worker's script. It can serve only addresses beneath its own, so it is not a static file."""
    script = Path(settings.STATICFILES_DIRS[0], "js/offline/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(private=True, max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"app/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": use,
        }
        for side in (192, 512)
        for use in ("any", "maskable")
    ]
    app = {
        "name": "Ripple",
        "description": gettext("Play, solve and learn the logic puzzle Ripple Effect (Hakyuu)."),
        "lang": get_language(),
        "id": reverse("home"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
        "shortcuts": [{"name": gettext("Daily puzzle"), "url": reverse("daily")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")
