"""What a visitor is told about how puzzles will print."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, ngettext
from reportlab.lib.units import mm

from game.printing.layout import Size, puzzle_pages
from solver.engine.puzzle import Puzzle
from solver.engine.verdicts import Verdict
from solver.workers.jobs import analysis_of


def describe_fit(size: Size, paper: str, per_page: int) -> str:
    page = next(puzzle_pages([size] * per_page, paper, per_page))
    first, count = page.slots[0], len(page.slots)
    if first.parts > 1:
        count = first.parts
        message = ngettext(
            "A grid of {width}×{height} is split over {count} page, with squares of {side} mm.",
            "A grid of {width}×{height} is split over {count} pages, with squares of {side} mm.",
            count,
        )
    elif page.is_sideways:
        message = gettext("Grids of {width}×{height} go sideways, 1 to a page, with squares of {side} mm.")
    elif count < per_page:
        message = ngettext(
            "Grids of {width}×{height} fit only {count} to a page, with squares of {side} mm.",
            "Grids of {width}×{height} fit only {count} to a page, with squares of {side} mm.",
            count,
        )
    else:
        message = ngettext(
            "Grids of {width}×{height} go {count} to a page, with squares of {side} mm.",
            "Grids of {width}×{height} go {count} to a page, with squares of {side} mm.",
            count,
        )
    side = floatformat(first.place.side / mm)
    return message.format(width=size[0], height=size[1], count=count, side=side)


def why_no_answer(puzzle: Puzzle) -> str:
    """Why no answer is printed, or nothing if the puzzle has one."""
    return {
        Verdict.UNIQUE: "",
        Verdict.MULTIPLE: gettext("This puzzle has more than one solution, so no answer is printed."),
        Verdict.NONE: gettext("This puzzle has no solution, so no answer is printed."),
        Verdict.TIMEOUT: gettext(
            "We couldn’t tell in time whether this puzzle has a single solution, so no answer is printed."
        ),
    }[analysis_of(puzzle).result.verdict]
