"""Which techniques a finished game shows that its player used. docs/review.md has the reasoning."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from time import thread_time
from typing import NamedTuple

from game.models import Game
from game.moves.marks import grid_of
from game.saving.transcript import PastHint, PastMove, Transcript, transcript_of
from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.hindsight import Hindsight
from solver.engine.rules import wrong_squares
from solver.engine.techniques import LADDER, TECHNIQUES, Difficulty
from solver.workers.jobs import work_out

_SECONDS = 0.25
# Past either share of the numbers, those that fit a technique may do so by chance.
_MOST_LEAPS = 0.1
_MOST_IN_READING_ORDER = 0.9


class Evidence(NamedTuple):
    technique: str
    is_right: bool
    """True if they evidently used it unaided, and false if they took a hint about it."""
    moves_before: int = 0
    """How many of the transcript's moves came before."""
    square: int | None = None


def evidence_in(game: Game) -> list[Evidence]:
    """What a game shows of each technique.

    In the order of play, after any hints whose moment is unknown. Empty if it can't be told quickly.
    """
    transcript = transcript_of(game)
    try:
        used = work_out(partial(techniques_used, transcript), _SECONDS, thread_time)
    except OutOfTime:
        return []
    hinted = [Evidence(technique, False) for technique in transcript.undated_hints.elements()]
    hinted += [Evidence(hint.technique, False, hint.moves_before, hint.square) for hint in transcript.hints]
    return sorted(
        (each for each in hinted + used if each.technique in TECHNIQUES), key=lambda e: e.moves_before
    )


def techniques_used(transcript: Transcript, deadline: Deadline) -> list[Evidence]:
    """Evidence for each number that shows a technique. Raises `OutOfTime`."""
    undated = [key for key in transcript.undated_hints if key in TECHNIQUES]
    if not transcript.is_whole or not all(map(_is_single, undated)):
        return []
    witness = _Witness(transcript, deadline)
    found = list(witness.watch())
    if witness.may_have_seen_copying:
        return []
    return [each for each in found if not (undated if _is_single(each.technique) else witness.saw_a_guess)]


def _is_single(technique: str) -> bool:
    return TECHNIQUES[technique].difficulty is Difficulty.EASY


class _Witness:
    """Watches a game, and keeps in mind all that the player could have learnt other than by reasoning."""

    def __init__(self, transcript: Transcript, deadline: Deadline) -> None:
        self.saw_a_guess = False
        self._judged = self._leaps = self._in_order = 0
        self._last_square = -1
        self._transcript = transcript
        self._board = Hindsight(transcript.puzzle, deadline)
        self._grid = list(grid_of(transcript.puzzle, transcript.start))
        self._tried = {square for square, number in enumerate(self._grid) if number}
        self._wrong = set(wrong_squares(self._grid, transcript.answer))
        self._hinted: set[int | None] = set()
        # Both last until the next number that is new and right.
        self._was_helped = self._was_wrong = False

    @property
    def may_have_seen_copying(self) -> bool:
        judged = self._judged
        return self._leaps > _MOST_LEAPS * judged or self._in_order > _MOST_IN_READING_ORDER * judged

    def watch(self) -> Iterator[Evidence]:
        hints: dict[int, list[PastHint]] = defaultdict(list)
        for hint in self._transcript.hints:
            hints[hint.moves_before].append(hint)
        for index, move in enumerate(self._transcript.moves):
            self._hinted.update(hint.square for hint in hints[index])
            self._was_helped |= bool(hints[index])
            if move.written and not self._wrong:
                yield from self._judge(index, move)
            self._follow(move)

    def _judge(self, index: int, move: PastMove) -> Iterator[Evidence]:
        board, answer = self._board, self._transcript.answer
        board.look_at(self._grid)
        has_moved_on = False
        for square, number in move.written.items():
            if number != answer[square]:
                is_open = not self._grid[square] and board.allows(square, number)
                self.saw_a_guess |= is_open and not board.has_singles()
            elif square not in self._tried:
                has_moved_on = True
                is_unaided = not (self._was_helped or self._is_in_a_hinted_room(square))
                if is_unaided and (technique := self._technique_for(square, number, move)):
                    yield Evidence(technique, True, index, square)
        if has_moved_on:
            self._was_helped = self._was_wrong = False

    def _is_in_a_hinted_room(self, square: int) -> bool:
        """Whether a hint that is not yet followed has shaded this room, and so said much about it."""
        return any(
            other in self._hinted and (other == square or not self._grid[other])
            for other in self._transcript.puzzle.room_at(square)
        )

    def _technique_for(self, square: int, number: int, move: PastMove) -> str | None:
        board = self._board
        self._judged += 1
        self._in_order += square > self._last_square
        self._last_square = square
        if singles := board.singles_giving(square, number):
            # Of two ways to see a number, the move doesn't say which was seen.
            return singles[0].technique if len(singles) == 1 else None
        if board.has_singles():
            self._leaps += not board.is_a_step_ahead(square, number)
            return None
        # Release 1 forgot what was undone, so its trials left no trace.
        if self._was_wrong or not move.action:
            return None
        proof = board.short_proof(square, number)
        if not proof or any(where in self._hinted for step in proof for where, _ in step.remove):
            return None
        return max((TECHNIQUES[step.technique] for step in proof), key=LADDER.index).key

    def _follow(self, move: PastMove) -> None:
        for square, number in move.numbers.items():
            self._grid[square] = number
            self._tried.add(square)
            if number in (0, self._transcript.answer[square]):
                self._wrong.discard(square)
            else:
                self._wrong.add(square)
        self._was_wrong |= bool(self._wrong)
