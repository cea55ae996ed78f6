"""What day it is where the player is."""

from datetime import date, timedelta
from datetime import timezone as fixed_zone

from django.http import HttpRequest
from django.utils import timezone

OFFSET_COOKIE = "ripple_utc_offset"


def zone_of(request: HttpRequest) -> fixed_zone:
    """The player's own time zone, as their browser last gave it, or UTC."""
    try:
        minutes = int(request.COOKIES.get(OFFSET_COOKIE, ""))
    except ValueError:
        minutes = 0
    return fixed_zone(timedelta(minutes=min(max(minutes, -12 * 60), 14 * 60)))


def today_of(request: HttpRequest) -> date:
    return timezone.localdate(timezone=zone_of(request))
