"""A page that is open on a game, with Django's test client."""

import html
import json
import re

from game.models import Change, Game
from game.moves import marks
from game.moves.move import parse_moves
from game.moves.rules import State, apply
from game.saving import history
from game.saving.transcript import marks_of
from solver.engine import solve
from tests.servers import Sender, puzzle_on


class Tab(Sender):
    def __init__(self, client, address, sender="tab", page=None):
        """`page` is one that a device has kept."""
        super().__init__(sender)
        self.client, self.address, self.key = client, address, address.split("/")[2]
        page = page or client.get(address).text
        self.news, self._unsent = self.hear(page), []
        self.puzzle = puzzle_on(page)
        self.answer = solve(self.puzzle).solution
        self.free = [square for square in self.puzzle.squares if not self.puzzle.givens[square]]
        self.roomy = [square for square in self.free if len(self.puzzle.room_at(square)) >= 3]

    @property
    def game(self):
        return Game.objects.filter(key=self.key).first() or Game.objects.get(aliases=self.key)

    @property
    def entries(self):
        return {square: mark.number for square, mark in marks_of(self.game).items() if mark.number}

    @property
    def notes(self):
        return marks.notes_of(marks_of(self.game))

    def twin(self, sender):
        return Tab(self.client, self.address, sender)

    def move(self, do, *arguments, **fields):
        if do in ("undo", "redo") and "target" not in fields:
            state = self._state()
            stack = state.done if do == "undo" else state.undone[-state.redoable :][: state.redoable]
            fields["target"] = stack[-1].name if stack else "nothing"
        self._unsent.append(move := super().move(do, *arguments, **fields))
        return move

    def _state(self):
        """As the page has it, which is how it knows what Undo and Redo mean."""
        game = self.game
        stacks = (tuple(history.top(game, stack, None)) for stack in Change.Stack)
        checkpoint = game.checkpoint and marks.from_json(game.checkpoint)
        state = State(marks_of(game), checkpoint, *stacks, game.history_end - game.history_at)
        for move in self._unsent:
            state = apply(self.puzzle, state, *parse_moves(json.dumps([move])))
        return state

    def request(self, moves=(), endpoint="moves", **fields):
        """Gives the response, whatever it is."""
        fields = self.fields(moves, **fields)
        return self.client.post(f"{self.address}{endpoint}/", fields, headers={"HX-Request": "true"})

    def post(self, moves=(), endpoint="moves", **fields):
        response = self.request(moves, endpoint, **fields)
        assert response.status_code == 200, response.text
        self.news |= self.hear(response.text)
        self._unsent = []
        return response

    def play(self, *arguments, **options):
        return self.post([self.move(*arguments, **options)])

    def right(self, squares):
        return [self.move("enter", [square], self.answer[square]) for square in squares]

    def wrong_number(self, square):
        return self.answer[square] % len(self.puzzle.room_at(square)) + 1

    def rewind(self):
        """Press Check, and then Rewind. Gives what Check said."""
        text = self.post(endpoint="check").text
        self.play("rewind", marks=json.loads(html.unescape(re.search('data-marks="(.*?)"', text)[1])))
        return text

    def solve(self, ms=0):
        return self.post([*self.right(self.free), self.move("tick", ms=ms)], "check")
