"""The few places in a game that are worth a second look. At each, no number on the board is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from game.moves.marks import grid_of
from game.saving.transcript import PastHint, Transcript
from solver.engine.deadline import Deadline
from solver.engine.hindsight import Hindsight
from solver.engine.rules import wrong_squares

MOST_MOMENTS = 3
_SHORTEST_PAUSE_MS = 2000
_TIMES_THE_MEDIAN = 2
_LONGEST_SLIP_MS = 5000
"""A wrong number that is mended sooner, before anything else is written, was a slip of the finger."""


class Kind(StrEnum):
    """What a moment is. Of two at one position, the first is told."""

    MISTAKE = "mistake"
    HINT = "hint"
    PAUSE = "pause"


class Moment(NamedTuple):
    kind: Kind
    moves_before: int
    """The board is as it stood before this move."""
    start_ms: int
    at_ms: int
    """When the wrong number was written, the hint taken, or the pause begun."""
    end_ms: int
    """In a game with no times, all three are 0."""
    square: int | None
    """Where the wrong number went, what the hint was about, or where the pause ended."""
    number: int = 0
    written_since: int = 0
    hints_since: int = 0
    """For a mistake: its number, and the other squares and the hints before all was right again."""
    followed_a_hint: bool = False

    @property
    def duration_ms(self) -> int:
        return self.end_ms - self.start_ms


@dataclass
class _Stretch:
    """A stretch of play in which the numbers on the board stay the same."""

    start_ms: int
    is_right: bool
    is_full: bool
    end_ms: int = 0
    end_move: int = 0
    hints: list[PastHint] = field(default_factory=list)

    @property
    def duration_ms(self) -> int:
        return self.end_ms - self.start_ms


def moments_of(transcript: Transcript) -> list[Moment]:
    """The one of each kind that has most to teach, and then the best of the rest, in the order of play."""
    stretches = list(_stretches(transcript))
    usual_ms = median([stretch.duration_ms for stretch in stretches] or [0])
    shortest_pause_ms = max(_SHORTEST_PAUSE_MS, _TIMES_THE_MEDIAN * usual_ms)
    found = [
        moment
        for index, stretch in enumerate(stretches)
        if stretch.is_right and not stretch.is_full
        if (
            moment := _mistake(transcript, stretches, index, shortest_pause_ms)
            or _wait(transcript, stretch, shortest_pause_ms)
        )
    ]
    depth = dict(zip(found, _depths(transcript, found), strict=True))
    found = [moment for moment in found if depth[moment] or moment.kind is Kind.MISTAKE] or found[-1:]
    found.sort(key=lambda moment: (depth[moment], moment.duration_ms, moment.written_since), reverse=True)
    best = {moment.kind: moment for moment in reversed(found)}.values()
    chosen = list(dict.fromkeys([*best, *found]))[:MOST_MOMENTS]
    return sorted(chosen, key=lambda moment: moment.moves_before)


def _depths(transcript: Transcript, moments: list[Moment]) -> Iterator[int]:
    """For each in turn: 2 if no single was left, 0 if it was about a one-square room, and otherwise 1."""
    puzzle, board, played = transcript.puzzle, Hindsight(transcript.puzzle, Deadline()), 0
    grid = list(grid_of(puzzle, transcript.start))
    for moment in moments:
        for move in transcript.moves[played : moment.moves_before]:
            for square, number in move.numbers.items():
                grid[square] = number
        played = moment.moves_before
        board.look_at(grid)
        is_plain = moment.square in puzzle.squares and len(puzzle.room_at(moment.square or 0)) == 1
        yield 0 if is_plain else 1 if board.has_singles() else 2


def _stretches(transcript: Transcript) -> Iterator[_Stretch]:
    answer, is_timed = transcript.answer, transcript.is_timed
    grid = grid_of(transcript.puzzle, transcript.start)
    empty = {square for square in transcript.puzzle.squares if not grid[square]}
    wrong = set(wrong_squares(grid, answer))
    hints = transcript.hints[::-1]
    stretch = _Stretch(transcript.start_ms if is_timed else 0, not wrong, not empty)
    for index, move in enumerate(transcript.moves):
        while hints and hints[-1].moves_before <= index:
            stretch.hints.append(hints.pop())
        if not (numbers := move.numbers):
            continue
        stretch.end_move, stretch.end_ms = index, (move.elapsed_ms or 0) if is_timed else 0
        yield stretch
        empty.difference_update(numbers)
        wrong.difference_update(numbers)
        empty.update(square for square, number in numbers.items() if not number)
        wrong.update(square for square, number in numbers.items() if number not in (0, answer[square]))
        stretch = _Stretch(stretch.end_ms, not wrong, not empty)


def _mistake(
    transcript: Transcript, stretches: list[_Stretch], index: int, shortest_pause_ms: float
) -> Moment | None:
    """A wrong number that ended this stretch, if it stood. A pause or hint before it is part of it."""
    before = stretches[index]
    written = transcript.moves[before.end_move].written
    square = next((square for square, number in written.items() if number != transcript.answer[square]), None)
    if square is None:
        return None
    end = index + 1
    while end < len(stretches) and not stretches[end].is_right:
        end += 1
    astray = stretches[index + 1 : end]
    since = {other for stretch in astray[:-1] for other in transcript.moves[stretch.end_move].written} - {
        square
    }
    hints = sum(len(stretch.hints) for stretch in astray)
    end_ms = stretches[end - 1].end_ms
    if not (since or hints or before.hints or end_ms - before.end_ms > _LONGEST_SLIP_MS):
        return None
    start_ms = before.start_ms if before.hints or before.duration_ms >= shortest_pause_ms else before.end_ms
    times = start_ms, before.end_ms, end_ms
    return Moment(
        Kind.MISTAKE, before.end_move, *times, square, written[square], len(since), hints, bool(before.hints)
    )


def _wait(transcript: Transcript, stretch: _Stretch, shortest_pause_ms: float) -> Moment | None:
    """A hint, or else a pause."""
    start_ms, end_ms = stretch.start_ms, stretch.end_ms
    if stretch.hints:
        hint = stretch.hints[0]
        taken_ms = min(max(hint.elapsed_ms, start_ms), end_ms)
        return Moment(Kind.HINT, hint.moves_before, start_ms, taken_ms, end_ms, hint.square)
    if stretch.duration_ms >= shortest_pause_ms:
        square = min(transcript.moves[stretch.end_move].numbers)
        return Moment(Kind.PAUSE, stretch.end_move, start_ms, start_ms, end_ms, square)
    return None
