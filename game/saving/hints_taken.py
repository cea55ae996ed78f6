"""Counting the hints that a game has had."""

from game.http import small_number
from game.models import Game, HintTaken
from game.saving import parties
from game.transactions import write_transaction
from solver.engine.techniques import TECHNIQUES
from solver.words.techniques import MISTAKE

MOST_HINTS_DATED = 500
"""Of any more in one game, only the count is kept."""


def is_countable(technique: str) -> bool:
    return technique in TECHNIQUES or technique == MISTAKE


def count_hint(game: Game, technique: str, signature: str, position: int, elapsed_ms: int) -> None:
    """Count it once, however many stages it is taken in, and however often a lost request is sent again."""
    if signature == game.last_hint or not is_countable(technique):
        return
    with write_transaction():
        party = [game.pk, *parties.lock(game.pk).others]
        row = Game.objects.filter(pk=game.pk, finished=None)
        game.hints, game.last_hint = row.values_list("hints", "last_hint").first() or (game.hints, signature)
        if signature == game.last_hint:
            return
        game.hints[technique], game.last_hint = game.hints.get(technique, 0) + 1, signature
        Game.objects.filter(pk__in=party).update(hints=game.hints, last_hint=signature)
        if game.hints_used <= MOST_HINTS_DATED:
            square = small_number(signature.partition(" ")[0])
            taken = {"position": position, "elapsed_ms": elapsed_ms, "technique": technique, "square": square}
            for each in party:
                HintTaken.objects.create(game_id=each, **taken)
