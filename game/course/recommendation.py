"""The one thing that a player should do next."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext

from game.course.mastery import Skill
from game.models import Player, StoredPuzzle, StoredPuzzleQuerySet
from solver.engine.techniques import ONE_SQUARE_ROOM, SINGLE_SQUARE, Difficulty, Technique
from solver.words.techniques import technique_anchor, technique_name

Kind = Literal["first game", "lesson", "exercises", "due", "puzzle", "done"]


class Recommendation(NamedTuple):
    kind: Kind
    technique: Technique | None = None
    puzzle: StoredPuzzle | None = None
    """If there is one, the step is a POST to its address, which starts or resumes a game."""

    @property
    def address(self) -> str:
        if self.puzzle:
            return self.puzzle.get_absolute_url()
        if self.technique:
            route = "lesson" if self.kind == "lesson" else "try_it"
            return reverse(route, args=[technique_anchor(self.technique.key)])
        return reverse("first_game" if self.kind == "first game" else "play")

    @property
    def label(self) -> str:
        return {
            "first game": gettext("Play the first game"),
            "lesson": gettext("Learn: {technique}"),
            "exercises": gettext("Practise: {technique}"),
            "due": gettext("Refresh: {technique}"),
            "puzzle": gettext("Start the puzzle"),
            "done": gettext("Play a puzzle"),
        }[self.kind].format(technique=self._name)

    @property
    def reason(self) -> str:
        return {
            "first game": gettext("Learn the two rules by playing. It takes about two minutes."),
            "lesson": gettext("A short lesson on a technique that is new to you."),
            "exercises": gettext("Get a few exercises right at the first try to master this technique."),
            "due": gettext("It has been a while. Three exercises will keep this technique fresh."),
            "puzzle": gettext("Put “{technique}” to use in a real puzzle: {kind}."),
            "done": gettext("You have mastered every technique that our puzzles need."),
        }[self.kind].format(technique=self._name, kind=self.puzzle)

    @property
    def _name(self) -> str:
        return technique_name(self.technique.key) if self.technique else ""


def recommend(
    player: Player | None, skills: Mapping[Technique, Skill], now: datetime, *, knows_the_rules: bool
) -> Recommendation:
    has_begun = any(skill.outcomes for skill in skills.values())
    if not (knows_the_rules or has_begun or (player and player.games.exists())):
        return Recommendation("first game")
    if due := next((skill for skill in skills.values() if skill.is_due(now)), None):
        return Recommendation("due", due.technique)
    for technique, skill in skills.items():
        if technique.difficulty is Difficulty.BEYOND or _is_outgrown(technique, skills):
            continue
        if not skill.is_ready and all(outcome.exercise is None for outcome in skill.outcomes):
            return Recommendation("lesson", technique)
        if player and skill.is_ready and (puzzle := _puzzle_to_prove(player, skill)):
            return Recommendation("puzzle", technique, puzzle)
        if skill.state == "growing":
            return Recommendation("exercises", technique)
    return Recommendation("done")


def _is_outgrown(technique: Technique, skills: Mapping[Technique, Skill]) -> bool:
    """Whether a harder skill stands for this one.

    A one-square room is a single square too, and a game may have none to fill.
    """
    return technique is ONE_SQUARE_ROOM and skills[SINGLE_SQUARE].state == "mastered"


def _puzzle_to_prove(player: Player, skill: Skill) -> StoredPuzzle | None:
    """The lightest whose hardest technique this is, unless a game has already put it to use."""
    if skill.technique in (ONE_SQUARE_ROOM, SINGLE_SQUARE):
        return None
    if any(outcome.is_right and outcome.exercise is None for outcome in skill.outcomes):
        return None
    needing_it = _needing(skill.technique)
    if player.games.solo().filter(finished__gte=skill.outcomes[0].made, puzzle__in=needing_it).exists():
        return None
    solved = player.games.filter(puzzle=OuterRef("pk")).exclude(finished=None)
    unsolved = needing_it.dealable().exclude(pk__in=player.removed).filter(~Exists(solved))
    return unsolved.order_by("superseded", "effort", "id").first()


def _needing(technique: Technique) -> StoredPuzzleQuerySet:
    """The stock whose hardest technique this is. A puzzle's techniques are stored in the ladder's order."""
    return StoredPuzzle.objects.stock().graded().filter(techniques__endswith=technique.key)
