from django.utils.translation import gettext_lazy

from game.printing.urls import PRINTING
from game.setting import bench, published
from solver.urls import IMPORTING
from solver.views.routes import ORDINARY, Limits, Quota, route

SEARCHING = Limits(Quota("searching", gettext_lazy("That is a lot of requests in a short time."), 150, 3000))

urlpatterns = [
    route("set/", bench.page, ORDINARY, name="bench"),
    route("set/look/", bench.look, ORDINARY, name="bench_look"),
    route("set/finish/", bench.finish, SEARCHING, name="bench_finish"),
    route("set/try/", bench.try_out, IMPORTING, name="bench_try"),
    route("set/publish/", bench.publish, IMPORTING, name="bench_publish"),
    route("set/<key:key>/", bench.page, ORDINARY, name="bench"),
    route("set/<key:key>/save/", bench.save, Limits(is_essential=True), name="bench_save"),
    route("set/<key:key>/remove/", bench.remove, ORDINARY, name="bench_remove"),
    route("made/<slug:key>/", published.page, IMPORTING, name="publication"),
    route("made/<slug:key>/picture.png", published.picture, ORDINARY, name="publication_picture"),
    route("made/<slug:key>/print/", published.print_page, Limits(PRINTING), name="publication_print"),
    route("made/<slug:key>/withdraw/", published.withdraw, ORDINARY, name="withdraw"),
]
