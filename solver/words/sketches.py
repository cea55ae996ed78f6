"""What is wrong with a setter's sketch."""

from solver.engine.rules import Breach
from solver.engine.sketches import Fault, Sketch
from solver.language import gettext, ngettext, shortened
from solver.words.breaches import describe_breach
from solver.words.phrases import some_names, the_number_at


def describe_fault(sketch: Sketch, fault: Fault) -> str:
    whole, count = sketch.whole, len(fault.rooms)
    numbers = [sketch.givens[square] for square in fault.givens]
    slots = {
        "rooms": some_names(whole, sorted(map(min, fault.rooms))) if count else "",
        "givens": shortened([the_number_at(whole, s, sketch.givens[s]) for s in fault.givens])
        if numbers
        else "",
    }
    if len(numbers) == 2 == numbers.count(numbers[0]) and fault.givens[1] in whole.ripple(
        fault.givens[0], numbers[0]
    ):
        return describe_breach(whole, Breach("ripple", numbers[0], fault.givens))
    if count == len(numbers) == 1 and fault.givens[0] in fault.rooms[0] and numbers[0] > len(fault.rooms[0]):
        return gettext("There is no space for a room big enough for {givens}.").format(**slots)
    if not numbers:
        return gettext("The rooms at {rooms} can’t all be filled, whatever the givens.").format(**slots)
    if not count:
        return gettext("These givens can’t stand together: {givens}.").format(**slots)
    return ngettext(
        "The room at {rooms} can’t be filled with {givens}.",
        "The rooms at {rooms} can’t all be filled with {givens}.",
        count,
    ).format(**slots)
