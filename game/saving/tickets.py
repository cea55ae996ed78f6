"""A game's ticket: what its page holds so that the game can be made, if the server turns out not to have it.

That is so for a game begun offline, a pruned one, and one that is newer than a restored backup. A ticket is
not signed, since it gives only what anybody could get by entering the puzzle.
"""

from datetime import date
from typing import Annotated

import msgspec

from game.models import Game


class Ticket(msgspec.Struct, frozen=True):
    owner: Annotated[str, msgspec.Meta(pattern=r"^([0-9]{1,18}-[0-9]{1,18})?\Z")]
    """The player's tag."""
    link: str
    day: date | None = None
    started: Annotated[int, msgspec.Meta(ge=0, le=2**33)] | None = None
    """Seconds since 1970, unless the game is yet to be begun."""
    started_on_the_day: bool = False
    publication: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{0,16}\Z")] = ""
    is_trial: bool = False


def ticket_for(game: Game) -> str:
    started = int(game.started.timestamp()) if game.pk else None
    origin = game.publication.key if game.publication else "", game.is_trial
    ticket = Ticket(game.player.tag, game.puzzle.link, game.day, started, game.started_on_the_day, *origin)
    return msgspec.json.encode(ticket).decode()
