from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from game.models import pack_grid
from game.stock.inventory import STARTER_STOCK
from game.stock.themed import THEMED_STOCK, wishes_for
from game.themes import THEMES
from solver.engine.symmetry import fingerprint
from solver.formats import to_link
from solver.generator import Generated
from solver.generator.shelves import SHELVES
from solver.workers.batches import cores, generate_batch

PER_SHELF, PER_THEME = 5, 2
SEED = "starter"


class Command(BaseCommand):
    help = "Remake the starter stock that ships with Ripple. The same code always writes the same file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--output", type=Path, default=STARTER_STOCK, help="default: the shipped file")

    def handle(self, *args: Any, output: Path, **options: Any) -> None:
        lines = [_line(made) for made in generate_batch(dict.fromkeys(SHELVES, PER_SHELF), SEED, cores())]
        output.write_bytes("".join(lines).encode())
        self.stdout.write(f"Wrote {len(lines)} puzzles to {output}.")
        _write_themed(themed := output.with_name(THEMED_STOCK.name))
        self.stdout.write(f"Wrote {PER_THEME} puzzles for each theme to {themed}.")


def _write_themed(file: Path) -> None:
    wanted = {wishes_for(key): PER_THEME for key in THEMES}
    keys = [key for key in THEMES for _ in range(PER_THEME)]
    file.write_bytes("".join(map(_line, generate_batch(wanted, SEED, cores()), keys)).encode())


def _line(made: Generated, *theme: str) -> str:
    fields = (
        to_link(made.puzzle),
        pack_grid(made.solution),
        made.grade.difficulty,
        str(made.grade.effort),
        ",".join(made.grade.techniques),
        fingerprint(made.puzzle),
        *theme,
    )
    return "\t".join(fields) + "\n"
