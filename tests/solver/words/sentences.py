"""Reads sentences back into squares and numbers. It shares no code with what wrote them."""

import re

from tests import brute_force

_SQUARE = r"[A-Z]{1,2}\d+"


def _list_of(item, conjunction):
    return rf"{item}(?:(?:, {item})* {conjunction} {item})?"


class Reader:
    """In a pattern, `<square>`, `<squares>`, `<n>` and so on are slots. The rest is a regular expression."""

    def __init__(self, puzzle):
        self.puzzle, self.width = puzzle, puzzle.width
        self.slots = {
            "square": (_SQUARE, self.square),
            "squares": (_list_of(_SQUARE, "and"), self.squares),
            "squares or": (_list_of(_SQUARE, "or"), self.squares),
            "n": (r"\d+", int),
            "a n": (r"an (?:8|11|18)\b|a (?!(?:8|11|18)\b)\d+", lambda text: int(text.split()[1])),
            "n squares": (r"1 square|(?!1 )\d+ squares", lambda text: int(text.split()[0])),
            "numbers": (_list_of(r"\d+", "and"), self.numbers),
            "numbers or": (_list_of(r"\d+", "or"), self.numbers),
            "the numbers at": (_list_of(rf"the \d+ at {_SQUARE}", "and"), self.numbers_at),
            "text": (r".+?", str),
        }

    def square(self, name):
        letters = name.rstrip("0123456789")
        column = int(letters[-1], 36) - 10 + (26 * (int(letters[0], 36) - 9) if letters[1:] else 0)
        assert column < self.width
        return (int(name[len(letters) :]) - 1) * self.width + column

    def squares(self, text):
        return tuple(map(self.square, re.findall(_SQUARE, text)))

    def room_name(self, squares):
        """The first square of the one room that these are in."""
        (room,) = {self.puzzle.room_of[square] for square in squares}
        return self.puzzle.room_of.index(room)

    def clash(self, number, squares, others):
        """Whether the number in any of these squares rules it out in all the others."""
        return all(brute_force.clash(self.puzzle, a, b, number) for a in squares for b in others)

    def numbers(self, text):
        return tuple(map(int, re.findall(r"\b\d+", text)))

    def numbers_at(self, text):
        return tuple(zip(self.squares(text), self.numbers(text), strict=True))

    def match(self, pattern, text):
        """What is in each slot, or None if the whole text does not have this shape."""
        slots = [self.slots[name] for name in re.findall("<(.+?)>", pattern)]
        regex = re.sub("<(.+?)>", lambda slot: f"({self.slots[slot[1]][0]})", pattern.replace(".", r"\."))
        found = re.fullmatch(regex, text)
        return found and [part and read(part) for (_, read), part in zip(slots, found.groups(), strict=True)]

    def read(self, pattern, text):
        found = self.match(pattern, text)
        assert found is not None, f"{text!r} is not {pattern!r}"
        return found

    def clauses(self, text, start):
        """Splits "A, B, and C" before each `start` that follows a comma."""
        *others, last = text.rsplit(", and ", 1)
        found = re.split(rf"(?:, )(?={start})", others[0]) if others else []
        return [*found, last]

    def removals(self, text):
        """From "A1 and B1 can’t be 2, and C1 can’t be 3 or 4"."""
        parts = re.split(r"(?<=\d), (?:and )?(?=[A-Z])(?=.* can’t)", text)
        found, squares = [], ""
        for part in parts:
            squares += part
            if "can’t" in part:
                where, numbers = self.read("<squares> can’t be <numbers or>", squares)
                found += [(square, number) for square in where for number in numbers]
            squares = "" if "can’t" in part else squares + ", "
        return sorted(found)

    def reasons(self, text):
        """Each is a square, a number that it can't hold, the cause, and the square at the cause."""
        found = []
        for clause in self.clauses(text, r"the \d|\d+ was") if text else ():
            if said := self.match("the <n> at <square> reaches <squares>", clause):
                found += [(square, said[0], "ripple", said[1]) for square in said[2]]
            else:
                number, squares = self.read("<n> was ruled out earlier at <squares>", clause)
                found += [(square, number, "earlier step", None) for square in squares]
        assert found == sorted(found, key=lambda reason: reason[3] is None), "What can be seen comes first."
        return sorted(found)
