"""A game's ticket: what its page holds so that the game can be made, if the server turns out not to have it.

That is so for a game begun offline, a pruned one, and one that is newer than a restored backup. A ticket is
not signed, since it gives only what anybody could get by entering the puzzle.
"""

from datetime import date
from typing import Annotated, Any

import msgspec

from game.models import Entry, Game, Player, StoredPuzzle

_Key = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{0,16}\Z")]


class Ticket(msgspec.Struct, frozen=True):
    owner: Annotated[str, msgspec.Meta(pattern=r"^([0-9]{1,18}-[0-9]{1,18})?\Z")]
    """The player's tag."""
    link: str
    day: date | None = None
    started: Annotated[int, msgspec.Meta(ge=0, le=2**33)] | None = None
    """Seconds since 1970, unless the game is yet to be begun."""
    started_on_the_day: bool = False
    publication: _Key = ""
    is_trial: bool = False
    puzzle_set: _Key = ""
    member: Annotated[int, msgspec.Meta(ge=0, lt=10**18)] = 0


def ticket_for(game: Game) -> str:
    started = int(game.started.timestamp()) if game.pk else None
    ticket = Ticket(
        game.player.tag,
        game.puzzle.link,
        game.day,
        started,
        game.started_on_the_day,
        game.publication.key if game.publication else "",
        game.is_trial,
        game.entry.puzzle_set.key if game.entry else "",
        game.member_id or 0,
    )
    return msgspec.json.encode(ticket).decode()


def place_in_set(player: Player, stored: StoredPuzzle, set_key: str, member: int) -> dict[str, Any]:
    """The fields of a game on this puzzle in this set, as far as the player has a right to them."""
    entry = Entry.objects.filter(puzzle_set__key=set_key, puzzle=stored).select_related("puzzle_set").first()
    if not (entry and entry.puzzle_set.is_open_to(player)):
        return {}
    own = player.memberships.filter(pk=member, puzzle_set=entry.puzzle_set).first()
    return {"entry": entry, "publication": entry.publication, "member": own}
