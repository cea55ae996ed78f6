"""Turning what the engine finds, in bits, into steps, in squares, with the reasons for each."""

from collections.abc import Iterator

from solver.engine.grading import kind_of_single
from solver.engine.layout import bits
from solver.engine.patterns import Finding
from solver.engine.position import Masks, Position
from solver.engine.steps import NO_NUMBER, NO_PLACE, SUPPOSE, Case, Places, Reason, Step
from solver.engine.techniques import ONLY_PLACE, SINGLE_SQUARE, Technique


def single_step(position: Position, technique: Technique, number: int, bit: int) -> Step:
    layout = position.layout
    square = layout.square_at[bit]
    if technique is ONLY_PLACE:
        absent = [(number, layout.room_mask[bit] ^ 1 << bit)]
    else:
        absent = [(other, 1 << bit) for other in layout.numbers if other != number]
    room = layout.puzzle.room_at(square)
    return Step(
        technique.key, (square,), (number,), room, ((square, number),), (), _reasons(position, absent)
    )


def ways_to_place(position: Position, number: int, bit: int) -> Iterator[Step]:
    """A step for each way to see a single: as its square's last candidate, or its room's only place."""
    technique = kind_of_single(position, number, bit)
    yield single_step(position, technique, number, bit)
    if technique is SINGLE_SQUARE and position.is_only_place(number, bit):
        yield single_step(position, ONLY_PLACE, number, bit)


def removal_step(position: Position, technique: Technique, finding: Finding) -> Step:
    layout = position.layout
    squares = layout.squares(finding.squares)
    room = layout.puzzle.room_at(squares[0])
    return Step(
        technique.key,
        squares,
        finding.numbers,
        room if set(squares) <= set(room) and not (finding.chain or finding.branches) else (),
        remove=tuple(sorted((s, number) for number, mask in finding.removes for s in layout.squares(mask))),
        reasons=_reasons(position, finding.absent),
        links=tuple(_links(position.copy(), finding)) if finding.chain else (),
        cases=tuple(
            Case(layout.squares(where), number, layout.squares(blocked), layout.squares(then), then_number)
            for where, number, blocked, then, then_number in finding.branches
        ),
        places=tuple(Places(number, layout.squares(mask)) for number, mask in finding.places),
    )


def _reasons(position: Position, absent: Masks) -> tuple[Reason, ...]:
    """Why each candidate is absent. A number on the board, which can be seen, beats an earlier step."""
    layout = position.layout
    reasons = []
    for number, mask in absent:
        for bit in bits(mask & position.open & layout.fits[number]):
            square = layout.square_at[bit]
            sources = position.placed[number] & layout.peers[number][bit]
            if in_room := sources & layout.room_mask[bit]:
                reasons.append(Reason(square, number, "room", layout.square_at[in_room.bit_length() - 1]))
            elif sources:
                reasons.append(Reason(square, number, "ripple", layout.square_at[sources.bit_length() - 1]))
            else:
                reasons.append(Reason(square, number, "earlier step"))
    return tuple(sorted(reasons))


def _links(position: Position, finding: Finding) -> Iterator[Step]:
    (number, bit), *forced = finding.chain
    square = position.layout.square_at[bit]
    yield Step(SUPPOSE, (square,), (number,), place=((square, number),))
    position.place(number, 1 << bit)
    for number, bit in forced:
        yield min(ways_to_place(position, number, bit), key=_reading_weight)
        position.place(number, 1 << bit)
    yield min(_dead_ends(position), key=_reading_weight)


def _dead_ends(position: Position) -> Iterator[Step]:
    layout = position.layout
    no_number = position.open
    for number in layout.numbers:
        places = position.places(number)
        no_number &= ~places
        for guard in bits(position.wanted[number] & ~((places | layout.guards) - layout.firsts)):
            room = layout.room_mask[guard]
            reasons = _reasons(position, [(number, room)])
            yield Step(
                NO_PLACE,
                layout.squares(room & position.open),
                (number,),
                layout.squares(room),
                (),
                (),
                reasons,
            )
    for bit in bits(no_number):
        square = layout.square_at[bit]
        reasons = _reasons(position, [(number, 1 << bit) for number in layout.numbers])
        yield Step(NO_NUMBER, (square,), (), layout.puzzle.room_at(square), reasons=reasons)


def _reading_weight(step: Step) -> int:
    return sum({"room": 0, "ripple": 1, "earlier step": 10}[reason.cause] for reason in step.reasons)
