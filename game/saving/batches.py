"""Working out what a request's moves do to a game. It only reads, so it holds nobody up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from game.models import Change, Game
from game.moves.marks import Difference, from_json, grid_of
from game.moves.move import Move
from game.moves.rules import WHOLE_BOARD, Edit, State, apply
from game.saving import history, old_moves
from game.saving.conflicts import Conflicts
from game.saving.deliveries import Delivery
from game.saving.transcript import marks_of

MOST_SQUARES = 30_000
"""How many squares one request's moves may look at. The rest wait for the next request."""
MOST_SENDERS = 64
"""How many pages a game remembers the last move of. For older ones, its history is asked."""
_STILL_OPEN = timedelta(seconds=30)
"""An open page reports its clock twice in this time."""
_STACK_AFTER = {"undo": Change.Stack.UNDONE, "redo": Change.Stack.DONE}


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
    played: list[Played] = field(default_factory=list)
    stackings: dict[str, Stacking] = field(default_factory=dict)
    """By name, where each edit that was made, undone or redone has ended up."""
    finished: datetime | None = None
    """Set if this batch ends the game."""
    is_whole: bool = True
    """False if some moves were left for the next request."""
    was_in_step: bool = False
    """Whether the page that sent the moves had the game as it was."""
    is_foreseeable: bool = True
    """Whether such a page gets the same state by applying the same moves."""
    spared_a_number: bool = False
    changes_device: bool = False
    is_open_elsewhere: bool = False
    """Whether another of the player's devices has just been heard from."""

    @classmethod
    def empty(cls, game: Game) -> "Batch":
        checkpoint = None if game.checkpoint is None else from_json(game.checkpoint)
        state = State(marks_of(game), checkpoint, redoable=game.history_end - game.history_at)
        return cls(game, state, game.version, game.elapsed_ms, dict(game.senders), game.history_at)

    @property
    def changes_the_game(self) -> bool:
        return bool(
            self.played or self.finished or self.changes_device or self.elapsed_ms != self.game.elapsed_ms
        )

    @property
    def changed_squares(self) -> set[int]:
        return {square for played in self.played for square in played.squares}

    def is_solved(self, state: State) -> bool:
        return grid_of(self.game.puzzle.parsed, state.marks) == self.game.puzzle.answer


def plan_batch(game: Game, delivery: Delivery) -> Batch:
    """Apply the moves that are new. A reply can be lost, so the same move may come many times."""
    batch = Batch.empty(game)
    batch.was_in_step = (delivery.version, delivery.head) == (game.version, game.head)
    if game.finished:
        return batch
    batch.changes_device = game.device not in ("", delivery.device)
    batch.is_open_elsewhere = batch.changes_device and delivery.arrived - game.updated < _STILL_OPEN
    new = [move for move in delivery.moves if move.seq > batch.senders.get(move.sender, 0)]
    unseen = history.since(game, min((move.saw for move in new), default=game.version))
    recorded = {change.name for change in unseen}
    conflicts = Conflicts(change for change in unseen if change.device != delivery.device)
    batch.state = _with_history(game, batch.state, new)
    squares_left = MOST_SQUARES
    for move in delivery.moves:
        if batch.finished or squares_left <= 0:
            batch.is_whole = False
            break
        if move.seq > batch.senders.get(move.sender, 0):
            batch.senders.pop(move.sender, None)
            batch.senders[move.sender] = move.seq
            if move.name in recorded:
                batch.is_foreseeable = False
            else:
                squares_left -= _play(batch, move, conflicts, delivery.time_of(move))
        batch.elapsed_ms = max(batch.elapsed_ms, move.clock)
    if delivery.may_finish and batch.is_whole and batch.is_solved(batch.state):
        batch.finished = batch.finished or delivery.arrived
    batch.spared_a_number = conflicts.spared_a_number
    batch.is_foreseeable &= not conflicts.spared
    return batch


def _with_history(game: Game, state: State, moves: Sequence[Move]) -> State:
    """As much of the two stacks as these moves can reach."""
    targets, depth = {move.target for move in moves if move.do in _STACK_AFTER}, old_moves.depth_needed(moves)
    if not targets and depth == 0:
        return state

    def reachable(stack: Change.Stack) -> tuple[Edit, ...]:
        top = history.top(game, stack, depth)
        return (*history.named(game, stack, targets - {"", *(edit.name for edit in top)}), *top)

    return state._replace(done=reachable(Change.Stack.DONE), undone=reachable(Change.Stack.UNDONE))


def _play(batch: Batch, sent: Move, conflicts: Conflicts, made: datetime) -> int:
    """Apply one move, and give the number of squares that it looked at."""
    stored, before = batch.game.puzzle, batch.state
    move = old_moves.up_to_date(sent, stored, before, batch.elapsed_ms, conflicts)
    squares: Difference = {}

    def amend(changes: Difference) -> Difference:
        nonlocal squares
        if move.do != "finish":
            squares = conflicts.sparing(changes, move.do, move.saw, made)
        elif batch.is_solved(apply(stored.parsed, before, move)):
            squares, batch.finished = changes, made  # A solve stands, whatever was written since.
        return squares

    batch.state = after = apply(stored.parsed, before, move, amend)
    batch.is_foreseeable &= move is sent and move.do not in ("undo", "redo", "finish")
    batch.version += 1
    batch.elapsed_ms = max(batch.elapsed_ms, move.clock)
    batch.played.append(Played(batch.version, move, made, batch.elapsed_ms, squares))
    if deeper := len(after.done) - len(before.done):
        batch.undoable += deeper
        edit = after.done[-1] if deeper > 0 else after.undone[-1]
        batch.stackings[edit.name] = Stacking(_STACK_AFTER.get(move.do, Change.Stack.DONE), batch.version)
    return _squares_looked_at(sent, stored.width * stored.height, before, squares)


def _squares_looked_at(move: Move, area: int, before: State, changed: Difference) -> int:
    count = len(move.squares) + len(move.marks or ())
    if move.do == "rewind":
        count += sum(len(edit.squares) for edit in before.done)
    if move.do in WHOLE_BOARD:
        return count + area
    return count + len(changed) if move.do in _STACK_AFTER else count
