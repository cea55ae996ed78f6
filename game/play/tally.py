"""What asking leaves on a game: the count of its hints, and its finish."""

from collections.abc import Sequence
from datetime import datetime

from game.models import Game
from game.play.batches import Batch, Origin
from game.play.marks import grid_of
from game.play.moves import Move
from game.transactions import in_turn
from solver.engine.techniques import TECHNIQUES
from solver.words.techniques import MISTAKE


def count_hint(game: Game, technique: str, signature: str) -> None:
    """Once, however many stages it is taken in, and however often a lost request is sent again."""
    row = Game.objects.filter(pk=game.pk)
    latest: tuple[dict[str, int], str] | None = game.hints, game.last_hint
    while latest and latest[1] != signature:
        hints, last_hint = latest
        game.hints = hints | {technique: hints.get(technique, 0) + 1}
        with in_turn():
            if row.filter(last_hint=last_hint).update(hints=game.hints, last_hint=signature):
                game.last_hint = signature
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
            count_hint(game, *hint)
    claims = [move for move in sent if move.do == "finish"] if batch.is_whole and not game.finished else []
    if claims and grid_of(game.puzzle.parsed, batch.state.marks) == game.puzzle.answer:
        finish(game, origin.time_of(claims[0]))
