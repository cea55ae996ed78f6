"""Players, and the ways in to them."""

import secrets

from django.db import models
from django.utils import timezone


def new_game_key() -> str:
    return secrets.token_hex(8)


class Player(models.Model):
    created = models.DateTimeField(auto_now_add=True)
    last_choice = models.JSONField(default=dict, help_text="What they last put in the New Puzzle form.")
    removed = models.JSONField(default=list, help_text="Puzzles of games lately removed, not to deal again.")

    def __str__(self) -> str:
        return f"Player {self.pk}"

    @property
    def tag(self) -> str:
        """A name that no other player gets, even when a restored database uses their number again."""
        return f"{self.pk}-{self.created:%y%m%d%H%M%S%f}"


class Key(models.Model):
    """What brings a player's data to any device. Only a digest is kept. Joined players have several."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="keys")
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"A key of player {self.player_id}"


class Device(models.Model):
    """A browser. Only a digest of its cookie is kept, so a copy of the database opens nobody's games."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")

    def __str__(self) -> str:
        return f"A device of player {self.player_id}"


class Attempt(models.Model):
    """One chance that a player had to use a technique, in an exercise or a game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    technique = models.CharField(max_length=24)
    made = models.DateTimeField(default=timezone.now)
    is_right = models.BooleanField(help_text="First time, and with no help.")
    exercise = models.PositiveIntegerField(null=True, help_text="Its number, or nothing if it was in a game.")

    def __str__(self) -> str:
        return f"Attempt at {self.technique}"
