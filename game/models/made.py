"""What players make and hand on."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from game.models.players import Player, new_game_key
from game.models.puzzles import StoredPuzzle


class Draft(models.Model):
    """A puzzle on a player's bench. `game.setting.drawings` describes its `drawing`."""

    key = models.CharField(max_length=16, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="drafts")
    drawing = models.JSONField()
    stamp = models.CharField(max_length=48, help_text="The page that saved it last, and its count of saves.")
    updated = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Draft {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("bench", args=[self.key])


class Publication(models.Model):
    """A puzzle that a player has handed on, with their words. Its key is the only way to it."""

    LONGEST_TITLE, LONGEST_NAME, LONGEST_LINE = 60, 40, 120

    key = models.CharField(max_length=16, unique=True, default=new_game_key)
    player = models.ForeignKey(Player, models.CASCADE, related_name="publications")
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="publications")
    title = models.CharField(max_length=LONGEST_TITLE)
    author = models.CharField(max_length=LONGEST_NAME, blank=True)
    line = models.CharField(max_length=LONGEST_LINE, blank=True)
    withdrawn_by = models.CharField(
        max_length=6, blank=True, choices=[("setter", "setter"), ("admin", "admin")]
    )
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("publication", args=[self.key])


class PuzzleSet(models.Model):
    """A titled, ordered list of puzzles. Its key is the only way to it, or for a class, its code."""

    LONGEST_TITLE, MOST_ENTRIES, MOST_MEMBERS = 60, 200, 200

    class Sharing(models.TextChoices):
        PRIVATE = "private"
        LINK = "link"
        CLASS = "class"

    key = models.CharField(max_length=16, unique=True, default=new_game_key)
    player = models.ForeignKey(Player, models.CASCADE, related_name="sets")
    title = models.CharField(max_length=LONGEST_TITLE)
    sharing = models.CharField(max_length=7, choices=Sharing, default=Sharing.PRIVATE)
    is_closed = models.BooleanField(default=False, help_text="A class that takes no newcomers.")
    code = models.CharField(max_length=8, unique=True)
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("set", args=[self.key])

    @property
    def is_a_class(self) -> bool:
        return self.sharing == self.Sharing.CLASS

    def is_open_to(self, player: Player | None) -> bool:
        return self.sharing != self.Sharing.PRIVATE or bool(player and player.pk == self.player_id)


class Entry(models.Model):
    """A puzzle's place in a set."""

    puzzle_set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1, with no gaps.")
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="entries")
    publication = models.ForeignKey(
        Publication, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    own_title = models.CharField(max_length=PuzzleSet.LONGEST_TITLE, blank=True)
    page = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Of the book that it was read from."
    )
    doubts = models.JSONField(default=list, help_text="The squares that were unclear there.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["puzzle_set", "puzzle"], name="once_in_a_set")]

    def __str__(self) -> str:
        if self.title:
            return gettext("{number}. {title}").format(number=self.number, title=self.title)
        return gettext("{title}, no. {number}").format(number=self.number, title=self.puzzle_set.title)

    @property
    def published(self) -> Publication | None:
        return self.publication if self.publication and not self.publication.withdrawn_by else None

    @property
    def title(self) -> str:
        return self.own_title or (self.published.title if self.published else self.puzzle.name)

    @property
    def needs_a_look(self) -> bool:
        return bool(self.doubts) or not self.puzzle.solution


class Member(models.Model):
    """A pupil in a class. On a shared tablet, one player is several."""

    LONGEST_NICKNAME = 24

    puzzle_set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    nickname = models.CharField(max_length=LONGEST_NICKNAME)
    joined = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.nickname
