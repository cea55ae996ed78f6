"""People who solve one puzzle together. Each has a game of their own, and those are kept in step."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from game.models.made import Entry


class PartyQuerySet(models.QuerySet["Party"]):
    def over(self) -> "PartyQuerySet":
        """Those with nobody in them, or one player whom nobody can join."""
        sized = self.annotate(size=models.Count("seats"))
        return self.filter(pk__in=sized.filter(models.Q(size=0) | models.Q(size=1, token=None)).values("pk"))


class Party(models.Model):
    MOST_SEATS = 8

    token = models.CharField(  # noqa: DJ001 (any number may have none, though it is unique)
        max_length=16, unique=True, null=True, help_text="Its link, until that is stopped."
    )
    next = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="On the next puzzle."
    )
    entry = models.ForeignKey(
        Entry, models.SET_NULL, null=True, related_name="+", help_text="If it is in a set."
    )

    objects = PartyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Party {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Seat(models.Model):
    """A game's place in a party. Whoever has been there longest is the host."""

    LONGEST_NICKNAME = 24

    party = models.ForeignKey(Party, models.CASCADE, related_name="seats")
    game = models.OneToOneField("game.Game", models.CASCADE, related_name="+")
    nickname = models.CharField(max_length=LONGEST_NICKNAME, blank=True)
    shape = models.PositiveSmallIntegerField(help_text="From 1 to 8. It marks what the player writes.")
    joined = models.DateTimeField(default=timezone.now)
    has_gone_on = models.BooleanField(default=False, help_text="It has had its place on the next puzzle.")
    presence = models.JSONField(default=dict, help_text="See `game.together.presence`.")

    class Meta:
        ordering = ["joined", "id"]

    def __str__(self) -> str:
        return self.name_for(self.nickname, self.shape)

    @staticmethod
    def name_for(nickname: str, shape: int) -> str:
        return nickname or gettext("Player {number}").format(number=shape)
