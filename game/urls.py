from datetime import date

from django.urls import include, path, register_converter
from django.urls.converters import StringConverter
from django.utils.translation import gettext_lazy

from game.daily import views as daily
from game.guide import views as guide
from game.home import views as home
from game.my_data import key_views
from game.my_data import views as my_data
from game.my_games import views as my_games
from game.offline import views as offline
from game.play import views as play
from game.starting import views as starting
from game.starting.limits import STARTING
from solver.urls import IMPORTING
from solver.views.routes import ORDINARY, Limits, Quota, route


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class KeyConverter(StringConverter):
    regex = "[0-9a-f]{16}"


register_converter(DayConverter, "day")
register_converter(KeyConverter, "key")

PACKING = Limits(Quota("packing", gettext_lazy("That is a lot of requests in a short time."), 30, 300))
MOVES = Limits(is_essential=True)

urlpatterns = [
    route("", home.home, ORDINARY, name="home"),
    route("play/", starting.play, STARTING, name="play"),
    route("play/import/", starting.import_puzzle, IMPORTING, name="import"),
    route("play/share/", starting.share_puzzle, IMPORTING, name="share"),
    route("play/<slug:key>/", play.game_page, ORDINARY, name="game"),
    route("play/<slug:key>/moves/", play.moves, MOVES, name="moves"),
    route("play/<slug:key>/check/", play.check, ORDINARY, name="check"),
    route("play/<slug:key>/hint/", play.hint, Limits(least_seconds=0.04), name="hint"),
    path("", include("game.together.urls")),
    path("play/<slug:key>/review/", include("game.review.urls")),
    route("play/<slug:key>/remove/", my_games.remove, ORDINARY, name="remove"),
    route("puzzle/<slug:slug>/", starting.puzzle, STARTING, name="puzzle"),
    route("puzzle/<slug:slug>/picture.png", starting.picture, ORDINARY, name="picture"),
    route("puzzle/<slug:slug>/path.json", play.path, ORDINARY, name="path"),
    route("daily/", daily.daily_page, STARTING, name="daily"),
    route("daily/<day:day>/", daily.daily_page, STARTING, name="daily_day"),
    route("guide/", guide.guide, ORDINARY, name="guide"),
    path("guide/", include("game.course.urls")),
    route("guide/<slug:slug>/", guide.lesson, ORDINARY, name="lesson"),
    path("print/", include("game.printing.urls")),
    path("", include("game.setting.urls")),
    path("", include("game.sets.urls")),
    route("games/", my_games.my_games, ORDINARY, name="my_games"),
    route("games/download/", my_data.download, ORDINARY, name="download"),
    route("games/delete/", my_data.delete, ORDINARY, name="delete"),
    route("key/", key_views.my_key, STARTING, name="key"),
    route("key/use/", key_views.use_key, STARTING, name="use_key"),
    route("key/sign-out/", key_views.sign_out, ORDINARY, name="sign_out"),
    route("offline/", offline.offline_page, PACKING, name="offline"),
    route("offline/<slug:key>/<slug:slug>/", play.unbegun_page, ORDINARY, name="unbegun_game"),
    route("offline/<slug:key>/<slug:slug>/<day:day>/", play.unbegun_page, ORDINARY, name="unbegun_game"),
    route("reload/", offline.reload_page, ORDINARY, name="reload"),
    route("service-worker.js", offline.service_worker, ORDINARY, name="service_worker"),
    route("manifest.webmanifest", offline.manifest, ORDINARY, name="manifest"),
]
