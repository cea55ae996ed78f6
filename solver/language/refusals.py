"""Why a grid is past the engine's limits."""

from solver.language.translation import gettext, ngettext


def no_squares(width: int, height: int) -> str:
    message = gettext("A grid needs at least one row and one column, but this is {width}×{height}.")
    return message.format(width=width, height=height)


def side_too_long(width: int, height: int, limit: int) -> str:
    return ngettext(
        "This grid is {width}×{height}, and the limit is {limit} square a side.",
        "This grid is {width}×{height}, and the limit is {limit} squares a side.",
        limit,
    ).format(width=width, height=height, limit=limit)


def room_too_big(square: str, count: int, limit: int) -> str:
    # Translators: {square} is the name of a square, such as C4.
    return ngettext(
        "The room at {square} has {count} square, and the limit is {limit}. Is a wall missing?",
        "The room at {square} has {count} squares, and the limit is {limit}. Is a wall missing?",
        count,
    ).format(square=square, count=count, limit=limit)


def no_rooms() -> str:
    return gettext("This grid has no rooms: every square is a hole.")
