"""The link that joins another device to a player."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from game import presses
from game.models import Player
from game.players.identity import digest_of, enrol, presser_of
from game.transactions import in_turn

TRANSFER_LIFE = timedelta(hours=24)


def offer_transfer(request: HttpRequest, player: Player) -> str:
    """A token that works once, and replaces any earlier one."""
    token = presses.secret_of(request, "transfer")[:32]
    if player.transfer_digest == digest_of(token) and not is_open(player):
        token = secrets.token_hex(16)  # The page was sent again after its link was used.
    player.transfer_digest, player.transfer_expires = digest_of(token), timezone.now() + TRANSFER_LIFE
    with in_turn():
        player.save(update_fields=["transfer_digest", "transfer_expires"])
    return token


def offers(token: str) -> QuerySet[Player]:
    """The player whose token it is or was."""
    return Player.objects.filter(transfer_digest=digest_of(token))


def is_open(owner: Player) -> bool:
    return bool(owner.transfer_expires and owner.transfer_expires > timezone.now())


def accept_transfer(request: HttpRequest, token: str) -> bool:
    """Join all that this device's player has to the offer's player. True if they are one already."""
    with in_turn():
        owner = offers(token).select_for_update().first()
        if not owner or owner == presser_of(request):
            return bool(owner)
        if not is_open(owner):
            return False
        newcomer = enrol(request)
        newcomer.games.update(player=owner)
        newcomer.attempts.update(player=owner)
        newcomer.devices.update(player=owner)
        newcomer.delete()
        offers(token).update(transfer_expires=None, last_choice=owner.last_choice or newcomer.last_choice)
        return True
