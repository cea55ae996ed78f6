"""Working out what a request's moves do to a game. It only reads, so it holds nobody up."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from game.models import Change, Game
from game.moves.marks import Difference, from_json
from game.moves.move import Move
from game.moves.rules import WHOLE_BOARD, Edit, State, apply, before_the_mistakes
from game.saving import history
from game.saving.conflicts import Conflicts

MOST_SQUARES = 30_000
"""How many squares one request's moves may look at. The rest wait for the next request."""
_SENDERS = 64
"""How many pages a game remembers the last move of. For older ones, its history is asked."""
_DEVICE_LETTERS = 8
"""Enough of a digest to tell one player's devices apart."""
_OLDEST_MOVE_MS = 10 * 365 * 24 * 3600 * 1000
_STACK_AFTER = {"undo": Change.Stack.UNDONE, "redo": Change.Stack.DONE}


class Origin(NamedTuple):
    """Where a request comes from."""

    device: str
    arrived: datetime
    version: int | None = None
    """The last that its page had from the server."""
    device_ms: int | None = None
    """The device's clock as it sent the request. Pages of release 1 don't say."""

    @classmethod
    def of(cls, device_digest: str, version: int | None = None, device_ms: int | None = None) -> "Origin":
        return cls(device_digest[:_DEVICE_LETTERS], timezone.now(), version, device_ms)

    @property
    def is_release_1(self) -> bool:
        return self.device_ms is None

    def time_of(self, move: Move) -> datetime:
        """By the server's clock, so that a device whose own is wrong gains nothing."""
        now_ms = int(self.arrived.timestamp() * 1000) if self.device_ms is None else self.device_ms
        age_ms = 0 if move.made is None else now_ms - move.made
        return self.arrived - timedelta(milliseconds=min(max(age_ms, 0), _OLDEST_MOVE_MS))


class Played(NamedTuple):
    """A move for the history."""

    position: int
    move: Move
    made: datetime
    elapsed_ms: int
    squares: Difference


class Stacking(NamedTuple):
    stack: Change.Stack
    at: int


@dataclass
class Batch:
    """The game as it will be, and how it got there. `game` stays as it was read until it is saved."""

    game: Game
    state: State
    version: int
    elapsed_ms: int
    senders: dict[str, int]
    undoable: int
    played: list[Played]
    stackings: dict[str, Stacking]
    """By name, where each edit that was made, undone or redone has ended up."""
    is_whole: bool = True
    """False if some moves were left for the next request."""
    is_foreseeable: bool = True
    """Whether a page that had this game gets the same state by applying the same moves."""
    spared_a_number: bool = False

    @classmethod
    def empty(cls, game: Game) -> "Batch":
        checkpoint = None if game.checkpoint is None else from_json(game.checkpoint)
        state = State(from_json(game.squares), checkpoint, redoable=game.history_end - game.history_at)
        return cls(game, state, game.version, game.elapsed_ms, dict(game.senders), game.history_at, [], {})

    @property
    def first_version(self) -> int:
        return self.version - len(self.played)

    @property
    def changes_the_game(self) -> bool:
        return (self.version, self.elapsed_ms) != (self.game.version, self.game.elapsed_ms)

    @property
    def changed_squares(self) -> set[int]:
        return {square for played in self.played for square in played.squares}


def work_out(game: Game, moves: Sequence[Move], origin: Origin) -> Batch:
    """Apply the moves that are new. A reply can be lost, so the same move may come many times."""
    batch = Batch.empty(game)
    if game.finished:
        return batch
    page_saw = game.version if origin.version is None else origin.version
    new = [move for move in moves if move.seq > batch.senders.get(move.sender, 0)]
    unseen = history.since(game, min((_saw(move, page_saw) for move in new), default=game.version))
    recorded = {change.name for change in unseen}
    conflicts = Conflicts(change for change in unseen if change.device != origin.device)
    batch.state = _with_history(game, batch.state, new)
    squares_left = MOST_SQUARES
    for move in moves:
        if squares_left <= 0:
            batch.is_whole = False
            break
        batch.elapsed_ms = max(batch.elapsed_ms, move.clock)
        if move.seq > batch.senders.get(move.sender, 0):
            batch.senders.pop(move.sender, None)
            batch.senders[move.sender] = move.seq
            if move.name in recorded:
                batch.is_foreseeable = False
            else:
                batch.elapsed_ms += move.ms
                squares_left -= _play(batch, move, conflicts, _saw(move, page_saw), origin.time_of(move))
    batch.spared_a_number = conflicts.spared_a_number
    batch.is_foreseeable &= not conflicts.spared
    return batch


def remembered_senders(batch: Batch) -> list[tuple[str, int]]:
    return list(batch.senders.items())[-_SENDERS:]


def _saw(move: Move, page_saw: int) -> int:
    return page_saw if move.saw is None else move.saw


def _needs_a_board(move: Move) -> bool:
    """Check gives a page the board to rewind to. A page of release 1 leaves that to us."""
    return move.do == "rewind" and move.marks is None


def _with_history(game: Game, state: State, moves: Sequence[Move]) -> State:
    """As much of the two stacks as these moves can reach."""
    retracing = [move for move in moves if move.do in _STACK_AFTER]
    targets = {move.target for move in retracing}
    depth = None if any(map(_needs_a_board, moves)) else len(retracing) if "" in targets else 0
    if not retracing and depth == 0:
        return state

    def reachable(stack: Change.Stack) -> tuple[Edit, ...]:
        top = history.top(game, stack, depth)
        return (*history.named(game, stack, targets - {"", *(edit.name for edit in top)}), *top)

    return state._replace(done=reachable(Change.Stack.DONE), undone=reachable(Change.Stack.UNDONE))


def _play(batch: Batch, move: Move, conflicts: Conflicts, saw: int, made: datetime) -> int:
    """Gives the number of squares that it looked at."""
    if move.do == "tick":
        return 0
    stored, before = batch.game.puzzle, batch.state
    squares: Difference = {}
    looked_at = (
        len(move.squares) + len(move.marks or ()) + len(stored.parsed.givens) * (move.do in WHOLE_BOARD)
    )

    def amend(changes: Difference) -> Difference:
        nonlocal squares
        squares = conflicts.sparing(changes, move.do, saw, made)
        return squares

    batch.is_foreseeable &= not (_needs_a_board(move) or move.do in _STACK_AFTER)
    if _needs_a_board(move):
        move = move._replace(marks=before_the_mistakes(before.marks, reversed(before.done), stored.answer))
        looked_at += sum(len(edit.squares) for edit in before.done)
    batch.state = after = apply(stored.parsed, before, move, amend)
    batch.version += 1
    batch.played.append(Played(batch.version, move, made, batch.elapsed_ms, squares))
    if deeper := len(after.done) - len(before.done):
        batch.undoable += deeper
        edit = after.done[-1] if deeper > 0 else after.undone[-1]
        batch.stackings[edit.name] = Stacking(_STACK_AFTER.get(move.do, Change.Stack.DONE), batch.version)
    return looked_at + len(squares) * (move.do in _STACK_AFTER)
