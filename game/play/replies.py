"""What a page is told of its game. static/js/core/replica.js reads it."""

import json
from collections.abc import Collection, Iterable
from html import escape
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from game.models import Change
from game.moves import marks
from game.moves.rules import before_the_mistakes
from game.saving import history
from game.saving.batches import Batch
from solver.board.model import Board

_EDITS_SENT = 100
_SQUARES_SENT = 2000
"""A page gets this much of each stack, and more after every Undo or Redo."""


def board_of(batch: Batch, squares: Iterable[int] | None = None) -> Board:
    """The game's board, or just enough of it to draw `squares`."""
    stored, written = batch.game.puzzle, batch.state.marks
    if squares is not None:
        written = {square: written[square] for square in squares if square in written}
    label = gettext("Puzzle, {kind}").format(kind=stored) if squares is None else ""
    grid, notes, struck = (
        marks.grid_of(stored.parsed, written),
        marks.notes_of(written),
        marks.struck_of(written),
    )
    return Board(stored.parsed, label, grid, notes, id="board", struck=struck)


def state_html(batch: Batch, news: str, squares: Collection[int] = ()) -> SafeString:
    """The element that every reply replaces. It is all of most replies, so it does without a template."""
    game = batch.game
    attributes = f'data-version="{game.version}" data-news="{escape(news)}" data-elapsed="{game.elapsed_ms}"'
    attributes += f' data-hints="{game.hints_used}"'
    # Only pages of release 1 read these.
    attributes += f' data-history-at="{game.history_at}" data-history-end="{game.history_end}"'
    attributes += " data-has-checkpoint" * (game.checkpoint is not None)
    attributes += " data-finished" * bool(game.finished)
    drawn = board_of(batch, squares).squares_html(squares)
    return mark_safe(f'<div id="game-state" hidden {attributes}><template>{drawn}</template></div>')


def receipt(batch: Batch, senders: Iterable[str]) -> str:
    """For a page that can work the rest out: the last move that we have from each of these senders."""
    return _json({"applied": {sender: batch.senders.get(sender, 0) for sender in senders}})


def snapshot(batch: Batch, *, was_played_elsewhere: bool = False) -> str:
    """All of the game's state that its squares don't show."""
    game, state = batch.game, batch.state
    done = history.top(game, Change.Stack.DONE, min(_EDITS_SENT, game.history_at), _SQUARES_SENT)
    undone = history.top(game, Change.Stack.UNDONE, min(_EDITS_SENT, state.redoable), _SQUARES_SENT)
    is_cut_short = len(done) == _EDITS_SENT or sum(len(edit.squares) for edit in done) >= _SQUARES_SENT
    return _json(
        {
            "applied": batch.senders,
            "state": {
                "checkpoint": state.checkpoint,
                "done": [edit._asdict() for edit in done],
                "undone": [edit._asdict() for edit in undone],
                "redoable": len(undone),
            },
            "hasEarlier": is_cut_short and len(done) < game.history_at,
            "sparedANumber": batch.spared_a_number,
            "wasPlayedElsewhere": was_played_elsewhere,
        }
    )


def rewound(batch: Batch) -> str:
    """The board that Rewind puts in place."""
    edits = history.latest_first(batch.game, Change.Stack.DONE)
    return _json(before_the_mistakes(batch.state.marks, edits, batch.game.puzzle.answer))


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
