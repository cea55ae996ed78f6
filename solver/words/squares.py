"""What a screen reader says of a square."""

from solver.language import gettext, ngettext


def hole_label(square: str) -> str:
    return gettext("{square}, hole").format(square=square)


def square_label(
    square: str, room: str, size: int, number: int, notes: str, places: str = "", *, is_given: bool
) -> str:
    """A square's name, room and contents. Marks behind a number are not told."""
    if is_given:
        message = ngettext(
            "{square}, room {room} of {size} square, given {number}",
            "{square}, room {room} of {size} squares, given {number}",
            size,
        )
    elif number:
        message = ngettext(
            "{square}, room {room} of {size} square, {number}",
            "{square}, room {room} of {size} squares, {number}",
            size,
        )
    elif notes:
        message = ngettext(
            "{square}, room {room} of {size} square, empty, notes {notes}",
            "{square}, room {room} of {size} squares, empty, notes {notes}",
            size,
        )
    else:
        message = ngettext(
            "{square}, room {room} of {size} square, empty",
            "{square}, room {room} of {size} squares, empty",
            size,
        )
    label = message.format(square=square, room=room, size=size, number=number, notes=notes)
    if places and not number:
        return gettext("{label}, place marks {places}").format(label=label, places=places)
    return label
