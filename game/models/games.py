"""Games, and their histories."""

from datetime import date
from functools import cached_property

from django.db import models
from django.urls import reverse

from game.models.made import Entry, Member, Publication
from game.models.parties import Seat
from game.models.players import Player, new_game_key
from game.models.puzzles import StoredPuzzle

_NAMED_BY = ("puzzle", "publication", "entry__puzzle_set", "entry__puzzle", "entry__publication", "member")


class GameQuerySet(models.QuerySet["Game"]):
    def on_record(self) -> "GameQuerySet":
        return self.filter(is_trial=False)

    def solo(self) -> "GameQuerySet":
        """Those whose times, hints and moves tell of their player alone."""
        return self.on_record().filter(is_shared=False)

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
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="games")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="games")
    is_trial = models.BooleanField(default=False, help_text="A setter's own, which is on nobody's record.")
    is_shared = models.BooleanField(default=False, help_text="Somebody else has been on its board.")
    began_filled = models.BooleanField(default=False, help_text="Some numbers came with it from the solver.")
    squares = models.JSONField(default=dict)
    checkpoint = models.JSONField(null=True, blank=True)
    history_at = models.PositiveIntegerField(default=0, help_text="How many edits Undo could take back.")
    history_end = models.PositiveIntegerField(default=0, help_text="Those, and the edits that Redo offers.")
    history_bytes = models.PositiveBigIntegerField(default=0, help_text="Of all the changes ever recorded.")
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every move.")
    senders = models.JSONField(default=list, help_text="Each page's last applied move, the latest page last.")
    device = models.CharField(max_length=8, blank=True, help_text="The player's that had it open last.")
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

    @cached_property
    def seat(self) -> Seat | None:
        return Seat.objects.filter(game=self.pk).select_related("party").first() if self.pk else None

    @property
    def published(self) -> Publication | None:
        """What it was begun from, unless that has been withdrawn."""
        return self.publication if self.publication and not self.publication.withdrawn_by else None

    @property
    def title(self) -> str:
        if self.entry:
            return str(self.entry)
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
    seat = models.PositiveBigIntegerField(
        null=True, help_text="Of whoever made it, if that was somebody else."
    )
    is_from_a_hint = models.BooleanField(null=True)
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
