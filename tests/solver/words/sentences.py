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
            "the numbers in": (_list_of(rf"the \d+ at {_list_of(_SQUARE, 'or')}", "and"), self.numbers_in),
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

    def numbers_in(self, text):
        return [(self.squares(part), *self.numbers(part)) for part in text.split("the ")[1:]]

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
        """Each is a square, a number that it can't hold, the cause, and the square or places at the cause."""
        found = []
        for clause in self.clauses(text, r"the \d|\d+ was") if text else ():
            if said := self.match("the <n> at <squares or> reaches <squares>", clause):
                number, sources, squares = said
                assert self.clash(number, sources, squares)
                cause = ("ripple", sources[0], ()) if len(sources) == 1 else ("earlier step", None, sources)
                found += [(square, number, *cause) for square in squares]
            else:
                number, squares = self.read("<n> was ruled out earlier at <squares>", clause)
                found += [(square, number, "earlier step", None, ()) for square in squares]
        assert found == sorted(found, key=lambda reason: reason[3:] == (None, ())), (
            "What can be seen is first."
        )
        return sorted(found)

    def check_either(self, text, pair, removals):
        """From "a 2 at either A1 or C1 would reach B1; …": each way in which a pair rules something out."""
        reached, in_room = set(), set()
        for clause in text.split("; "):
            if said := self.match("<a n> at either <square> or <square> would reach <squares>", clause):
                number, *both, squares = said
                reaching = both
            elif said := self.match(
                "<a n> at <square> would reach <squares>, and one at <square> would be in the same room as "
                "<squares>",
                clause,
            ):
                number, first, squares, second, again = said
                both, reaching = [first, second], [first]
                assert again == squares
                self.room_name([second, *squares])
            else:
                *both, squares = self.read(
                    "<square> and <square> are both in the same room as <squares>", clause
                )
                number, reaching = None, []
                self.room_name([*both, *squares])
                in_room.update(squares)
            assert sorted(both) == sorted(pair)
            assert all(s in self.puzzle.ripple(source, number) for source in reaching for s in squares)
            reached |= {(square, number) for square in squares if number}
        assert reached | {removal for removal in removals if removal[0] in in_room} == set(removals)
