"""Difficulties, and kinds of puzzle: "8×8 hard"."""

from solver.engine.techniques import Difficulty
from solver.language import gettext, pgettext


def difficulty_name(key: str) -> str:
    return {
        Difficulty.EASY: pgettext("difficulty", "easy"),
        Difficulty.MEDIUM: pgettext("difficulty", "medium"),
        Difficulty.HARD: pgettext("difficulty", "hard"),
        Difficulty.EXPERT: pgettext("difficulty", "expert"),
        Difficulty.BEYOND: pgettext("difficulty", "beyond"),
    }[Difficulty(key)]


def describe_kind(width: int, height: int, difficulty: str) -> str:
    """A size and a difficulty in words. A puzzle with no single solution has only a size."""
    if not difficulty:
        return f"{width}×{height}"
    return gettext("{width}×{height} {difficulty}").format(
        width=width, height=height, difficulty=difficulty_name(difficulty)
    )


def describe_shelf(width: int, height: int, difficulty: str, biggest_room: int) -> str:
    # Translators: the kind is a size and a difficulty, such as "8×8 hard".
    return gettext("{kind}, rooms up to {biggest_room}").format(
        kind=describe_kind(width, height, difficulty), biggest_room=biggest_room
    )
