"""Why a wrong answer is wrong, each as one picture with its words."""

from collections.abc import Sequence
from itertools import permutations

from django.utils.translation import gettext

from solver.board.scenes import Frame, Scene, chain_scene
from solver.engine.practice import Situation
from solver.engine.puzzle import Puzzle
from solver.engine.rules import breaches
from solver.language import listed
from solver.words.breaches import describe_breach
from solver.words.phrases import names, room_name, the_number_at

_FOLLOWED = 4
"""As many forced numbers as a short chain may have."""


def broken_rule(puzzle: Puzzle, grid: Sequence[int], square: int, number: int) -> Frame | None:
    written = [*grid[:square], number, *grid[square + 1 :]]
    if not (breach := next(breaches(puzzle, written), None)):
        return None
    scene = Scene(puzzle).breach(breach, at_fault=breach.squares).number(square, number, "removed")
    return Frame("", describe_breach(puzzle, breach), scene.svg())


def not_forced(situation: Situation, square: int, number: int) -> Frame:
    """Say why a candidate is neither the last of its square nor the last in its room."""
    puzzle = situation.puzzle
    room, places = puzzle.room_at(square), _places(situation, square, number)
    scene = Scene(puzzle).tint(room).frame([square], "places perhaps")
    for candidate in situation.candidates(square):
        scene.small(square, candidate, "possible")
    for place in places:
        scene.small(place, number, "possible")
    text = gettext(
        "So far, {square} could also be {numbers}, and the room’s {number} could also go in {squares}."
    ).format(
        square=puzzle.name(square),
        number=number,
        numbers=listed([other for other in situation.candidates(square) if other != number], "or"),
        squares=names(puzzle, [place for place in places if place != square], "or"),
    )
    return Frame("", text, scene.svg())


def ripple_misses(situation: Situation, square: int, number: int) -> Frame:
    """The room that comes nearest to reaching the square from every place, and where it fails to."""
    puzzle = situation.puzzle
    scene = Scene(puzzle).frame([square]).small(square, number, "possible")
    slots = {"square": puzzle.name(square), "number": number}
    in_reach = set(puzzle.ripple(square, number)).difference(puzzle.room_at(square))
    rooms = [_places(situation, near, number) for near in in_reach if number in situation.candidates(near)]
    if not rooms:
        text = gettext("No other room can put its {number} in a square that reaches {square}.")
        return Frame("", text.format(**slots), scene.ripple(square, number).svg())
    places = min(rooms, key=lambda places: (len(set(places) - in_reach), places))
    misses = [place for place in places if place not in in_reach]
    scene.tint(puzzle.room_at(places[0])).reaches(places, number, [square]).frame(misses, "mistake")
    for place in places:
        scene.small(place, number, "possible")
    text = gettext(
        "The room at {room} might put its {number} in {misses}, and from there the ripple misses {square}."
    ).format(room=room_name(puzzle, places), misses=names(puzzle, misses, "or"), **slots)
    return Frame("", text, scene.svg())


def room_can_be_filled(situation: Situation, square: int, number: int) -> Frame:
    """Show a filling of the room with a candidate that no naked or hidden set rules out."""
    puzzle = situation.puzzle
    room = puzzle.room_at(square)
    others = {other: situation.candidates(other) for other in room if not situation.grid[other]}
    missing = set(others.pop(square)).union(*others.values()) - {number}
    filling = next(
        filling
        for filling in (dict(zip(others, order, strict=True)) for order in permutations(sorted(missing)))
        if all(filling[other] in others[other] for other in others)
    )
    scene = Scene(puzzle).tint(room).frame([square], "focus perhaps")
    for other, held in {square: number, **filling}.items():
        scene.number(other, held, "supposed")
    text = gettext("With {number} at {square}, the rest of the room can still be filled, as shown.")
    return Frame("", text.format(number=number, square=puzzle.name(square)), scene.svg())


def no_dead_end(situation: Situation, square: int, number: int) -> Frame:
    """Say that no chain rules this candidate out."""
    puzzle = situation.puzzle
    links = situation.supposing(square, number, _FOLLOWED)
    if forced := [the_number_at(puzzle, *link.place[0]) for link in links[1:]]:
        text = gettext("Suppose that {square} were {number}. That forces {forced}, and nothing breaks.")
    else:
        text = gettext(
            "Suppose that {square} were {number}. That forces no other number, and nothing breaks."
        )
    text = text.format(square=puzzle.name(square), number=number, forced=listed(forced) if forced else "")
    return Frame("", text, chain_scene(puzzle, links))


def _places(situation: Situation, square: int, number: int) -> list[int]:
    """Where the square's room can put the number."""
    return [other for other in situation.puzzle.room_at(square) if number in situation.candidates(other)]
