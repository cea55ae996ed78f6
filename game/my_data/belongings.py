"""The one list of what a player owns.

Joining, pruning, the download and deleting all walk the relations of `Player`, so none can miss a table. A
relation that has no entry in `BELONGINGS` stops them, and fails a test.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, Q, QuerySet

from game.models import (
    Attempt,
    Device,
    Draft,
    Game,
    Key,
    Member,
    Player,
    Publication,
    PuzzleSet,
    StoredPuzzle,
)
from game.my_data import download
from game.saving.deleting import bury, delete_games
from game.saving.merging import leave_one_game_a_day
from game.sets.entries import delete_sets
from game.transactions import delete_in_batches

_NOTHING = Q(pk__in=[])


class Belonging(NamedTuple):
    export: Callable[[Player], dict[str, Any]]
    """Gives its part of the download."""
    is_work: Q
    """The rows that a player would be sorry to lose."""
    reconcile: Callable[[Player, Player], None] = lambda one, other: None
    """Readies the rows of two players to be one player's."""
    delete: Callable[[Any], object] = delete_in_batches


def _delete_publications(publications: QuerySet[Publication]) -> None:
    """Games that were begun from them go on, without their words."""
    puzzles = list(publications.values_list("puzzle", flat=True))
    delete_in_batches(publications, at_a_time=5)
    delete_in_batches(StoredPuzzle.objects.unused().filter(pk__in=puzzles))


BELONGINGS: dict[type[Model], Belonging] = {
    Game: Belonging(
        download.games,
        (Q(version__gt=0) | ~Q(finished=None)) & Q(is_trial=False),
        leave_one_game_a_day,
        delete_games,
    ),
    Attempt: Belonging(download.progress, Q()),
    Draft: Belonging(download.drafts, Q()),
    Publication: Belonging(download.publications, Q(), delete=_delete_publications),
    PuzzleSet: Belonging(download.sets, Q(), delete=delete_sets),
    Member: Belonging(download.classes, Q()),
    Key: Belonging(download.keys, Q()),
    Device: Belonging(download.devices, _NOTHING),
}


def _relations() -> Iterator[tuple[Belonging, QuerySet[Any], str]]:
    """For each table that points at a player: its entry, its rows, and the field that points."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            model: Any = relation.related_model
            yield BELONGINGS[model], model.objects.all(), relation.field.name


def has_work() -> Q:
    """Selects the players who have something to lose."""
    owned = (rows.filter(each.is_work, **{field: OuterRef("pk")}) for each, rows, field in _relations())
    return Q(*map(Exists, owned), _connector=Q.OR)


def join(owner: Player, newcomer: Player) -> None:
    """Give all that the newcomer has to the owner. Lock both first."""
    for belonging, rows, field in _relations():
        belonging.reconcile(owner, newcomer)
        rows.filter(**{field: newcomer}).update(**{field: owner})
    owner.last_choice = owner.last_choice or newcomer.last_choice
    owner.removed = [*newcomer.removed, *owner.removed]
    owner.save()
    newcomer.delete()


def everything(player: Player | None) -> dict[str, Any]:
    if not player:
        return {"format": 1, "last_choice": {}, "games": [], "progress": {}}
    found = {"format": 1, "last_choice": player.last_choice}
    for belonging, _, _ in _relations():
        found |= belonging.export(player)
    return found


def delete_everything(player: Player) -> None:
    bury(player.tag)
    # Devices last, so that if this is cut short, the player can still ask again.
    for belonging, rows, field in sorted(_relations(), key=lambda each: each[1].model is Device):
        belonging.delete(rows.filter(**{field: player}))
    delete_in_batches(Player.objects.filter(pk=player.pk))
