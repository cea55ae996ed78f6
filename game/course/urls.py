from django.urls import path

from game.course import views

urlpatterns = [
    path("course/", views.course, name="course"),
    path("first-game/", views.first_game, name="first_game"),
    path("try/<slug:slug>/", views.try_it, name="try_it"),
]
