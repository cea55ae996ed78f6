from datetime import date, timedelta

from django import template
from django.urls import reverse
from django.utils.translation import get_language

from game.daily.schedule import kind_for, name_for
from game.guide.lessons import LESSONS, Lesson
from game.http import reaches_other_devices
from game.models import Game, Player, StoredPuzzle
from game.moves.marks import from_json, grid_of
from game.my_data.belongings import has_work
from game.offline.release import release
from game.themes import named
from solver.board.svg import thumbnail
from solver.engine.techniques import Technique
from solver.words.kinds import describe_kind
from solver.words.techniques import technique_anchor

register = template.Library()


register.simple_tag(release)
register.filter(reaches_other_devices)


@register.simple_tag
def path_address(stored: StoredPuzzle) -> str:
    return f"{reverse('path', args=[stored.slug])}?v={release()}&lang={get_language()}"


@register.simple_tag
def picture_of(stored: StoredPuzzle, game: Game | None = None) -> str:
    if not game:
        return thumbnail(stored.parsed)
    stored = game.puzzle  # After a restore, a day's game can be on another puzzle than the day's.
    grid = stored.answer if game.finished else grid_of(stored.parsed, from_json(game.squares))
    return thumbnail(stored.parsed, grid)


@register.simple_tag(takes_context=True)
def whole_address(context: template.RequestContext, route: str, *args: str) -> str:
    return context.request.build_absolute_uri(reverse(route, args=args))


@register.filter
def needs_a_key(player: Player) -> bool:
    return Player.objects.filter(has_work(), pk=player.pk, keys=None).exists()


@register.filter
def bench_address(trial: Game) -> str:
    origin = trial.publication or trial.player.drafts.order_by("updated").last()
    return origin.get_absolute_url() if origin else reverse("bench")


@register.filter
def daily_kind(day: date) -> str:
    side, difficulty = kind_for(day)
    return named(name_for(day), describe_kind(side, side, difficulty))


@register.filter
def day_after(day: date) -> date:
    return day + timedelta(days=1)


@register.filter
def lesson(technique: Technique) -> Lesson:
    return LESSONS[technique_anchor(technique.key)]


@register.filter
def clock(milliseconds: int) -> str:
    """4:05, or 1:04:05."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
