from django.urls import path

from solver.views import page as views
from solver.views import picture

app_name = "solver"

urlpatterns = [
    path("", views.page, name="page"),
    path("read/", views.read_puzzle, name="read"),
    path("picture/", picture.read_picture, name="picture"),
    path("sample/", views.sample, name="sample"),
    path("solve/", views.solve, name="solve"),
    path("export/<slug:kind>/", views.export, name="export"),
]
