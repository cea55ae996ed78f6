"""Where a person with a pencil runs out of singles. It shares no logic with the generator."""

from tests.brute_force import Pencil, clash


def stuck_points(puzzle, way_on):
    """How many numbers are written at each. There, `way_on(pencil)` gives candidates to strike out."""
    pencil, points, written = Pencil(puzzle), [], 0
    while pencil.candidates:
        singles = _singles(pencil)
        for square, number in singles.items():
            pencil.place(square, number)
        written += len(singles)
        if not singles:
            points += [] if written in points else [written]
            removals = [(s, n) for s, n in way_on(pencil) if n in pencil.candidates.get(s, ())]
            assert removals, "There is no way on."
            for square, number in removals:
                pencil.candidates[square].discard(number)
    return points


def every_ripple(pencil):
    return [
        (square, number)
        for (_, number), places in _places(pencil).items()
        for square, numbers in pencil.candidates.items()
        if number in numbers
        and square not in places
        and all(clash(pencil.puzzle, place, square, number) for place in places)
    ]


def following(steps):
    """A way on that takes the next of these steps to strike out anything."""
    removals = (step.remove for step in steps)
    return lambda pencil: next(
        each for each in removals if any(number in pencil.candidates.get(s, ()) for s, number in each)
    )


def _places(pencil):
    places = {}
    for square, numbers in pencil.candidates.items():
        for number in numbers:
            places.setdefault((pencil.puzzle.room_of[square], number), []).append(square)
    return places


def _singles(pencil):
    singles = {square: min(numbers) for square, numbers in pencil.candidates.items() if len(numbers) == 1}
    return singles | {
        places[0]: number for (_, number), places in _places(pencil).items() if len(places) == 1
    }
