"""Every answer that an exercise's task allows. It is written from the tasks, and not from the engine."""

from itertools import combinations, permutations

from tests import brute_force


class Uses:
    def __init__(self, found):
        self.puzzle, self.pencil = found.puzzle, brute_force.Pencil(found.puzzle, found.situation.grid)
        self.can = self.pencil.candidates = {s: set(found.candidates(s)) for s in self.pencil.candidates}
        self.all = {(square, number) for square, numbers in self.can.items() for number in numbers}
        self.pairs = {square: sorted(numbers) for square, numbers in self.can.items() if len(numbers) == 2}
        self.rooms = [[square for square in room if square in self.can] for room in self.puzzle.rooms]
        self.facts = [(n, self.places(room[0], n)) for room in self.rooms for n in self.numbers(room)]

    def of(self, key):
        return set(getattr(self, key.replace("-", " ").replace(" ", "_"))())

    def clash(self, a, b, number):
        return a != b and brute_force.clash(self.puzzle, a, b, number)

    def numbers(self, squares):
        return set().union(*(self.can[square] for square in squares))

    def places(self, square, number):
        return {other for other in self.puzzle.room_at(square) if (other, number) in self.all}

    def ruled_out(self, number, wherever):
        return {(s, n) for s, n in self.all if n == number and all(self.clash(s, w, n) for w in wherever)}

    def one_square_room(self):
        return ((square, 1) for square in self.can if len(self.puzzle.room_at(square)) == 1)

    def single_square(self):
        return ((square, number) for square, number in self.all if len(self.can[square]) == 1)

    def only_place(self):
        return ((square, number) for square, number in self.all if self.places(square, number) == {square})

    def every_ripple(self):
        for number, places in self.facts:
            yield from self.ruled_out(number, places)

    def naked_set(self):
        for room in self.rooms:
            for chosen in (each for size in range(2, len(room)) for each in combinations(room, size)):
                if len(used := self.numbers(chosen)) == len(chosen):
                    yield from ((s, n) for s in room if s not in chosen for n in self.can[s] & used)

    def hidden_set(self):
        for room in self.rooms:
            for chosen in (c for size in range(2, len(room)) for c in combinations(self.numbers(room), size)):
                if len(squares := [s for s in room if self.can[s].intersection(chosen)]) == len(chosen):
                    yield from ((s, n) for s in squares for n in self.can[s].difference(chosen))

    def _alike(self):
        return (
            (a, b, *self.pairs[a]) for a, b in combinations(self.pairs, 2) if self.pairs[a] == self.pairs[b]
        )

    def shared_pair(self):
        for a, b, low, high in self._alike():
            if self.clash(a, b, low) and b not in self.puzzle.room_at(a):
                yield from self.ruled_out(low, [a, b]) | self.ruled_out(high, [a, b])

    def loose_pair(self):
        for a, b, low, high in self._alike():
            if self.clash(a, b, high):
                yield from self.ruled_out(low, [a, b])

    def squeeze(self):
        for (number, first), (same, second) in permutations(self.facts, 2):
            for odd in first if number == same else ():
                pushed_to = {square for square in second if not self.clash(odd, square, number)}
                reached = self.ruled_out(number, first - {odd} | pushed_to)
                yield from ((square, n) for square, n in reached if square not in first | second)

    def lever(self):
        for pivot, (low, high) in self.pairs.items():
            for square, _ in self.ruled_out(high, [pivot]):
                left = {place for place in self.places(square, low) if not self.clash(pivot, place, low)}
                if left == {square} and square not in self.puzzle.room_at(pivot):
                    yield square, high

    def wing(self):
        for pivot, numbers in self.pairs.items():
            one, other = (
                [
                    (s, sum(pair) - n)
                    for s, pair in self.pairs.items()
                    if n in pair and self.clash(pivot, s, n)
                ]
                for n in numbers
            )
            for (a, third), (b, same) in ((first, second) for first in one for second in other):
                if third == same:
                    yield from self.ruled_out(third, [a, b])

    def chain(self):
        return (candidate for candidate in self.all if self._fails(self.pencil, candidate, 4, set()))

    def long_chain(self):
        for candidate in self.all:
            trial, singles = self.pencil.copy(), [candidate]
            while singles:
                trial.place(*singles[0])
                singles = self._singles(trial)
            if singles is None:
                yield candidate

    def _fails(self, pencil, candidate, more, tried):
        (trial := pencil.copy()).place(*candidate)
        if (grid := tuple(trial.grid)) in tried:
            return False
        tried.add(grid)
        singles = self._singles(trial)
        return singles is None or any(self._fails(trial, each, more - 1, tried) for each in singles if more)

    def _singles(self, trial):
        """None at a dead end."""
        choices = [[(square, number) for number in numbers] for square, numbers in trial.candidates.items()]
        for room in self.puzzle.rooms:
            for number in set(range(1, len(room) + 1)).difference(trial.grid[square] for square in room):
                choices.append([(s, number) for s in room if number in trial.candidates.get(s, ())])
        return sorted({each[0] for each in choices if len(each) == 1}) if all(choices) else None
