"""All of a player's data, as they download it."""

from typing import Any

from game.course.attempts import credit_games, skills_of
from game.course.mastery import Skill
from game.models import Game, Player
from game.moves import marks
from solver.formats import to_pzprv3


def everything(player: Player | None) -> dict[str, Any]:
    while player and credit_games(player):
        pass
    games = player.games.select_related("puzzle").order_by("started") if player else ()
    return {
        "format": 1,
        "last_choice": player.last_choice if player else {},
        "games": list(map(_game, games)),
        "progress": {
            skill.technique.key: _skill(skill) for skill in skills_of(player).values() if skill.outcomes
        },
    }


def _skill(skill: Skill) -> dict[str, Any]:
    attempts = [
        {"made": made, "right": is_right, "in": "game" if exercise is None else "exercise"}
        for made, is_right, exercise in skill.outcomes
    ]
    return {"state": skill.state, "due": skill.due, "attempts": attempts}


def _game(game: Game) -> dict[str, Any]:
    puzzle, written = game.puzzle.parsed, marks.from_json(game.squares)
    return {
        "puzzle": game.puzzle.link,
        "difficulty": game.puzzle.difficulty,
        "daily": game.day,
        "started": game.started,
        "finished": game.finished,
        "seconds": game.elapsed_ms // 1000,
        "hints": game.hints,
        "numbers": {puzzle.name(square): mark.number for square, mark in written.items() if mark.number},
        "notes": {puzzle.name(square): notes for square, notes in marks.notes_of(written).items()},
        "pzprv3": to_pzprv3(puzzle, marks.grid_of(puzzle, written)),
    }
