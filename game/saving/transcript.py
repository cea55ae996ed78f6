"""A game from its start to its end, as plain data that the worker can be given."""

import json
import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from operator import xor
from typing import NamedTuple

from game.models import Game, PackedHistory
from game.moves.marks import BLANK, Difference, Mark, Marks, difference_from_json, from_json
from game.saving.history import SQUARES_AS_TEXT
from solver.engine.puzzle import Grid, Puzzle

MOST_MOVES = 8000
MOST_SQUARES = 40_000
"""Of a longer history, only the end is read."""
_PAGE = 500
_WRITING = ("enter", "enter-and-tidy")


class PastMove(NamedTuple):
    """A move that changed the board. One from release 1 has no action or time."""

    action: str
    elapsed_ms: int | None
    squares: Difference
    seat: int | None = None
    """Of whoever made it, if that was somebody else."""

    @property
    def numbers(self) -> dict[int, int]:
        """The squares whose number it changed, and what they became."""
        return {
            s: after.number for s, (before, after) in self.squares.items() if before.number != after.number
        }

    @property
    def written(self) -> dict[int, int]:
        """The numbers that the player chose, unlike those that Undo or a checkpoint brought back."""
        numbers = self.numbers
        is_by_hand = self.action in _WRITING or (not self.action and len(numbers) == 1)
        return {square: number for square, number in numbers.items() if number} if is_by_hand else {}


class PastHint(NamedTuple):
    """A hint."""

    moves_before: int
    """How many moves came before it."""
    elapsed_ms: int
    technique: str
    square: int | None


class Transcript(NamedTuple):
    puzzle: Puzzle
    answer: Grid
    start: Marks
    """What was imported, or what stood before the oldest move that is kept."""
    moves: list[PastMove]
    hints: list[PastHint]
    undated_hints: Counter[str]
    """By technique, those of which only a count was kept."""
    is_whole: bool

    @property
    def is_timed(self) -> bool:
        return all(move.elapsed_ms is not None for move in self.moves) and bool(
            self.moves and self.moves[-1].elapsed_ms
        )

    @property
    def start_ms(self) -> int:
        """Where the transcript begins, in playing time."""
        return 0 if self.is_whole or not self.moves else self.moves[0].elapsed_ms or 0

    def marks_before(self, move: int) -> Marks:
        marks = dict(self.start)
        for each in self.moves[:move]:
            marks.update({square: after for square, (_, after) in each.squares.items()})
        return _without_blanks(marks)


def transcript_of(game: Game) -> Transcript:
    """A finished game's transcript, whether or not it is packed yet."""
    # The rows come first, since packing can take them away while they are being read.
    from_rows = _from_rows(game)
    return _unpacked(game) or from_rows


def marks_of(game: Game) -> Marks:
    """What is written on a game's board."""
    if game.finished and not game.squares and (transcript := _unpacked(game)):
        return transcript.marks_before(len(transcript.moves))
    return from_json(game.squares)


def packed(transcript: Transcript) -> bytes:
    """Compressed JSON. Like values stand together, and a mark is given as its XOR with the one before."""
    moves = transcript.moves
    changes = [(square, *map(xor, *pair)) for move in moves for square, pair in move.squares.items()]
    times = [0, *(move.elapsed_ms for move in moves if move.elapsed_ms is not None)]
    parts = {
        "is_whole": transcript.is_whole,
        "start": transcript.start,
        "hints": transcript.hints,
        "actions": [move.action for move in moves],
        "sizes": [len(move.squares) for move in moves],
        "untimed": [index for index, move in enumerate(moves) if move.elapsed_ms is None],
        "waits": [later - earlier for earlier, later in pairwise(times)],
        "changes": list(zip(*changes, strict=True)),
    }
    if any(move.seat for move in moves):
        parts["seats"] = [move.seat for move in moves]
    return zlib.compress(json.dumps(parts, separators=(",", ":")).encode(), 9)


def _unpacked(game: Game) -> Transcript | None:
    if not (data := PackedHistory.objects.filter(game=game).values_list("data", flat=True).first()):
        return None
    parts = json.loads(zlib.decompress(data))
    changes, times = zip(*parts["changes"], strict=True), accumulate(parts["waits"])
    marks, moves, untimed = dict(from_json(parts["start"])), [], set(parts["untimed"])
    seats = parts.get("seats") or [None] * len(parts["sizes"])
    for index, (action, size, seat) in enumerate(zip(parts["actions"], parts["sizes"], seats, strict=True)):
        squares = {}
        for square, *change in islice(changes, size):
            before = marks.get(square, BLANK)
            marks[square] = Mark(*map(xor, before, change))
            squares[square] = before, marks[square]
        moves.append(PastMove(action, None if index in untimed else next(times), squares, seat))
    hints = [PastHint(*hint) for hint in parts["hints"]]
    return _transcript(game, from_json(parts["start"]), moves, hints, parts["is_whole"])


def _from_rows(game: Game) -> Transcript:
    """Work backwards from the last board, since the first moves may have been forgotten."""
    marks, moves, earliest = dict(from_json(game.squares)), {}, 1
    for earliest, move in _latest_first(game):
        # Release 1 kept no Undo, so a change that it took back is one that does not fit.
        if move.squares and all(marks.get(s, BLANK) == after for s, (_, after) in move.squares.items()):
            if move.action == "load" and earliest == 1:
                break
            marks.update({square: before for square, (before, _) in move.squares.items()})
            moves[earliest] = move
    positions = sorted(moves)
    dated = game.hints_taken.filter(position__gte=earliest - 1).order_by("position", "id")
    hints = [
        PastHint(bisect_right(positions, hint.position), hint.elapsed_ms, hint.technique, hint.square)
        for hint in (dated if game.hints else ())
    ]
    return _transcript(game, _without_blanks(marks), [moves[at] for at in positions], hints, earliest == 1)


def _transcript(
    game: Game, start: Marks, moves: list[PastMove], hints: list[PastHint], is_whole: bool
) -> Transcript:
    undated = Counter(game.hints) - Counter(hint.technique for hint in hints)
    return Transcript(game.puzzle.parsed, game.puzzle.answer, start, moves, hints, undated, is_whole)


def _latest_first(game: Game) -> Iterator[tuple[int, PastMove]]:
    """Each move, after its position."""
    rows = game.changes.order_by("-position").values_list(
        "position", "action", "elapsed_ms", "seat", SQUARES_AS_TEXT
    )
    squares_left = MOST_SQUARES
    for start in range(0, MOST_MOVES, _PAGE):
        page = rows[start : start + _PAGE]
        for position, action, elapsed_ms, seat, text in page:
            yield (
                position,
                (move := PastMove(action, elapsed_ms, difference_from_json(json.loads(text)), seat)),
            )
            squares_left -= len(move.squares)
            if squares_left <= 0:
                return
        if len(page) < _PAGE:
            return


def _without_blanks(marks: Marks) -> Marks:
    return {square: mark for square, mark in marks.items() if mark != BLANK}
