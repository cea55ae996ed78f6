"""What a player's hints add up to."""

from collections import Counter

from game.models import Player


def hints_by_technique(player: Player) -> list[tuple[str, int]]:
    """Hints about a mistake are among them."""
    total: Counter[str] = Counter()
    for hints in player.games.values_list("hints", flat=True):
        total.update(hints)
    return total.most_common()
