"""Puzzles, which are named by their content and belong to nobody."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property, lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.themes import THEMES, named
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.techniques import Difficulty
from solver.formats import parse
from solver.generator.shelves import Shelf
from solver.words.kinds import describe_kind

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

# Every move needs its puzzle's rooms, and a link always means the same puzzle.
_parse_link = lru_cache(maxsize=256)(parse)


def pack_grid(grid: Sequence[int]) -> str:
    return "".join(_DIGITS[number] for number in grid)


def slug_for(link: str) -> str:
    """A puzzle's short name in addresses, the same on every server."""
    return base64.b32encode(hashlib.sha256(link.encode()).digest()[:10]).decode().lower()


class StoredPuzzleQuerySet(models.QuerySet["StoredPuzzle"]):
    def stock(self) -> "StoredPuzzleQuerySet":
        return self.filter(in_stock=True)

    def graded(self) -> "StoredPuzzleQuerySet":
        """By today's rules. The stocker goes over what earlier releases stored."""
        return self.exclude(effort=None)

    def dealable(self) -> "StoredPuzzleQuerySet":
        """Not a themed one, nor the daily puzzle of a day that is still on somewhere, or yet to come."""
        yesterday = timezone.now().date() - timedelta(days=1)
        return self.filter(theme="").exclude(pk__in=Daily.objects.filter(day__gte=yesterday).values("puzzle"))

    def unused(self) -> "StoredPuzzleQuerySet":
        """Entered puzzles that no game, publication, set or printed code leads to."""
        return self.filter(in_stock=False, is_permanent=False, games=None, publications=None, entries=None)

    def on_shelf(self, shelf: Shelf) -> "StoredPuzzleQuerySet":
        return self.stock().filter(
            width=shelf.width,
            height=shelf.height,
            biggest_room=shelf.biggest_room,
            difficulty=shelf.difficulty,
        )


class StoredPuzzle(models.Model):
    """A puzzle of the public stock, or one that somebody entered to play or print."""

    slug = models.CharField(max_length=16, unique=True)
    link = models.TextField()
    solution = models.TextField(
        blank=True, help_text="One base-36 digit a square. Blank unless it is unique."
    )
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    biggest_room = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=8, blank=True, choices=[(d.value, d.value) for d in Difficulty])
    effort = models.FloatField(null=True, blank=True, help_text="From 1 to 10. Blank until it is graded.")
    techniques = models.CharField(max_length=300, blank=True, help_text="Those it needs, joined by commas.")
    in_stock = models.BooleanField(default=False)
    superseded = models.BooleanField(
        default=False, help_text="Made to an earlier standard, so it is dealt only after the others."
    )
    fingerprint = models.CharField(
        max_length=32, blank=True, help_text="Shared by rotations and mirror images."
    )
    theme = models.CharField(max_length=16, blank=True, help_text="Its key, if it was made for a Saturday.")
    handed_out = models.BooleanField(default=False)
    is_permanent = models.BooleanField(
        default=False, help_text="A QR code leads here, so it is never pruned."
    )
    created = models.DateTimeField(auto_now_add=True)

    objects = StoredPuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = "puzzle"
        constraints = [
            models.UniqueConstraint(
                fields=["fingerprint"], condition=models.Q(in_stock=True), name="stocked_once"
            )
        ]
        indexes = [
            models.Index(
                fields=["width", "height", "biggest_room", "difficulty", "superseded", "id"],
                condition=models.Q(in_stock=True),
                name="shelf",
            )
        ]

    def __str__(self) -> str:
        return describe_kind(self.width, self.height, self.difficulty)

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.slug])

    @property
    def name(self) -> str:
        return str(THEMES[self.theme].name) if self.theme in THEMES else ""

    @property
    def full_name(self) -> str:
        return named(self.name, str(self))

    @property
    def parsed(self) -> Puzzle:
        return _parse_link(self.link)

    @cached_property
    def answer(self) -> Grid:
        return tuple(int(digit, 36) for digit in self.solution)

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.width, self.height, self.biggest_room, Difficulty(self.difficulty))


class Daily(models.Model):
    """A day's puzzle, fixed when the first player needs it."""

    day = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="dailies")

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return self.day.isoformat()
