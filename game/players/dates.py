"""What day it is where the player is."""

from datetime import date, datetime, timedelta
from datetime import timezone as fixed_zone

from django.http import HttpRequest
from django.utils import timezone

OFFSET_COOKIE = "ripple_utc_offset"
_MOST_BEHIND, _MOST_AHEAD = -12 * 60, 14 * 60


def zone_of(request: HttpRequest) -> fixed_zone:
    """The player's own time zone, as their browser last gave it, or UTC."""
    try:
        minutes = int(request.COOKIES.get(OFFSET_COOKIE, ""))
    except ValueError:
        minutes = 0
    return zone_at(minutes)


def zone_at(minutes_east: int) -> fixed_zone:
    return fixed_zone(timedelta(minutes=min(max(minutes_east, _MOST_BEHIND), _MOST_AHEAD)))


def today_of(request: HttpRequest) -> date:
    return timezone.localdate(timezone=zone_of(request))


def latest_today_of(request: HttpRequest) -> date:
    """The latest that the player's date can be. A browser that has not given its zone may be anywhere."""
    zone = zone_of(request) if OFFSET_COOKIE in request.COOKIES else zone_at(_MOST_AHEAD)
    return timezone.localdate(timezone=zone)


def is_today_somewhere(day: date, now: datetime) -> bool:
    return now.astimezone(zone_at(_MOST_BEHIND)).date() <= day <= now.astimezone(zone_at(_MOST_AHEAD)).date()
