from datetime import date

from django.urls import path
from django.urls import register_converter

from game.daily import views as daily
from game.guide import views as guide
from game.play import views as playing
from game.printing import views as printing
from game.records import views as my_games
from game.starting import views as starting


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

urlpatterns = [
    path("", starting.home, name="home"),
    path("play/", starting.play, name="play"),
    path("play/import/", starting.import_puzzle, name="import"),
    path("play/<slug:key>/", playing.game_page, name="game"),
    path("play/<slug:key>/moves/", playing.moves, name="moves"),
    path("play/<slug:key>/check/", playing.check, name="check"),
    path("play/<slug:key>/hint/", playing.hint, name="hint"),
    path("puzzle/<slug:slug>/", starting.puzzle, name="puzzle"),
    path("solver/sample/", starting.sample, name="sample"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<day:day>/", daily.daily_page, name="daily_day"),
    path("guide/", guide.guide, name="guide"),
    path("guide/try/<slug:slug>/", guide.try_it, name="try_it"),
    path("print/", printing.print_page, name="print"),
    path("games/", my_games.my_games, name="my_games"),
    path("games/download/", my_games.download, name="download"),
    path("games/delete/", my_games.delete, name="delete"),
    path("games/transfer/", my_games.transfer_offer, name="transfer_offer"),
    path("transfer/<slug:token>/", my_games.transfer, name="transfer"),
]
