"""Copies of a puzzle with one slip, made without the engine's own list of mends."""

from typing import NamedTuple

from solver.engine.puzzle import Puzzle, neighbours


class Miscopy(NamedTuple):
    puzzle: Puzzle
    squares: tuple[int, ...]
    """Where it differs from the book: a square, a given's two squares, or the two sides of a wall."""


def leads_back(book, copy, suspect):
    """Whether saying yes to a suspect, and looking up a number if it asks, gives the book's puzzle."""
    if (square := suspect.asks_number_at) is None:
        return suspect.mended == book
    return renumbered(copy.puzzle, {square: book.givens[square]}).puzzle == book


def renumbered(book, changes):
    return Miscopy(book.with_givens([changes.get(s, n) for s, n in enumerate(book.givens)]), tuple(changes))


def _given(book, rng):
    return rng.choice([square for square in book.squares if book.givens[square]])


def _edge(book, rng, *, is_wall):
    return rng.choice(
        [
            (a, b)
            for a in book.squares
            for b in neighbours(a, book.width, book.height)
            if book.room_at(b) and (book.room_of[a] != book.room_of[b]) == is_wall
        ]
    )


def with_edge_flipped(book, edge):
    def is_wall(a, b):
        return (book.room_of[a] != book.room_of[b]) != ({a, b} == set(edge))

    holes = frozenset(range(len(book.givens))) - set(book.squares)
    return Miscopy(Puzzle.from_walls(book.width, book.height, is_wall, book.givens, holes), edge)


def wrong_given(book, rng):
    square = _given(book, rng)
    others = [number for number in range(1, book.biggest_room + 1) if number != book.givens[square]]
    return renumbered(book, {square: rng.choice(others)})


def missing_given(book, rng):
    return renumbered(book, {_given(book, rng): 0})


def shifted_given(book, rng):
    square, other = rng.choice(
        [
            (a, b)
            for a in book.squares
            for b in neighbours(a, book.width, book.height)
            if book.givens[a] and book.room_at(b) and not book.givens[b]
        ]
    )
    return renumbered(book, {square: 0, other: book.givens[square]})


def extra_given(book, rng):
    square = rng.choice([square for square in book.squares if not book.givens[square]])
    return renumbered(book, {square: rng.randint(1, len(book.room_at(square)))})


def wrong_room(book, rng):
    """This may leave the square's own room in pieces."""
    square, other = _edge(book, rng, is_wall=True)
    labels = [room if room >= 0 else None for room in book.room_of]
    labels[square] = labels[other]
    return Miscopy(Puzzle.from_labels(book.width, book.height, labels, book.givens), (square,))


def missing_wall(book, rng):
    """Two rooms become one, however many other walls they share."""
    return with_edge_flipped(book, _edge(book, rng, is_wall=True))


def extra_wall(book, rng):
    """This changes nothing unless it cuts a room in two."""
    return with_edge_flipped(book, _edge(book, rng, is_wall=False))


SLIPS = (wrong_given, missing_given, shifted_given, wrong_room, missing_wall, extra_given, extra_wall)
