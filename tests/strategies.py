"""Small puzzles for property tests, broken ones included."""

import random
from itertools import islice

from hypothesis import strategies as st

from solver.engine.puzzle import Puzzle, neighbours
from tests import brute_force


def random_rooms(rng, width, height, biggest):
    labels = [None if rng.random() < 0.08 else "" for _ in range(width * height)]
    labels[rng.randrange(len(labels))] = ""
    for start in rng.sample(range(len(labels)), len(labels)):
        room, size = [start], rng.randint(2, biggest)
        while labels[room[-1]] == "":
            labels[room[-1]] = start
            free = [n for square in room for n in neighbours(square, width, height) if labels[n] == ""]
            if free and len(room) < size:
                room.append(rng.choice(free))
    return Puzzle.from_labels(width, height, labels)


@st.composite
def small_puzzles(draw):
    rng = random.Random(draw(st.integers(0, 10**6)))
    width, height = draw(st.sampled_from([(1, 6), (7, 1), (2, 5), (3, 3), (4, 3), (3, 4), (4, 4)]))
    for _ in range(4):  # Most random rooms are impossible, and one kind of case shouldn't crowd out the rest.
        puzzle = random_rooms(rng, width, height, 5)
        if found := list(islice(brute_force.solutions(puzzle), 20)):
            break
    share = rng.choice([0, 0.15, 0.3, 0.5])
    givens = [n if rng.random() < share else 0 for n in (rng.choice(found) if found else puzzle.givens)]
    if rng.random() < 0.3:
        givens[rng.choice(puzzle.squares)] = rng.randint(1, 5)
    return puzzle.with_givens(givens)


def drawn(rooms, givens=""):
    """A puzzle from rows of room letters and rows of digits, each split by spaces. `#` is a hole."""
    rows = rooms.split()
    labels = [None if letter == "#" else letter for letter in "".join(rows)]
    numbers = [0 if digit in ".#" else int(digit, 36) for digit in "".join(givens.split())]
    return Puzzle.from_labels(len(rows[0]), len(rows), labels, numbers or None)


def square(puzzle, name):
    return next(index for index in range(len(puzzle.room_of)) if puzzle.name(index) == name)
