"""Making a party, joining it, leaving it, and going on with it. Call these in a transaction."""

from datetime import date
from typing import Any

from django.utils import timezone

from game.models import Entry, Game, HintTaken, Party, Player, Seat, new_game_key
from game.players import dates
from game.saving import parties
from game.saving.recording import copy_history
from game.sets.visits import Visit

_COPIED = (
    "puzzle_id",
    "publication_id",
    "began_filled",
    "squares",
    "history_bytes",
    "version",
    "senders",
    "elapsed_ms",
    "hints",
    "last_hint",
)


def found_party(game: Game, like: Seat | None = None) -> Seat:
    """Give a game a party of its own, with a link, unless it has one. `like` is the player's last seat."""
    if seat := parties.lock(game.pk).seat:
        return Seat.objects.get(pk=seat)
    party = Party.objects.create(token=None if like else new_game_key(), entry=game.entry)
    return party.seats.create(game=game, **(_looks_of(like) if like else {"shape": 1}))


def seats_locked(party: Party) -> list[Seat]:
    """The party as it now stands, the host first. It stays so until the transaction ends."""
    if not (first := party.seats.first()):
        return []
    if not parties.lock(first.game_id).seat:  # It left during the wait.
        return seats_locked(party)
    return list(party.seats.select_related("game__entry__puzzle_set", "party"))


def take_seat(seats: list[Seat], player: Player, today: date, member: int, **looks: Any) -> Game:
    """Make the player a game that stands as the party's do."""
    host, source = seats[0], seats[0].game
    games = [seat.game for seat in seats]
    Game.objects.filter(pk__in=[game.pk for game in games]).update(is_shared=True)
    fields = {name: getattr(source, name) for name in _COPIED}
    fields |= _day_for(player, games, today)
    if (entry := host.party.entry) and entry.puzzle_id == source.puzzle_id:  # Its owner may have mended it.
        fields |= entry_for(player, entry, member)
    game = player.games.create(is_shared=True, **fields)
    copy_history(source.pk, host.pk, game.pk)
    hints = source.hints_taken.order_by("id").values("position", "elapsed_ms", "technique", "square")
    HintTaken.objects.bulk_create([HintTaken(game=game, **hint) for hint in hints])
    free = [shape for shape in range(1, Party.MOST_SEATS + 1) if all(seat.shape != shape for seat in seats)]
    host.party.seats.create(
        game=game, **looks | {"shape": looks["shape"] if looks.get("shape") in free else free[0]}
    )
    return game


def follow(seat: Seat, seats: list[Seat], today: date, member: int) -> Game:
    """Take a seat on a later puzzle, with the name, shape and standing that the player had."""
    return take_seat(seats, seat.game.player, today, member, **_looks_of(seat))


def unseat(seat: Seat) -> None:
    """Its player keeps the game as it stands, and is no longer named in the others'."""
    seat.delete()
    Party.objects.filter(pk=seat.party_id).over().delete()


def _looks_of(seat: Seat) -> dict[str, Any]:
    return {"nickname": seat.nickname, "shape": seat.shape, "joined": seat.joined}


def _day_for(player: Player, games: list[Game], today: date) -> dict[str, Any]:
    """A friend may be across midnight, so the day counts for as long as it is that day anywhere."""
    stored, daily = games[0].puzzle, next((game for game in games if game.day), None)
    day = today if stored.dailies.filter(day=today).exists() else daily and daily.day
    if not day or player.games.filter(day=day).exists():
        return {}
    is_current = bool(daily and daily.started_on_the_day) and dates.is_today_somewhere(day, timezone.now())
    return {"day": day, "started_on_the_day": day == today or is_current}


def entry_for(player: Player, entry: Entry, member: int) -> dict[str, Any]:
    """Only for a player who has the set already, since a party shares one game and nothing else."""
    if not entry.puzzle_set.is_open_to(player):
        return {}
    visit = Visit.of(entry.puzzle_set, player, member)
    has_played = not visit.must_join and player.games.filter(entry__puzzle_set=entry.puzzle_set).exists()
    return {"entry": entry, "member": visit.member} if visit.is_owner or visit.member or has_played else {}
