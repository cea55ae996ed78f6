from datetime import date

from django.urls import include, path, register_converter

from game.daily import views as daily
from game.guide import views as guide
from game.home import views as home
from game.my_data import key_views
from game.my_data import views as my_data
from game.my_games import views as my_games
from game.offline import views as offline
from game.play import views as play
from game.starting import views as starting


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", starting.play, name="play"),
    path("play/import/", starting.import_puzzle, name="import"),
    path("play/share/", starting.share_puzzle, name="share"),
    path("play/<slug:key>/", play.game_page, name="game"),
    path("play/<slug:key>/moves/", play.moves, name="moves"),
    path("play/<slug:key>/check/", play.check, name="check"),
    path("play/<slug:key>/hint/", play.hint, name="hint"),
    path("play/<slug:key>/review/", include("game.review.urls")),
    path("play/<slug:key>/remove/", my_games.remove, name="remove"),
    path("puzzle/<slug:slug>/", starting.puzzle, name="puzzle"),
    path("puzzle/<slug:slug>/picture.png", starting.picture, name="picture"),
    path("puzzle/<slug:slug>/path.json", play.path, name="path"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<day:day>/", daily.daily_page, name="daily_day"),
    path("guide/", guide.guide, name="guide"),
    path("guide/", include("game.course.urls")),
    path("guide/<slug:slug>/", guide.lesson, name="lesson"),
    path("print/", include("game.printing.urls")),
    path("games/", my_games.my_games, name="my_games"),
    path("games/download/", my_data.download, name="download"),
    path("games/delete/", my_data.delete, name="delete"),
    path("key/", key_views.my_key, name="key"),
    path("key/use/", key_views.use_key, name="use_key"),
    path("key/sign-out/", key_views.sign_out, name="sign_out"),
    path("offline/", offline.offline_page, name="offline"),
    path("offline/<slug:key>/<slug:slug>/", play.unbegun_page, name="unbegun_game"),
    path("offline/<slug:key>/<slug:slug>/<day:day>/", play.unbegun_page, name="unbegun_game"),
    path("reload/", offline.reload_page, name="reload"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
]
