from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import URLPattern, path

from game.models import Daily, Publication, PuzzleSet, StoredPuzzle
from game.stock import inventory
from game.stock.restocking import FRESH_GOAL, TOTAL_GOAL
from solver.board.model import Board
from solver.generator.shelves import DIFFICULTIES, Shelf
from solver.language import shortened

_COLUMNS = ("slug", "is_permanent", "in_stock", "width", "height", "biggest_room", "difficulty", "effort")


class Browsing(admin.ModelAdmin):  # type: ignore[type-arg]
    """An admin that can show and delete, but not edit, since games rest on a puzzle staying as it is."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(StoredPuzzle)
class PuzzleAdmin(Browsing):
    list_display = _COLUMNS
    list_filter = [
        "in_stock",
        "difficulty",
        "width",
        "biggest_room",
        "handed_out",
        "superseded",
        "is_permanent",
    ]
    search_fields = ["=slug", "techniques"]
    fields = (
        "preview",
        "answer_preview",
        *_COLUMNS,
        "techniques",
        "link",
        "handed_out",
        "superseded",
        "created",
    )

    class Media:
        css = {"all": ["css/tokens.css", "css/board.css"]}

    def get_urls(self) -> list[URLPattern]:
        shelves = path("shelves/", self.admin_site.admin_view(self.shelves), name="game_shelves")
        return [shelves, *super().get_urls()]

    def shelves(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        counts = inventory.counts()
        kinds = dict.fromkeys((shelf.width, shelf.height, shelf.biggest_room) for shelf in counts)
        rows = [[Shelf(*kind, difficulty) for difficulty in DIFFICULTIES] for kind in kinds]
        context = {
            "title": "Shelves",
            "opts": self.opts,
            "difficulties": DIFFICULTIES,
            "rows": [[(shelf, counts.get(shelf, inventory.Count())) for shelf in row] for row in rows],
            "total_goal": TOTAL_GOAL,
            "fresh_goal": FRESH_GOAL,
        }
        return render(request, "admin/game/shelves.html", self.admin_site.each_context(request) | context)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Warn of permanent puzzles on the page that asks. Django calls this again on the answer."""
        printed = [stored.slug for stored in objs if stored.is_permanent]
        if printed and not request.POST.get("post"):
            warning = "Printed or shared: {}. Deleting a puzzle stops its QR codes and links from working."
            messages.warning(request, warning.format(shortened(printed)))
        return super().get_deleted_objects(objs, request)

    @admin.display(description="Puzzle")
    def preview(self, stored: StoredPuzzle) -> str:
        return render_to_string("board/preview.html", {"board": Board(stored.parsed, "The puzzle")})

    @admin.display(description="Solution")
    def answer_preview(self, stored: StoredPuzzle) -> str:
        if not stored.answer:
            return "None, or more than one"
        board = Board(stored.parsed, "The solution", stored.answer)
        return render_to_string("board/preview.html", {"board": board})


@admin.register(Publication)
class PublicationAdmin(Browsing):
    list_display = ["title", "author", "line", "made", "withdrawn_by"]
    list_filter = ["withdrawn_by"]
    search_fields = ["=key", "title", "author", "line"]
    fields = ["key", "title", "author", "line", "made", "withdrawn_by", "puzzle"]
    ordering = ["-made"]
    actions = ["withdraw", "put_back"]

    @admin.action(description="Withdraw, so that the setter can't put it back", permissions=["delete"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Publication]) -> None:
        self.message_user(request, f"Withdrawn: {chosen.update(withdrawn_by='admin')}.")

    @admin.action(description="Let the setter put it back", permissions=["delete"])
    def put_back(self, request: HttpRequest, chosen: QuerySet[Publication]) -> None:
        count = chosen.filter(withdrawn_by="admin").update(withdrawn_by="setter")
        self.message_user(request, f"Left to their setters: {count}.")


@admin.register(PuzzleSet)
class SetAdmin(Browsing):
    list_display = ["title", "sharing", "made"]
    search_fields = ["=key", "title"]
    fields = ["key", "title", "sharing", "made"]
    ordering = ["-made"]


@admin.register(Daily)
class DailyAdmin(Browsing):
    list_display = ["day", "puzzle"]
    ordering = ["-day"]
