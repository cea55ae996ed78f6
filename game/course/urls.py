from django.utils.translation import gettext_lazy

from game.course import views
from solver.views.routes import ORDINARY, Limits, Quota, route

ANSWERING = Limits(Quota("answering", gettext_lazy("That is a lot of answers in a short time."), 120, 1200))

urlpatterns = [
    route("course/", views.course, ORDINARY, name="course"),
    route("first-game/", views.first_game, ORDINARY, name="first_game"),
    route("try/<slug:slug>/", views.try_it, ANSWERING, name="try_it"),
]
