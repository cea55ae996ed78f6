from django.urls import path

from game.review import views

urlpatterns = [
    path("", views.review, name="review"),
    path("<int:number>/", views.try_again, name="try_again"),
]
