import calendar
from datetime import date, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext

from game.daily import schedule
from game.daily.days import days_of
from game.http import require_page
from game.models import Game, Player, StoredPuzzle
from game.players import dates, identity, streaks
from game.starting.games import NoPuzzle, open_game, start_game


@require_page
def daily_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today = dates.today_of(request)
    day = day or today
    if today < day <= dates.latest_today_of(request):
        today = day  # The page asks again if the player's own date turns out to be another.
    if not schedule.FIRST_DAY <= day <= today:
        message = gettext("Daily puzzles run from {date} to today.").format(
            date=date_format(schedule.FIRST_DAY, gettext("j F Y"))
        )
        problem = {"status": 404, "title": gettext("No puzzle for that day"), "message": message}
        return render(request, "problem.html", problem | {"today": today}, status=404)
    if request.method == "POST":
        return _open_game(request, day, today)
    player = identity.player_of(request)
    days = days_of(player, list(calendar.Calendar().itermonthdates(day.year, day.month)), today)
    earlier = day.replace(day=1) - timedelta(days=1)
    later = (day.replace(day=28) + timedelta(days=4)).replace(day=1)
    context = {
        "day": day,
        "today": today,
        "game": next(each.game for each in days if each.date == day),
        "stored": StoredPuzzle.objects.filter(dailies__day=day).first(),
        "streak": streaks.streak_of(player, today) if player else 0,
        "weeks": [days[start : start + 7] for start in range(0, len(days), 7)],
        "earlier": earlier if earlier >= schedule.FIRST_DAY else None,
        "later": later if later <= today else None,
    }
    return render(request, "daily/page.html", context)


def _open_game(request: HttpRequest, day: date, today: date) -> HttpResponse:
    def own_or_new(player: Player) -> Game:
        own = player.games.of_day(day)
        return own or start_game(player, schedule.puzzle_for(day), day=day, started_on_the_day=day == today)

    try:
        return open_game(request, own_or_new)
    except NoPuzzle:
        messages.error(request, gettext("That day’s puzzle is not ready. Try again in a minute."))
        return redirect("daily_day", day)
