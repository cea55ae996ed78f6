"""What a player's hints add up to."""

from collections import Counter

from django.db.models import Count

from game.models import Player


def hints_by_technique(player: Player) -> list[tuple[str, int]]:
    """How many hints the player has taken of each kind, mistakes included, the most first."""
    total: Counter[str] = Counter()
    for hints, games in player.games.solo().values_list("hints").annotate(games=Count("id")):
        total.update({technique: count * games for technique, count in hints.items()})
    return total.most_common()
