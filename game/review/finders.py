"""The review of a game that was solved together."""

from typing import Any

from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.translation import gettext

from game.models import Game
from game.saving.transcript import Transcript
from game.saving.writers import finders_of
from solver.board.model import Board

_MARK = (
    '<g data-shape="{0}"><rect class="found" x="{1}" y="{2}" width="100" height="100"/>'
    '<use href="{3}#shape-{0}" transform="translate({1} {2})" x="71" y="71" width="22" height="22"/></g>'
)


def who_found_what(game: Game, transcript: Transcript) -> dict[str, Any]:
    puzzle, finders, shapes = transcript.puzzle, finders_of(game, transcript), static("shapes.svg")
    marks = (
        (finder.shape, square % puzzle.width * 100, square // puzzle.width * 100, shapes)
        for finder in finders
        for square in finder.squares
    )
    scene = format_html_join("", _MARK, marks)
    return {
        "found": Board(puzzle, gettext("Who found what"), transcript.answer, scene=scene),
        "finders": [(name, shape, list(map(puzzle.name, squares))) for name, shape, squares in finders],
    }
