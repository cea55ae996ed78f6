"""Remembering that a room's number is in one of a few squares, so that later steps can say so."""

from collections.abc import Iterable
from dataclasses import replace

from solver.engine.position import Position
from solver.engine.steps import Places, Reason, Step


class KnownPlaces:
    def __init__(self, position: Position, facts: Iterable[Places] = ()) -> None:
        """It follows `position` as that changes."""
        self._position = position
        self._facts = list(facts)

    def tell(self, step: Step) -> Step:
        """The step, with the places behind what was ruled out earlier. Its own are known from now on."""
        told = self._recalled(step) if self._facts and any(step.earlier_removals()) else step
        self._facts += step.places
        return told

    def _recalled(self, step: Step) -> Step:
        reasons = tuple(
            reason._replace(places=self._reaching(reason)) if reason.cause == "earlier step" else reason
            for reason in step.reasons
        )
        return replace(step, reasons=reasons, links=tuple(map(self._recalled, step.links)))

    def _reaching(self, reason: Reason) -> tuple[int, ...]:
        layout = self._position.layout
        bit, still_open = layout.bit_of[reason.square], self._position.places(reason.number)
        reaching = layout.peers[reason.number][bit] & ~layout.room_mask[bit]
        for number, squares in reversed(self._facts):
            if number == reason.number:
                places = sum(1 << layout.bit_of[square] for square in squares) & still_open
                if places and places & reaching == places:
                    return layout.squares(places)
        return ()
