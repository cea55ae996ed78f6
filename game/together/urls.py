from game.starting.limits import STARTING
from game.together import joining, onward, presence, sheet
from solver.views.routes import ORDINARY, Limits, route

urlpatterns = [
    route("play/<slug:key>/presence/", presence.presence, Limits(is_essential=True), name="presence"),
    route("play/<slug:key>/together/", sheet.sheet, ORDINARY, name="together"),
    route("play/<slug:key>/together/next/", onward.go_on, STARTING, name="go_on"),
    route("join/<slug:token>/", joining.join, STARTING, name="join"),
]
