"""The puzzles that a player can name for a set: their own, and those at links."""

from urllib.parse import urlsplit

from django.urls import Resolver404, resolve
from django.utils.translation import gettext

from game.models import Entry, Game, Player, Publication, StoredPuzzle
from game.sets.visits import Visit
from game.stock import inventory
from solver.engine.puzzle import PuzzleError
from solver.workers.jobs import read_source

_MOST_OFFERED = 60


def own_puzzles(visit: Visit) -> list[Entry]:
    """The latest that the owner has published or entered, and the set lacks."""
    owner = visit.puzzle_set.player
    published = owner.publications.filter(withdrawn_by="").select_related("puzzle").order_by("-made")
    played = owner.games.on_record().filter(puzzle__in_stock=False, publication=None, entry=None)
    entered = StoredPuzzle.objects.filter(pk__in=played.values("puzzle")).exclude(
        pk__in=published.values("puzzle")
    )
    found = [Entry(puzzle=each.puzzle, publication=each) for each in published[:_MOST_OFFERED]]
    found += [Entry(puzzle=stored) for stored in entered.order_by("-id")[:_MOST_OFFERED]]
    known = {entry.puzzle_id for entry in visit.entries}
    return [entry for entry in found if entry.puzzle_id not in known]


def entry_at(link: str, player: Player | None = None) -> Entry:
    """Raises `PuzzleError`."""
    entry = _one_of_ours(link, player) or Entry(puzzle=inventory.keep_private(read_source(link).puzzle))
    if not entry.puzzle.solution:
        raise PuzzleError(gettext("Only a puzzle with exactly one solution can be played."))
    return entry


def _one_of_ours(link: str, player: Player | None) -> Entry | None:
    """Whatever the host, since a site can have several names."""
    try:
        page = resolve(urlsplit(link.strip()).path.rstrip("/") + "/")
    except (ValueError, Resolver404):
        return None
    if page.url_name == "game" and (game := Game.objects.filter(**page.kwargs, player=player).first()):
        return Entry(puzzle=game.puzzle, publication=game.published)
    if page.url_name == "game":
        raise PuzzleError(gettext("That is somebody’s own game. Its link to share is under More."))
    if page.url_name not in ("puzzle", "publication"):
        return None
    if page.url_name == "puzzle" and (stored := StoredPuzzle.objects.filter(**page.kwargs).first()):
        return Entry(puzzle=stored)
    if made := Publication.objects.filter(key=page.kwargs.get("key", ""), withdrawn_by="").first():
        return Entry(puzzle=made.puzzle, publication=made)
    raise PuzzleError(
        gettext("We have no puzzle at this link. It may be mistyped, or its puzzle may have been deleted.")
    )
