"""How a class is getting on, in three queries however large it is."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from statistics import mode
from time import thread_time
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from game.models import Change, Entry, Game, Member
from game.moves.marks import from_json, grid_of
from game.sets.visits import Visit, how_far
from solver.engine.deadline import Deadline
from solver.engine.explanation import next_steps
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import wrong_squares
from solver.engine.techniques import LADDER

STUCK_AFTER, AWAY_AFTER = timedelta(minutes=2), timedelta(minutes=30)
_SECONDS_FOR_A_STEP, _SECONDS_FOR_THEM_ALL = 0.05, 0.1


class Standing(NamedTuple):
    """A pupil's game on one puzzle."""

    entry: Entry
    game: Game
    last_active: datetime

    @property
    def grid(self) -> Grid:
        stored = self.entry.puzzle
        return stored.answer if self.game.finished else grid_of(stored.parsed, from_json(self.game.squares))

    @property
    def percent(self) -> int:
        return 100 if self.game.finished else self.game.percent_filled

    @property
    def wrong(self) -> list[int]:
        return list(wrong_squares(self.grid, self.entry.puzzle.answer))

    @property
    def idle_minutes(self) -> int:
        return (timezone.now() - self.last_active) // timedelta(minutes=1)

    @property
    def state(self) -> str:
        idle = timezone.now() - self.last_active
        if self.game.finished or self.wrong:
            return "solved" if self.game.finished else "wrong"
        if self.grid == self.entry.puzzle.answer:
            return "unchecked"
        return "away" if idle >= AWAY_AFTER else "stuck" if idle >= STUCK_AFTER else "playing"


class Pupil(NamedTuple):
    member: Member
    standings: list[Standing]

    @property
    def name(self) -> str:
        return self.member.nickname

    @property
    def current(self) -> Standing | None:
        return max(self.standings, key=lambda each: each.last_active, default=None)

    @property
    def solved(self) -> int:
        return sum(bool(each.game.finished) for each in self.standings)

    @property
    def hints(self) -> int:
        return sum(each.game.hints_used for each in self.standings)


class HoldUp(NamedTuple):
    pupils: int
    entry: Entry
    square: str
    technique: str


def pupils_of(visit: Visit) -> list[Pupil]:
    """The owner learns nothing of a pupil that does not come through here."""
    last_move = Change.objects.filter(game=OuterRef("pk")).order_by("-position").values("made")[:1]
    games = Game.objects.filter(member__puzzle_set=visit.puzzle_set, entry__puzzle_set=visit.puzzle_set)
    timed = games.defer("checkpoint", "senders").annotate(
        last_active=Coalesce("finished", Subquery(last_move), "started")
    )
    entries, by_member = (
        {entry.pk: entry for entry in visit.entries},
        defaultdict[int | None, dict[int, Standing]](dict),
    )
    for game in sorted(timed, key=how_far):
        if entry := entries.get(game.entry_id or 0):
            game.puzzle = entry.puzzle
            by_member[game.member_id][entry.number] = Standing(entry, game, vars(game)["last_active"])
    pupils = [
        Pupil(member, [standing for _, standing in sorted(by_member[member.pk].items())])
        for member in visit.puzzle_set.members.all()
    ]
    return sorted(pupils, key=lambda pupil: pupil.name.casefold())


def hold_up(pupils: list[Pupil]) -> HoldUp | None:
    """The kind of step that comes next for most of those who are stuck, and its commonest square."""
    squares = defaultdict(list)
    for entry, square, technique in _next_for_the_stuck(pupils):
        squares[entry, technique].append(square)
    if not squares:
        return None
    (entry, technique), most = max(squares.items(), key=lambda item: len(item[1]))
    return HoldUp(len(most), entry, entry.puzzle.parsed.name(mode(most)), technique)


def most_hinted(pupils: list[Pupil]) -> str:
    """A technique's key, or nothing."""
    hints = sum((Counter(each.game.hints) for pupil in pupils for each in pupil.standings), Counter[str]())
    return max((each.key for each in LADDER if hints[each.key]), key=hints.__getitem__, default="")


def _next_for_the_stuck(pupils: list[Pupil]) -> Iterator[tuple[Entry, int, str]]:
    """Those that there is no time for are reached on a later look, since the others are remembered."""
    deadline = Deadline(_SECONDS_FOR_THEM_ALL, thread_time)
    for each in (pupil.current for pupil in pupils):
        if each and each.state == "stuck" and deadline.remaining > 0:
            yield each.entry, *_next_step(each.entry.puzzle.parsed, each.grid, each.entry.puzzle.answer)


@lru_cache(maxsize=1024)
def _next_step(puzzle: Puzzle, grid: Grid, answer: Grid) -> tuple[int, str]:
    """The square that falls next, and the hardest technique that it needs."""
    steps = next_steps(puzzle, grid, answer, Deadline(_SECONDS_FOR_A_STEP, thread_time))
    used = {step.technique for step in steps}
    return steps[-1].squares[0], next(
        (each.key for each in reversed(LADDER) if each.key in used), steps[-1].technique
    )
