from django.urls import path

from game.printing import views

urlpatterns = [path("", views.print_page, name="print")]
