"""Which pupil has the device, where several of a class share one."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest

from game.http import row_number
from game.models import GameQuerySet, Player

COOKIE = "ripple_pupil"


def member_at(request: HttpRequest) -> int:
    """The number that the device claims, or 0. Check that it is the player's."""
    return row_number(request.COOKIES.get(COOKIE))


def games_to_list(request: HttpRequest, player: Player) -> GameQuerySet:
    """The player's games, without those of the other pupils who use this device."""
    classmates = player.memberships.filter(puzzle_set=OuterRef("puzzle_set")).exclude(pk=OuterRef("pk"))
    others = player.memberships.filter(Exists(classmates)).exclude(pk=member_at(request))
    return player.games.exclude(member__in=list(others))
