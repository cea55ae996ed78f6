from django.urls import path

from game.printing import views, waiting

urlpatterns = [
    path("", views.print_page, name="print"),
    path("fit/", views.fit, name="print_fit"),
    path("making/<token>/", waiting.progress, name="print_progress"),
    path("ready/<token>/", waiting.ready, name="print_ready"),
    path("ready/<token>/pdf/", waiting.file, name="print_file"),
]
