"""What asking leaves on a game: its hints, and its finish."""

from collections.abc import Sequence
from datetime import datetime

from game.http import small_number
from game.models import Game, HintTaken
from game.moves.marks import grid_of
from game.moves.move import Move
from game.saving.batches import Batch, Origin
from game.transactions import in_turn
from solver.engine.techniques import TECHNIQUES
from solver.words.techniques import MISTAKE

MOST_HINTS_DATED = 500
"""Of any more in one game, only the count is kept."""


def count_hint(game: Game, technique: str, signature: str, position: int, elapsed_ms: int) -> None:
    """Once, however many stages it is taken in, and however often a lost request is sent again."""
    row = Game.objects.filter(pk=game.pk)
    latest: tuple[dict[str, int], str] | None = game.hints, game.last_hint
    while latest and latest[1] != signature:
        hints, last_hint = latest
        game.hints = hints | {technique: hints.get(technique, 0) + 1}
        with in_turn():
            if row.filter(last_hint=last_hint).update(hints=game.hints, last_hint=signature):
                game.last_hint = signature
                if game.hints_used <= MOST_HINTS_DATED:
                    square = small_number(signature.partition(" ")[0])
                    HintTaken.objects.create(
                        game=game,
                        position=position,
                        elapsed_ms=elapsed_ms,
                        technique=technique,
                        square=square,
                    )
                return
        latest = row.values_list("hints", "last_hint").first()


def finish(game: Game, when: datetime) -> None:
    with in_turn():
        # Another tab may have changed the board since we looked.
        if Game.objects.filter(pk=game.pk, version=game.version).update(finished=when, updated=when):
            game.finished = when


def catch_up(batch: Batch, sent: Sequence[Move], origin: Origin) -> None:
    """Record the hints that a page gave by itself, and its finish, if the board bears that out."""
    game = batch.game
    for played in batch.played:
        if (hint := played.move.hint) and (hint[0] in TECHNIQUES or hint[0] == MISTAKE):
            count_hint(game, *hint, played.position, played.elapsed_ms)
    claims = [move for move in sent if move.do == "finish"] if batch.is_whole and not game.finished else []
    if claims and grid_of(game.puzzle.parsed, batch.state.marks) == game.puzzle.answer:
        finish(game, origin.time_of(claims[0]))
