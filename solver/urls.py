from django.utils.translation import gettext_lazy

from solver.views import page as views
from solver.views import picture
from solver.views.routes import ORDINARY, Limits, Quota, route

app_name = "solver"

IMPORTING = Limits(Quota("importing", gettext_lazy("That is a lot of importing in a short time."), 60, 600))
SOLVING = Limits(Quota("solving", gettext_lazy("That is a lot of solving in a short time."), 60, 600))
PICTURES = Quota("pictures", gettext_lazy("That is a lot of pictures in a short time."), 30, 300)

urlpatterns = [
    route("", views.page, ORDINARY, name="page"),
    route("read/", views.read_puzzle, IMPORTING, name="read"),
    route("picture/", picture.read_picture, Limits(PICTURES, takes_pictures=True), name="picture"),
    route("sample/", views.sample, ORDINARY, name="sample"),
    route("solve/", views.solve, SOLVING, name="solve"),
    route("export/<slug:kind>/", views.export, ORDINARY, name="export"),
]
