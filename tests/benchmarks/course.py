"""My games for a keen player, and the course on simulated players."""

from datetime import timedelta
from random import Random
from statistics import mean, median

from django.utils import timezone

from solver.engine import explain
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import TimedPlayer, scratch_site

GAMES, PLAYERS = 2000, 2000


def my_games():
    from game.course.attempts import KEPT
    from game.guide.exercises import PRACTISED
    from game.models import Attempt, Game, StoredPuzzle

    heading(f"My games: {GAMES:,} games over 30 shelves, and every attempt that is kept, server time")
    player, rng, now = TimedPlayer(), Random(0), timezone.now()
    player.new_game()
    owner, stock = player.game.player, list(StoredPuzzle.objects.order_by("id")[:150])
    Game.objects.bulk_create(
        Game(
            player=owner,
            puzzle=rng.choice(stock),
            finished=now - timedelta(hours=index) if index % 20 else None,
            elapsed_ms=rng.randrange(60_000, 900_000),
            hints={each.key: rng.randint(1, 3) for each in rng.sample(PRACTISED[:6], index % 3)},
            is_credited=True,
        )
        for index in range(GAMES)
    )
    Attempt.objects.bulk_create(
        Attempt(player=owner, technique=technique.key, made=now - timedelta(days=age), is_right=age % 9 < 8)
        for technique in PRACTISED
        for age in range(KEPT)
    )
    figure("Median of 30", median(player.request("get", "/games/") for _ in range(30)), "ms", 100)
    times = []
    for _ in range(5):
        player.new_game()
        for square, number in (placed for step in explain(player.puzzle) for placed in step.place):
            player.enter(square, number)
        player.send([], "check")
        times.append(player.request("get", "/games/"))
    assert owner.games.filter(is_credited=False).finished().count() == 0
    figure("With a 10×10 just finished, to be read: median of 5", median(times), "ms", 100)


def simulated_players():
    from tests import learners

    heading(f"The course, on {PLAYERS:,} simulated players of each kind")
    rng = Random(0)
    mastered = [course for _ in range(PLAYERS) if (course := learners.practise(rng)).is_mastered]
    figure("Learners called mastered within 30 exercises", 100 * len(mastered) / PLAYERS, "%")
    figure("Of those, who did have the technique", 100 * mean(each.knows for each in mastered), "%")
    figure("Exercises after learning it: median", median(each.after_learning for each in mastered), "")
    guessers = [learners.practise(rng, can_learn=False).is_mastered for _ in range(PLAYERS)]
    figure("Guessers ever called mastered in 30 exercises", 100 * mean(guessers), "%")
    rights = [mean(learners.climb(rng, rng.uniform(30, 110))[1][20:]) for _ in range(PLAYERS)]
    figure("Right answers once the hardness has settled", 100 * mean(rights), "%")
    for refreshes, label in (True, "doing what is due"), (False, "without"):
        recall, sittings = zip(
            *(learners.remember(rng, refreshes=refreshes) for _ in range(PLAYERS)), strict=True
        )
        figure(f"Recall after 180 days, {label} ({mean(sittings):.1f} sittings)", 100 * mean(recall), "%")


if __name__ == "__main__":
    with scratch_site():
        my_games()
        simulated_players()
