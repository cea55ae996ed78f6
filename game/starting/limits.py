from django.utils.translation import gettext_lazy

from solver.views.routes import Limits, Quota

STARTING = Limits(
    Quota("starting games", gettext_lazy("That is a lot of starting games in a short time."), 120, 1200)
)
