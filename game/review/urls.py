from game.review import views
from solver.views.routes import ORDINARY, route

urlpatterns = [
    route("", views.review, ORDINARY, name="review"),
    route("<int:number>/", views.try_again, ORDINARY, name="try_again"),
]
