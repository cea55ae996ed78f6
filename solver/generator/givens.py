"""Which numbers of a solution stay as givens.

A *solved* puzzle has every square given. Its givens are dropped one at a time, in the order passed in.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from solver.engine.grading import NARROW, is_narrow
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Puzzle
from solver.engine.rounds import Singles, deduce, rounds
from solver.engine.search import Search
from solver.engine.techniques import Difficulty, Technique, ladder_up_to

_HARD = ladder_up_to(Difficulty.HARD)
_EXPERT = ladder_up_to(Difficulty.EXPERT)

_EASY_GIVENS = 0.18
"""An easy puzzle keeps this share of its squares given, even if it could do with fewer."""
_SQUARES_PER_SINGLE = 30
"""In a large easy puzzle, a single is open for every so many squares, or finding one is a chore."""


def dropping_order(solved: Puzzle, rng: Random) -> list[int]:
    """Random, but one square of each room comes first, so that no room is given whole."""
    first = {rng.choice(room) for room in solved.rooms}
    order = list(solved.squares)
    rng.shuffle(order)
    return sorted(order, key=lambda square: square not in first)


def generous_givens(solved: Puzzle, order: Sequence[int]) -> Puzzle:
    """Drop givens for as long as singles finish the puzzle with plenty of singles open all the way."""
    layout = Layout(solved)
    plenty = max(NARROW + 1, len(order) // _SQUARES_PER_SINGLE)
    masks = _masks(layout, order)
    kept = set(order)
    for square in order:
        if len(kept) <= _EASY_GIVENS * len(order):
            break
        number, mask = solved.givens[square], 1 << layout.bit_of[square]
        masks[number] ^= mask
        position = Position(layout)
        position.place_all(masks)
        if _is_wide(position, plenty):
            kept.remove(square)
        else:
            masks[number] ^= mask
    return _keeping(solved, kept)


def _is_wide(position: Position, plenty: int) -> bool:
    """Whether singles finish it, with `plenty` open until the endgame, or else every empty square."""
    for found in rounds(position, ()):
        if is_narrow(position, found, min(plenty, position.open.bit_count()) - 1):
            return False
    return not position.open


def narrow_passes(puzzle: Puzzle) -> int:
    """How often the grader finds few singles open, in a puzzle that singles finish."""
    position = Position(Layout(puzzle))
    position.fill(puzzle.givens)
    return sum(is_narrow(position, found) for found in rounds(position, ()))


def minimal_givens(solved: Puzzle, order: Sequence[int], difficulty: Difficulty) -> Puzzle:
    """Drop every given that the difficulty's techniques can do without.

    One pass is enough: a technique never does worse for knowing more, so a given that was needed stays so.
    """
    layout = Layout(solved)
    if difficulty is not Difficulty.EXPERT:
        return _thin(layout, order, ladder_up_to(difficulty), lambda *_: False)
    with Search(Position(layout)) as search:
        holds = [search.variable[candidate] for candidate in enumerate(solved.givens)]

        def expert_finds(position: Position, square: int, others: Sequence[int]) -> bool:
            # Most givens that get here are all that rules out a second solution. Search shows that far
            # sooner than trying every chain would.
            if search.is_possible([-holds[square], *(holds[other] for other in others)]):
                return False
            return _expert_places(position, solved.givens[square], layout.bit_of[square])

        return _thin(layout, order, _HARD, expert_finds)


def _thin(
    layout: Layout,
    order: Sequence[int],
    ladder: Sequence[Technique],
    finds_otherwise: Callable[[Position, int, Sequence[int]], bool],
) -> Puzzle:
    """Drop each given that follows from the others by `ladder`, or failing that by `finds_otherwise`.

    Neighbours in the order are tested against nearly the same givens. Halving the order lets them share
    the deductions, where testing each by itself would solve the whole puzzle once for every square.
    """
    kept: list[int] = []

    def decide(position: Position, start: int, end: int) -> None:
        """`position` has all that follows from the givens outside `order[start:end]`."""
        if not position.open:
            return
        if end - start == 1:
            square = order[start]
            is_open = position.open >> layout.bit_of[square] & 1
            if is_open and not finds_otherwise(position, square, [*kept, *order[end:]]):
                kept.append(square)
            return
        middle, before = (start + end) // 2, len(kept)
        decide(given(position.copy(), order[middle:end]), start, middle)
        decide(given(position, kept[before:]), middle, end)

    def given(position: Position, squares: Sequence[int]) -> Position:
        position.place_all([mask & position.open for mask in _masks(layout, squares)])
        deduce(position, ladder)
        return position

    decide(given(Position(layout), ()), 0, len(order))
    return _keeping(layout.puzzle, set(kept))


def _expert_places(position: Position, number: int, bit: int) -> bool:
    """Whether an expert's techniques fill this square. The rest then follows, as it did when it was given."""
    return any(
        isinstance(found, Singles) and found.masks[number] >> bit & 1 for found in rounds(position, _EXPERT)
    )


def _masks(layout: Layout, squares: Iterable[int]) -> list[int]:
    """By number, which of these squares hold it in the solution."""
    masks = [0] * len(layout.fits)
    for square in squares:
        masks[layout.puzzle.givens[square]] |= 1 << layout.bit_of[square]
    return masks


def _keeping(solved: Puzzle, squares: set[int]) -> Puzzle:
    return solved.with_givens([n if square in squares else 0 for square, n in enumerate(solved.givens)])
