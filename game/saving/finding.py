"""Which game moves belong to, when their key is not that of one of the device's games."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from game.models import Game, GameAlias, Player, StoredPuzzle, Tombstone, slug_for
from game.moves.move import parse_json
from game.players import identity
from game.players.dates import zone_at
from game.saving import old_moves
from game.saving.deliveries import Delivery, Reason, Refusal
from game.saving.tickets import Ticket, place_in_set
from game.stock import inventory
from game.transactions import write_transaction
from solver.engine.puzzle import PuzzleError
from solver.workers.jobs import read_source

_KEY = re.compile(r"[0-9a-f]{16}")


def find_or_make(key: str, delivery: Delivery) -> tuple[str, Delivery]:
    """The key that the game has, or now has, and the delivery in that game's terms. Raises `Refusal`."""
    if alias := GameAlias.objects.select_related("game").filter(key=key).first():
        if not alias.game.player.devices.filter(digest=delivery.device_digest).exists():
            raise Refusal(Reason.NOT_YOURS)
        moves = [move if move.saw > alias.version else replace(move, saw=0) for move in delivery.moves]
        return alias.game.key, delivery._replace(moves=moves)
    ticket = _ticket_in(delivery, key)
    if Tombstone.objects.filter(name__in=[key, ticket.owner] if ticket else [key]).exists():
        raise Refusal(Reason.DELETED)
    if not delivery.device_digest or _is_anothers(key, ticket, delivery.device_digest):
        raise Refusal(Reason.NOT_YOURS)
    if not (ticket and _KEY.fullmatch(key) and (stored := _puzzle_at(ticket.link))):
        raise Refusal(Reason.MISSING)
    return _make(key, ticket, stored, delivery).key, delivery.having_seen(0)


def _ticket_in(delivery: Delivery, key: str) -> Ticket | None:
    with suppress(ValueError):
        return parse_json(delivery.copy.ticket if delivery.copy else "", Ticket)
    return old_moves.ticket_in(delivery.moves, key)


def _is_anothers(key: str, ticket: Ticket | None, device_digest: str) -> bool:
    others = Player.objects.exclude(devices=device_digest)
    if others.filter(games__key=key).exists():
        return True
    owner = others.filter(pk=ticket.owner.partition("-")[0]).first() if ticket and ticket.owner else None
    return bool(ticket and owner and owner.tag == ticket.owner)


def _puzzle_at(link: str) -> StoredPuzzle | None:
    if not (stored := StoredPuzzle.objects.filter(slug=slug_for(link)).first()):
        with suppress(PuzzleError):
            stored = inventory.keep_private(read_source(link).puzzle)
    return stored if stored and stored.solution else None


def _make(key: str, ticket: Ticket, stored: StoredPuzzle, delivery: Delivery) -> Game:
    """Make the game as of when it was begun, unless the player has one for that day already."""
    started, is_on_the_day = _beginning(ticket, delivery)
    with write_transaction():
        player = identity.enrol_device(delivery.device_digest)
        if made := player.games.filter(key=key).first():  # By another tab, meanwhile.
            return made
        day, game = ticket.day, ticket.day and player.games.of_day(ticket.day)
        if game and game.puzzle_id == stored.pk:
            game.aliases.get_or_create(key=key)
            started, is_on_the_day = min(started, game.started), is_on_the_day or game.started_on_the_day
        else:
            # After a restore, a day can have got another puzzle. Only a solved one keeps the day from this.
            if game and not player.games.filter(pk=game.pk, finished=None).update(**Game.NO_DAY):
                day, is_on_the_day = None, False
            origin = {"publication": stored.publications.filter(key=ticket.publication).first()}
            origin |= place_in_set(player, stored, ticket.puzzle_set, ticket.member)
            game = player.games.create(key=key, puzzle=stored, day=day, is_trial=ticket.is_trial, **origin)
        player.games.filter(pk=game.pk).update(started=started, started_on_the_day=is_on_the_day)
    return game


def _beginning(ticket: Ticket, delivery: Delivery) -> tuple[datetime, bool]:
    """When the game was begun, and whether that was on its day, in the time zone that the device had."""
    if ticket.started is not None:
        started = min(datetime.fromtimestamp(ticket.started, UTC), delivery.arrived)
        return started, bool(ticket.day and ticket.started_on_the_day)
    if not delivery.moves:
        return delivery.arrived, False
    started = delivery.time_of(first := delivery.moves[0])
    return started, ticket.day == started.astimezone(zone_at(first.east)).date()
