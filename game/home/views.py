from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from game.course.progress import was_taught
from game.daily import schedule
from game.daily.days import days_of
from game.guide.diagrams import ripple_toy
from game.players import dates, identity, pupils, streaks
from game.sets.visits import latest_unfinished
from game.stock.forms import USUAL, shelf_of, usual_choice
from solver.words.kinds import describe_kind


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """A welcome for a newcomer, and for a player, what there is to do today."""
    player = identity.player_of(request)
    if not player:
        welcome = {"board": ripple_toy(), "choice": USUAL, "was_taught": was_taught(request)}
        return render(request, "home/welcome.html", welcome)
    today, usual = dates.today_of(request), shelf_of(usual_choice(player))
    monday = today - timedelta(days=today.weekday())
    week = days_of(player, [monday + timedelta(days=count) for count in range(7)], today)
    context = {
        "player": player,
        "today": today,
        "week": week,
        "daily": schedule.puzzle_for(today),
        "game": week[today.weekday()].game,
        "streak": streaks.streak_of(player, today),
        "unfinished": pupils.games_to_list(request, player).unfinished().exclude(day=today)[:2],
        "visit": latest_unfinished(request, player),
        "choice": USUAL,
        "usual": describe_kind(usual.width, usual.height, usual.difficulty),
    }
    with timezone.override(dates.zone_of(request)):
        return render(request, "home/today.html", context)
