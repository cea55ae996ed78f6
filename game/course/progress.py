"""What a page shows of a player's progress."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from game.course.attempts import credit_games, skills_of
from game.course.mastery import Skill
from game.course.recommendation import Recommendation, recommend
from game.models import Player
from solver.engine.techniques import Technique

STAGE_COOKIE = "ripple_taught"
"""The stage of the first game that this browser has reached, or `TAUGHT`."""
TAUGHT = "all"


class Progress(NamedTuple):
    skills: Mapping[Technique, Skill]
    next_step: Recommendation
    is_partial: bool
    """Some finished games are still to be read."""


def was_taught(request: HttpRequest) -> bool:
    return request.COOKIES.get(STAGE_COOKIE) == TAUGHT


def progress_of(request: HttpRequest, player: Player | None) -> Progress:
    is_partial = bool(player and credit_games(player))
    skills = skills_of(player)
    step = recommend(player, skills, timezone.now(), knows_the_rules=was_taught(request))
    return Progress(skills, step, is_partial)
