"""The rules of play: applying moves to a game, with its undo history."""

from collections.abc import Iterable

from game.models import Change, Game
from game.play import marks as marking
from game.play.marks import BLANK, Mark, Marks
from game.play.moves import Move

HISTORY = 10_000
"""How many changes can be undone."""
_SENDERS = 64
"""How many pages a game remembers the last move of."""


class Play:
    """Only a locked, unfinished game may be changed. Nothing reaches its row before `save`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.puzzle = game.puzzle.parsed
        self.marks = marking.from_json(game.squares)
        self.changed: set[int] = set()

    def receive(self, moves: Iterable[Move]) -> None:
        """Apply the moves that are new. A reply can be lost, so the same move may come many times."""
        last = dict(self.game.senders)
        for move in moves:
            if move.seq > last.get(move.sender, 0):
                last.pop(move.sender, None)
                last[move.sender] = move.seq
                self.game.elapsed_ms += move.ms
                self._apply(move)
        self.game.senders = list(last.items())[-_SENDERS:]

    def write(self, new: Marks) -> None:
        """Change these squares, as one step for Undo."""
        game = self.game
        new = {square: mark for square, mark in new.items() if mark != self._at(square)}
        if not new:
            return
        if game.history_end > game.history_at:
            game.changes.filter(position__gt=game.history_at).delete()
        game.history_end = game.history_at = game.history_at + 1
        squares = {str(square): [self._at(square), mark] for square, mark in new.items()}
        Change.objects.create(game=game, position=game.history_at, squares=squares)
        if game.history_at > HISTORY:
            game.changes.filter(position__lte=game.history_at - HISTORY).delete()
        self._set(new)

    def save(self) -> None:
        self.game.squares = marking.to_json(self.marks)
        self.game.version += bool(self.changed)
        played = ["squares", "checkpoint", "history_at", "history_end", "version", "senders", "elapsed_ms"]
        self.game.save(update_fields=[*played, "updated"])

    def _apply(self, move: Move) -> None:
        """A move that doesn't fit the board does nothing. Refusing it would block all those behind it."""
        free = [square for square in move.squares if self._is_free(square)]
        fitting = [square for square in free if 1 <= move.number <= len(self.puzzle.room_at(square))]
        match move.do:
            case "enter" | "enter-and-tidy":
                new = {square: self._at(square)._replace(number=move.number) for square in fitting}
                if new and move.do == "enter-and-tidy":
                    new = marking.with_notes_tidied(self.puzzle, self.marks | new)
                self.write(new)
            case "note" | "unnote":
                on = move.do == "note"
                self.write(
                    {square: marking.noted(self._at(square), move.number, on=on) for square in fitting}
                )
            case "erase":
                self.write({square: self._at(square)._replace(number=0) for square in free})
            case "erase-notes":
                self.write({square: marking.without_notes(self._at(square)) for square in free})
            case "fill":
                self.write(marking.with_notes_filled(self.puzzle, self.marks))
            case "tidy":
                self.write(marking.with_notes_tidied(self.puzzle, self.marks))
            case "clear":
                self._restore({})
            case "checkpoint":
                self.game.checkpoint = marking.to_json(self.marks)
            case "return" if self.game.checkpoint is not None:
                self._restore(marking.from_json(self.game.checkpoint))
            case "rewind":
                self._restore(self._before_the_mistakes())
            case "undo":
                self._travel(self.game.history_at, forward=False)
            case "redo":
                self._travel(self.game.history_at + 1, forward=True)

    def _is_free(self, square: int) -> bool:
        puzzle = self.puzzle
        return square < len(puzzle.givens) and bool(puzzle.room_at(square)) and not puzzle.givens[square]

    def _at(self, square: int) -> Mark:
        return self.marks.get(square, BLANK)

    def _set(self, new: Marks) -> None:
        self.marks |= new
        self.changed.update(new)

    def _restore(self, marks: Marks) -> None:
        self.write(dict.fromkeys(self.marks, BLANK) | marks)

    def _travel(self, position: int, *, forward: bool) -> None:
        if change := self.game.changes.filter(position=position).first():
            self._set(_side_of(change, after=forward))
            self.game.history_at += 1 if forward else -1

    def _before_the_mistakes(self) -> Marks:
        """The board as it last stood with no wrong number on it."""
        marks, answer = dict(self.marks), self.game.puzzle.answer
        wrong = set(marking.wrong_squares(marks, answer))
        for change in self.game.changes.filter(position__lte=self.game.history_at).order_by("-position"):
            if not wrong:
                break
            before = _side_of(change, after=False)
            marks |= before
            wrong = wrong - before.keys() | set(marking.wrong_squares(before, answer))
        # Any that are left are older than the history.
        return marks | {square: marks[square]._replace(number=0) for square in wrong}


def _side_of(change: Change, *, after: bool) -> Marks:
    return {int(square): Mark(*sides[after]) for square, sides in change.squares.items()}
