"""Why a setter's wishes were not met, and what is nearest."""

from solver.generator.outcomes import Outcome
from solver.generator.wishes import Wishes
from solver.language import gettext, ngettext, sentences
from solver.words.kinds import difficulty_name
from solver.words.phrases import the_number_at
from solver.words.sketches import describe_fault


def describe_obstacle(wishes: Wishes, outcome: Outcome) -> str:
    sketch, level = wishes.sketch, difficulty_name(wishes.difficulty)
    if outcome.fault and outcome.room_needed:
        (square,) = outcome.fault.givens
        if sketch.givens[square]:
            message = gettext("A biggest room of {size} is too small for {given}.")
        else:
            message = gettext(
                "The givens rule out every number up to {size} at {square}, so it needs a bigger room."
            )
        given = the_number_at(sketch.whole, square, outcome.room_needed)
        return message.format(size=wishes.biggest_room, given=given, square=sketch.whole.name(square))
    if outcome.fault:
        return describe_fault(sketch, outcome.fault)
    if outcome.kind == "too few givens":
        message = gettext("With these rooms, those givens are too few for the difficulty “{level}”.")
    elif outcome.kind == "other difficulty":
        message = gettext("With these rooms and givens, the difficulty can’t be “{level}”.")
    else:
        message = gettext("Time ran out. Your wishes may still be possible.")
    return message.format(level=level)


def describe_nearest(wishes: Wishes, outcome: Outcome) -> str:
    """Blank if we found nothing."""
    if outcome.room_needed:
        return gettext("We can make the biggest room {size}.").format(size=outcome.room_needed)
    if outcome.mended:
        walls, freed = len(outcome.mended.walls), len(outcome.mended.freed)
        by_walls = ngettext(
            "The nearest that we found moves {count} wall.",
            "The nearest that we found moves {count} walls.",
            walls,
        )
        by_givens = ngettext(
            "We can choose another number for {count} given.",
            "We can choose other numbers for {count} givens.",
            freed,
        )
        return sentences(
            by_walls.format(count=walls) * bool(walls), by_givens.format(count=freed) * bool(freed)
        )
    if not outcome.made:
        return ""
    added = sum(map(bool, outcome.made.puzzle.givens)) - len(wishes.given_squares)
    message = ngettext(
        "The nearest that we found has {count} more given, and its difficulty is “{level}”.",
        "The nearest that we found has {count} more givens, and its difficulty is “{level}”.",
        added,
    )
    message = message if added else gettext("The nearest that we found has the difficulty “{level}”.")
    return message.format(count=added, level=difficulty_name(outcome.made.grade.difficulty))
