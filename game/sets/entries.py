"""Making a set, and changing what is in it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from game import presses
from game.models import Entry, PuzzleSet, StoredPuzzle
from game.players import identity, keys
from game.stock import inventory
from game.transactions import delete_in_batches, write_transaction
from solver.language import sentences

CODE_LENGTH = 8
"""40 bits. docs/sets.md has the odds of a guess."""


class Added(NamedTuple):
    new: int
    repeated: int
    left_out: int

    def __str__(self) -> str:
        new = ngettext("{count} puzzle was added.", "{count} puzzles were added.", self.new)
        repeated = ngettext(
            "{count} was in the set already.", "{count} were in the set already.", self.repeated
        )
        return sentences(
            new.format(count=self.new),
            repeated.format(count=self.repeated) * bool(self.repeated),
            too_many() * bool(self.left_out),
        )


def too_many() -> str:
    return gettext("A set holds up to {most} puzzles, so the rest were left out.").format(
        most=PuzzleSet.MOST_ENTRIES
    )


def new_set(request: HttpRequest, title: str) -> PuzzleSet:
    """The same one for both taps of a press. Pass the response through `identity.remember`."""
    key, code = (
        presses.secret_of(request, f"set {title}")[:16],
        keys.new_key(request, f"code {title}")[:CODE_LENGTH],
    )
    with write_transaction():
        return identity.enrol(request).sets.get_or_create(key=key, defaults={"title": title, "code": code})[0]


@contextmanager
def changing(puzzle_set: PuzzleSet) -> Iterator[list[Entry]]:
    """Gives its entries to reorder, add to or take from, and then stores that."""
    with write_transaction():
        exists = PuzzleSet.objects.select_for_update().filter(pk=puzzle_set.pk).first()
        entries = list(puzzle_set.entries.all())
        before = {entry.pk: entry.number for entry in entries}
        yield entries
        for number, entry in enumerate(entries, 1):
            entry.number, entry.puzzle_set = number, puzzle_set
        Entry.objects.filter(pk__in=before.keys() - {entry.pk for entry in entries}).delete()
        Entry.objects.bulk_update(
            [each for each in entries if each.pk and each.number != before[each.pk]], ["number"]
        )
        Entry.objects.bulk_create([entry for entry in entries if exists and not entry.pk])


def add(puzzle_set: PuzzleSet, candidates: Iterable[Entry]) -> Added:
    """At the end. A set has a puzzle once, so a request that comes twice does no harm."""
    candidates = list(candidates)
    with changing(puzzle_set) as entries:
        fresh: dict[int, Entry] = {}
        for entry in candidates:
            fresh.setdefault(entry.puzzle_id, entry)
        known = {entry.puzzle_id for entry in entries}
        new = [entry for puzzle, entry in fresh.items() if puzzle not in known]
        entries += (taken := new[: PuzzleSet.MOST_ENTRIES - len(entries)])
        inventory.hand_out(*(entry.puzzle for entry in taken))
    return Added(len(taken), len(candidates) - len(new), len(new) - len(taken))


def move(entry: Entry, number: int) -> None:
    with changing(entry.puzzle_set) as entries:
        if entry in entries:
            entries.insert(max(0, number - 1), entries.pop(entries.index(entry)))


def remove(entry: Entry) -> None:
    """Games on it stay with their players."""
    with changing(entry.puzzle_set) as entries:
        entries[:] = [other for other in entries if other != entry]


def mend(entry: Entry, stored: StoredPuzzle) -> None:
    """Put the true puzzle in place of a misread one."""
    with changing(entry.puzzle_set) as entries:
        entries[:] = [other for other in entries if other == entry or other.puzzle_id != stored.pk]
    with write_transaction():
        entry.games.exclude(puzzle=stored).update(entry=None, member=None)
        Entry.objects.filter(pk=entry.pk).update(puzzle=stored, doubts=[])


def delete_sets(sets: QuerySet[PuzzleSet]) -> None:
    """With their pupils' nicknames, and any entered puzzles that only they led to. Games stay."""
    puzzles = list(
        Entry.objects.filter(puzzle_set__in=sets, puzzle__in_stock=False).values_list("puzzle", flat=True)
    )
    delete_in_batches(sets, at_a_time=1)
    delete_in_batches(StoredPuzzle.objects.unused().filter(pk__in=puzzles))
