"""The link that joins another device to a player."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.models import Player
from game.players.identity import digest_of

TRANSFER_LIFE = timedelta(hours=24)


def offer_transfer(player: Player) -> str:
    """A token that works once, and replaces any earlier one."""
    token = secrets.token_urlsafe(24)
    player.transfer_digest, player.transfer_expires = digest_of(token), timezone.now() + TRANSFER_LIFE
    player.save(update_fields=["transfer_digest", "transfer_expires"])
    return token


def player_offering(token: str) -> Player | None:
    return Player.objects.filter(
        transfer_digest=digest_of(token), transfer_expires__gt=timezone.now()
    ).first()


@transaction.atomic
def accept_transfer(token: str, newcomer: Player) -> bool:
    """Join the newcomer's games and devices to those of the player who made the offer."""
    owner = player_offering(token)
    if not owner or owner == newcomer:
        return bool(owner)
    if not Player.objects.filter(pk=owner.pk, transfer_digest=digest_of(token)).update(transfer_digest=""):
        return False
    newcomer.games.update(player=owner)
    newcomer.devices.update(player=owner)
    newcomer.delete()
    return True
