from django.utils.translation import gettext_lazy

from game.printing.urls import PRINTING
from game.sets import books, classes, editing, filling, joining, playing
from game.starting.limits import STARTING
from solver.urls import IMPORTING, PICTURES
from solver.views.routes import ORDINARY, Limits, Quota, route

CODES = Limits(
    Quota(
        "class codes", gettext_lazy("That is a lot of codes in a short time."), 20, 600, 600, is_strict=True
    )
)

urlpatterns = [
    route("class/", joining.by_code, CODES, name="class_code"),
    # Beneath the address of the cookie that it reads.
    route("print/keep/", filling.from_booklet, IMPORTING, name="keep_booklet"),
    route("sets/", playing.my_sets, STARTING, name="sets"),
    route("sets/add/", filling.from_solver, IMPORTING, name="add_to_a_set"),
    route("sets/book/", books.read, Limits(PICTURES, takes_pictures=True), name="read_book"),
    route("sets/<key:key>/", playing.page, ORDINARY, name="set"),
    route("sets/<key:key>/play/", playing.play, STARTING, name="play_set"),
    route("sets/<key:key>/offline/", playing.keep_offline, STARTING, name="keep_set"),
    route("sets/<key:key>/print/", playing.print_page, Limits(PRINTING), name="print_set"),
    route("sets/<key:key>/join/", joining.join, STARTING, name="join_class"),
    route("sets/<key:key>/leave/", joining.leave, ORDINARY, name="leave_class"),
    route("sets/<key:key>/edit/", editing.edit, ORDINARY, name="edit_set"),
    route("sets/<key:key>/edit/<int:number>/", editing.change_entry, ORDINARY, name="change_entry"),
    route("sets/<key:key>/share/", editing.share, ORDINARY, name="share_set"),
    route("sets/<key:key>/delete/", editing.delete, ORDINARY, name="delete_set"),
    route("sets/<key:key>/stock/", filling.from_stock, Limits(PRINTING), name="set_from_stock"),
    route("sets/<key:key>/stock/<token>/", filling.progress, ORDINARY, name="set_progress"),
    route("sets/<key:key>/own/", filling.from_own, IMPORTING, name="set_from_own"),
    route("sets/<key:key>/links/", filling.from_links, IMPORTING, name="set_from_links"),
    route("sets/<key:key>/class/", classes.table, ORDINARY, name="class"),
    route("sets/<key:key>/class/<int:number>/", classes.pupil, ORDINARY, name="pupil"),
    route("sets/<key:key>/results.csv", classes.results, ORDINARY, name="results"),
]
