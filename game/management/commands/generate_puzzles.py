import os
import re
import secrets
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path
from typing import Any

from django import db
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from game.management.sketch_files import wishes_in
from game.models import StoredPuzzle
from game.stock import inventory
from game.stock.restocking import shortfall
from solver.engine.puzzle import PuzzleError
from solver.engine.techniques import Difficulty
from solver.formats import to_link
from solver.generator import Generated, GenerationError
from solver.generator.puzzles import check_request
from solver.generator.shelves import DIFFICULTIES, SHELVES, Shelf
from solver.generator.symmetry import Symmetry
from solver.workers.batches import Kind, cores, generate_batch

_MOST_PUZZLES = 1_000_000
_MOST_JOBS = 256
_INTERRUPTED = 130
_LOGGED_STEPS = 20


class Command(BaseCommand):
    help = "Top up every shelf, or make puzzles of the kinds that you name."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--size", type=_size, metavar="WIDTHxHEIGHT", help="any rectangle from 4x4 to 45x30")
        add("--biggest-room", type=int, metavar="SQUARES", help="the size of the biggest room")
        add("--difficulty", type=str.lower, choices=[level.value for level in DIFFICULTIES])
        add(
            "--symmetry",
            type=str.lower,
            choices=[symmetry.value for symmetry in Symmetry],
            help="the pattern of the givens (default: mostly half-turn, sometimes a mirror)",
        )
        add(
            "--givens",
            type=Path,
            metavar="FILE",
            help="rows of # for a given, a digit for that given, . for none",
        )
        add("--rooms", type=Path, metavar="FILE", help="rows of a letter for each room to keep, . for free")
        add("--count", type=_from_one_to(_MOST_PUZZLES), help="make this many of each kind, not a top-up")
        add("--seed", help="any text: the same seed gives the same puzzles")
        add("--jobs", type=_from_one_to(_MOST_JOBS), help="worker processes (default: one for each core)")
        add("--links", action="store_true", help="print puzz.link links, and store nothing")

    def handle(self, *args: Any, count: int | None, links: bool, **options: Any) -> None:
        self._seed = secrets.token_hex(6) if options["seed"] is None else options["seed"]
        self._jobs = options["jobs"] or cores()
        self._symmetry = options["symmetry"] and Symmetry(options["symmetry"])
        self._verbosity = options["verbosity"]
        shelves = _shelves(options["size"], options["biggest_room"], options["difficulty"])
        try:
            wishes = wishes_in(options)
            for shelf in [wishes.shelf] if wishes else shelves:
                check_request(shelf)
            if wishes and links:
                self._make({wishes: count or 1}, self._print_link, "Printed")
            elif wishes:
                call_command("prepare")
                self._make({wishes: count or 1}, _store, "Stored")
            elif links:
                self._make(dict.fromkeys(shelves, count or 1), self._print_link, "Printed")
            else:
                self._stock(shelves, count)
        except (GenerationError, PuzzleError) as error:
            raise CommandError(error) from error
        except db.Error as error:
            reason = str(error).partition("\n")[0]
            raise CommandError(f"Can't use the database: {reason}") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted. What was made is kept.", returncode=_INTERRUPTED) from None
        except BrokenPipeError:
            # A reader such as `head` has had enough. Python would complain again as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _stock(self, shelves: list[Shelf], count: int | None) -> None:
        call_command("prepare")
        if count or shelves[0] not in SHELVES:
            self._make(dict.fromkeys(shelves, count or 1), _store, "Stored")
            return
        counts = inventory.counts()
        wanted = {shelf: shortfall(counts[shelf]) for shelf in shelves}
        if any(wanted.values()):
            known = set(StoredPuzzle.objects.stock().values_list("fingerprint", flat=True))
            self._make(wanted, _store, "Stored", known)
        else:
            self._say("Nothing to top up. Use --count to make more anyway.")

    def _make(
        self,
        wanted: dict[Kind, int],
        keep: Callable[[Generated], bool],
        verb: str,
        known: Collection[str] = (),
    ) -> None:
        total = sum(wanted.values())
        self._say(f"Making {_puzzles(total)} with seed {self._seed}.")
        done = kept = 0
        try:
            with closing(generate_batch(wanted, self._seed, self._jobs, known, self._symmetry)) as batch:
                for done, made in enumerate(batch, 1):
                    kept += keep(made)
                    self._show_progress(done, total)
        finally:
            repeats = f", and skipped {done - kept} already in stock" if done > kept else ""
            self._say(f"{verb} {_puzzles(kept)}{repeats}.")

    def _print_link(self, made: Generated) -> bool:
        self.stdout.write(to_link(made.puzzle))
        self.stdout.flush()
        return True

    def _show_progress(self, done: int, total: int) -> None:
        """Report progress: on a terminal as one line that is overwritten, and in a log as a few."""
        if self.stderr.isatty():
            self._say(f"{done} of {total}", ending="\r")
        elif done * _LOGGED_STEPS // total > (done - 1) * _LOGGED_STEPS // total:
            self._say(f"{done} of {total}")

    def _say(self, text: str, ending: str = "\n") -> None:
        if self._verbosity:
            self.stderr.write(text, style_func=str, ending=ending)  # Not in the red of errors.
            self.stderr.flush()


def _shelves(size: tuple[int, int] | None, biggest_room: int | None, difficulty: str | None) -> list[Shelf]:
    """The shelves that match. If none does, the one kind of puzzle described, with defaults for the rest."""
    matching = [
        shelf
        for shelf in SHELVES
        if size in (None, (shelf.width, shelf.height))
        and biggest_room in (None, shelf.biggest_room)
        and difficulty in (None, shelf.difficulty)
    ]
    width, height = size or (10, 10)
    room = 6 if biggest_room is None else biggest_room
    return matching or [Shelf(width, height, room, Difficulty(difficulty or Difficulty.MEDIUM))]


def _store(made: Generated) -> bool:
    return inventory.store(made.puzzle, made.solution, made.grade)


def _puzzles(count: int) -> str:
    return "1 puzzle" if count == 1 else f"{count} puzzles"


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a size: write WIDTHxHEIGHT, such as 10x10")
    return int(match[1]), int(match[2])


def _from_one_to(most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", text) or not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most}")
        return int(text)

    return convert
