"""Reading and writing a player's attempts, from exercises and from finished games."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic

from game.course.mastery import SITTING, Outcome, Skill
from game.guide.exercises import PRACTISED
from game.models import Attempt, Game, Player
from game.review.evidence import evidence_in
from game.transactions import if_writable, write_transaction
from solver.engine.techniques import Technique
from solver.workers.queue import SolverBusy

KEPT = 50
"""For each technique. Older attempts say little about today."""
_GAMES_READ = 30
_READING_SECONDS = 0.02


def skills_of(player: Player | None) -> dict[Technique, Skill]:
    outcomes = defaultdict(list)
    attempts = player.attempts.order_by("made", "id") if player else Attempt.objects.none()
    for key, *outcome in attempts.values_list("technique", *Outcome._fields):
        outcomes[key].append(Outcome(*outcome))
    return {technique: Skill(technique, outcomes[technique.key][-KEPT:]) for technique in PRACTISED}


def record_exercise(player: Player, technique: Technique, exercise: int, is_right: bool) -> None:
    """Store the first try at an exercise, however often it is sent. Lock the player first."""
    if not player.attempts.filter(technique=technique.key, exercise=exercise).exists():
        player.attempts.create(technique=technique.key, exercise=exercise, is_right=is_right)
        _forget_the_oldest(player, [technique.key])


def credit_games(player: Player) -> bool:
    """Turn what the latest finished games show into attempts, for a moment. True if some are still to do."""
    latest = player.games.solo().finished().values_list("pk", "is_credited")[:_GAMES_READ]
    waiting = [pk for pk, is_credited in latest if not is_credited]
    stop = monotonic() + _READING_SECONDS
    with if_writable(), suppress(SolverBusy):
        while waiting and monotonic() < stop:
            if game := player.games.select_related("puzzle").filter(pk=waiting.pop(0)).first():
                _credit(player, game)
        return bool(waiting)
    return False  # Asking again at once would do no good.


def _credit(player: Player, game: Game) -> None:
    """Store a game's attempts: one sitting at most, with the same share of hints, rounded up."""
    assert game.finished
    chances: dict[str, list[bool]] = defaultdict(list)
    for evidence in evidence_in(game):
        chances[evidence.technique].append(evidence.is_right)
    attempts = []
    for key in (technique.key for technique in PRACTISED if technique.key in chances):
        count = min(SITTING, len(chances[key]))
        right = count * sum(chances[key]) // len(chances[key])
        attempts += [
            Attempt(player=player, technique=key, made=game.finished, is_right=index >= count - right)
            for index in range(count)
        ]
    with write_transaction():
        # Another page may have credited it meanwhile, or the game may be gone.
        if player.games.filter(pk=game.pk, is_credited=False).update(is_credited=True):
            Attempt.objects.bulk_create(attempts)
            _forget_the_oldest(player, chances)


def _forget_the_oldest(player: Player, keys: Iterable[str]) -> None:
    for key in keys:
        attempts = player.attempts.filter(technique=key).order_by("-made", "-id")
        if old := list(attempts.values_list("pk", flat=True)[KEPT:]):
            Attempt.objects.filter(pk__in=old).delete()
