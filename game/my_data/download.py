"""Each kind of a player's data, as they download it."""

from typing import Any

from django.db.models import F

from game.course.attempts import credit_games, skills_of
from game.course.mastery import Skill
from game.models import Game, Player, Seat
from game.moves import marks
from game.saving.transcript import marks_of
from solver.formats import to_pzprv3


def games(player: Player) -> dict[str, Any]:
    nicknames = dict(Seat.objects.filter(game__player=player).values_list("game", "nickname"))
    played = player.games.on_record().select_related("puzzle").order_by("started")
    return {"games": [_game(game, nicknames.get(game.pk, "")) for game in played]}


def progress(player: Player) -> dict[str, Any]:
    while credit_games(player):
        pass
    skills = skills_of(player).values()
    return {"progress": {skill.technique.key: _skill(skill) for skill in skills if skill.outcomes}}


def drafts(player: Player) -> dict[str, Any]:
    return {"drafts": list(player.drafts.order_by("updated").values("updated", "drawing"))}


def publications(player: Player) -> dict[str, Any]:
    fields = ("title", "author", "line", "made", "withdrawn_by")
    return {"published": list(player.publications.order_by("made").values(*fields, link=F("puzzle__link")))}


def sets(player: Player) -> dict[str, Any]:
    """Without their pupils, who are other people."""
    found = []
    for each in player.sets.order_by("made"):
        puzzles = list(each.entries.values("page", title=F("own_title"), link=F("puzzle__link")))
        found.append({"title": each.title, "sharing": each.sharing, "made": each.made, "puzzles": puzzles})
    return {"sets": found}


def classes(player: Player) -> dict[str, Any]:
    return {
        "classes": list(
            player.memberships.order_by("joined").values("nickname", "joined", title=F("puzzle_set__title"))
        )
    }


def keys(player: Player) -> dict[str, Any]:
    return {"keys": list(player.keys.order_by("made").values("made"))}


def devices(player: Player) -> dict[str, Any]:
    return {"devices": player.devices.count()}


def _skill(skill: Skill) -> dict[str, Any]:
    attempts = [
        {"made": made, "right": is_right, "in": "game" if exercise is None else "exercise"}
        for made, is_right, exercise in skill.outcomes
    ]
    return {"state": skill.state, "due": skill.due, "attempts": attempts}


def _game(game: Game, nickname: str) -> dict[str, Any]:
    puzzle, written = game.puzzle.parsed, marks_of(game)
    return {
        "puzzle": game.puzzle.link,
        "difficulty": game.puzzle.difficulty,
        "effort": game.puzzle.effort,
        "daily": game.day,
        "started": game.started,
        "finished": game.finished,
        "seconds": game.elapsed_ms // 1000,
        "hints": game.hints,
        "together": game.is_shared,
        "nickname": nickname,
        "numbers": {puzzle.name(square): mark.number for square, mark in written.items() if mark.number},
        "notes": {puzzle.name(square): notes for square, notes in marks.notes_of(written).items()},
        "place_marks": {puzzle.name(square): marked for square, marked in marks.places_of(written).items()},
        "pzprv3": to_pzprv3(puzzle, marks.grid_of(puzzle, written)),
    }
