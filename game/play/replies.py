"""What a page is told of its game. static/js/core/replica.js reads it."""

from collections.abc import Collection, Iterable
from html import escape
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from game.models import Change
from game.moves.boards import board_with
from game.saving import history
from game.saving.batches import Batch
from game.saving.deliveries import Delivery
from game.saving.recording import to_json
from game.saving.tickets import ticket_for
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
    return board_with(stored.parsed, written, label, id="board")


def state_html(batch: Batch, news: dict[str, Any], squares: Collection[int] = ()) -> SafeString:
    """The element that a page reads its news from. It is all of most replies, so it has no template."""
    game = batch.game
    news |= {
        "version": game.version,
        "head": game.head,
        "elapsed": game.elapsed_ms,
        "hintsTaken": game.hints,
        "isFinished": bool(game.finished),
    }
    if game.is_shared:
        news["isShared"] = True
    if game.seat or batch.is_open_elsewhere:
        news["company"] = "party" if game.seat else "device"
    drawn = board_of(batch, squares).squares_html(squares)
    attributes = f'id="game-state" hidden data-news="{escape(to_json(news))}"'
    return mark_safe(f"<div {attributes}><template>{drawn}</template></div>")


def reply_to(delivery: Delivery, batch: Batch) -> SafeString:
    """The news for a page: every square if it was behind, and otherwise those that have changed."""
    game = batch.game
    if batch.was_in_step and batch.is_foreseeable:  # It can work out the rest.
        applied = {move.sender: batch.senders.get(move.sender, 0) for move in delivery.moves}
        news: dict[str, Any] = {"applied": applied}
    else:
        news = snapshot(batch)
        news["wasPlayedElsewhere"] = not batch.was_in_step and history.was_played_elsewhere(
            game, delivery.device, delivery.version or 0
        )
    if delivery.copy:
        news["ticket"] = ticket_for(game)
    return state_html(batch, news, batch.changed_squares if batch.was_in_step else game.puzzle.parsed.squares)


def snapshot(batch: Batch) -> dict[str, Any]:
    """All of the game's state that its squares don't show."""
    game, state = batch.game, batch.state
    done = history.top(game, Change.Stack.DONE, min(_EDITS_SENT, game.history_at), _SQUARES_SENT)
    undone = history.top(game, Change.Stack.UNDONE, min(_EDITS_SENT, state.redoable), _SQUARES_SENT)
    is_cut_short = len(done) == _EDITS_SENT or sum(len(edit.squares) for edit in done) >= _SQUARES_SENT
    return {
        "applied": batch.senders,
        "state": {
            "checkpoint": state.checkpoint,
            "done": [edit._asdict() for edit in done],
            "undone": [edit._asdict() for edit in undone],
            "redoable": len(undone),
        },
        "hasEarlier": is_cut_short and len(done) < game.history_at,
        "sparedANumber": batch.spared_a_number,
    }
