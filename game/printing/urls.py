from django.utils.translation import gettext_lazy

from game.printing import views, waiting
from solver.views.routes import ORDINARY, Limits, Quota, route

PRINTING = Quota("printing", gettext_lazy("That is a lot of printing in a short time."), 30, 300)

urlpatterns = [
    route("", views.print_page, Limits(PRINTING), name="print"),
    route("fit/", views.fit, ORDINARY, name="print_fit"),
    route("making/<token>/", waiting.progress, ORDINARY, name="print_progress"),
    route("ready/<token>/", waiting.ready, ORDINARY, name="print_ready"),
    # A page without JavaScript can start a download only by a GET.
    route("ready/<token>/pdf/", waiting.file, Limits(PRINTING, counts_gets=True), name="print_file"),
]
