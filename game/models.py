import base64
import hashlib
import secrets
from collections.abc import Sequence
from datetime import date, timedelta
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


def new_game_key() -> str:
    return secrets.token_hex(8)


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
        """Entered puzzles that no game, publication or printed code leads to."""
        return self.filter(in_stock=False, is_permanent=False, games=None, publications=None)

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


_NAMED_BY = ("puzzle", "publication")


class GameQuerySet(models.QuerySet["Game"]):
    def on_record(self) -> "GameQuerySet":
        return self.filter(is_trial=False)

    def unfinished(self) -> "GameQuerySet":
        return self.on_record().filter(finished=None).select_related(*_NAMED_BY).order_by("-updated", "-id")

    def finished(self) -> "GameQuerySet":
        return self.on_record().exclude(finished=None).select_related(*_NAMED_BY).order_by("-finished", "-id")

    def of_day(self, day: date) -> "Game | None":
        return self.filter(day=day).select_related("puzzle").first()

    def by_day(self, first: date, last: date) -> dict[date | None, "Game"]:
        return {game.day: game for game in self.filter(day__range=(first, last)).select_related("puzzle")}


class Game(models.Model):
    """One player's moves on one puzzle. `game.moves.marks` describes its `squares` and `checkpoint`.

    Those and its changes go once it is finished and packed, so read them with `game.saving.transcript`.
    """

    NO_DAY = {"day": None, "started_on_the_day": False}
    """What makes a daily game an ordinary one."""

    key = models.CharField(max_length=16, unique=True, default=new_game_key)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="games")
    day = models.DateField(null=True, blank=True, help_text="Set for a daily puzzle.")
    started_on_the_day = models.BooleanField(default=False)
    publication = models.ForeignKey(Publication, models.SET_NULL, null=True, blank=True, related_name="games")
    is_trial = models.BooleanField(default=False, help_text="A setter's own, which is on nobody's record.")
    began_filled = models.BooleanField(default=False, help_text="Some numbers came with it from the solver.")
    squares = models.JSONField(default=dict)
    checkpoint = models.JSONField(null=True, blank=True)
    history_at = models.PositiveIntegerField(default=0, help_text="How many edits Undo could take back.")
    history_end = models.PositiveIntegerField(default=0, help_text="Those, and the edits that Redo offers.")
    history_bytes = models.PositiveBigIntegerField(default=0, help_text="Of all the changes ever recorded.")
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every move.")
    senders = models.JSONField(default=list, help_text="Each page's last applied move, the latest page last.")
    elapsed_ms = models.PositiveBigIntegerField(default=0)
    hints = models.JSONField(default=dict, help_text="How many were taken, by technique.")
    last_hint = models.CharField(max_length=40, blank=True, help_text="So that one hint is counted once.")
    press = models.CharField(max_length=32, blank=True, help_text="The press of a button that started it.")
    is_credited = models.BooleanField(default=False, help_text="What it shows is among the attempts.")
    predates_tickets = models.BooleanField(
        default=False, help_text="It is empty, and a device that has moves for it could not make it again."
    )
    started = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)
    finished = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["player", "puzzle"], name="seen")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"], condition=models.Q(day__isnull=False), name="one_game_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.key])

    @property
    def published(self) -> Publication | None:
        """What it was begun from, unless that has been withdrawn."""
        return self.publication if self.publication and not self.publication.withdrawn_by else None

    @property
    def title(self) -> str:
        return self.published.title if self.published else self.puzzle.name

    @property
    def head(self) -> tuple[str, int] | None:
        """The sender and seq of its last move."""
        return tuple(self.senders[-1]) if self.senders else None

    @property
    def hints_used(self) -> int:
        return sum(self.hints.values())

    @property
    def percent_filled(self) -> int:
        puzzle = self.puzzle.parsed
        free = sum(not puzzle.givens[square] for square in puzzle.squares)
        return 100 * sum(bool(number) for number, *_ in self.squares.values()) // free if free else 100


class GameAlias(models.Model):
    """Another key for a day's game, under which a device began it or another player had it."""

    key = models.CharField(primary_key=True, max_length=16)
    game = models.ForeignKey(Game, models.CASCADE, related_name="aliases")
    version = models.PositiveIntegerField(default=0, help_text="The last that it had as a game of its own.")

    def __str__(self) -> str:
        return f"Alias {self.key}"


class Tombstone(models.Model):
    """The key of a game, or the tag of a player, that was deleted on purpose and is not to be made again."""

    name = models.CharField(primary_key=True, max_length=40)
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Tombstone of {self.name}"


class PackedHistory(models.Model):
    """A finished game's moves, hints and board, as `game.saving.transcript.packed` writes them."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="packed")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"History of game {self.game_id}"


class Change(models.Model):
    """One move of a game's history. Those from release 1 have no action, device or times."""

    class Stack(models.TextChoices):
        DONE = "done"
        UNDONE = "undone"

    game = models.ForeignKey(Game, models.CASCADE, related_name="changes", db_index=False)
    position = models.PositiveIntegerField(help_text="The game's version once this move was applied.")
    name = models.CharField(max_length=48, default="", help_text="Its sender and seq, which Undo names.")
    action = models.CharField(max_length=16, default="")
    device = models.CharField(max_length=8, default="")
    made = models.DateTimeField(null=True)
    elapsed_ms = models.PositiveBigIntegerField(null=True, help_text="The playing time by then.")
    squares = models.JSONField(help_text="What it changed: {square: [before, after]}.")
    stack = models.CharField(max_length=6, choices=Stack, default="", help_text="Only an edit has one.")
    stacked_at = models.PositiveIntegerField(default=0, help_text="The version that put it on that stack.")
    history_bytes = models.PositiveBigIntegerField(default=0, help_text="The game's, with this change.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "position"], name="one_change_a_position")]
        indexes = [models.Index(fields=["game", "stack", "stacked_at"], name="stacks")]

    def __str__(self) -> str:
        return f"Change {self.position}"


class HintTaken(models.Model):
    """When a hint that the game counts was taken. Release 1 kept only the counts."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hints_taken")
    position = models.PositiveIntegerField(help_text="The game's version at the time.")
    elapsed_ms = models.PositiveBigIntegerField(help_text="The playing time by then.")
    technique = models.CharField(max_length=24)
    square = models.PositiveIntegerField(null=True, help_text="The one that it was about.")

    def __str__(self) -> str:
        return f"Hint at {self.position}"


class Attempt(models.Model):
    """One chance that a player had to use a technique, in an exercise or a game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    technique = models.CharField(max_length=24)
    made = models.DateTimeField(default=timezone.now)
    is_right = models.BooleanField(help_text="First time, and with no help.")
    exercise = models.PositiveIntegerField(null=True, help_text="Its number, or nothing if it was in a game.")

    def __str__(self) -> str:
        return f"Attempt at {self.technique}"


class Daily(models.Model):
    """A day's puzzle, fixed when the first player needs it."""

    day = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="dailies")

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return self.day.isoformat()
